#include "formats/replay.h"

#include "formats/names.h"

enum { REPLAY_VERSION = 1, STEPS_A_CHECK = 4096, RUNS_A_LINE = 16 };

extern inline void replay_add(Replay *replay, uint8_t pad1, uint8_t pad2);

void replay_begin(Replay *replay, const Setup *setup) {
    replay->setup = *setup;
    replay->steps = 0;
}

void replay_write_summary(const Replay *replay, const GameState *state, Writer *writer) {
    const Standing *standing = &state->standing;
    write_text(writer, "%s %s %u %u %u %x", replay->setup.game->name,
               result_words[standing->result], replay->steps, standing->score[0],
               standing->score[1], replay->setup.mode->checksum(state));
}

// ## Writing
static void write_setup(const Setup *setup, Writer *writer) {
    const Mode *mode = setup->mode;
    write_text(writer, "twobit replay %u\ngame %s\nmode %s\nrules %u\n", REPLAY_VERSION,
               setup->game->name, mode->name, mode->rules_version);
    write_text(writer, "players %s %s\nseed %u\noptions", player_words[setup->players[0]],
               player_words[setup->players[1]], setup->seed);
    options_write(setup, writer);
    write_text(writer, "\n");
    if (setup->level != NULL) {
        write_text(writer, "level\n");
        level_write(setup->level, writer);
    }
}

// Writes and plays the steps from `step` up to `end`, or up to the game's own end.
static uint32_t write_pads(const Replay *replay, GameState *state, uint32_t step, uint32_t end,
                           Writer *writer) {
    for (uint32_t runs = 0; step < end && state->standing.result == RESULT_UNFINISHED; runs++) {
        const uint8_t *pads = replay->pads[step];
        uint32_t first = step;
        do {
            replay->setup.mode->step(state, pads[0], pads[1]);
        } while (++step < end && state->standing.result == RESULT_UNFINISHED &&
                 replay->pads[step][0] == pads[0] && replay->pads[step][1] == pads[1]);
        write_text(writer, "%s %u",
                   runs == 0                 ? "pads"
                   : runs % RUNS_A_LINE == 0 ? "\npads"
                                             : "",
                   step - first);
        pad_write(pads[0], writer);
        if (pads[1] != 0) {
            write_text(writer, ",");
            pad_write(pads[1], writer);
        }
    }
    write_text(writer, "\n");
    return step;
}

void replay_write(const Replay *replay, GameState *state, Writer *writer) {
    const Mode *mode = replay->setup.mode;
    write_setup(&replay->setup, writer);
    game_start(state, &replay->setup);
    uint32_t step = 0;
    while (step < replay->steps && state->standing.result == RESULT_UNFINISHED) {
        if (step > 0) {
            write_text(writer, "check %u %x\n", step, mode->checksum(state));
        }
        uint32_t end = replay->steps - step < STEPS_A_CHECK ? replay->steps : step + STEPS_A_CHECK;
        step = write_pads(replay, state, step, end, writer);
    }
    write_text(writer, "end %u %x\n", step, mode->checksum(state));
}

// ## Reading the setup
static bool fail_as_cut(Reader *reader) {
    return reader_fail(reader, "the replay is cut short: it has no \"end\" line");
}

static bool expect(Reader *reader, const char *key, Slice *value) {
    if (!reader_line(reader, value)) {
        return fail_as_cut(reader);
    }
    if (!slice_is(slice_take_word(value), key)) {
        return reader_fail(reader, "the replay is damaged: expected a line \"%s ...\"", key);
    }
    *value = slice_trim(*value);
    return true;
}

static bool read_rules(Reader *reader, Setup *setup) {
    Slice value;
    if (!expect(reader, "game", &value)) {
        return false;
    }
    const Game *game = find_game(value);
    if (game == NULL) {
        return reader_fail(reader, "this twobit has no game \"%S\"", slice_start(value));
    }
    if (!expect(reader, "mode", &value)) {
        return false;
    }
    const Mode *mode = find_mode(game, value);
    if (mode == NULL) {
        return reader_fail(reader, "this twobit's %s has no mode \"%S\"", game->name,
                           slice_start(value));
    }
    uint32_t version;
    if (!expect(reader, "rules", &value)) {
        return false;
    }
    if (!slice_number(value, 10, &version) || version != mode->rules_version) {
        return reader_fail(
            reader, "rules version \"%S\" is %s; this twobit has version %u", slice_start(value),
            version > mode->rules_version ? "from a newer twobit" : "unknown", mode->rules_version);
    }
    setup_defaults(setup, game, mode);
    return true;
}

static bool read_value(Reader *reader, const Option *option, const char *name, Slice text,
                       uint16_t *value) {
    char allowed[80];
    option_write_allowed(option, &WRITER_FOR(allowed));
    return option_read(option, text, value) ||
           reader_fail(reader, "%s must be %s, not \"%S\"", name, allowed, slice_start(text));
}

static bool read_options(Reader *reader, Setup *setup, Slice list) {
    char why[200];
    for (Slice name, value; take_assignment(&list, &name, &value);) {
        if (setup_assign(setup, name, value, &WRITER_FOR(why)) != ASSIGNED) {
            return reader_fail(reader, "%s", why);
        }
    }
    return true;
}

static bool read_setup(Reader *reader, Replay *replay) {
    Setup *setup = &replay->setup;
    Slice value;
    if (!read_rules(reader, setup) || !expect(reader, "players", &value)) {
        return false;
    }
    for (uint8_t side = 0; side < SIDES; side++) {
        uint16_t player;
        if (!read_value(reader, &any_player_option, "a player", slice_take_word(&value), &player)) {
            return false;
        }
        setup->players[side] = (uint8_t)player;
    }
    if (!expect(reader, "seed", &value)) {
        return false;
    }
    if (!slice_number(value, 10, &setup->seed)) {
        return reader_fail(reader, "the seed must be a number from 0 to %u", UINT32_MAX);
    }
    if (!expect(reader, "options", &value) || !read_options(reader, setup, value)) {
        return false;
    }
    Reader ahead = *reader;
    if (reader_line(&ahead, &value) && slice_is(value, "level")) {
        *reader = ahead;
        if (!level_read_within(&replay->level, reader)) {
            return false;
        }
        setup->level = &replay->level.level;
    }
    const char *reason = setup_settle(setup);
    return reason == NULL || reader_fail(reader, "%s", reason);
}

// ## Reading the steps
static bool read_run(Reader *reader, Replay *replay, GameState *state, Slice word) {
    uint32_t digits = 0;
    while (digits < word.length && word.at[digits] >= '0' && word.at[digits] <= '9') {
        digits++;
    }
    Slice first;
    Slice second;
    uint32_t count;
    uint8_t pads[SIDES] = {0, 0};
    bool has_second =
        slice_split((Slice){word.at + digits, word.length - digits}, ',', &first, &second);
    if (!slice_number((Slice){word.at, digits}, 10, &count) || !pad_read(first, &pads[0]) ||
        (has_second && !pad_read(second, &pads[1]))) {
        return reader_fail(reader,
                           "the replay is damaged or cut: \"%S\" is no run of pads, like 12U",
                           slice_start(word));
    }
    if (count > REPLAY_MAX_STEPS - replay->steps) {
        return reader_fail(reader, "the replay is longer than the limit of %u steps",
                           REPLAY_MAX_STEPS);
    }
    for (; count > 0; count--) {
        if (state->standing.result != RESULT_UNFINISHED) {
            return reader_fail(reader,
                               "the replay is damaged: its pads go on after the game has ended");
        }
        replay->setup.mode->step(state, pads[0], pads[1]);
        replay_add(replay, pads[0], pads[1]);
    }
    return true;
}

static bool read_check(Reader *reader, const Replay *replay, const GameState *state, Slice words) {
    uint32_t steps;
    uint32_t sum;
    if (!slice_number(slice_take_word(&words), 10, &steps) || slice_trim(words).length != 8 ||
        !slice_number(slice_trim(words), 16, &sum)) {
        return reader_fail(reader, "the replay is damaged or cut: expected a step and a checksum");
    }
    if (steps != replay->steps) {
        return reader_fail(reader, "the replay is damaged: this is step %u, not step %u",
                           replay->steps, steps);
    }
    return sum == replay->setup.mode->checksum(state) ||
           reader_fail(reader, "the replay is damaged: the checksum at step %u does not match",
                       steps);
}

bool replay_read(Replay *replay, GameState *state, Slice text, Fault *fault) {
    Reader reader;
    replay->steps = 0;
    if (!reader_open(&reader, text, REPLAY_FILE_LIMIT, fault) ||
        !reader_signature(&reader, "replay", REPLAY_VERSION) || !read_setup(&reader, replay)) {
        return false;
    }
    game_start(state, &replay->setup);
    uint32_t next_check = STEPS_A_CHECK;
    for (Slice line; reader_line(&reader, &line);) {
        Slice key = slice_take_word(&line);
        if (slice_is(key, "end")) {
            return read_check(&reader, replay, state, line) &&
                   (!reader_line(&reader, &line) ||
                    reader_fail(&reader, "the replay goes on after its \"end\" line"));
        }
        // A checksum costs more than a step, so one that comes early is refused.
        if (slice_is(key, "check") && replay->steps >= next_check) {
            next_check = replay->steps + STEPS_A_CHECK;
            if (!read_check(&reader, replay, state, line)) {
                return false;
            }
            continue;
        }
        if (!slice_is(key, "pads")) {
            return reader_fail(&reader,
                               "the replay is damaged or cut: \"%S\" does not belong at step %u",
                               slice_start(key), replay->steps);
        }
        for (Slice word = slice_take_word(&line); word.length > 0; word = slice_take_word(&line)) {
            if (!read_run(&reader, replay, state, word)) {
                return false;
            }
        }
    }
    return fail_as_cut(&reader);
}
