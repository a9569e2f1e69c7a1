// Whatever it is asked, the registry answers with a packet that decodes, and its database does not
// fail. The first byte is the asker and the second the query; the rest is its text.
#include "fuzz/fuzz.h"
#include "serve/registry/desk.h"

static void ignore(const char *format, ...) {
    assert(strstr(format, "fail") == NULL && strstr(format, "cannot") == NULL);
}

static void ask(Desk *desk, Question question, Slice text) {
    static uint8_t bytes[MAX_PACKET_BYTES];
    Packet answer;
    desk_answer(desk, &question, text, &answer);
    assert(packet_decode(&answer, bytes, packet_encode(&answer, bytes)));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Desk desk;
    if (desk.database.handle == NULL) {
        assert(database_open(&desk.database, ":memory:", true));
        desk.database.log = ignore;
        ask(&desk, (Question){0}, slice_of("Ann"));
    }
    sql(&desk.database, "DELETE FROM tries", "");
    ask(&desk, (Question){.query.kind = QUERY_ENTRY}, (Slice){(const char *)bytes, length});
    if (length >= 2) {
        Question question = {.secret = {bytes[0] % 8},
                             .role = bytes[0] / 8 % ROLES,
                             .is_hello = bytes[0] >> 7,
                             .query = {bytes[1] % QUERIES, 0, bytes[1] / 8, bytes[0] % 4 * 7}};
        ask(&desk, question, (Slice){(const char *)&bytes[2], length - 2});
    }
    return 0;
}
