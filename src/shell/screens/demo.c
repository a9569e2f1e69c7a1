// Computers play behind an idle menu, in silence, until a key is pressed.
#include "shell/match_view.h"
#include "shell/screens/screens.h"

enum { DEMO_FRAMES = 1800 };

static void back(void) {
    shell.view.mode = shell.chosen.setup.mode;
    screen_show(shell.screens.opened_from);
}

static void frame(const Input *input) {
    if (any_pad(input->pressed) != 0 || input->typed != 0 || --shell.screens.demo_frames == 0 ||
        shell.match.phase == MATCH_OVER) {
        back();
    } else {
        match_view_update(match_tick(&shell.match));
    }
}

static uint16_t quiet_frames(void) {
    uint16_t frames = match_view_quiet_frames();
    return frames < shell.screens.demo_frames ? frames : shell.screens.demo_frames - 1;
}

void demo_open(void) {
    static const Screen screen = {.scene = SCENE_PLAY,

                                  .back = back,
                                  .frame = frame,
                                  .quiet_frames = quiet_frames,
                                  .pause = back};
    const Game *game = shell.chosen.setup.game;
    Setup setup;
    setup_defaults(&setup, game, game->modes[0]);
    for (uint8_t seat = setup_seats(&setup); seat-- > 0;) {
        setup.players[seat] = PLAYER_HARD;
    }
    setup.seed = shell.port->fresh_seed();
    if (setup_validate(&setup) != NULL) {
        return; // the game has no computer players
    }
    shell.screens.opened_from = shell.screen;
    shell.screens.demo_frames = DEMO_FRAMES;
    match_view_start(&setup, true);
    match_view_open(&screen, 0, ACTIVITY_DEMO);
    shell_set_note("Demo");
}
