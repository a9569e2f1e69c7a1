#include "formats/observation.h"

#include "base/reader.h"
#include "formats/names.h"

typedef struct {
    Visitor visitor; // first, so that a pointer to it is one to the whole
    Writer *writer;
    bool is_first; // in its list or object
} Json;

static Writer *begin_member(Visitor *visitor, const char *name) {
    Json *json = (Json *)visitor;
    write_text(json->writer, json->is_first ? "" : ",");
    if (name != NULL) {
        write_text(json->writer, "\"%s\":", name);
    }
    json->is_first = false;
    return json->writer;
}

static void open_group(Visitor *visitor, const char *name, bool is_list) {
    write_text(begin_member(visitor, name), is_list ? "[" : "{");
    ((Json *)visitor)->is_first = true;
}

static void close_group(Visitor *visitor, bool is_list) {
    write_text(((Json *)visitor)->writer, is_list ? "]" : "}");
    ((Json *)visitor)->is_first = false;
}

static void add_number(Visitor *visitor, const char *name, int32_t value) {
    write_text(begin_member(visitor, name), value < 0 ? "-%u" : "%u",
               value < 0 ? 0 - (uint32_t)value : (uint32_t)value);
}

static void add_word(Visitor *visitor, const char *name, const char *value) {
    write_json_string(begin_member(visitor, name), slice_of(value));
}

const Observer *observer_of(const Game *game) {
    const Observer *const *observer = observers;
    while (*observer != NULL && (*observer)->game != game) {
        observer++;
    }
    return *observer;
}

static void write_members(const Setup *setup, const void *state, uint8_t seat, uint32_t step,
                          Writer *writer) {
    Json json = {{open_group, close_group, add_number, add_word}, writer, false};
    const Observer *observer = observer_of(setup->game);
    write_text(writer, "{\"game\":\"%s\",\"mode\":\"%s\",\"rules\":%u,\"step\":%u,\"you\":%u",
               setup->game->name, setup->mode->name, setup->mode->rules_version, step,
               (uint32_t)seat);
    if (observer != NULL) {
        observer->describe(setup->mode, state, &json.visitor);
    }
}

void observation_write(const Setup *setup, const void *state, uint8_t seat, uint32_t step,
                       Writer *writer) {
    write_members(setup, state, seat, step, writer);
    write_text(writer, "}");
}

void observation_add_crashes(const Setup *setup, const void *state, Text *text) {
    const Observer *observer = observer_of(setup->game);
    if (observer != NULL && observer->explain_crashes != NULL) {
        observer->explain_crashes(setup->mode, state, text);
    }
}

static uint8_t first_bot_of(const Setup *setup) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (setup->players[seat] == PLAYER_PROGRAM) {
            return seat;
        }
    }
    return 0;
}

void observation_write_replayed(const Replay *replay, const GameState *state, uint32_t step,
                                Writer *writer) {
    const Setup *setup = &replay->setup;
    GameState told = *state;
    if (replay->forfeit_result != RESULT_UNFINISHED) {
        told.standing.result = RESULT_UNFINISHED; // the rules know of no forfeit
    }
    write_members(setup, &told, first_bot_of(setup), step, writer);
    Text crashes = {0};
    observation_add_crashes(setup, &told, &crashes);
    if (crashes.length > 0) {
        write_text(writer, ",\"crashes\":");
        write_json_string(writer, slice_of(crashes.chars));
    }
    if (step < replay->steps && state->standing.result == RESULT_UNFINISHED) {
        for (uint8_t seat = 0; seat < setup_seats(setup); seat++) {
            write_text(writer, seat == 0 ? ",\"moves\":[\"" : "\",\"");
            pad_write(replay->history[step].pads[seat], writer);
        }
        write_text(writer, "\"]}");
    } else {
        write_text(writer, ",\"result\":\"%s\",\"forfeit\":%u}",
                   result_words[state->standing.result],
                   (uint32_t)(replay->forfeit_result != RESULT_UNFINISHED));
    }
}
