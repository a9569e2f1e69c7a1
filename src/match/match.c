// # Frames into steps
//
// `play_frame`, at the end, is called once a frame. All above it are the things that can fall due.
#include "shell/play.h"

// ## Starting
static void count_down(Play *play) {
    play->phase = PLAY_COUNTDOWN;
    play->wait = 3 * FRAMES_A_COUNT;
    play->turns[0].count = 0;
    play->turns[1].count = 0;
}

static void run_on(Play *play) {
    play->phase = PLAY_RUNNING;
    play->wait = play->state.standing.frames;
}

static void begin(Play *play) {
    play->computers = 0;
    for (uint8_t side = 0; side < SIDES; side++) {
        play->pads[side] = 0;
        play->turns[side].count = 0;
        if (play->brains != NULL && IS_COMPUTER(play->setup.players[side])) {
            brain_start(&play->brains[side], &play->setup, side);
            play->computers |= (uint8_t)(1 << side);
        }
    }
    play->people = (uint8_t)((1 << play->setup.mode->sides) - 1 - play->computers);
    play->undecided = play->computers;
    play->motion = PLAY_JUMPED;
    if (game_start(&play->state, &play->setup) & EVENT_READY) {
        count_down(play);
    } else {
        run_on(play);
    }
}

void play_start(Play *play, const Setup *setup, Brain *brains) {
    play->setup = *setup;
    play->brains = brains;
    begin(play);
}

uint8_t play_count(const Play *play) {
    uint8_t rounded_up = (uint8_t)(play->wait + FRAMES_A_COUNT - 1);
    return play->phase == PLAY_COUNTDOWN ? rounded_up / FRAMES_A_COUNT : 0;
}

// ## Turns
//
// Fingers are quicker than a snake: a U-turn's two presses often fall within one move. So turns
// wait in a queue, and each is judged against the one before it, not against the snake.
static bool are_opposite(uint8_t arrow, uint8_t other) {
    uint8_t both = arrow | other;
    return both == (PAD_LEFT | PAD_RIGHT) || both == (PAD_UP | PAD_DOWN);
}

static void queue_turns(Play *play, uint8_t side, uint8_t pressed) {
    const Mode *mode = play->setup.mode;
    TurnQueue *queue = &play->turns[side];
    for (uint8_t arrow = PAD_RIGHT; arrow <= PAD_DOWN; arrow = (uint8_t)(arrow << 1)) {
        uint8_t count = queue->count;
        if (!(pressed & arrow) || count == MAX_TURNS) {
            continue;
        }
        uint8_t before = count > 0 ? queue->arrows[count - 1] : mode->heading(&play->state, side);
        if (arrow != before &&
            (mode->control == CONTROL_ANY_TURN || !are_opposite(arrow, before))) {
            queue->arrows[queue->count++] = arrow;
        }
    }
}

static uint8_t take_turn(TurnQueue *queue) {
    if (queue->count == 0) {
        return 0;
    }
    uint8_t arrow = queue->arrows[0];
    queue->count--;
    for (uint8_t i = 0; i < queue->count; i++) {
        queue->arrows[i] = queue->arrows[i + 1];
    }
    return arrow;
}

// ## Presses
static void press_start(Play *play) {
    if (play->phase == PLAY_PAUSED) {
        count_down(play);
    } else if (play->phase == PLAY_OVER) {
        play->setup.seed++;
        begin(play);
    } else if (play->phase != PLAY_ENDING) {
        play->phase = PLAY_PAUSED;
    }
}

static void take_presses(Play *play, const Input *input) {
    const Mode *mode = play->setup.mode;
    if ((input->pressed[0] | input->pressed[1]) & PAD_START) {
        press_start(play);
    } else if (mode->control != CONTROL_HOLD && play->phase <= PLAY_COUNTDOWN) {
        for (uint8_t side = 0; side < mode->sides; side++) {
            queue_turns(play, side, input->pressed[side]);
        }
    }
}

// ## Stepping
//
// Computer players think in the first frame after a step. Where a step lasts longer than a frame, a
// Game Boy thus never has to think and step in the same one.
static void think(Play *play) {
    uint8_t (*decide)(const void *, Brain *) = play->setup.mode->think;
    if (play->undecided & 1) {
        play->pads[0] = decide(&play->state, &play->brains[0]);
    }
    if (play->undecided & 2) {
        play->pads[1] = decide(&play->state, &play->brains[1]);
    }
    play->undecided = 0;
}

static void hold_pads(Play *play, const Input *input) {
    uint8_t people = play->people;
    if (people & 1) {
        play->pads[0] = input->held[0] & PAD_GAME_BUTTONS;
    }
    if (people & 2) {
        play->pads[1] = input->held[1] & PAD_GAME_BUTTONS;
    }
}

static void take_turns(Play *play) {
    if (play->people & 1) {
        play->pads[0] = take_turn(&play->turns[0]);
    }
    if (play->people & 2) {
        play->pads[1] = take_turn(&play->turns[1]);
    }
}

static void note_step(Play *play) {
    play->motion = PLAY_STEPPED;
    play->undecided = play->computers;
    play->wait = play->state.standing.frames;
}

static uint8_t step(Play *play, const Input *input) {
    const Mode *mode = play->setup.mode;
    if (mode->control == CONTROL_HOLD) {
        hold_pads(play, input);
    } else {
        take_turns(play);
    }
    uint8_t events = mode->step(&play->state, play->pads[0], play->pads[1]);
    note_step(play);
    if (events & EVENT_OVER) {
        play->phase = PLAY_ENDING;
    } else if (events & EVENT_READY) {
        count_down(play);
    }
    return events;
}

// ## One frame
uint8_t play_frame(Play *play, const Input *input) {
    play->motion = PLAY_STILL;
    if (input->pressed[0] | input->pressed[1]) {
        take_presses(play, input);
        if (play->motion == PLAY_JUMPED) {
            return 0; // a rematch shows its first state for a frame, as any game does
        }
    }
    if (play->phase == PLAY_RUNNING) {
        if (play->undecided) {
            think(play);
        }
        return --play->wait == 0 ? step(play, input) : 0;
    }
    if (play->phase == PLAY_COUNTDOWN && --play->wait % FRAMES_A_COUNT == 0) {
        if (play->wait == 0) {
            run_on(play);
        }
        return EVENT_TICK;
    }
    if (play->phase == PLAY_ENDING && --play->wait == 0) {
        play->phase = PLAY_OVER;
    }
    return 0;
}
