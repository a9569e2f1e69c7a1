// # A batch
//
// Many games with one setup, stepped in one call.
#include <stdlib.h>
#include <string.h>

#include "formats/setup_text.h"
#include "ports/library/handle.h"

// When a game that has ended begins again: in the same call, in place of its next step, or only
// when it is reset.
enum { RESTART_SAME, RESTART_NEXT, RESTART_NEVER };

typedef struct {
    uint16_t of_side[MAX_SEATS];
} Scores;

struct TwobitBatch {
    size_t count;
    const Environment *environment;
    const Encoding *encoding;
    TwobitShape shape;
    uint8_t restart;
    uint32_t frameskip;
    uint32_t last_step; // a game that has played more steps is truncated

    // For each game.
    Twobit **games;
    void **states;
    AiState **rivals; // of seat 1
    Scores *scores;   // as they were at its last reward
    bool *has_ended;  // and has not begun again
};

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

static bool is_at_end(const TwobitBatch *batch, const Twobit *game) {
    return game->match->state.standing.result != RESULT_UNFINISHED ||
           game->steps > batch->last_step;
}

// Call this when a game was changed other than by a step.
static void note_game(TwobitBatch *batch, size_t index) {
    GameState *state = &batch->games[index]->match->state;
    batch->states[index] = state;
    batch->rivals[index] = batch->games[index]->ais[1];
    memcpy(&batch->scores[index], state->standing.score, sizeof(Scores));
    batch->has_ended[index] = is_at_end(batch, batch->games[index]);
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

// ## Playing
//
// The games are taken a span at a time: one pass steps them, and another writes their observations
// while they are still in the cache. Most steps have no reward and no end, so those arrays are
// cleared at once, and only a step with news writes to them.
typedef struct {
    size_t first, end;
} Span;

typedef struct {
    const int64_t *actions;
    float *rewards;
    uint8_t *terminated, *truncated;
    int32_t ended; // how many games have
} Exchange;

// ## Beginning
//
// A linear congruential generator, which visits every seed before it repeats.
static uint32_t next_seed(const Twobit *game) {
    return game->match->setup.seed * UINT32_C(747796405) + UINT32_C(2891336453);
}

static void restart(TwobitBatch *batch, size_t index, uint32_t seed) {
    twobit_restart(batch->games[index], seed);
    note_game(batch, index);
}

static void observe(const TwobitBatch *batch, Span span, uint8_t *observations) {
    const TwobitShape *shape = &batch->shape;
    ObservationRequest request = {.mode = batch->games[0]->match->setup.mode,
                                  .states = (const void *const *)&batch->states[span.first],
                                  .count = span.end - span.first,
                                  .shape = {(int16_t)shape->columns, (int16_t)shape->rows},
                                  .stride = (size_t)shape->agents * (size_t)shape->bytes};
    for (int32_t agent = 0; agent < shape->agents; agent++, observations += shape->bytes) {
        request.seat = (uint8_t)shape->seats[agent];
        request.observations = &observations[span.first * request.stride];
        batch->encoding->observe(&request);
    }
}

int32_t twobit_batch_reset(TwobitBatch *batch, const uint32_t *seeds, const uint8_t *mask,
                           void *observations) {
    if (batch == NULL || observations == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (mask == NULL || mask[i] != 0) {
            restart(batch, i, seeds != NULL ? seeds[i] : next_seed(batch->games[i]));
        }
    }
    observe(batch, (Span){0, batch->count}, observations);
    return TWOBIT_OK;
}

// ## Rewards and ends
static void reward(TwobitBatch *batch, size_t index, Exchange *exchange) {
    const Match *match = batch->games[index]->match;
    const TwobitShape *shape = &batch->shape;
    float *rewards = &exchange->rewards[index * (size_t)shape->agents];
    for (int32_t agent = 0; agent < shape->agents; agent++) {
        rewards[agent] += (float)batch->environment->reward(match->setup.mode, &match->state,
                                                            (uint8_t)shape->seats[agent],
                                                            batch->scores[index].of_side);
    }
    note_game(batch, index);
}

static void report_end(TwobitBatch *batch, size_t index, Exchange *exchange) {
    const Twobit *game = batch->games[index];
    exchange->terminated[index] = game->match->state.standing.result != RESULT_UNFINISHED;
    exchange->truncated[index] = game->steps > batch->last_step;
    exchange->ended++;
    batch->has_ended[index] = true;
    if (batch->restart == RESTART_SAME) {
        restart(batch, index, next_seed(game));
    }
}

// For a game that had ended before this step.
static void rest(TwobitBatch *batch, size_t index, Exchange *exchange) {
    if (batch->restart == RESTART_NEXT) {
        restart(batch, index, next_seed(batch->games[index]));
    } else {
        report_end(batch, index, exchange);
    }
}

__attribute__((noinline)) static void take_news(TwobitBatch *batch, size_t index, Events events,
                                                Exchange *exchange) {
    if (events & REWARDING_EVENTS) {
        reward(batch, index, exchange);
    }
    if (is_at_end(batch, batch->games[index])) {
        report_end(batch, index, exchange);
    }
}

// ## Stepping any game
static void step_one(TwobitBatch *batch, size_t index, Exchange *exchange) {
    const TwobitShape *shape = &batch->shape;
    Twobit *game = batch->games[index];
    const int64_t *actions = &exchange->actions[index * (size_t)shape->agents];
    if (batch->has_ended[index]) {
        rest(batch, index, exchange);
        return;
    }
    for (int32_t agent = 0; agent < shape->agents; agent++) {
        game->match->pads[shape->seats[agent]] = (uint8_t)shape->pads[actions[agent]];
    }
    int32_t events = 0;
    for (uint32_t left = batch->frameskip; left > 0 && !(events & EVENT_OVER); left--) {
        events = handle_step(game);
        if (events & REWARDING_EVENTS) {
            reward(batch, index, exchange);
        }
    }
    take_news(batch, index, 0, exchange);
}

// ## The fast path
//
// One agent in the first seat, perhaps against a built-in player, with nothing to record. This goes
// round the match loop, which would cost a quarter of the rate, and a test holds the two equal.
//
// A large batch does not fit the cache, so each game's state is asked for a few games early.
enum { GAMES_AHEAD = 8, CACHE_LINE = 64, MOST_BYTES_AHEAD = 1280, CACHE_BYTES = 512 * 1024 };

SPECIALIZED void prefetch(const TwobitBatch *batch, size_t index, size_t bytes) {
    if (bytes > 0 && index < batch->count) {
        __builtin_prefetch(batch->games[index]);
        for (size_t at = 0; at < bytes; at += CACHE_LINE) {
            __builtin_prefetch((const uint8_t *)batch->states[index] + at);
        }
    }
}

// Returns whether the step has news.
SPECIALIZED bool count_step(Twobit *game, Events events, uint32_t last_step) {
    return __builtin_expect(++game->steps > last_step || (events & (REWARDING_EVENTS | EVENT_OVER)),
                            false);
}

SPECIALIZED void step_fast_path(TwobitBatch *batch, Span span, Exchange *exchange, bool has_rival) {
    const Mode *mode = batch->games[0]->match->setup.mode;
    Events (*step)(void *, const uint8_t *) = mode->step;
    uint8_t (*policy)(const void *, AiState *) = mode->policy;
    size_t bytes = setup_state_size(&batch->games[0]->match->setup);
    bytes = bytes * batch->count < CACHE_BYTES ? 0
            : bytes < MOST_BYTES_AHEAD         ? bytes
                                               : MOST_BYTES_AHEAD;
    uint8_t pads[MAX_SEATS] = {0};
    for (size_t i = span.first; i < span.end; i++) {
        prefetch(batch, i + GAMES_AHEAD, bytes);
        if (batch->has_ended[i]) {
            rest(batch, i, exchange);
            continue;
        }
        void *state = batch->states[i];
        pads[0] = (uint8_t)batch->shape.pads[exchange->actions[i]];
        if (has_rival) {
            pads[1] = policy(state, batch->rivals[i]);
        }
        Events events = step(state, pads);
        if (count_step(batch->games[i], events, batch->last_step)) {
            take_news(batch, i, events, exchange);
        }
    }
}

// The same, where the game has a loop of its own.
static void step_in_games_loop(TwobitBatch *batch, Span span, Exchange *exchange) {
    Events events[GAMES_A_SPAN];
    batch->environment->step_quickly(&(StepRequest){.states = &batch->states[span.first],
                                                    .rivals = &batch->rivals[span.first],
                                                    .actions = &exchange->actions[span.first],
                                                    .has_ended = &batch->has_ended[span.first],
                                                    .count = span.end - span.first,
                                                    .events = events});
    const bool *has_ended = batch->has_ended;
    Twobit *const *handles = batch->games;
    uint32_t last_step = batch->last_step;
    for (size_t i = span.first; i < span.end; i++) {
        if (has_ended[i]) {
            rest(batch, i, exchange);
        } else if (count_step(handles[i], events[i - span.first], last_step)) {
            take_news(batch, i, events[i - span.first], exchange);
        }
    }
}

__attribute__((noinline)) static void step_span(TwobitBatch *batch, Span span, Exchange *exchange) {
    const Twobit *first = batch->games[0];
    const Match *match = first->match;
    size_t agents = (size_t)batch->shape.agents;
    memset(&exchange->rewards[span.first * agents], 0,
           (span.end - span.first) * agents * sizeof(float));
    bool is_simple = batch->frameskip == 1 && !first->is_recorded;
    bool has_rival = match->seat_count == 2 && match->sourced == 1 << 1;
    if (is_simple && match->seat_count == 1) {
        step_fast_path(batch, span, exchange, false);
    } else if (is_simple && has_rival && match->setup.mode == batch->environment->quick_mode) {
        step_in_games_loop(batch, span, exchange);
    } else if (is_simple && has_rival) {
        step_fast_path(batch, span, exchange, true);
    } else {
        for (size_t i = span.first; i < span.end; i++) {
            step_one(batch, i, exchange);
        }
    }
}

// ## The whole batch
//
// An action below 0 or above the last sets the sign bit.
static bool are_actions(const int64_t *actions, size_t count, uint64_t last) {
    uint64_t signs = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        signs |= (uint64_t)actions[i] | (last - (uint64_t)actions[i]);
    }
    return signs >> 63 == 0;
}

static bool reserve_recordings(const TwobitBatch *batch) {
    for (size_t i = 0; i < batch->count && batch->games[i]->is_recorded; i++) {
        if (!handle_reserve_steps(batch->games[i],
                                  batch->games[i]->replay.steps + batch->frameskip)) {
            return false;
        }
    }
    return true;
}

int32_t twobit_batch_step(TwobitBatch *batch, const int64_t *actions, void *observations,
                          float *rewards, uint8_t *terminated, uint8_t *truncated) {
    if (batch == NULL || actions == NULL || observations == NULL || rewards == NULL ||
        terminated == NULL || truncated == NULL) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    size_t agents = batch->count * (size_t)batch->shape.agents;
    if (!are_actions(actions, agents, (uint64_t)batch->shape.actions - 1)) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    if (!reserve_recordings(batch)) {
        return TWOBIT_ERROR_MEMORY;
    }
    memset(terminated, 0, batch->count);
    memset(truncated, 0, batch->count);
    Exchange exchange = {actions, rewards, terminated, truncated, 0};
    for (Span span = {0, 0}; span.end < batch->count;) {
        span.first = span.end;
        span.end =
            batch->count - span.first > GAMES_A_SPAN ? span.first + GAMES_A_SPAN : batch->count;
        step_span(batch, span, &exchange);
        observe(batch, span, observations);
    }
    return exchange.ended;
}
