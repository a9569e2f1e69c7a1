// Making a batch, and reading and setting its games.
#include "ports/library/batch.h"

#include <stdlib.h>

#include "formats/setup_text.h"

enum { MAX_GAMES_A_BATCH = 1 << 24, MAX_ENCODINGS = 4, MAX_LIMIT = 40000000 };

// ## Options
enum { OPTION_OBSERVATION, OPTION_WINDOW, OPTION_FRAMESKIP, OPTION_RESTART, OPTION_COUNT };

typedef struct {
    uint16_t values[OPTION_COUNT];
    uint32_t limit;
    bool says_window;
} BatchOptions;

static int32_t refuse_value(Assignment assignment, const char *allowed, Writer *why) {
    write_text(why, "%S must be %s, not \"%S\"", assignment.name, allowed,
               slice_start(assignment.value));
    return TWOBIT_ERROR_VALUE;
}

static int32_t assign(BatchOptions *read, const Option *options, Assignment next, Writer *why) {
    char allowed[80];
    const Option *option = find_option(options, OPTION_COUNT, next.name);
    if (option != NULL) {
        option_write_allowed(option, &WRITER_FOR(allowed));
        read->says_window |= option == &options[OPTION_WINDOW];
        return option_read(option, next.value, &read->values[option - options])
                   ? TWOBIT_OK
                   : refuse_value(next, allowed, why);
    }
    if (slice_is(next.name, "limit")) {
        write_text(&WRITER_FOR(allowed), "a number from 0 to %u", MAX_LIMIT);
        return slice_number(next.value, 10, &read->limit) && read->limit <= MAX_LIMIT
                   ? TWOBIT_OK
                   : refuse_value(next, allowed, why);
    }
    write_text(why, "a batch has no option \"%S\"", slice_start(next.name));
    return TWOBIT_ERROR_NAME;
}

static int32_t read_options(BatchOptions *read, const Environment *environment, Slice text,
                            Writer *why) {
    static const char *const restart_words[] = {"same", "next", "never"};
    const char *encoding_words[MAX_ENCODINGS];
    for (uint8_t i = 0; i < environment->encoding_count; i++) {
        encoding_words[i] = environment->encodings[i].name;
    }
    const Option options[] = {
        [OPTION_OBSERVATION] = {"observation", .max = (uint16_t)(environment->encoding_count - 1),
                                .words = encoding_words},
        [OPTION_WINDOW] = {"window", .min = 3, .max = 127},
        [OPTION_FRAMESKIP] = {"frameskip", .min = 1, .max = 100},
        [OPTION_RESTART] = {"restart", .max = RESTART_NEVER, .words = restart_words},
    };
    *read = (BatchOptions){.values = {[OPTION_WINDOW] = 11, [OPTION_FRAMESKIP] = 1}};
    int32_t error = TWOBIT_OK;
    for (Assignment next; error == TWOBIT_OK && take_assignment(&text, &next);) {
        error = assign(read, options, next, why);
    }
    const Encoding *encoding = &environment->encodings[read->values[OPTION_OBSERVATION]];
    if (error == TWOBIT_OK && read->says_window && !encoding->has_window) {
        write_text(why, "observation=%s has no option \"window\"", encoding->name);
        return TWOBIT_ERROR_NAME;
    }
    if (error == TWOBIT_OK && read->values[OPTION_WINDOW] % 2 == 0) {
        write_text(why, "window must be odd, not \"%u\"", read->values[OPTION_WINDOW]);
        return TWOBIT_ERROR_VALUE;
    }
    return error;
}

// ## A batch's life
static TwobitShape shape_of(const Twobit *model, const Encoding *encoding, uint8_t window) {
    const Match *match = model->match;
    const Environment *environment = model->environment;
    Point size = encoding->shape(match->setup.mode, &match->state, window);
    TwobitShape shape = {.actions = environment->action_count,
                         .is_float = encoding->is_float,
                         .columns = size.x,
                         .rows = size.y,
                         .low = encoding->low,
                         .high = encoding->high};
    shape.bytes =
        size.x * (size.y > 0 ? size.y : 1) * (shape.is_float ? (int32_t)sizeof(float) : 1);
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        if (!(match->sourced >> seat & 1)) {
            shape.seats[shape.agents++] = seat;
        }
    }
    for (uint8_t i = 0; i < environment->action_count; i++) {
        shape.pads[i] = environment->actions[i];
    }
    return shape;
}

static bool fill(TwobitBatch *batch, const Twobit *model, size_t count) {
    batch->games = (Twobit **)calloc(count, sizeof(Twobit *));
    batch->states = (void **)calloc(count, sizeof *batch->states);
    batch->rivals = (AiState **)calloc(count, sizeof(AiState *));
    batch->scores = calloc(count, sizeof *batch->scores);
    batch->has_ended = calloc(count, sizeof *batch->has_ended);
    if (batch->games == NULL || batch->states == NULL || batch->rivals == NULL ||
        batch->scores == NULL || batch->has_ended == NULL) {
        return false;
    }
    for (; batch->count < count; batch->count++) {
        if (twobit_clone(&batch->games[batch->count], model) != TWOBIT_OK) {
            return false;
        }
        twobit_restart(batch->games[batch->count],
                       model->match->setup.seed + (uint32_t)batch->count);
        note_game(batch, batch->count);
    }
    return true;
}

int32_t twobit_batch_new(TwobitBatch **batch, const Twobit *model, int32_t count,
                         const char *options, TwobitMessage *message) {
    Writer why = message_writer(message);
    if (batch == NULL || model == NULL) {
        return report_error(&why, TWOBIT_ERROR_ARGUMENT);
    }
    if (count < 1 || count > MAX_GAMES_A_BATCH) {
        write_text(&why, "a batch holds from 1 to %u games", MAX_GAMES_A_BATCH);
        return TWOBIT_ERROR_ARGUMENT;
    }
    BatchOptions read;
    int32_t error =
        read_options(&read, model->environment, slice_of(options != NULL ? options : ""), &why);
    if (error != TWOBIT_OK) {
        return error;
    }
    TwobitBatch plan = {.environment = model->environment,
                        .encoding = &model->environment->encodings[read.values[OPTION_OBSERVATION]],
                        .restart = (uint8_t)read.values[OPTION_RESTART],
                        .frameskip = read.values[OPTION_FRAMESKIP]};
    plan.last_step = read.limit > 0 ? (read.limit - 1) * plan.frameskip : UINT32_MAX;
    plan.shape = shape_of(model, plan.encoding, (uint8_t)read.values[OPTION_WINDOW]);
    if (plan.shape.agents == 0) {
        write_text(&why, "every seat has a built-in player, so none is left for an agent");
        return TWOBIT_ERROR_VALUE;
    }
    TwobitBatch *made = malloc(sizeof *made);
    if (made != NULL) {
        *made = plan;
    }
    if (made == NULL || !fill(made, model, (size_t)count)) {
        twobit_batch_free(made);
        return report_error(&why, TWOBIT_ERROR_MEMORY);
    }
    *batch = made;
    return TWOBIT_OK;
}

void twobit_batch_free(TwobitBatch *batch) {
    if (batch == NULL) {
        return;
    }
    for (size_t i = 0; i < batch->count; i++) {
        twobit_free(batch->games[i]);
    }
    free((void *)batch->games);
    free((void *)batch->states);
    free((void *)batch->rivals);
    free(batch->scores);
    free(batch->has_ended);
    free(batch);
}

int32_t twobit_batch_shape(const TwobitBatch *batch, TwobitShape *shape) {
    if (batch == NULL || shape == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    *shape = batch->shape;
    return TWOBIT_OK;
}

// ## Its games
const Twobit *twobit_batch_game(const TwobitBatch *batch, int32_t index) {
    return batch != NULL && index >= 0 && (size_t)index < batch->count ? batch->games[index] : NULL;
}

SPECIALIZED void write_scores(const Scores *all, size_t count, int32_t *scores, size_t sides) {
    for (size_t i = 0; i < count; i++) {
        for (size_t side = 0; side < sides; side++) {
            scores[i * sides + side] = all[i].of_side[side];
        }
    }
}

// A learner asks after every step, so the usual two sides get a loop that is vectorized.
int32_t twobit_batch_scores(const TwobitBatch *batch, int32_t *scores, int32_t sides) {
    if (batch == NULL || scores == NULL || sides < 1 || sides > MAX_SEATS) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (sides == 2) {
        write_scores(batch->scores, batch->count, scores, 2);
    } else {
        write_scores(batch->scores, batch->count, scores, (size_t)sides);
    }
    return TWOBIT_OK;
}

int32_t twobit_batch_results(const TwobitBatch *batch, uint8_t *results) {
    if (batch == NULL || results == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < batch->count; i++) {
        const Standing *standing = batch->states[i];
        results[i] = batch->has_ended[i] ? standing->result : RESULT_UNFINISHED;
    }
    return TWOBIT_OK;
}

static bool are_alike(const Setup *setup, const Setup *other) {
    return setup->mode == other->mode &&
           memcmp(setup->values, other->values, sizeof setup->values) == 0 &&
           memcmp(setup->players, other->players, sizeof setup->players) == 0;
}

int32_t twobit_batch_set(TwobitBatch *batch, int32_t index, const Twobit *game) {
    if (twobit_batch_game(batch, index) == NULL || game == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (!are_alike(&batch->games[index]->match->setup, &game->match->setup)) {
        return TWOBIT_ERROR_MODE;
    }
    int32_t error = twobit_copy(batch->games[index], game);
    note_game(batch, (size_t)index);
    return error;
}
