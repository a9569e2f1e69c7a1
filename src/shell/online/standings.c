// How everybody stands, and what the leader can do about one of them.
#include "net/roster.h"
#include "shell/menu.h"
#include "shell/online/screens.h"

static const Roster *const roster = &online.client.roster;

// ## The list
static const char *mark_of(const RosterEntry *entry) {
    if (entry->arrival == roster->you) {
        return " (you)";
    }
    if (entry->absence == PRESENT || entry->absence == ABSENT_BEHIND) {
        return "";
    }
    return entry->absence == ABSENT_BUSY   ? " (busy)"
           : entry->absence == CLOSED_LEFT ? " (left)"
                                           : " (away)";
}

void standings_write_entry(const RosterEntry *entry, Writer *writer) {
    write_text(writer, "%s%s\t", entry->name, mark_of(entry));
    if (entry->record.played > 0) {
        write_text(writer, "%u win%s of %u", entry->record.wins, entry->record.wins == 1 ? "" : "s",
                   entry->record.played);
    }
}

static void write_computers(void) {
    uint32_t wins = 0;
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        wins += roster->computers[seat].wins;
    }
    if (wins > 0 && roster->order != ORDER_LEAGUE) {
        online_line("Computers\t%u win%s", wins, wins == 1 ? "" : "s");
    }
}

static bool has_just_played(const RosterEntry *entry) {
    const char *const *names = client_setup(&online.client)->names;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (names[seat] != NULL && strings_equal(names[seat], entry->name)) {
            return true;
        }
    }
    return false;
}

// The lines of the player and of the last match's players are shown wherever they stand.
void standings_write_top(uint8_t count) {
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        const RosterEntry *entry = &roster->entries[i];
        if (entry->record.played > 0 &&
            (i < count || entry->arrival == roster->you || has_just_played(entry))) {
            char line[TEXT_CAPACITY + 1] = "";
            standings_write_entry(entry, &WRITER_FOR(line));
            online_line("%s", line);
        }
    }
    write_computers();
}

// A button's index is the low byte of an arrival, so that the cursor stays with its person.
static void choose_person(uint8_t index) {
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        if ((uint8_t)roster->entries[i].arrival == index && online_leads() &&
            roster->phase != ROOM_PLAYING) {
            online.person = roster->entries[i].arrival;
            online.is_removing = false;
            online_open_dialog(person_page);
            return;
        }
    }
}

// Each line takes the cursor, by which a long list scrolls.
void standings_page(void) {
    menu_line(LINE_HEADING, roster->order == ORDER_LEAGUE ? "League" : "Standings");
    if (roster->phase != ROOM_PLAYING && roster->champion == 0) {
        lobby_write_next();
    }
    if (online_leads()) {
        online_line("Choose someone to seat or remove");
    }
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        char line[TEXT_CAPACITY + 1] = "";
        standings_write_entry(&roster->entries[i], &WRITER_FOR(line));
        menu_button(line, choose_person, (uint8_t)roster->entries[i].arrival);
    }
    write_computers();
    menu_button("Back", online_close_dialog, 0);
}

void standings_choose(uint8_t index) {
    (void)index;
    online_open_dialog(standings_page);
}

// ## One person
static void request_for_person(uint8_t kind) {
    online_request(kind, online.person);
    online.has_left_result = true;
    online_open_dialog(NULL);
}

static void ask_before_removing(uint8_t index) {
    (void)index;
    online.is_removing = true;
    online_open_dialog(person_page);
}

void person_page(void) {
    const RosterEntry *entry = roster_find(roster, online.person);
    menu_line(LINE_HEADING, entry != NULL ? entry->name : "Gone");
    if (entry != NULL && online.is_removing) {
        online_line("Remove %s? Their device cannot come back.", entry->name);
        menu_button("Let them stay", standings_choose, 0);
        menu_button("Remove for good", request_for_person, REQUEST_REMOVE);
        return;
    }
    if (entry != NULL) {
        online_line("%s %s", entry->name, roster_absence(entry->absence));
        if (entry->seat == NO_SEAT) {
            menu_button("Give a seat", request_for_person, REQUEST_SEAT);
        } else {
            menu_button("Sit out the next match", request_for_person, REQUEST_UNSEAT);
        }
        if (entry->arrival != roster->you) {
            menu_button("Remove from the room", ask_before_removing, 0);
        }
    }
    menu_button("Back", standings_choose, 0);
}
