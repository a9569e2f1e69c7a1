#include "formats/replay.h"

#include "base/memory.h"
#include "formats/setup_text.h"

enum { REPLAY_VERSION = 2, STEPS_A_CHECK = 4096, RUNS_A_LINE = 16 };

// Version 1 always lists two players and two scores.
static uint8_t at_least_two(uint8_t count) {
    return count > 2 ? count : 2;
}

void replay_write_summary(const Replay *replay, const GameState *state, Writer *writer) {
    const Standing *standing = &state->standing;
    uint8_t result = replay->forfeit_result != 0 ? replay->forfeit_result : standing->result;
    write_text(writer, "%s %s %u", replay->setup.game->name, result_words[result], replay->steps);
    for (uint8_t side = 0; side < at_least_two(setup_sides(&replay->setup)); side++) {
        write_text(writer, " %u", standing->score[side]);
    }
    write_text(writer, " %x", replay->setup.mode->checksum(state));
}

// ## Writing
static bool has_name(const Setup *setup, uint8_t seat) {
    return setup->names[seat] != NULL && slice_trim(slice_of(setup->names[seat])).length > 0;
}

static void write_setup(const Setup *setup, Writer *writer) {
    const Mode *mode = setup->mode;
    write_text(writer, "twobit replay %u\n", REPLAY_VERSION);
    write_text(writer, "game %s\nmode %s\nrules %u\nplayers", setup->game->name, mode->name,
               mode->rules_version);
    for (uint8_t seat = 0; seat < at_least_two(setup_seats(setup)); seat++) {
        write_text(writer, " %s", player_words[setup->players[seat]]);
    }
    for (uint8_t seat = 0; seat < setup_seats(setup); seat++) {
        if (has_name(setup, seat)) {
            char name[PLAYER_NAME_CAPACITY];
            write_text(&WRITER_FOR(name), "%S", slice_trim(slice_of(setup->names[seat])));
            write_text(writer, "\nname %s %S", seat_words[seat], slice_trim(slice_of(name)));
        }
    }
    write_text(writer, "\nseed %u\noptions", setup->seed);
    options_write(setup, writer);
    write_text(writer, "\n");
    if (setup->level != NULL) {
        write_text(writer, "level\n");
        level_write(setup->level, writer);
    }
}

static bool are_equal(const uint8_t *pads, const uint8_t *others, uint8_t seats) {
    while (seats > 0 && pads[seats - 1] == others[seats - 1]) {
        seats--;
    }
    return seats == 0;
}

// Pads at rest are left off the end.
static void write_step(const uint8_t *pads, uint8_t seats, Writer *writer) {
    while (seats > 1 && pads[seats - 1] == 0) {
        seats--;
    }
    for (uint8_t seat = 0; seat < seats; seat++) {
        write_text(writer, seat > 0 ? "," : "");
        pad_write(pads[seat], writer);
    }
}

// Writes and plays the steps from `step` up to `end`, or up to the game's own end.
static uint32_t write_pads(const Replay *replay, GameState *state, uint32_t step, uint32_t end,
                           Writer *writer) {
    uint8_t seats = at_least_two(setup_seats(&replay->setup));
    for (uint32_t runs = 0; step < end && state->standing.result == RESULT_UNFINISHED; runs++) {
        const uint8_t *pads = replay->history[step].pads;
        uint32_t first = step;
        do {
            replay->setup.mode->step(state, pads);
        } while (++step < end && state->standing.result == RESULT_UNFINISHED &&
                 are_equal(replay->history[step].pads, pads, seats));
        write_text(writer, "%s %u",
                   runs == 0                 ? "pads"
                   : runs % RUNS_A_LINE == 0 ? "\npads"
                                             : "",
                   step - first);
        write_step(pads, seats, writer);
    }
    write_text(writer, "\n");
    return step;
}

// Writes and plays the steps from `step` up to the last check that more steps follow.
static uint32_t write_checked_steps(const Replay *replay, GameState *state, uint32_t step,
                                    Writer *writer) {
    while (replay->steps - step > STEPS_A_CHECK && state->standing.result == RESULT_UNFINISHED) {
        step = write_pads(replay, state, step, step + STEPS_A_CHECK, writer);
        if (state->standing.result == RESULT_UNFINISHED) {
            write_text(writer, "check %u %x\n", step, replay->setup.mode->checksum(state));
        }
    }
    return step;
}

static void write_rest(const Replay *replay, GameState *state, uint32_t step, Writer *writer) {
    if (step < replay->steps && state->standing.result == RESULT_UNFINISHED) {
        step = write_pads(replay, state, step, replay->steps, writer);
    }
    if (replay->forfeit_result != 0) {
        write_text(writer, "forfeit %s\n", result_words[replay->forfeit_result]);
    }
    write_text(writer, "end %u %x\n", step, replay->setup.mode->checksum(state));
}

void replay_write(const Replay *replay, GameState *state, Writer *writer) {
    write_setup(&replay->setup, writer);
    game_start(state, &replay->setup);
    write_rest(replay, state, write_checked_steps(replay, state, 0, writer), writer);
}

Slice replay_text_update(ReplayText *text, const Replay *replay) {
    Writer *writer = &text->writer;
    if (text->beginning != replay->beginning || writer_overflowed(writer)) {
        text->beginning = replay->beginning;
        text->checked_steps = writer->length = 0;
        writer->grows = true;
        write_setup(&replay->setup, writer);
        game_start(&text->checked, &replay->setup);
    } else {
        writer->length = text->checked_length;
    }
    text->checked_steps = write_checked_steps(replay, &text->checked, text->checked_steps, writer);
    text->checked_length = writer->length;
    GameState last = text->checked;
    write_rest(replay, &last, text->checked_steps, writer);
    return writer_text(writer);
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
    if (!slice_number(value, 10, &version) || version > mode->rules_version ||
        mode_in_version(mode, (uint8_t)version) == NULL) {
        return reader_fail(
            reader, "rules version \"%S\" is %s; this twobit has version %u", slice_start(value),
            version > mode->rules_version ? "from a newer twobit" : "unknown", mode->rules_version);
    }
    setup_defaults(setup, game, mode_in_version(mode, (uint8_t)version));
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
    for (Assignment pair; take_assignment(&list, &pair);) {
        if (setup_assign(setup, pair, &WRITER_FOR(why)) != SETUP_VALID) {
            return reader_fail(reader, "%s", why);
        }
    }
    return true;
}

static bool read_players(Reader *reader, Setup *setup, Slice words) {
    static const Option any_kind = {.max = PLAYER_KINDS - 1, .words = player_words};
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Slice word = slice_take_word(&words);
        uint16_t player = PLAYER_NONE;
        if ((seat < 2 || word.length > 0) &&
            !read_value(reader, &any_kind, "a player", word, &player)) {
            return false;
        }
        setup->players[seat] = (uint8_t)player;
    }
    return true;
}

// A name is free text, so it runs to the end of its line.
static void read_names(Reader *reader, ReplayFile *file) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Reader ahead = *reader;
        Slice line;
        if (reader_line_with_comment(&ahead, &line) && slice_is(slice_take_word(&line), "name") &&
            slice_is(slice_take_word(&line), seat_words[seat])) {
            *reader = ahead;
            write_text(&WRITER_FOR(file->names[seat]), "%S", slice_trim(line));
            file->replay.setup.names[seat] = file->names[seat];
        }
    }
}

static bool read_setup(Reader *reader, ReplayFile *file) {
    Setup *setup = &file->replay.setup;
    Slice value;
    if (!read_rules(reader, setup) || !expect(reader, "players", &value) ||
        !read_players(reader, setup, value)) {
        return false;
    }
    read_names(reader, file);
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
        memory_free(file->level);
        setup->level = file->level = level_read_within(reader);
        if (file->level == NULL) {
            return false;
        }
    }
    const char *reason = setup_validate(setup);
    return reason == NULL || reader_fail(reader, "%s", reason);
}

// ## Reading the steps
static bool read_step(Slice text, uint8_t seats, uint8_t *pads) {
    bool has_more = true;
    for (uint8_t seat = 0; has_more; seat++) {
        Slice pad;
        has_more = slice_split(text, ',', &pad, &text);
        if (seat == seats || !pad_read(pad, &pads[seat])) {
            return false;
        }
    }
    return true;
}

static bool read_run(Reader *reader, ReplayFile *file, GameState *state, Slice word) {
    Replay *replay = &file->replay;
    uint32_t digits = 0;
    while (digits < word.length && word.at[digits] >= '0' && word.at[digits] <= '9') {
        digits++;
    }
    uint32_t count;
    uint8_t pads[MAX_SEATS] = {0};
    if (!slice_number((Slice){word.at, digits}, 10, &count) ||
        !read_step(slice_after(word, digits), at_least_two(setup_seats(&replay->setup)), pads)) {
        return reader_fail(reader,
                           "the replay is damaged or cut: \"%S\" is no run of pads, like 12U",
                           slice_start(word));
    }
    if (count > file->max_steps - replay->steps) {
        return reader_fail(reader, "the replay is longer than the limit of %u steps",
                           file->max_steps);
    }
    for (; count > 0; count--) {
        if (state->standing.result != RESULT_UNFINISHED || replay->forfeit_result != 0) {
            return reader_fail(reader,
                               "the replay is damaged: its pads go on after the game has ended");
        }
        replay->setup.mode->step(state, pads);
        replay_add(replay, pads);
    }
    return !replay->is_cut || reader_fail(reader, "there is not enough memory for the replay");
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

static bool read_forfeit(Replay *replay, const GameState *state, Slice word) {
    static const Option results = {.max = RESULT_COUNT - 1, .words = result_words};
    uint16_t result;
    if (state->standing.result != RESULT_UNFINISHED || !option_read(&results, word, &result)) {
        return false;
    }
    replay->forfeit_result = (uint8_t)result;
    uint8_t winner = result_winner(replay->forfeit_result);
    return winner == NO_SEAT || winner < setup_sides(&replay->setup);
}

static bool read_replay(Reader *reader, ReplayFile *file, GameState *state) {
    Replay *replay = &file->replay;
    replay->steps = 0;
    replay->is_cut = false;
    replay->forfeit_result = 0;
    if (!reader_signature(reader, "replay", REPLAY_VERSION) || !read_setup(reader, file)) {
        return false;
    }
    game_start(state, &replay->setup);
    uint32_t next_check = STEPS_A_CHECK;
    for (Slice line; reader_line(reader, &line);) {
        Slice key = slice_take_word(&line);
        if (slice_is(key, "end")) {
            return read_check(reader, replay, state, line) &&
                   (!reader_line(reader, &line) ||
                    reader_fail(reader, "the replay goes on after its \"end\" line"));
        }
        // A checksum costs more than a step, so one that comes early is refused.
        if (slice_is(key, "check") && replay->steps >= next_check) {
            next_check = replay->steps + STEPS_A_CHECK;
            if (!read_check(reader, replay, state, line)) {
                return false;
            }
            continue;
        }
        if (slice_is(key, "forfeit") && read_forfeit(replay, state, slice_trim(line))) {
            continue;
        }
        if (!slice_is(key, "pads")) {
            return reader_fail(reader,
                               "the replay is damaged or cut: \"%S\" does not belong at step %u",
                               slice_start(key), replay->steps);
        }
        for (Slice word = slice_take_word(&line); word.length > 0; word = slice_take_word(&line)) {
            if (!read_run(reader, file, state, word)) {
                return false;
            }
        }
    }
    return fail_as_cut(reader);
}

void replay_file_free(ReplayFile *file) {
    replay_free(&file->replay);
    memory_free(file->level);
    file->level = NULL;
}

bool replay_read(ReplayFile *file, GameState *state, Slice text, ParseError *error) {
    return replay_read_up_to(file, REPLAY_MAX_STEPS, state, text, error);
}

bool replay_read_up_to(ReplayFile *file, uint32_t max_steps, GameState *state, Slice text,
                       ParseError *error) {
    Reader reader;
    file->max_steps = max_steps;
    return reader_open(&reader, text, REPLAY_FILE_LIMIT, error) &&
           read_replay(&reader, file, state);
}

bool replay_read_rules(Setup *setup, Slice text, ParseError *error) {
    Reader reader = {.rest = text, .error = error};
    return reader_signature(&reader, "replay", REPLAY_VERSION) && read_rules(&reader, setup);
}
