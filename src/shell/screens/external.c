// A match that a replay, the link cable or the network drives. Its menus only pass an intent to
// the driver, which tells the other machines.
#include "shell/match_view.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"

static void write_menu(void) {
    bool is_over = shell.match.phase == MATCH_OVER;
    if (shell.screens.driver->is_replay || (!is_over && shell.match.phase != MATCH_PAUSED)) {
        return;
    }
    if (is_over) {
        result_write_standing();
    } else {
        menu_line(LINE_HEADING, "Paused");
    }
    if (shell.screens.driver->write_menu != NULL) {
        shell.screens.driver->write_menu();
        return;
    }
    if (shell.screens.driver->seat != NO_SEAT) {
        menu_button(is_over ? "Rematch" : "Resume", match_view_request,
                    match_intent_of_start(&shell.match));
    }
    menu_button("Menu", title_choose, 0);
}

// The rules know no names, so a message that is about a seat ends in "P" and its number.
static void name_seat_in_message(void) {
    Text *message = &shell.view.message;
    if (shell.match.motion == MOTION_NONE || message->length < 2 ||
        message->chars[message->length - 2] != 'P') {
        return;
    }
    uint8_t seat = (uint8_t)(message->chars[message->length - 1] - '1');
    if (seat < MAX_SEATS && shell.match.setup.names[seat] != NULL) {
        message->length -= 2;
        text_add(message, shell.match.setup.names[seat]);
    }
}

static void frame(const Input *input) {
    const Screen *screen = shell.screen; // a menu or the driver may leave it
    input = match_view_input(input);
    if (input != NULL) {
        Events events = shell.screens.driver->frame(&shell.match, input);
        if (shell.screen == screen) {
            match_view_update(events);
            name_seat_in_message();
        }
    }
}

// A paused replay can sleep, but a peer may speak at any time.
static uint16_t quiet_frames(void) {
    bool is_still = shell.screens.driver->is_replay && shell.match.phase == MATCH_PAUSED;
    return is_still ? match_view_quiet_frames() : 0;
}

static void pause_soon(void) {
    if (shell.screens.driver->turn_away != NULL) {
        shell.screens.driver->turn_away();
    } else if (shell.match.phase <= MATCH_COUNTDOWN) {
        match_view_request(INTENT_PAUSE);
    }
}

static void leave(void) {
    if (shell.screens.driver->leave != NULL) {
        shell.screens.driver->leave();
    }
}

static void back(void) {
    (shell.screens.driver->back != NULL ? shell.screens.driver->back : title_open)();
}

Match *shell_drive(const Setup *setup, const Driver *driver) {
    static const Screen screen = {.scene = SCENE_PLAY,
                                  .write = write_menu,
                                  .back = back,
                                  .frame = frame,
                                  .quiet_frames = quiet_frames,
                                  .pause = pause_soon,
                                  .leave = leave};
    match_view_start(setup, false);
    shell.screens.driver = driver;
    if (driver->seat != NO_SEAT) {
        match_view_open(&screen, (uint8_t)(1 << driver->seat), ACTIVITY_PLAYING);
    } else {
        match_view_open(&screen, 0, driver->is_replay ? ACTIVITY_REPLAYING : ACTIVITY_WATCHING);
    }
    return &shell.match;
}
