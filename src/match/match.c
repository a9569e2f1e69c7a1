// # The match loop
//
// Ask the seats, step the rules, record: that is `match_ask` and `match_step`. The rest of this
// file spreads those steps over frames.
#include "match/match.h"

#include "base/bytes.h"

#define SEAT_BIT(seat) ((uint8_t)(1 << (seat)))

// ## Asking the seats
static uint8_t ask_computer(const Match *match, uint8_t seat) {
    return match->setup.mode->policy(&match->state, match->seats[seat].context);
}

// Of the sides that are left, the one that leads wins.
static void end_by_forfeit(Match *match, uint8_t forfeited_sides) {
    Standing *standing = &match->state.standing;
    uint8_t sides = setup_sides(&match->setup);
    uint8_t result = sides == 1 ? RESULT_LOST : RESULT_DRAW;
    int32_t best = -1;
    for (uint8_t side = 0; side < sides; side++) {
        if (!(forfeited_sides & SEAT_BIT(side)) && standing->score[side] >= best) {
            result = standing->score[side] > best ? result_for_winner(side) : RESULT_DRAW;
            best = standing->score[side];
        }
    }
    standing->result = result;
    if (match->recording != NULL) {
        match->recording->forfeit_result = result;
    }
}

// Returns the bit of the seat's side if it forfeits.
static uint8_t take_pad(Match *match, uint8_t seat, uint8_t pad) {
    if (pad == ANSWER_FORFEIT) {
        return SEAT_BIT(SIDE_OF(match->setup.mode, seat));
    }
    if (pad != ANSWER_PENDING) {
        match->pads[seat] = pad;
        match->undecided ^= SEAT_BIT(seat);
    }
    return 0;
}

bool match_ask(Match *match) {
    if (match->state.standing.result != RESULT_UNFINISHED) {
        return false;
    }
    uint8_t forfeited_sides = 0;
    uint8_t seat = 0;
    for (uint8_t seats = match->undecided; seats != 0; seats >>= 1, seat++) {
        if (seats & 1) {
            forfeited_sides |= take_pad(match, seat, match->seats[seat].source(match, seat));
        }
    }
    if (forfeited_sides != 0) {
        end_by_forfeit(match, forfeited_sides);
    }
    return match->undecided == 0;
}

// ## One step
Events match_step(Match *match) {
    if (match->recording != NULL) {
        replay_add(match->recording, match->pads);
    }
    match->undecided = match->sourced;
    return match->setup.mode->step(&match->state, match->pads);
}

// ## Turns
//
// Fingers are quicker than the game: a U-turn's two presses often fall within one move. So turns
// wait in a queue, and each is judged against the one before it, not against the present heading.
static bool are_opposite(uint8_t arrow, uint8_t other) {
    uint8_t both = arrow | other;
    return both == (PAD_LEFT | PAD_RIGHT) || both == (PAD_UP | PAD_DOWN);
}

static void queue_turns(Match *match, uint8_t index, uint8_t pressed) {
    const Mode *mode = match->setup.mode;
    Seat *seat = &match->seats[index];
    for (uint8_t arrow = PAD_RIGHT; arrow <= PAD_DOWN; arrow = (uint8_t)(arrow << 1)) {
        uint8_t count = seat->turn_count;
        if (!(pressed & arrow) || count == MAX_TURNS) {
            continue;
        }
        uint8_t before = count > 0 ? seat->turns[count - 1] : mode->heading(&match->state, index);
        if (arrow != before &&
            (mode->control == CONTROL_ANY_TURN || !are_opposite(arrow, before))) {
            seat->turns[seat->turn_count++] = arrow;
        }
    }
}

static uint8_t take_turn(Seat *seat) {
    if (seat->turn_count == 0) {
        return 0;
    }
    uint8_t arrow = seat->turns[0];
    seat->turn_count--;
    for (uint8_t i = 0; i < seat->turn_count; i++) {
        seat->turns[i] = seat->turns[i + 1];
    }
    return arrow;
}

static void take_turns(Match *match) {
    Seat *seat = match->seats;
    for (uint8_t index = 0; index < match->seat_count; index++, seat++) {
        if (seat->source == NULL) {
            match->pads[index] = take_turn(seat) | seat->held;
        }
    }
}

// ## Phases
void match_enter(Match *match, uint8_t phase) {
    match->phase = phase;
    if (phase == MATCH_COUNTDOWN) {
        match->wait = 3 * FRAMES_A_COUNT;
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            match->seats[seat].turn_count = 0;
        }
    } else if (phase == MATCH_RUNNING || phase == MATCH_ENDING) {
        match->wait = match->state.standing.frames;
    }
}

uint8_t match_count(const Match *match) {
    uint8_t rounded_up = (uint8_t)(match->wait + FRAMES_A_COUNT - 1);
    return match->phase == MATCH_COUNTDOWN && !match->awaits_arrow ? rounded_up / FRAMES_A_COUNT
                                                                   : 0;
}

uint8_t match_intent_of_start(const Match *match) {
    static const uint8_t intents[] = {[MATCH_RUNNING] = INTENT_PAUSE,
                                      [MATCH_COUNTDOWN] = INTENT_PAUSE,
                                      [MATCH_PAUSED] = INTENT_RESUME,
                                      [MATCH_ENDING] = INTENT_NONE,
                                      [MATCH_OVER] = INTENT_REMATCH};
    return intents[match->phase];
}

// ## One frame
void match_pace(Match *match, Events events) {
    match->motion = MOTION_STEPPED;
    match->wait = match->state.standing.frames;
    if (events & (EVENT_OVER | EVENT_READY)) {
        match_enter(match, events & EVENT_OVER ? MATCH_ENDING : MATCH_COUNTDOWN);
    }
}

// Sources are asked in the first frame after a step. Where a step lasts longer than a frame, a Game
// Boy thus never has to think and step in the same one.
static Events run(Match *match) {
    if (match->undecided != 0 && !match_ask(match) &&
        match->state.standing.result != RESULT_UNFINISHED) {
        match_enter(match, MATCH_ENDING);
        return EVENT_OVER;
    }
    if (match->wait > 1) {
        match->wait--;
        return 0;
    }
    if (match->undecided != 0) {
        return 0;
    }
    if (match->setup.mode->control != CONTROL_HOLD) {
        take_turns(match);
    }
    Events events = match_step(match);
    match_pace(match, events);
    return events;
}

static Events count_down(Match *match) {
    uint8_t wait = --match->wait;
    if (match->awaits_arrow) {
        match->wait = wait > 0 ? wait : 3 * FRAMES_A_COUNT;
        return 0;
    }
    if (wait == 0) {
        match_enter(match, MATCH_RUNNING);
    }
    return wait % FRAMES_A_COUNT == 0 ? EVENT_TICK : 0;
}

Events match_tick(Match *match) {
    match->motion = MOTION_NONE;
    if (match->phase == MATCH_RUNNING) {
        return run(match);
    }
    if (match->phase == MATCH_COUNTDOWN) {
        return count_down(match);
    }
    if (match->phase == MATCH_ENDING && --match->wait == 0) {
        match_enter(match, MATCH_OVER);
    }
    return 0;
}

static void take_buttons(Match *match, const Input *input, bool may_turn) {
    const Mode *mode = match->setup.mode;
    for (uint8_t index = 0; index < match->seat_count; index++) {
        Seat *seat = &match->seats[index];
        if (seat->source != NULL) {
            continue;
        }
        if (mode->control == CONTROL_HOLD) {
            match->pads[index] = input->held[index] & PAD_GAME_BUTTONS;
            continue;
        }
        seat->held = input->held[index] & mode->buttons & (PAD_A | PAD_B);
        if (may_turn && input->pressed[index] != 0) {
            queue_turns(match, index, input->pressed[index]);
        }
    }
}

// Any arrow will do but the way back, which would send the player the opposite way.
static bool has_set_off(const Match *match, const Input *input) {
    return match->seats[0].turn_count > 0 ||
           (input->pressed[0] & match->setup.mode->heading(&match->state, 0));
}

Events match_frame(Match *match, const Input *input) {
    uint8_t intent = input->intent;
    bool is_heeded = intent != INTENT_NONE && intent == match_intent_of_start(match);
    if (is_heeded && intent == INTENT_REMATCH) {
        match_restart(match, match->setup.seed + 1);
        return 0; // a rematch shows its first state for a frame, as any match does
    }
    if (is_heeded) {
        match_enter(match, intent == INTENT_RESUME ? MATCH_COUNTDOWN : MATCH_PAUSED);
    }
    take_buttons(match, input, !is_heeded && match->phase <= MATCH_COUNTDOWN);
    if (match->awaits_arrow && match->phase == MATCH_COUNTDOWN && has_set_off(match, input)) {
        match_enter(match, MATCH_RUNNING);
    }
    return match_tick(match);
}

// ## Starting
size_t match_size(const Setup *setup) {
    return offsetof(Match, state) + setup_state_size(setup);
}

void match_restart(Match *match, uint32_t seed) {
    match->setup.seed = seed;
    for (uint8_t index = 0; index < MAX_SEATS; index++) {
        Seat *seat = &match->seats[index];
        match->pads[index] = 0;
        seat->turn_count = 0;
        if (seat->source == ask_computer) {
            ai_start(seat->context, &match->setup, index);
        }
    }
    if (match->recording != NULL) {
        replay_begin(match->recording, &match->setup);
    }
    match->undecided = match->sourced;
    match->motion = MOTION_JUMPED;
    Events events = game_start(&match->state, &match->setup);
    match_enter(match, events & EVENT_READY ? MATCH_COUNTDOWN : MATCH_RUNNING);
}

void match_start(Match *match, const Setup *setup) {
    bytes_clear(match, offsetof(Match, setup));
    match->setup = *setup;
    match->seat_count = setup_seats(setup);
    match_restart(match, setup->seed);
}

void match_seat(Match *match, uint8_t seat, PadSource source, void *context) {
    uint8_t others = (uint8_t)~SEAT_BIT(seat);
    uint8_t own = source != NULL ? SEAT_BIT(seat) : 0;
    match->seats[seat].source = source;
    match->seats[seat].context = context;
    match->sourced = (match->sourced & others) | own;
    match->undecided = (match->undecided & others) | own;
}

void match_seat_computers(Match *match, AiState *ais) {
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        if (IS_COMPUTER(match->setup.players[seat])) {
            ai_start(&ais[seat], &match->setup, seat);
            match_seat(match, seat, ask_computer, &ais[seat]);
        }
    }
}

void match_record(Match *match, Replay *recording) {
    match->recording = recording;
    if (recording != NULL) {
        replay_begin(recording, &match->setup);
    }
}
