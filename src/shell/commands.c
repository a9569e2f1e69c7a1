// What the shell offers to ports with a command line or a timer. A cartridge leaves it out.
#include "shell/match_view.h"
#include "shell/progress.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"
#include "shell/shell.h"

// ## Commands
void shell_play(const Setup *setup, const Campaign *campaign, bool seed_is_fixed) {
    screen_leave();
    select_setup(setup);
    selection.setup.level = setup->level;
    selection.campaign = campaign;
    selection.seed_is_fixed = seed_is_fixed;
    play_open();
}

uint8_t shell_furthest_level(const Setup *setup, const Campaign *campaign) {
    return level_furthest(setup, campaign);
}

void shell_continue(const Game *game, const Mode *mode) {
    play_continue(game, mode);
}

void shell_pause(void) {
    if (screen_current()->pause != NULL) {
        screen_current()->pause();
    }
}

void shell_back(void) {
    if (screen_current()->back != NULL) {
        screen_current()->back();
    }
}

// ## Time
const Match *shell_match(void) {
    return shell.view.scene == SCENE_PLAY ? &shell.match : NULL;
}

uint16_t shell_quiet_frames(void) {
    const Screen *screen = screen_current();
    if (shell.changes != 0) {
        return 0;
    }
    if (screen->frame == NULL) {
        return screen_menu_quiet_frames();
    }
    return screen->quiet_frames != NULL ? screen->quiet_frames() : 0;
}

void shell_postpone_demo(void) {
    screen_postpone_idle();
}
