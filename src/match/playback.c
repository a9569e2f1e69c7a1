#include "formats/viewer.h"

#include "formats/words.h"
#include "shell/shell.h"

// Time is counted in quarters of a frame: at speed n, a frame takes 1 << n of them.
static const char *const speeds[] = {"1/4", "1/2", "1", "2", "4", "8", "16"};
enum { USUAL_SPEED = 2, TOP_SPEED = 6, QUARTERS = 4, SEEK_FRAMES = 300 };

static struct {
    const Replay *replay; // NULL when closed
    const Play *play;
    uint32_t step;
    uint32_t quarters;
    uint8_t speed;
    uint8_t pace; // frames a step, as last seen in steady play
} viewer;

static uint8_t advance(Play *play) {
    const uint8_t *pads = viewer.replay->pads[viewer.step++];
    uint8_t events = play->setup.mode->step(&play->state, pads[0], pads[1]);
    play->motion = play->motion == PLAY_STILL ? PLAY_STEPPED : PLAY_JUMPED;
    if (events == 0) {
        viewer.pace = play->state.standing.frames;
    }
    return events;
}

// A step cannot be undone, so the way back leads through the start. An hour takes milliseconds.
static void seek(Play *play, int32_t distance) {
    int32_t target = (int32_t)viewer.step + distance;
    if (distance < 0) {
        game_start(&play->state, &play->setup);
        viewer.step = 0;
    }
    while ((int32_t)viewer.step < target && viewer.step < viewer.replay->steps) {
        advance(play);
    }
    viewer.quarters = 0;
    play->motion = PLAY_JUMPED;
}

static void take_press(Play *play, uint8_t pressed) {
    bool is_paused = play->phase == PLAY_PAUSED;
    int32_t stride = is_paused ? 1 : SEEK_FRAMES / viewer.pace;
    if (pressed & (PAD_START | PAD_A)) {
        play->phase = is_paused ? PLAY_RUNNING : PLAY_PAUSED;
        if (is_paused && viewer.step == viewer.replay->steps) {
            seek(play, -REPLAY_MAX_STEPS);
        }
    } else if (pressed & (PAD_LEFT | PAD_RIGHT)) {
        seek(play, pressed & PAD_LEFT ? -stride : stride);
    } else if ((pressed & PAD_UP) && viewer.speed < TOP_SPEED) {
        viewer.speed++;
    } else if ((pressed & PAD_DOWN) && viewer.speed > 0) {
        viewer.speed--;
    }
}

static uint8_t frame(Play *play, const Input *input) {
    play->motion = PLAY_STILL;
    play->phase = play->phase == PLAY_PAUSED ? PLAY_PAUSED : PLAY_RUNNING; // no countdown
    take_press(play, input->pressed[0]);
    if (play->phase == PLAY_PAUSED) {
        return 0;
    }
    uint8_t events = 0;
    viewer.quarters += 1U << viewer.speed;
    while (viewer.step < viewer.replay->steps &&
           viewer.quarters >= (uint32_t)play->state.standing.frames * QUARTERS) {
        viewer.quarters -= (uint32_t)play->state.standing.frames * QUARTERS;
        events |= advance(play);
    }
    if (viewer.step == viewer.replay->steps) {
        play->phase = PLAY_PAUSED;
    }
    return events;
}

static void leave(void) {
    viewer.replay = NULL;
}

void viewer_open(const Replay *replay) {
    static const Driver driver = {.frame = frame, .leave = leave};
    shell_drive(&replay->setup, &driver);
    viewer.replay = replay;
    viewer.play = shell_game();
    viewer.step = 0;
    viewer.quarters = 0;
    viewer.speed = USUAL_SPEED;
    viewer.pace = 1;
}

bool viewer_is_open(void) {
    return viewer.replay != NULL;
}

void viewer_write_status(Writer *writer) {
    write_text(writer, "Replay: step %u of %u, ", viewer.step, viewer.replay->steps);
    if (viewer.step == viewer.replay->steps) {
        write_text(writer, "the end (%s)", result_words[viewer.play->state.standing.result]);
    } else {
        write_text(writer, viewer.play->phase == PLAY_PAUSED ? "paused" : "speed %sx",
                   speeds[viewer.speed]);
    }
}
