#include "net/room.h"

#include "base/memory.h"
#include "base/reader.h"

#define FOR_EACH_MEMBER_OF(room)                                                                   \
    for (Member *member = (room)->members; member < (room)->members + MAX_MEMBERS; member++)

// ## Games
bool room_can_play(const Mode *mode) {
    return mode->max_seats > 1 && mode->level_name == NULL;
}

bool room_game_at(uint8_t index, Setup *setup) {
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            const Mode *mode = (*game)->modes[i];
            if (room_can_play(mode) && index-- == 0) {
                setup_defaults(setup, *game, mode);
                return true;
            }
        }
    }
    return false;
}

void room_write_title(const Setup *setup, Writer *writer) {
    write_text(writer, "%s %s", setup->game->title, setup->mode->name);
}

static bool is_same_game(const Setup *first, const Setup *second) {
    return mode_in_first_version(first->mode) == mode_in_first_version(second->mode);
}

static uint8_t game_index(const Room *room) {
    Setup setup;
    uint8_t index = 0;
    while (room_game_at(index, &setup) && !is_same_game(&setup, &room->setup)) {
        index++;
    }
    return index;
}

// A seat that the host gave to a computer or a program stays theirs, in the game that it was for.
void room_expect(Room *room, uint8_t players) {
    Setup *setup = &room->setup;
    const Mode *mode = setup->mode;
    players = players < 2 ? 2 : players;
    room->players = players < mode->max_seats ? players : mode->max_seats;
    bool is_needed = false;
    for (uint8_t seat = MAX_SEATS; seat-- > 0;) {
        uint8_t planned = room->first.players[seat];
        bool is_kept =
            is_same_game(setup, &room->first) && planned != PLAYER_HUMAN && planned != PLAYER_NONE;
        is_needed |= is_kept || seat < room->players || seat < mode->min_seats;
        setup->players[seat] = is_needed ? PLAYER_HUMAN : PLAYER_NONE;
        if (is_kept) {
            setup->players[seat] = planned;
        }
    }
    room->has_changed = true;
}

static bool keep_level(Setup *setup) {
    const Level *level = setup->level;
    setup->level = level_copy(level);
    return level == NULL || setup->level != NULL;
}

void room_choose_game(Room *room, uint8_t index) {
    Setup setup;
    if (!room_game_at(index, &setup)) {
        return;
    }
    if (is_same_game(&setup, &room->first)) {
        setup = room->first;
    } else if (room->hooks.recall != NULL) {
        room->hooks.recall(room->hooks.context, &setup);
    }
    if (!keep_level(&setup)) {
        return;
    }
    memory_free(room->setup.level);
    setup.seed = room->setup.seed;
    room->setup = setup;
    uint8_t willing = 0;
    FOR_EACH_MEMBER_OF(room) {
        if (member->is_connected && member->wants_seat) {
            willing++;
        }
    }
    room_expect(room, willing > room->players ? willing : room->players);
}

bool room_open(Room *room, const Setup *setup, uint8_t players, const RoomHooks *hooks) {
    *room = (Room){.hooks = *hooks, .first = *setup, .setup = *setup};
    bool has_first = keep_level(&room->first);
    if (!keep_level(&room->setup) || !has_first) {
        room_free(room);
        return false;
    }
    room_expect(room, players);
    return true;
}

void room_free(Room *room) {
    memory_free(room->first.level);
    memory_free(room->setup.level);
    room->first.level = room->setup.level = NULL;
}

void room_notice(Room *room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    room->notice[0] = '\0';
    write_text_from(&WRITER_FOR(room->notice), format, arguments);
    va_end(arguments);
    if (room->hooks.log != NULL) {
        room->hooks.log(room->hooks.context, room->notice);
    }
    room->has_changed = true;
}

// ## Members
Member *room_find_token(Room *room, uint32_t token) {
    FOR_EACH_MEMBER_OF(room) {
        if (member->arrival != 0 && token != 0 && member->token == token) {
            return member;
        }
    }
    return NULL;
}

// Of two with the same name, one who has a seat to take back comes first.
Member *room_find_absent(Room *room, Slice given_name) {
    Member *found = NULL;
    FOR_EACH_MEMBER_OF(room) {
        if (member->arrival != 0 && !member->is_connected && given_name.length > 0 &&
            slice_is(given_name, member->given_name) &&
            (found == NULL || member->seat != NO_SEAT)) {
            found = member;
        }
    }
    return found;
}

Member *room_seated(Room *room, uint8_t seat) {
    FOR_EACH_MEMBER_OF(room) {
        if (member->arrival != 0 && member->seat == seat) {
            return member;
        }
    }
    return NULL;
}

Member *room_leader(Room *room) {
    Member *leader = NULL;
    FOR_EACH_MEMBER_OF(room) {
        if (member->is_connected && (leader == NULL || member->arrival < leader->arrival)) {
            leader = member;
        }
    }
    return leader;
}

static bool is_name_taken(Room *room, const Member *asker) {
    FOR_EACH_MEMBER_OF(room) {
        if (member != asker && member->arrival != 0 && strings_equal(member->name, asker->name)) {
            return true;
        }
    }
    return false;
}

void room_rename(Room *room, Member *member, Slice given_name) {
    char stem[NAME_CAPACITY - 4] = "Guest";
    member->given_name[0] = member->name[0] = '\0';
    write_text(&WRITER_FOR(member->given_name), "%S", given_name);
    write_text(&WRITER_FOR(member->name), "%S", given_name);
    write_text(&WRITER_FOR(stem), "%S", given_name.length > 0 ? given_name : slice_of("Guest"));
    uint32_t number = given_name.length > 0 ? 2 : (uint32_t)(member - room->members) + 1;
    for (; member->name[0] == '\0' || is_name_taken(room, member); number++) {
        write_text(&WRITER_FOR(member->name), "%s %u", stem, number);
    }
    room->has_changed = true;
}

Member *room_admit(Room *room, Slice given_name) {
    uint8_t places = MAX_WATCHERS;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (room->setup.players[seat] == PLAYER_HUMAN) {
            places++;
        }
    }
    Member *place = NULL;
    uint8_t taken = 0;
    FOR_EACH_MEMBER_OF(room) {
        if (member->is_connected || (member->arrival != 0 && member->seat != NO_SEAT)) {
            taken++;
        } else if (place == NULL || member->arrival < place->arrival) {
            place = member;
        }
    }
    if (place == NULL || taken >= places) {
        return NULL;
    }
    *place = (Member){.arrival = ++room->arrivals,
                      .token = room->hooks.secret(room->hooks.context),
                      .seat = NO_SEAT,
                      .last_seat = NO_SEAT};
    room_rename(room, place, given_name);
    return place;
}

// ## Seats
static bool can_sit(const Member *member) {
    return member->is_connected && member->is_responsive && member->wants_seat;
}

static Member *next_in_line(Room *room) {
    Member *next = NULL;
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat == NO_SEAT && can_sit(member) &&
            (next == NULL || member->arrival < next->arrival)) {
            next = member;
        }
    }
    return next;
}

void room_fill_seats(Room *room) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Member *member = room_seated(room, seat);
        bool is_open = room->setup.players[seat] == PLAYER_HUMAN;
        if (member != NULL && (!is_open || !can_sit(member))) {
            member->seat = NO_SEAT;
            room->has_changed = true;
        }
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Member *next = next_in_line(room);
        if (next != NULL && room->setup.players[seat] == PLAYER_HUMAN &&
            room_seated(room, seat) == NULL) {
            next->seat = seat;
            room->has_changed = true;
        }
    }
}

// A program counts among those who have come.
bool room_is_full(Room *room) {
    uint8_t come = 0;
    bool has_free_seat = false;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        bool is_taken = room_seated(room, seat) != NULL;
        if (is_taken || room->setup.players[seat] == PLAYER_PROGRAM) {
            come++;
        }
        has_free_seat |= !is_taken && room->setup.players[seat] == PLAYER_HUMAN;
    }
    return room_leader(room) != NULL && (come >= room->players || !has_free_seat);
}

const char *room_make_setup(Room *room, Setup *setup) {
    *setup = room->setup;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = room_seated(room, seat);
        if (member != NULL) {
            setup->names[seat] = member->name;
        } else if (setup->players[seat] == PLAYER_HUMAN) {
            setup->players[seat] = PLAYER_NORMAL;
        }
    }
    return setup_validate(setup);
}

void room_tally(Room *room, const Setup *played, uint8_t result) {
    for (uint8_t seat = 0; seat < setup_seats(played); seat++) {
        Member *member = room_seated(room, seat);
        uint8_t *wins = member != NULL ? &member->wins : &room->computer_wins[seat];
        if (SIDE_OF(played->mode, seat) == result_winner(result) && *wins < UINT8_MAX) {
            ++*wins;
        }
    }
    room->has_changed = true;
}

// ## The roster
static void add_member(const Member *member, const Member *receiver, const Member *leader,
                       Roster *roster) {
    RosterEntry *entry = &roster->entries[roster->entry_count];
    roster->you = member == receiver ? roster->entry_count : roster->you;
    roster->leader = member == leader ? roster->entry_count : roster->leader;
    roster->entry_count++;
    *entry = (RosterEntry){member->is_missing ? PRESENCE_MISSING : PRESENCE_HERE, member->absence,
                           member->wins, member->round_trip, ""};
    write_text(&WRITER_FOR(entry->name), "%s", member->name);
}

static void add_unseated(const Room *room, uint8_t seat, Roster *roster) {
    RosterEntry *entry = &roster->entries[roster->entry_count++];
    const char *name = room->setup.names[seat];
    bool is_empty = room->setup.players[seat] == PLAYER_HUMAN && room->phase == ROOM_LOBBY;
    *entry = (RosterEntry){.presence = is_empty ? PRESENCE_EMPTY : PRESENCE_COMPUTER,
                           .wins = room->computer_wins[seat]};
    write_text(&WRITER_FOR(entry->name), "%s", name != NULL ? name : "Computer");
}

void room_write_roster(Room *room, const Member *receiver, Roster *roster) {
    const Member *leader = room_leader(room);
    *roster = (Roster){.token = receiver->token,
                       .phase = room->phase,
                       .game = game_index(room),
                       .players = room->players,
                       .wants_seat = receiver->wants_seat,
                       .seat_count = setup_seats(&room->setup)};
    room_write_title(&room->setup, &WRITER_FOR(roster->title));
    write_text(&WRITER_FOR(roster->notice), "%s", room->notice);
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        const Member *member = room_seated(room, seat);
        if (member != NULL) {
            add_member(member, receiver, leader, roster);
        } else {
            add_unseated(room, seat, roster);
        }
    }
    FOR_EACH_MEMBER_OF(room) {
        if (member->is_connected && member->seat == NO_SEAT) {
            add_member(member, receiver, leader, roster);
        }
    }
}
