// The lobby: who sits where, who is next, and how to join. And the countdown that ends it.
#include "net/roster.h"
#include "shell/menu.h"
#include "shell/online/screens.h"

static Client *const client = &online.client;
static Roster *const roster = &online.client.roster;

// ## Who plays next
static bool is_free(uint8_t seat) {
    return roster_seated(roster, seat) == NULL && roster->computers[seat].name[0] == '\0';
}

static uint8_t count_free_seats(void) {
    uint8_t count = 0;
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        if (is_free(seat)) {
            count++;
        }
    }
    return count;
}

static const char *name_in(uint8_t seat) {
    const RosterEntry *entry = roster_seated(roster, seat);
    return entry != NULL ? entry->name : is_free(seat) ? "Computer" : roster->computers[seat].name;
}

static void write_lineup(const char *before) {
    char line[TEXT_CAPACITY + 1] = "";
    Writer writer = WRITER_FOR(line);
    Setup setup;
    if (roster->seat_count == 4 && room_game_at(roster->game, &setup) && setup.mode->has_teams) {
        write_text(&writer, "%s & %s v %s & %s", name_in(0), name_in(2), name_in(1), name_in(3));
    } else {
        for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
            write_text(&writer, "%s%s", seat > 0 ? " v " : "", name_in(seat));
        }
    }
    online_line("%s%s", before, line);
}

static void write_seat(uint8_t seat) {
    const RosterEntry *entry = roster_seated(roster, seat);
    char line[TEXT_CAPACITY + 1] = "";
    Writer writer = WRITER_FOR(line);
    if (entry != NULL) {
        standings_write_entry(entry, &writer);
    } else {
        write_text(&writer, "%s\t", is_free(seat) ? "(free)" : name_in(seat));
    }
    online_line("%u. %s", seat + 1U, line);
}

enum { IN_LINE, SITTING_OUT, WATCHING };

// Those of a group who have no seat, and the line in its order.
static void write_names(const char *label, uint8_t group) {
    enum { MAX_NAMED = 4 };
    bool is_line = group == IN_LINE;
    char line[TEXT_CAPACITY + 1] = "";
    Writer writer = WRITER_FOR(line);
    uint32_t count = 0;
    for (uint8_t place = is_line; place <= (is_line ? MAX_MEMBERS : 0); place++) {
        for (const RosterEntry *entry = roster->entries;
             entry < roster->entries + roster->entry_count; entry++) {
            if (entry->place_in_line == place &&
                (is_line ||
                 (entry->wants_seat == (group == SITTING_OUT) &&
                  (group == WATCHING || entry->seat == NO_SEAT) && entry->absence >= PRESENT)) &&
                count++ < MAX_NAMED) {
                write_text(&writer, "%s%s", count > 1 ? ", " : "",
                           entry->arrival == roster->you ? "you" : entry->name);
            }
        }
    }
    if (count > 0) {
        online_line(count > MAX_NAMED ? "%s: %s and %u more" : "%s: %s", label, line,
                    count - MAX_NAMED);
    }
}

// A league goes by who has met whom, so its line has no order.
static void write_line(void) {
    write_names(roster->order == ORDER_LEAGUE ? "Waiting" : "Then", IN_LINE);
}

void lobby_write_next(void) {
    write_lineup("Next: ");
    if (roster->order != ORDER_LEAGUE) {
        write_line();
    }
}

// ## What everybody is waiting for
//
// These last, unlike a notice, so that someone who comes back reads them too.
static void write_news_of(const RosterEntry *entry) {
    if (entry->has_quit) {
        online_line("%s was behind and did not play on, which counts as a loss", entry->name);
    }
    if (entry->has_agreed && entry->seat != NO_SEAT && !roster->is_called) {
        online_line(entry->arrival == roster->you ? "You have asked for another match"
                                                  : "%s would like another match",
                    entry->name);
    }
}

void lobby_write_news(void) {
    const RosterEntry *champion = roster_find(roster, roster->champion);
    if (champion != NULL) {
        online_line(TEXT_STAR " %s is the champion", champion->name);
    }
    online_warn(online_trouble());
    menu_paragraphs(online_trouble() == NULL ? roster->notice : "");
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        write_news_of(&roster->entries[i]);
    }
    for (uint8_t seat = 0; seat < roster->seat_count && roster->is_called; seat++) {
        const RosterEntry *entry = roster_seated(roster, seat);
        if (entry != NULL && entry->absence != PRESENT) {
            online_line("Waiting for %s, who %s", entry->name, roster_absence(entry->absence));
            return;
        }
    }
}

// What the leader has chosen, where it is not the usual.
static void write_terms(void) {
    static const char *const orders[ORDERS] = {
        [ORDER_WINNER_STAYS] = "The winner stays on", [ORDER_LEAGUE] = "A league: all meet all"};
    if (roster->level > 0) {
        online_line("Field: %s", roster->level_name);
    }
    if (orders[roster->order] != NULL) {
        menu_line(LINE_PLAIN, orders[roster->order]);
    }
}

static void write_progress(void) {
    int32_t missing = roster->players - roster->seat_count + count_free_seats();
    bool has_begun = false;
    bool is_any_away = false;
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        missing -= roster->entries[i].place_in_line > 0;
        has_begun |= roster->entries[i].record.played > 0;
        is_any_away |= roster->entries[i].seat != NO_SEAT && roster->entries[i].absence != PRESENT;
    }
    const RosterEntry *leader = roster_find(roster, roster->leader);
    if (roster->phase == ROOM_PLAYING) {
        online_line("A match is under way");
    } else if (roster->is_quick) {
        return; // nobody else will come
    } else if (missing > 0 && (!has_begun || count_free_seats() > 0)) {
        online_line("Waiting for %u more player%s", (uint32_t)missing, missing == 1 ? "" : "s");
    } else if (!online_leads() && leader != NULL && roster->phase == ROOM_LOBBY) {
        online_line("Waiting for %s to start", leader->name);
    } else if (!is_any_away) {
        online_line("Everybody is here");
    }
}

// ## Buttons
static const char *describe_role(uint8_t index, Range *range) {
    (void)index;
    range->max = 1;
    range->value = client->settings.wants_seat;
    return "You";
}

static void set_role(uint8_t index, uint32_t value) {
    (void)index;
    client->settings.wants_seat = value != 0;
    online_request(REQUEST_PLAY, value);
}

static void name_role(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    text_add(text, value ? "play" : "watch");
}

static void start(uint8_t index) {
    (void)index;
    online_request(REQUEST_START, 0);
}

static void choose_options(uint8_t index) {
    (void)index;
    online_open_dialog(options_page);
}

void lobby_write_new_rival(void) {
    if (roster->is_quick && client->settings.wants_seat) {
        menu_button("New rival", hall_seek_again, 0);
    }
}

static void write_buttons(void) {
    static const Choice role = {describe_role, set_role, name_role, NULL};
    bool leads = online_leads() && (client->settings.wants_seat || !roster->is_quick);
    lobby_write_new_rival();
    if (leads ||
        ((roster->phase == ROOM_OVER || roster->is_quick) && client->settings.wants_seat)) {
        menu_button(count_free_seats() > 0 ? "Start with computers" : "Start", start, 0);
    }
    if (!roster->is_quick) {
        menu_choice(&role, 0);
    }
    if (leads) {
        menu_button("Options", choose_options, 0);
    }
    menu_button("Standings", standings_choose, 0);
    menu_button("Change name", name_choose, 0);
    online_write_keep_level();
    menu_button("Leave", leave_choose, 0);
}

static void write_invitation(void) {
    if (client->link.text[0] != '\0') {
        menu_line(LINE_LINK, client->link.text);
    }
    menu_paragraphs(client->link.command);
    menu_paragraphs(online_hosts() ? online.joining.invitation : "");
}

// On a phone, what the player has come for goes first.
void lobby_page(void) {
    const RosterEntry *own = client_entry(client);
    menu_line(LINE_HEADING, roster->title);
    if (!online.network->knows_host) {
        write_invitation();
    }
    write_terms();
    write_progress();
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        write_seat(seat);
    }
    write_line();
    write_names("Sitting out", SITTING_OUT);
    write_names("Watching", WATCHING);
    if (own->has_namesake && own->record.played == 0) {
        online_line("Your name was taken: you are %s", own->name);
    }
    lobby_write_news();
    rating_write();
    write_buttons();
    if (online.network->knows_host) {
        write_invitation();
    }
}

// ## Before a quick match
void seeking_page(void) {
    menu_line(LINE_HEADING, roster->title);
    if (online_trouble() != NULL) {
        online_warn(online_trouble());
    } else if (count_free_seats() == 0) {
        write_lineup("");
        lobby_write_news();
    } else if (roster->seeking == SEEKS_BOT) {
        online_line("Waiting for a bot to finish its match");
    } else {
        online_line("Looking for another player");
        online_line("A computer steps in after ten seconds");
    }
    if (count_free_seats() > 0 && online_leads()) {
        menu_button("Play a computer now", start, 0);
    }
    menu_button("Back", online_choose_exit, 0);
}

// ## The countdown
//
// It has no button, which a late press of the one that began it would hit.
void countdown_page(void) {
    uint8_t seat = client_entry(client)->seat;
    text_add_number(menu_line(LINE_HEADING, "Starting in "), roster->countdown);
    menu_line(LINE_PLAIN, roster->title);
    write_lineup("");
    online_line(seat != NO_SEAT ? "You play, in seat %u" : "You watch this one", seat + 1U);
    if (roster->seeking == SEEKS_NOBODY && (seat != NO_SEAT || online_leads())) {
        online_line("Not ready? Go back, and everybody waits");
    }
}
