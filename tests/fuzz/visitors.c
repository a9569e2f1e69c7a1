// However a line's bytes are cut up, it gives the same messages. No TERM that is taken is a path.
#include <sys/socket.h>
#include <unistd.h>

#include "base/checksum.h"
#include "fuzz/fuzz.h"
#include "serve/ssh/environment.h"
#include "serve/ssh/line.h"

static uint32_t add_message(uint32_t sum, uint8_t kind, const uint8_t *bytes, uint32_t length) {
    return checksum_bytes(checksum_bytes(sum, &kind, 1), bytes, length);
}

static uint32_t take_as_server(VisitorLine *line, uint32_t sum) {
    for (bool has_more = true; has_more;) {
        has_more = line_read(line);
        for (Message message; line_next(line, &message);) {
            assert(message.length <= MAX_CLIENT_PACKET_BYTES);
            sum = add_message(sum, message.kind, message.bytes, message.length);
        }
    }
    return sum;
}

static uint32_t take_as_visitor(VisitorLink *link, uint32_t sum) {
    for (LinkEvent event; link->transport.poll(&link->transport, &event);) {
        sum = add_message(sum, event.kind, event.bytes, event.length);
    }
    return sum;
}

static uint32_t pass_in_pieces(const uint8_t *bytes, size_t length, size_t piece, bool to_server) {
    int ends[2];
    VisitorLink link;
    uint32_t sum = CHECKSUM_START;
    assert(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    if (to_server) {
        link.line = line_open(ends[0], MAX_CLIENT_PACKET_BYTES);
    } else {
        visitor_link_open(&link, ends[0]);
        link.transport.connect(&link.transport);
    }
    for (size_t at = 0; at < length && !link.line.is_broken; at += piece) {
        assert(write(ends[1], bytes + at, at + piece < length ? piece : length - at) > 0);
        sum = to_server ? take_as_server(&link.line, sum) : take_as_visitor(&link, sum);
    }
    line_close(&link.line);
    close(ends[1]);
    return sum;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    for (int to_server = 0; to_server < 2 && length > 0; to_server++) {
        assert(pass_in_pieces(bytes, length, length, to_server) ==
               pass_in_pieces(bytes, length, 1 + length / 64 + bytes[length - 1], to_server));
    }

    char text[128] = "";
    Environment environment = {0};
    memcpy(text, bytes, length < sizeof text - 2 ? length : sizeof text - 2);
    environment_set_type(&environment, text);
    assert_printable(environment.type);
    assert(environment.type[0] != '\0' && environment.type[0] != '.');
    assert(strchr(environment.type, '/') == NULL);
    assert(!environment_set(&environment, text, text + strlen(text) + 1) || text[0] == 'L');
    int size[2];
    memcpy(size, text, sizeof size);
    environment_set_size(&environment, size[0], size[1]);
    assert(environment.size.ws_col <= MAX_VISITOR_COLUMNS &&
           environment.size.ws_row <= MAX_VISITOR_ROWS);
    return 0;
}
