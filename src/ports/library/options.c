// From a game's name and options to a setup, and the texts of errors.
#include "formats/setup_text.h"
#include "ports/library/handle.h"

const char *twobit_error_text(int32_t error) {
    static const char *const texts[] = {
        [TWOBIT_OK] = "no error",
        [-TWOBIT_ERROR_ARGUMENT] = "a pointer is null or a number is out of range",
        [-TWOBIT_ERROR_NAME] = "no such game, mode or option",
        [-TWOBIT_ERROR_VALUE] = "an option's value is not allowed, or the options do not fit",
        [-TWOBIT_ERROR_MODE] = "this game or mode has no such thing",
        [-TWOBIT_ERROR_OVER] = "the game has ended",
        [-TWOBIT_ERROR_RECORDING] = "the game has not been recorded from its first step",
        [-TWOBIT_ERROR_MEMORY] = "out of memory",
        [-TWOBIT_ERROR_FILE] = "the file cannot be written",
        [-TWOBIT_ERROR_FORMAT] = "the level, replay or saved state cannot be read",
    };
    return error < TWOBIT_ERROR_FORMAT ? "unknown error" : texts[error < 0 ? -error : 0];
}

Writer message_writer(TwobitMessage *message) {
    Writer writer = message != NULL ? WRITER_FOR(message->text) : (Writer){0};
    write_text(&writer, "");
    return writer;
}

int32_t report_error(Writer *why, int32_t error) {
    write_text(why, "%s", twobit_error_text(error));
    return error;
}

// ## Options
//
// The library reads "mode" and "players" itself. The rest are as in flags and replays.
typedef struct {
    SetupRequest request;
    Assignment assignments[UINT8_MAX];
} Options;

static void add_assignment(Options *options, Slice name, Slice value) {
    options->assignments[options->request.count++] = (Assignment){name, value};
}

static int32_t read_mode(Options *options, Slice name, Writer *why) {
    const Game *game = options->request.game;
    options->request.mode = find_mode(game, name);
    if (options->request.mode != NULL) {
        return TWOBIT_OK;
    }
    write_text(why, "mode must be ");
    modes_write_names(game, why);
    write_text(why, ", not \"%S\"", slice_start(name));
    return TWOBIT_ERROR_NAME;
}

// These come before the other options, so that "p2=hard" holds wherever it stands.
static int32_t read_players(Options *options, Slice text, Writer *why) {
    static const Option players = {.min = 1, .max = MAX_SEATS};
    uint16_t count;
    if (!option_read(&players, text, &count)) {
        write_text(why, "players must be from 1 to %u, not \"%S\"", MAX_SEATS, slice_start(text));
        return TWOBIT_ERROR_VALUE;
    }
    options->request.count = 0;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        const char *player = player_words[seat < count ? PLAYER_HUMAN : PLAYER_NONE];
        add_assignment(options, slice_of(seat_words[seat]), slice_of(player));
    }
    return TWOBIT_OK;
}

static int32_t read_options(Options *options, Slice text, Writer *why) {
    int32_t error = TWOBIT_OK;
    Assignment next;
    for (Slice rest = text; error == TWOBIT_OK && take_assignment(&rest, &next);) {
        if (slice_is(next.name, "mode")) {
            error = read_mode(options, next.value, why);
        } else if (slice_is(next.name, "players")) {
            error = read_players(options, next.value, why);
        }
    }
    for (Slice rest = text; error == TWOBIT_OK && take_assignment(&rest, &next);) {
        if (options->request.count == COUNT_OF(options->assignments)) {
            write_text(why, "there are more than %u options", UINT8_MAX - MAX_SEATS);
            error = TWOBIT_ERROR_VALUE;
        } else if (!slice_is(next.name, "mode") && !slice_is(next.name, "players")) {
            add_assignment(options, next.name, next.value);
        }
    }
    return error;
}

static void give_seats_to_caller(Setup *setup) {
    for (uint8_t seat = 0; seat < setup->mode->min_seats; seat++) {
        setup->players[seat] = PLAYER_HUMAN;
    }
}

int32_t setup_from_text(Setup *setup, Slice name, Slice options, const Level *level, Writer *why) {
    const Game *game = find_game(name);
    if (game == NULL) {
        write_text(why, "the game must be ");
        games_write_names(why);
        write_text(why, ", not \"%S\"", slice_start(name));
        return TWOBIT_ERROR_NAME;
    }
    Options read;
    read.request = (SetupRequest){.game = game,
                                  .mode = game->modes[0],
                                  .assignments = read.assignments,
                                  .level = level,
                                  .prepare = give_seats_to_caller};
    int32_t error = read_options(&read, options, why);
    if (error != TWOBIT_OK) {
        return error;
    }
    SetupStatus status = setup_resolve(&read.request, setup, why);
    return status == SETUP_VALID          ? TWOBIT_OK
           : status == SETUP_UNKNOWN_NAME ? TWOBIT_ERROR_NAME
                                          : TWOBIT_ERROR_VALUE;
}
