#include "support/testing.h"

#include "support/registry.h"

#include "base/reader.h"
#include "support/setups.h"

Desk desk;

static void ignore(const char *format, ...) {
    (void)format;
}

void open_desk(const char *path) {
    desk_close(&desk);
    memset(&desk, 0, sizeof desk);
    EXPECT(database_open(&desk.database, path, true), "%s", desk.database.failure);
    desk.database.log = ignore;
}

const Packet *ask_as(uint8_t device, Query query, const char *text) {
    static Packet answer;
    Question question = {.query = query};
    memset(question.secret, device, SECRET_BYTES);
    desk_answer(&desk, &question, slice_of(text), &answer);
    return &answer;
}

uint32_t register_as(uint8_t device, const char *name) {
    const Profile *profile = &ask_as(device, (Query){QUERY_NAME}, name)->profile;
    assert_string_equal(profile->refusal, "");
    return profile->player;
}

const char *replay_scoring(const char *words, uint32_t seed, uint16_t score) {
    static Match match;
    static AiState ais[MAX_SEATS];
    static GameState state;
    static char text[MAX_ENTRY_BYTES];
    Replay replay = {0};
    Setup setup = setup_of(words, seed);
    setup.players[0] = PLAYER_HARD;
    match_start(&match, &setup);
    match_seat_computers(&match, ais);
    match_record(&match, &replay);
    while (match.state.standing.record < score && match_ask(&match)) {
        match_step(&match);
    }
    replay.setup.players[0] = PLAYER_HUMAN;
    replay_write(&replay, &state, &WRITER_FOR(text));
    replay_free(&replay);
    return text;
}
