// # The game on screen
//
// Each frame: give the pads to the game, then bring the view up to date with what it did.
#include "core/bytes.h"
#include "shell/state.h"

enum {
    CHANGED_GAME = CHANGED_SPRITES | CHANGED_STATUS | CHANGED_COUNT | CHANGED_LINES | CHANGED_FIELD
};

// The input as the game gets it. A menu's buttons add a press of Start to it.
static Input given;

// ## Showing
//
// Has the game describe its state afresh, but leaves it to the caller to say what changed.
static void describe(void) {
    uint8_t changed = shell_view.changed;
    bytes_clear(shell_view.sprites, sizeof shell_view.sprites);
    shell_view.columns = 0;
    shell_view.rows = 0;
    shell_view.count = 0;
    text_set(&shell_view.status[0], "");
    text_set(&shell_view.status[1], "");
    text_set(&shell_view.message, "");
    shell.play.setup.mode->show(&shell.play.state, &shell_view);
    shell_view.changed = changed;
}

static void hide_message(void) {
    if (shell_view.message.length > 0) {
        text_set(&shell_view.message, "");
        shell.changed |= CHANGED_LINES;
    }
}

// A message goes as the countdown reaches 1, which gives the players a clear look at the field.
static void show_phase(void) {
    uint8_t phase = shell.play.phase;
    uint8_t count = play_count(&shell.play);
    if (phase == PLAY_RUNNING && shell.shown_phase != PLAY_RUNNING) {
        describe(); // the game may have a count of its own
    } else if (phase == PLAY_COUNTDOWN || (phase == PLAY_PAUSED && shell_view.count > 0)) {
        shell_view.count = count;
    }
    if (count == 1 || (count == 0 && shell.shown_count == 1)) {
        hide_message();
    }
    if (count != shell.shown_count || phase != shell.shown_phase) {
        shell.changed |= CHANGED_COUNT;
    }
    bool has_menu = phase == PLAY_PAUSED || phase == PLAY_OVER;
    if (phase != shell.shown_phase && (has_menu || shell_view.line_count > 0)) {
        shell_view.cursor = NO_CURSOR;
        shell_rewrite();
    }
    shell.shown_phase = phase;
    shell.shown_count = count;
}

// Of several events, the weightiest is heard.
static void sound_events(uint8_t events) {
    uint8_t sound = SOUND_TICK;
    if (events & EVENT_OVER) {
        sound = outcome_is_a_loss() ? SOUND_LOSE : SOUND_WIN;
    } else if ((events & EVENT_POINT) && (events & EVENT_BONUS)) {
        sound = SOUND_WIN;
    } else {
        for (events &= (uint8_t)~EVENT_READY; events > 1; events >>= 1) {
            sound++;
        }
    }
    shell_sound(sound);
}

// ## Starting and stopping
void stage_stop(void) {
    outcome_keep();
    const Driver *driver = shell.driver;
    shell.driver = NULL;
    if (driver != NULL && driver->leave != NULL) {
        driver->leave();
    }
}

void stage_start(const Setup *setup, const Driver *driver, uint8_t screen) {
    stage_stop();
    shell.driver = driver;
    shell.could_not_keep = false;
    shell.is_alone = driver != NULL ||
                     (setup->players[0] == PLAYER_HUMAN) != (setup->players[1] == PLAYER_HUMAN);
    shell.owes_start = false;
    play_start(&shell.play, setup, driver == NULL ? shell.brains : NULL);
    shell_view.game = setup->game;
    shell_view.mode = setup->mode;
    shell_view.state = &shell.play.state;
    shell_enter(screen);
    describe();
    shell.shown_phase = PLAY_RUNNING;
    shell.shown_count = 0;
    show_phase();
}

void stage_start_chosen(void) {
    Setup setup;
    setup = shell.chosen;
    const char *reason = setup_settle(&setup);
    if (reason != NULL) {
        shell_notice("Cannot start", reason);
        return;
    }
    if (!shell.seed_is_fixed) {
        setup.seed = shell.port->fresh_seed();
    }
    stage_start(&setup, NULL, SCREEN_GAME);
    outcome_begin();
}

void stage_start_demo(void) {
    const Mode *mode = shell.chosen.game->modes[0];
    if (mode->think == NULL) {
        return;
    }
    Setup setup;
    setup_defaults(&setup, shell.chosen.game, mode);
    for (uint8_t side = 0; side < mode->sides; side++) {
        setup.players[side] = PLAYER_HARD;
    }
    setup.seed = shell.port->fresh_seed();
    shell.screen_after_demo = shell.screen;
    stage_start(&setup, NULL, SCREEN_DEMO);
}

// ## One frame
//
// The rare frames. Returns false if the player has left the game.
static bool use_menus(const Input *input) {
    uint8_t pressed = input->pressed[0] | input->pressed[1];
    if (shell.screen == SCREEN_DEMO) {
        if (pressed || input->typed || ++shell.idle_frames == DEMO_FRAMES ||
            shell.play.phase == PLAY_OVER) {
            shell_back();
        }
    } else if (shell_view.line_count > 0) {
        shell_press(pressed);
    }
    if (shell.owes_start) {
        shell.owes_start = false;
        given.pressed[0] |= PAD_START;
    }
    return shell.screen <= SCREEN_DEMO;
}

static void show_frame(uint8_t events) {
    if (shell.play.motion == PLAY_STEPPED) {
        hide_message();
        shell_view.mode->show_step(&shell.play.state, events, &shell_view);
    } else if (shell.play.motion == PLAY_JUMPED) {
        describe();
        shell.changed |= CHANGED_GAME;
    }
    if ((shell.play.phase | shell.shown_phase) != PLAY_RUNNING) {
        show_phase();
    }
    if (events != 0 && shell.screen == SCREEN_GAME) {
        sound_events(events);
    }
}

void stage_frame(const Input *input) {
    given.held[0] = input->held[0];
    given.held[1] = input->held[1];
    given.pressed[0] = input->pressed[0];
    given.pressed[1] = input->pressed[1];
    if (shell.is_alone) {
        given.held[0] = given.held[1] |= given.held[0];
        given.pressed[0] = given.pressed[1] |= given.pressed[0];
    }
    bool is_in_menu = shell.screen != SCREEN_GAME || shell_view.line_count > 0 || shell.owes_start;
    if (is_in_menu && !use_menus(input)) {
        return;
    }
    if (shell.driver != NULL) {
        uint8_t events = shell.driver->frame(&shell.play, &given);
        if (shell.screen == SCREEN_GAME) {
            show_frame(events);
        }
        return;
    }
    show_frame(play_frame(&shell.play, &given));
    if (shell.is_recording && shell.play.motion == PLAY_STEPPED) {
        shell.port->record_step(&shell.play);
    }
    if (shell.play.phase == PLAY_OVER && shell.screen == SCREEN_GAME) {
        outcome_judge();
    }
}
