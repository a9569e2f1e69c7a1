// A network match on screen: its driver, its status line, and its part of the menus.
#include "shell/leftovers.h"
#include "shell/menu.h"
#include "shell/online/screens.h"
#include "shell/screen.h"

static uint32_t shown_rosters;
static bool wants_rematch;

// ## The status line
static void write_name(Writer *writer, uint8_t seat) {
    const Guest *guest = &online.guest;
    const char *name = guest_setup(guest)->names[seat];
    if (name != NULL) {
        write_text(writer, "%s", name);
    } else {
        write_text(writer, "Player %u", seat + 1U);
    }
}

static void write_missing(Writer *writer) {
    const Roster *roster = &online.guest.roster;
    const Timeline *timeline = &online.guest.rollback.timeline;
    bool is_played = roster->seat_count > 2;
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        const RosterEntry *entry = &roster->entries[seat];
        if (entry->presence == PRESENCE_MISSING && seat != roster->you) {
            write_text(writer, "%s%s %s", writer->length > 0 ? ", " : "", entry->name,
                       roster_absence(entry->reason));
            is_played |= entry->reason == ABSENT_AWAY && timeline->pauser_is_away;
        }
    }
    if (writer->length > 0) {
        write_text(writer, is_played ? ": a computer plays" : ": waiting");
    }
}

static void write_own_place(Writer *writer) {
    const Guest *guest = &online.guest;
    const Roster *roster = &guest->roster;
    uint8_t seat = guest->rollback.seat;
    if (seat == NO_SEAT) {
        write_text(writer, "You are watching");
    } else {
        write_text(writer, "You are player %u", seat + 1U);
    }
    uint32_t round_trip = guest->plays_version_1 ? guest->version_1.round_trip
                                                 : roster->entries[roster->you].round_trip;

    // The host's own is nothing, so it is shown the slowest player's.
    for (uint8_t i = 0; online.call.invitation != NULL && i < roster->seat_count; i++) {
        uint16_t theirs = roster->entries[i].round_trip;
        round_trip = theirs > round_trip ? theirs : round_trip;
    }
    write_text(writer, ", round trip %u ms", round_trip);
}

static void write_status(Writer *writer) {
    const Guest *guest = &online.guest;
    uint8_t awaited = guest_awaited_seat(guest);
    if (!guest_is_host_responsive(guest)) {
        write_text(writer, "No word from the host: waiting");
        return;
    }
    write_missing(writer);
    if (writer->length == 0 && awaited != NO_SEAT && awaited != guest->rollback.seat) {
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
static void write_pause(const Timeline *timeline) {
    char line[TEXT_CAPACITY + 1] = "";
    Writer writer = WRITER_FOR(line);
    if (timeline->confirmed.phase == MATCH_PAUSED) {
        write_name(&writer, timeline->paused_by);
        write_text(&writer, timeline->pauser_is_away ? " is away from the game" : " pressed pause");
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
    const Guest *guest = &online.guest;
    bool is_over = shell_match()->phase == MATCH_OVER;
    if (!is_over) {
        write_pause(&guest->rollback.timeline);
    } else if (!guest->plays_version_1) {
        write_tally(&guest->roster);
        menu_paragraphs(guest->roster.notice);
    }
    online_write_keep_level();
    if (online_leads() || (is_over && !guest->plays_version_1)) {
        menu_button(is_over ? "Lobby" : "End match", online_choose_lobby, 0);
    }
    if (shell.view.cursor == NO_CURSOR && guest->rollback.seat != NO_SEAT) {
        shell.view.cursor = shell.view.line_count; // Resume or Rematch comes next
    }
}

// ## Frames
//
// The result may be on this screen a moment before the host's match has ended.
static void ask_for_rematch(const Match *match, uint8_t pressed) {
    Guest *guest = &online.guest;
    wants_rematch |= match->phase == MATCH_OVER && (pressed & PAD_START);
    if (wants_rematch && guest->roster.phase == ROOM_OVER) {
        wants_rematch = false;
        guest_request(guest, REQUEST_REMATCH, 0);
    }
}

static Events frame(Match *match, const Input *input) {
    Guest *guest = &online.guest;
    const Match *confirmed = &guest->rollback.timeline.confirmed;
    uint8_t confirmed_phase = confirmed->phase;
    uint8_t phase = match->phase;
    if (!online_follow()) {
        if (phase <= MATCH_COUNTDOWN) {
            leftovers_note(PAD_ARROWS, 0); // it was broken off under the player's fingers
        }
        return 0;
    }
    ask_for_rematch(match, input->pressed[0]);
    Events events = guest_frame(guest, match, (Buttons){input->held[0], input->pressed[0]});
    bool has_menu = match->phase == phase && (phase == MATCH_PAUSED || phase == MATCH_OVER);
    if (has_menu && (guest->rosters != shown_rosters || confirmed->phase != confirmed_phase)) {
        screen_rewrite();
    }
    shown_rosters = guest->rosters;
    show_status();
    return events;
}

// The host's way back leads to the lobby first, so that one key cannot close the room.
static void back_to_lobby(void) {
    online_choose_lobby(0);
}

void online_match_open(void) {
    static Driver driver = {.frame = frame, .leave = online_leave, .write_menu = write_menu};
    driver.seat = online.guest.rollback.seat;
    driver.back = online.call.invitation != NULL ? back_to_lobby : NULL;
    wants_rematch = false;
    shell_drive(guest_setup(&online.guest), &driver);
}
