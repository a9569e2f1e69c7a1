// Reading a replay. The caller steps through it, so a replay needs no player of its own.
#include "formats/replay.h"
#include "base/memory.h"
#include "ports/library/handle.h"

SAME(sizeof(StepPads), TWOBIT_MAX_SEATS);
SAME(TWOBIT_NAME_SIZE, PLAYER_NAME_CAPACITY);

// Notes who played, and gives every seat to the caller.
static void vacate_seats(Setup *setup, TwobitReplay *replay) {
    uint8_t seats = setup_seats(setup);
    for (uint8_t seat = 0; seat < seats; seat++) {
        const char *name = setup->names[seat];
        write_text(&WRITER_FOR(replay->players[seat]), "%s",
                   name != NULL ? name : player_words[setup->players[seat]]);
        setup->players[seat] = PLAYER_HUMAN;
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        setup->names[seat] = NULL;
    }
}

// Takes the level and the pads from `file`.
static bool take_file(TwobitReplay *replay, ReplayFile *file, const Standing *end) {
    Replay *read = &file->replay;
    TwobitReplay made = {.steps = (int32_t)read->steps,
                         .result = read->forfeit_result != 0 ? read->forfeit_result : end->result,
                         .is_forfeit = read->forfeit_result != 0,
                         .pads = (uint8_t *)read->history};
    SharedLevel *level = file->level != NULL ? shared_level_adopt(file->level) : NULL;
    if (level == NULL && file->level != NULL) {
        return false;
    }
    file->level = NULL;
    vacate_seats(&read->setup, &made);
    made.start = handle_create(&read->setup, level);
    shared_level_release(level);
    if (made.start == NULL) {
        return false;
    }
    read->history = NULL;
    *replay = made;
    return true;
}

int32_t twobit_read_replay(TwobitReplay *replay, const char *text, size_t length,
                           TwobitMessage *message) {
    Writer why = message_writer(message);
    if (replay == NULL || text == NULL) {
        return report_error(&why, TWOBIT_ERROR_ARGUMENT);
    }
    ReplayFile file = {0};
    GameState end;
    ParseError cause;
    int32_t error = TWOBIT_OK;
    Slice whole = {text, length <= REPLAY_FILE_LIMIT ? (uint32_t)length : REPLAY_FILE_LIMIT + 1};
    if (!replay_read(&file, &end, whole, &cause)) {
        write_text(&why, cause.line > 0 ? "line %u: " : "", cause.line);
        write_text(&why, "%s", cause.cause);
        error = TWOBIT_ERROR_FORMAT;
    } else if (!take_file(replay, &file, &end.standing)) {
        error = report_error(&why, TWOBIT_ERROR_MEMORY);
    }
    replay_file_free(&file);
    return error;
}

void twobit_free_replay(TwobitReplay *replay) {
    if (replay != NULL) {
        twobit_free(replay->start);
        memory_free(replay->pads);
        *replay = (TwobitReplay){0};
    }
}
