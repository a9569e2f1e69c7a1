#include "ports/terminal/online.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/complain.h"
#include "host/net/address.h"
#include "host/net/session.h"
#include "host/replay_files.h"
#include "ports/terminal/terminal.h"

enum { FRAMES_A_ROUND_TRIP_NOTE = 30 };

static struct {
    Session session;
    char invitation[MESSAGE_CAPACITY / 2];
    bool is_on_stage, has_failed;
    bool owes_replay;
    uint32_t frames;
} online;

// ## Recording
//
// Only confirmed steps are recorded. The file waits for the session's end or the match's, since a
// peer who leaves half way says at which step.
static void write_replay(void) {
    if (online.owes_replay) {
        online.owes_replay = false;
        recording_end(NULL);
    }
}

static void record(const Play *play) {
    if (play->motion == PLAY_JUMPED) {
        recording_start(play);
    } else if (play->motion == PLAY_STEPPED) {
        recording_step(play);
        online.owes_replay = true;
        if (play->phase == PLAY_ENDING) {
            write_replay();
        }
    }
}

static void close_session(void) {
    session_close(&online.session);
    recording_cut(online.session.agreed_steps);
    write_replay();
    terminal_tend(NULL);
    terminal_say(NULL);
}

// ## The match
static uint8_t frame(Play *play, const Input *input) {
    return session_frame(&online.session, play, input);
}

static void take_stage(void) {
    static Driver driver = {.frame = frame, .leave = close_session, .has_menus = true};
    Session *session = &online.session;
    driver.side = session->rollback.side;
    session->rollback.on_confirmed = record;
    record(&session->rollback.confirmed);
    online.owes_replay = true;
    online.is_on_stage = true;
    shell_drive(&session->rollback.confirmed.setup, &driver);
}

static void show_link(void) {
    char note[96];
    const Session *session = &online.session;
    if (session_is_silent(session)) {
        terminal_say("waiting for the other player");
        online.frames = 0;
    } else if (online.frames++ % FRAMES_A_ROUND_TRIP_NOTE == 0) {
        snprintf(note, sizeof note, "You are player %d, %s   round trip %u ms",
                 session->rollback.side + 1,
                 session->rollback.side == 0 ? "on the left" : "on the right",
                 session_round_trip(session));
        terminal_say(note);
    }
}

// Before a match there is nothing to stay on the screen for.
static void show_end(void) {
    const Session *session = &online.session;
    online.has_failed = session->has_failed;
    if (online.is_on_stage) {
        shell_notice("The match is over", "");
        terminal_explain(session->reason);
    } else {
        terminal_quit();
    }
}

static void tend(void) {
    Session *session = &online.session;
    session_tend(session);
    if (session->stage == SESSION_ENDED) {
        show_end();
    } else if (session->stage == SESSION_PLAYING && !online.is_on_stage) {
        take_stage();
    } else if (online.is_on_stage) {
        show_link();
    } else if (!shell_shows_notice()) {
        close_session(); // the player has gone back to the menu
    }
}

// ## Before and after
static const char *read_code(const Command *command) {
    static char made_up[CODE_CAPACITY];
    const char *code = command_flag(command, "code");
    if (code == NULL && command->verb == VERB_HOST) {
        make_up_code(made_up);
        return made_up;
    }
    if (code == NULL || !is_allowed_code(code)) {
        give_up(EXIT_USAGE, "--code must give the host's word: 1 to %d letters, digits or dashes",
                CODE_CAPACITY - 1);
    }
    return code;
}

void online_prepare(const Command *command, const Setup *setup) {
    const char *code = read_code(command);
    if (command->verb == VERB_JOIN) {
        session_join(&online.session, address_to_join(command->operand), code);
        snprintf(online.invitation, sizeof online.invitation, "%.200s", command->operand);
        return;
    }
    if (setup->mode->sides != SIDES) {
        give_up(EXIT_USAGE, "%s mode is for one player; host a mode for two", setup->mode->name);
    }
    uint32_t port = USUAL_PORT;
    command_number(command, "port", 1, UINT16_MAX, &port);
    ENetAddress address = address_to_bind(command_flag(command, "bind"), (uint16_t)port);
    session_host(&online.session, address, code, setup);
    snprintf(online.invitation, sizeof online.invitation,
             "The other player types:\ntwobit join %s:%u --code %s", address_to_tell(address), port,
             code);
}

void online_begin(void) {
    shell_notice(online.session.is_host ? "Waiting for a player" : "Joining", "");
    terminal_explain(online.invitation);
    terminal_tend(tend);
}

bool online_end(void) {
    close_session();
    if (online.has_failed) {
        warn("%s", online.session.reason);
    }
    return !online.has_failed;
}
