// A network match on screen: its driver, its status line, and its part of the menus.
#include "shell/menu.h"
#include "shell/online/screens.h"
#include "shell/screen.h"

// ## The status line
static void write_name(Writer *writer, uint8_t seat) {
    const Client *client = &online.client;
    const char *name = client_setup(client)->names[seat];
    if (name != NULL) {
        write_text(writer, "%s", name);
    } else {
        write_text(writer, "Player %u", seat + 1U);
    }
}

static void write_missing(Writer *writer) {
    const Roster *roster = &online.client.roster;
    const InputLog *log = &online.client.rollback.log;
    bool is_played = roster->seat_count > 2;
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        const RosterEntry *entry = &roster->entries[seat];
        if (entry->presence == PRESENCE_MISSING && seat != roster->you) {
            write_text(writer, "%s%s %s", writer->length > 0 ? ", " : "", entry->name,
                       roster_absence(entry->reason));
            is_played |= entry->reason == ABSENT_AWAY && log->pauser_is_away;
        }
    }
    if (writer->length > 0) {
        write_text(writer, is_played ? ": a computer plays" : ": waiting");
    }
}

static void write_own_place(Writer *writer) {
    const Client *client = &online.client;
    const Roster *roster = &client->roster;
    uint8_t seat = client->rollback.seat;
    if (seat == NO_SEAT) {
        write_text(writer, "You are watching");
    } else {
        write_text(writer, "You are player %u", seat + 1U);
    }
    uint32_t round_trip = roster->entries[roster->you].round_trip;

    // The host's own is nothing, so it is shown the slowest player's.
    for (uint8_t i = 0; online.joining.invitation != NULL && i < roster->seat_count; i++) {
        uint16_t theirs = roster->entries[i].round_trip;
        round_trip = theirs > round_trip ? theirs : round_trip;
    }
    write_text(writer, ", round trip %u ms", round_trip);
}

static void write_status(Writer *writer) {
    const Client *client = &online.client;
    uint8_t awaited = client_awaited_seat(client);
    if (!client_is_server_responsive(client)) {
        write_text(writer, "No word from the host: waiting");
        return;
    }
    write_missing(writer);
    if (writer->length == 0 && awaited != NO_SEAT && awaited != client->rollback.seat) {
        write_name(writer, awaited);
        write_text(writer, " is behind: waiting");
    } else if (writer->length == 0) {
        write_own_place(writer);
    }
}

static void show_status(void) {
    char status[TEXT_CAPACITY + 1] = "";
    write_status(&WRITER_FOR(status));
    if (!strings_equal(status, shell.view.note.chars)) {
        shell_set_note(status);
    }
}

// ## The menus
static void write_pause(const InputLog *log) {
    char line[TEXT_CAPACITY + 1] = "";
    Writer writer = WRITER_FOR(line);
    if (log->confirmed->phase == MATCH_PAUSED) {
        write_name(&writer, log->paused_by);
        write_text(&writer, log->pauser_is_away ? " is away from the game" : " pressed pause");
    }
    menu_line(LINE_PLAIN, line);
}

static void write_tally(const Roster *roster) {
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        Text *text = menu_line(LINE_PLAIN, roster->entries[seat].name);
        text_add_char(text, '\t');
        lobby_add_wins(text, roster->entries[seat].wins);
    }
}

static void write_menu(void) {
    const Client *client = &online.client;
    bool is_over = shell_match()->phase == MATCH_OVER;
    if (!is_over) {
        write_pause(&client->rollback.log);
    } else {
        write_tally(&client->roster);
        menu_paragraphs(client->roster.notice);
    }
    online_write_keep_level();
    if (online_leads() || is_over) {
        menu_button(is_over ? "Lobby" : "End match", online_choose_lobby, 0);
    }
    if (shell.view.cursor == NO_CURSOR && client->rollback.seat != NO_SEAT) {
        shell.view.cursor = shell.view.line_count; // Resume or Rematch comes next
    }
}

// ## Frames
//
// The result may be on this screen a moment before the host's match has ended.
static void ask_for_rematch(const Input *input) {
    Client *client = &online.client;
    online.wants_rematch |= input->intent == INTENT_REMATCH;
    if (online.wants_rematch && client->roster.phase == ROOM_OVER) {
        online.wants_rematch = false;
        client_request(client, REQUEST_REMATCH, 0);
    }
}

static Buttons buttons_of(const Input *input) {
    uint8_t command = input->intent == INTENT_PAUSE    ? COMMAND_PAUSE
                      : input->intent == INTENT_RESUME ? COMMAND_RESUME
                                                       : COMMAND_NONE;
    return (Buttons){input->held[0], input->pressed[0], command};
}

static Events frame(Match *match, const Input *input) {
    Client *client = &online.client;
    const Match *confirmed = client->rollback.log.confirmed;
    uint8_t confirmed_phase = confirmed->phase;
    uint8_t phase = match->phase;
    if (!online_follow()) {
        if (phase <= MATCH_COUNTDOWN) {
            stale_keys_note(PAD_ARROWS, 0); // it was broken off under the player's fingers
        }
        return 0;
    }
    ask_for_rematch(input);
    Events events = client_frame(client, match, buttons_of(input));
    bool has_menu = match->phase == phase && (phase == MATCH_PAUSED || phase == MATCH_OVER);
    if (has_menu && (client->rosters != online.rosters || confirmed->phase != confirmed_phase)) {
        screen_rewrite();
    }
    online.rosters = client->rosters;
    show_status();
    return events;
}

// The host's way back leads to the lobby first, so that one key cannot close the room.
static void back_to_lobby(void) {
    online_choose_lobby(0);
}

static void turn_away(void) {
    client_turn_away(&online.client, shell_match());
}

void online_match_open(void) {
    online.driver = (Driver){.frame = frame,
                             .leave = online_leave,
                             .seat = online.client.rollback.seat,
                             .write_menu = write_menu,
                             .back = online.joining.invitation != NULL ? back_to_lobby : NULL,
                             .turn_away = turn_away};
    online.wants_rematch = false;
    shell_drive(client_setup(&online.client), &online.driver);
}
