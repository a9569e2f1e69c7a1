// # Playing a batch
//
// The games are taken a span at a time: one pass steps them, and another writes their observations
// while they are still in the cache. Most steps have no reward and no end, so those arrays are
// cleared at once, and only a step with news writes to them.
#include "ports/library/batch.h"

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
