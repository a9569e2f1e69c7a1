#include "shell/match_view.h"

#include "base/bytes.h"
#include "shell/choices.h"

enum {
    CHANGED_GAME = CHANGED_SPRITES | CHANGED_STATS | CHANGED_COUNT | CHANGED_LINES | CHANGED_FIELD
};

static MatchView *const shown = &shell.shown;

// ## Showing
//
// Has the game describe its state afresh, but leaves it to the caller to say what changed.
static void describe(void) {
    uint8_t changed = shell.view.changed;
    bytes_clear(shell.view.sprites, sizeof shell.view.sprites);
    shell.view.columns = 0;
    shell.view.rows = 0;
    shell.view.count = 0;
    shell.view.stat_count = 0;
    shell.view.seats_out = 0;
    text_set(&shell.view.message, "");
    shell.view.mode->show(&shell.match.state, &shell.view);
    shell.view.changed = changed;
}

static void hide_message(void) {
    if (shell.view.message.length > 0) {
        text_set(&shell.view.message, "");
        shell.changes |= CHANGED_LINES;
    }
}

void match_view_show_menu(void) {
    shell.view.cursor = NO_CURSOR;
    screen_rewrite();
    shell.view.activity = shell.view.line_count > 0 ? ACTIVITY_MENU : shown->activity;
}

static void show_waiting(void) {
    bool waits = shell.match.awaits_arrow && shell.match.phase == MATCH_COUNTDOWN;
    if (waits != (shell.view.waiting != 0)) {
        shell.view.waiting = waits;
        shell.changes |= CHANGED_STATS | CHANGED_LINES;
    } else if (waits && shell.match.wait == 1) {
        shell.view.waiting = shell.view.waiting < UINT8_MAX ? shell.view.waiting + 1 : 1;
        shell.changes |= CHANGED_STATS;
    }
}

// A message goes as the countdown reaches 1, which gives the players a clear look at the field.
static void show_phase(void) {
    uint8_t phase = shell.match.phase;
    uint8_t count = match_count(&shell.match);
    if (phase == MATCH_RUNNING && shown->phase != MATCH_RUNNING) {
        describe(); // the game may have a count of its own
    } else if (phase == MATCH_COUNTDOWN || phase == MATCH_PAUSED) {
        shell.view.count = count;
    }
    if (count == 1 || (count == 0 && shown->count == 1)) {
        hide_message();
    }
    if (count != shown->count || phase != shown->phase) {
        shell.changes |= CHANGED_COUNT;
    }
    show_waiting();
    bool has_menu = phase == MATCH_PAUSED || phase == MATCH_OVER;
    if (phase != shown->phase && (has_menu || shell.view.line_count > 0)) {
        match_view_show_menu();
    }
    shown->phase = phase;
    shown->count = count;
}

// ## Sound
bool match_view_is_lost(void) {
    uint8_t result = shell.match.state.standing.result;
    uint8_t winner = result_winner(result);
    if (winner == NO_SEAT) {
        return result == RESULT_LOST;
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if ((shell.view.people >> seat & 1) && SIDE_OF(shell.view.mode, seat) == winner) {
            return false;
        }
    }
    return shell.view.people != 0;
}

// Of several events, the first that is named here is heard.
static uint8_t sound_of(Events events) {
    if (events & EVENT_OVER) {
        if (shell.match.state.standing.result == RESULT_DRAW) {
            return SOUND_DRAW;
        }
        return match_view_is_lost() ? SOUND_LOSE : SOUND_WIN;
    }
    if ((events & EVENT_POINT) && (events & EVENT_BONUS)) {
        return SOUND_WIN;
    }
    return events & EVENT_CRASH    ? SOUND_CRASH
           : events & EVENT_POINT  ? SOUND_POINT
           : events & EVENT_POWER  ? SOUND_POWER
           : events & EVENT_BONUS  ? SOUND_BONUS
           : events & EVENT_EAT    ? SOUND_EAT
           : events & EVENT_WARP   ? SOUND_WARP
           : events & EVENT_HIT    ? SOUND_HIT
           : events & EVENT_BOUNCE ? SOUND_BOUNCE
                                   : SOUND_TICK;
}

// ## One frame
void match_view_show_step(Events events) {
    shell.view.mode->show_step(&shell.match.state, events, &shell.view);
}

HOT void match_view_update(Events events) {
    const Mode *mode = shell.view.mode;
    if (shell.match.motion == MOTION_STEPPED) {
        hide_message();
        match_view_show_step(events);
    } else if (shell.match.motion == MOTION_JUMPED) {
        describe();
        shell.changes |= CHANGED_GAME;
    }
    if ((shell.match.phase | shown->phase) != MATCH_RUNNING) {
        show_phase();
    }
    if (events != 0 && shown->activity != ACTIVITY_DEMO) {
        shell_sound(sound_of(events));
        if (mode->show_effects != NULL && shell.match.motion != MOTION_NONE) {
            mode->show_effects(&shell.match.state, events, &shell.view);
        }
    }
}

HOT bool match_view_is_steady(void) {
    return shown->phase == MATCH_RUNNING && shell.view.message.length == 0 && shown->intent == 0;
}

uint16_t match_view_quiet_frames(void) {
    uint8_t phase = shell.match.phase;
    if (shown->intent != 0 || phase == MATCH_OVER) {
        return 0;
    }
    uint8_t frames = shell.match.wait - 1;
    return phase == MATCH_PAUSED || shell.view.waiting != 0 ? SHELL_FOREVER
           : phase == MATCH_COUNTDOWN                       ? frames % FRAMES_A_COUNT
                                                            : frames;
}

// ## Input
void match_view_request(uint8_t intent) {
    shown->intent = intent;
}

HOT const Input *match_view_input(const Input *input) {
    Input *given = &shown->input;
    const Screen *screen = shell.screen;
    uint8_t held = any_pad(input->held);
    uint8_t pressed = any_pad(input->pressed);
    char typed = input->typed;
    if (shell.match.phase == MATCH_ENDING) {
        stale_keys_note(shell.port->has_pad_only ? pressed : pressed | held, typed);
    } else if (shell.view.line_count > 0) {
        stale_keys_remove(&pressed, &typed);
        if (pressed != 0 && menu_press(pressed)) {
            screen_rewrite();
        }
        if (shell.screen != screen) {
            return NULL;
        }
    }
    bool is_alone = (shell.view.people & (shell.view.people - 1)) == 0;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        given->held[seat] = is_alone ? held : input->held[seat];
        given->pressed[seat] = is_alone ? pressed : input->pressed[seat];
    }
    given->intent = pressed & PAD_START ? match_intent_of_start(&shell.match) : shown->intent;
    shown->intent = 0;
    return given;
}

// ## Starting
void match_view_start(const Setup *setup, bool seats_computers) {
    screen_leave();
    if (shell.chosen.setup.game != setup->game) {
        select_game(setup->game);
    }
    shell.view.best = 0;
    shell.view.best_label = "Best";
    shell.view.ghost = NULL;
    match_start(&shell.match, setup);
    if (seats_computers) {
        match_seat_computers(&shell.match, shell.ais);
    }
}

static void name_level(void) {
    Setup *setup = &shell.match.setup;
    bool is_level = IS_CAMPAIGN(setup->mode);
    shell.view.level = is_level || setup->level != NULL ? level_title(setup) : NULL;
    shell.view.hint = is_level ? level_hint(setup) : NULL;
    if (setup->mode->rival_name != NULL) {
        setup->names[1] = setup->mode->rival_name((uint8_t)setup->values[0]);
    }
}

void match_view_open(const Screen *screen, uint8_t people, uint8_t activity) {
    shell.view.game = shell.match.setup.game;
    shell.view.mode = shell.match.setup.mode;
    shell.view.state = &shell.match.state;
    shell.view.people = people;
    shell.view.activity = shown->activity = activity;
    shown->intent = 0;
    shell.view.waiting = 0;
    name_level();
    screen_show(screen);
    describe();
    shown->phase = MATCH_RUNNING;
    shown->count = 0;
    show_phase();
}
