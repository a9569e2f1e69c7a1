// What the shell offers to ports with a command line, a pointer or a timer. A cartridge has none of
// these, and leaves this file out.
#include "shell/state.h"

// A sprite that is this close to a pointer stays put, or it would shiver.
enum { POINTER_SLACK = 1 };

void shell_play(const Setup *setup, bool seed_is_fixed) {
    choices_select_game(game_index_of(setup->game));
    shell.chosen = *setup;
    shell.seed_is_fixed = seed_is_fixed;
    stage_start_chosen();
}

void shell_pause(void) {
    if (shell.screen == SCREEN_DEMO) {
        shell_back();
    } else if (shell.screen == SCREEN_GAME && shell.play.phase <= PLAY_COUNTDOWN) {
        shell.owes_start = true;
    }
}

void shell_point_at(uint8_t line) {
    if (line < shell_view.line_count && shell.items[line] != ITEM_NONE) {
        shell_view.cursor = line;
        shell.changed |= CHANGED_LINES;
        shell.idle_frames = 0;
        shell.typed_number = 0;
    }
}

uint8_t shell_own_side(void) {
    return shell.driver != NULL ? shell.driver->side : shell.play.setup.players[0] != PLAYER_HUMAN;
}

uint8_t shell_pad_towards(uint8_t side, uint8_t y) {
    const Look *look = shell_view.mode->look;
    if (shell_game() == NULL || look->pointer != POINTER_DRAG || side >= look->shape_count) {
        return 0;
    }
    int16_t middle =
        (int16_t)(shell_view.sprites[side].y - SPRITE_TOP + look->shapes[side].height / 2);
    if (y < middle - POINTER_SLACK) {
        return PAD_UP;
    }
    return y > middle + POINTER_SLACK ? PAD_DOWN : 0;
}

bool shell_is_typing(void) {
    return shell.screen == SCREEN_INITIALS;
}

const Play *shell_game(void) {
    return shell.screen == SCREEN_GAME ? &shell.play : NULL;
}

static uint16_t quiet_frames_in_game(void) {
    const Play *play = &shell.play;
    if (play->phase == PLAY_PAUSED) {
        return SHELL_FOREVER;
    }
    if (shell.driver != NULL || play->phase == PLAY_OVER) {
        return 0;
    }
    uint8_t frames = play->wait - 1;
    if (shell.screen == SCREEN_DEMO && frames > DEMO_FRAMES - 1 - shell.idle_frames) {
        frames = (uint8_t)(DEMO_FRAMES - 1 - shell.idle_frames);
    }
    return play->phase == PLAY_COUNTDOWN ? frames % FRAMES_A_COUNT : frames;
}

uint16_t shell_quiet_frames(void) {
    if (shell.changed != 0 || shell.owes_start) {
        return 0;
    }
    if (shell.screen <= SCREEN_DEMO) {
        return quiet_frames_in_game();
    }
    if (shell.has_unkept_settings && shell.idle_frames < FRAMES_TO_KEEP) {
        return FRAMES_TO_KEEP - 1 - shell.idle_frames;
    }
    bool awaits_demo = shell_view.scene <= SCENE_TITLE && shell.idle_frames < FRAMES_TO_DEMO;
    return awaits_demo ? FRAMES_TO_DEMO - 1 - shell.idle_frames : SHELL_FOREVER;
}
