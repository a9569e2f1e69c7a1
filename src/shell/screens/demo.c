// Computers play behind an idle menu, in silence, until a key is pressed.
#include "shell/match_view.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"

enum { DEMO_FRAMES = 1800 };

static uint16_t frames_left;
static bool came_from_home;

static void back(void) {
    shell.view.mode = selection.setup.mode;
    if (came_from_home) {
        home_open();
    } else {
        title_open();
    }
}

static void frame(const Input *input) {
    if (any_pad(input->pressed) != 0 || input->typed != 0 || --frames_left == 0 ||
        shell.match.phase == MATCH_OVER) {
        back();
    } else {
        match_view_update(match_tick(&shell.match));
    }
}

static uint16_t quiet_frames(void) {
    uint16_t frames = match_view_quiet_frames();
    return frames < frames_left ? frames : frames_left - 1;
}

static void write_nothing(void) {}

void demo_open(void) {
    static const Screen screen = {.scene = SCENE_PLAY,
                                  .write = write_nothing,
                                  .back = back,
                                  .frame = frame,
                                  .quiet_frames = quiet_frames,
                                  .pause = back};
    const Game *game = selection.setup.game;
    Setup setup;
    setup_defaults(&setup, game, game->modes[0]);
    for (uint8_t seat = setup_seats(&setup); seat-- > 0;) {
        setup.players[seat] = PLAYER_HARD;
    }
    setup.seed = shell.port->fresh_seed();
    if (setup_validate(&setup) != NULL) {
        return; // the game has no computer players
    }
    came_from_home = shell.view.scene == SCENE_HOME;
    frames_left = DEMO_FRAMES;
    match_view_start(&setup, true);
    match_view_open(&screen, 0, ACTIVITY_DEMO);
    shell_set_note("Demo");
}
