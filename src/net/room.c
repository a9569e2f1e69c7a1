#include "net/room.h"

#include "base/memory.h"
#include "base/reader.h"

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

// ## Who is who
//
// It takes as long wherever two secrets differ, so that timing tells nothing of one.
bool same_device(const Identity *first, const Identity *second) {
    uint8_t difference = 0;
    for (uint8_t i = 0; i < SECRET_BYTES; i++) {
        difference |= first->secret[i] ^ second->secret[i];
    }
    return difference == 0;
}

bool member_is_away(const Member *member) {
    return member->absence < CLOSED_REASONS || member->absence == ABSENT_HIDDEN;
}

bool member_has_left(const Member *member) {
    return !member->is_connected && member->absence != CLOSED_NO_REASON &&
           member->absence != CLOSED_SILENT;
}

Member *room_find_window(Room *room, const Identity *identity) {
    FOR_EACH_MEMBER_OF(room) {
        if (same_device(&member->identity, identity) &&
            member->identity.window == identity->window) {
            return member;
        }
    }
    return NULL;
}

// Of several, one with the same name comes first, and then one with a seat. A window that only
// watches never stands for a player.
Member *room_find_vacated(Room *room, const Hello *hello, Slice name) {
    Member *found = NULL;
    uint8_t best = 0;
    FOR_EACH_MEMBER_OF(room) {
        uint8_t fit = (uint8_t)(1 + 2 * slice_is(name, member->name) + (member->seat != NO_SEAT));
        if (same_device(&member->identity, &hello->identity) && member_is_away(member) &&
            (hello->wants_seat || !member->wants_seat) && fit > best) {
            found = member;
            best = fit;
        }
    }
    return found;
}

Member *room_find_arrival(Room *room, uint32_t arrival) {
    FOR_EACH_MEMBER_OF(room) {
        if (member->arrival == arrival) {
            return member;
        }
    }
    return NULL;
}

Member *room_seated(Room *room, uint8_t seat) {
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat == seat) {
            return member;
        }
    }
    return NULL;
}

// Nobody can take over a quick match by coming to watch it.
static bool outranks(const Room *room, const Member *first, const Member *second) {
    bool is_bot = first->role == ROLE_BOT;
    return room->is_quick || is_bot == (second->role == ROLE_BOT) ? first->arrival < second->arrival
                                                                  : !is_bot;
}

Member *room_leader(Room *room) {
    Member *leader = NULL;
    FOR_EACH_MEMBER_OF(room) {
        bool can_lead =
            !member_has_left(member) && (!member_is_away(member) || member->absent_for < LEAD_HOLD);
        if (can_lead && (leader == NULL || outranks(room, member, leader))) {
            leader = member;
        }
    }
    return leader;
}

// ## Names
static bool is_name_taken(Room *room, const Member *asker) {
    FOR_EACH_MEMBER_OF(room) {
        if (member != asker && slice_is(slice_of(member->name), asker->name)) {
            return true;
        }
    }
    return false;
}

// The name is cut short where the rest would not fit.
static void write_name(Member *member, Slice name, uint32_t number) {
    static const char *const marks[ROLES] = {"", " (guest)", " (bot)"};
    char rest[NAME_CAPACITY] = "";
    Writer writer = WRITER_FOR(rest);
    write_text(&writer, number > 0 ? " %u" : "", number);
    write_text(&writer, name.length > 0 || member->role == ROLE_BOT ? marks[member->role] : "");
    char stem[NAME_CAPACITY] = "";
    write_text(&WRITER_IN(stem, NAME_CAPACITY - writer.length), "%S",
               name.length > 0 ? name : slice_of("Guest"));
    write_text(&WRITER_FOR(member->name), "%s%s", stem, rest);
}

void room_rename(Room *room, Member *member, Slice name) {
    uint32_t number = name.length > 0 ? 0 : (uint32_t)(member - room->members) + 1;
    write_name(member, name, number);
    member->has_namesake = name.length > 0 && is_name_taken(room, member);
    while (is_name_taken(room, member)) {
        number = number > 0 ? number + 1 : 2;
        write_name(member, name, number);
    }
    room->has_changed = true;
}

// ## Coming and going
static bool holds_place(const Member *member) {
    return member->is_connected || member->seat != NO_SEAT ||
           (member->wants_seat && !member_has_left(member) && member->absent_for < SEAT_HOLD);
}

// One that is free; or else that of whoever has the least to lose by being forgotten.
static Member *find_place(Room *room) {
    Member *place = NULL;
    for (Member *member = room->members; member < room->members + MAX_MEMBERS; member++) {
        if (member->arrival == 0) {
            return member;
        }
        if (!holds_place(member) &&
            (place == NULL || member->record.played < place->record.played)) {
            place = member;
        }
    }
    return place;
}

Member *room_admit(Room *room, const Hello *hello) {
    uint8_t watchers = 0;
    Member *last_watcher = NULL;
    FOR_EACH_MEMBER_OF(room) {
        if (member->is_connected && !member->wants_seat && member->seat == NO_SEAT) {
            watchers++;
            if (last_watcher == NULL || member->arrival > last_watcher->arrival) {
                last_watcher = member;
            }
        }
    }
    uint8_t spare = MAX_MEMBERS - (room->players > MAX_SEATS ? room->players : MAX_SEATS);
    bool is_welcome = hello->wants_seat || watchers < spare || room_leader(room) == NULL;
    Member *place = is_welcome ? find_place(room) : NULL;
    if (place == NULL && hello->wants_seat && watchers > spare &&
        last_watcher != room_leader(room)) {
        place = last_watcher;
    }
    if (place != NULL) {
        room_forget(room, place);
        *place = (Member){.arrival = ++room->arrivals,
                          .role = hello->role,
                          .ticket = ++room->last_ticket,
                          .seat = NO_SEAT,
                          .last_seat = NO_SEAT};
    }
    return place;
}

void room_forget(Room *room, Member *member) {
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        room->members[i].meetings[member - room->members] = 0;
    }
    *member = (Member){0};
    room->has_changed = true;
}

void room_ban(Room *room, const Identity *identity) {
    room->banned[room->ban_count++ % MAX_BANS] = *identity;
}

bool room_has_banned(const Room *room, const Identity *identity) {
    for (uint32_t i = 0; i < room->ban_count && i < MAX_BANS; i++) {
        if (same_device(&room->banned[i], identity)) {
            return true;
        }
    }
    return false;
}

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

bool room_first_game_of(uint8_t game, Setup *setup) {
    for (uint8_t index = 0; room_game_at(index, setup); index++) {
        if (game_index_of(setup->game) == game) {
            return true;
        }
    }
    return false;
}

uint8_t room_last_game(void) {
    Setup setup;
    uint8_t last = 0;
    while (room_game_at(last + 1, &setup)) {
        last++;
    }
    return last;
}

void room_write_title(const Setup *setup, Writer *writer) {
    write_text(writer, "%s %s", setup->game->title, mode_title(setup->mode));
}

static bool is_same_game(const Setup *first, const Setup *second) {
    return mode_in_first_version(first->mode) == mode_in_first_version(second->mode);
}

uint8_t room_game_index(const Room *room) {
    Setup setup;
    uint8_t index = 0;
    while (room_game_at(index, &setup) && !is_same_game(&setup, &room->setup)) {
        index++;
    }
    return index;
}

// ## Levels
static const Level *listed_level(const Room *room, uint8_t number) {
    const Game *game = room->setup.game;
    if (number == 0 || number == UINT8_MAX || !room->setup.mode->takes_level) {
        return NULL;
    }
    if (room->hooks.level_at != NULL) {
        return room->hooks.level_at(room->hooks.context, game, number);
    }
    return number <= game->level_count ? &game->levels[number - 1] : NULL;
}

// The number of the listed level that is like this one; or else the one after the list.
static uint8_t number_of_level(const Room *room, const Level *level) {
    uint8_t number = 1;
    for (const Level *listed; (listed = listed_level(room, number)) != NULL; number++) {
        if (level != NULL && strings_equal(listed->name, level->name) &&
            level_checksum(listed) == level_checksum(level)) {
            break;
        }
    }
    return number;
}

// The level that the room was opened with follows the list, if it is not in it.
uint8_t room_last_level(const Room *room) {
    uint8_t after = number_of_level(room, NULL);
    bool has_own = room->first.level != NULL && is_same_game(&room->setup, &room->first) &&
                   number_of_level(room, room->first.level) == after;
    return has_own ? after : after - 1;
}

// Returns false if memory has run out. The level may be the one that it replaces.
static bool set_level(Room *room, const Level *level) {
    const Level *copy = level_copy(level);
    memory_free(room->setup.level);
    room->setup.level = copy;
    room->level = copy != NULL ? number_of_level(room, copy) : 0;
    room->has_changed = true;
    return level == NULL || copy != NULL;
}

void room_choose_level(Room *room, uint32_t number) {
    if (number <= room_last_level(room)) {
        const Level *level = listed_level(room, (uint8_t)number);
        set_level(room, level != NULL || number == 0 ? level : room->first.level);
    }
}

// ## The next match
//
// A seat that the host gave to a computer or a program stays theirs, in the game that it was for.
void room_set_seats(Room *room, uint32_t count) {
    Setup *setup = &room->setup;
    bool is_needed = false;
    for (uint8_t seat = setup->mode->max_seats; seat < MAX_SEATS; seat++) {
        setup->players[seat] = PLAYER_NONE;
    }
    for (uint8_t seat = setup->mode->max_seats; seat-- > 0;) {
        uint8_t planned = room->first.players[seat];
        bool is_kept =
            is_same_game(setup, &room->first) && planned != PLAYER_HUMAN && planned != PLAYER_NONE;
        is_needed |= is_kept || seat < count || seat < 2 || seat < setup->mode->min_seats;
        setup->players[seat] = is_kept ? planned : is_needed ? PLAYER_HUMAN : PLAYER_NONE;
    }
    room->has_changed = true;
}

void room_expect(Room *room, uint32_t players) {
    if (players >= 2 && players <= MAX_MEMBERS) {
        room->players = (uint8_t)players;
        room_set_seats(room, players);
    }
}

void room_set_option(Room *room, uint8_t index, uint32_t value) {
    const Mode *mode = room->setup.mode;
    if (index < mode->option_count && value >= mode->options[index].min &&
        value <= mode->options[index].max) {
        room->setup.values[index] = (uint16_t)value;
    }
}

// From doubles to singles, say, a match stays as long as it was.
static void carry_options(const Setup *from, Setup *to) {
    for (uint8_t i = 0; from->game == to->game && i < to->mode->option_count; i++) {
        const Option *option = &to->mode->options[i];
        uint8_t twin = mode_option_named(from->mode, option->name);
        if (twin < from->mode->option_count && from->values[twin] >= option->min &&
            from->values[twin] <= option->max) {
            to->values[i] = from->values[twin];
        }
    }
}

void room_choose_game(Room *room, uint32_t index) {
    Setup setup;
    if (index > UINT8_MAX || !room_game_at((uint8_t)index, &setup)) {
        return;
    }
    if (is_same_game(&setup, &room->first)) {
        setup = room->first;
    } else if (room->hooks.recall != NULL) {
        room->hooks.recall(room->hooks.context, &setup);
    }
    carry_options(&room->first, &setup);
    carry_options(&room->setup, &setup);
    const Level *level = setup.level;
    setup.level = room->setup.level;
    setup.seed = room->setup.seed;
    room->setup = setup;
    set_level(room, level);
    uint8_t willing = 0;
    FOR_EACH_MEMBER_OF(room) {
        if (member->is_connected && member->wants_seat) {
            willing++;
        }
    }
    room_set_seats(room, willing > room->players ? willing : room->players);
}

const char *room_make_setup(Room *room, Setup *setup) {
    *setup = room->setup;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = room_seated(room, seat);
        if (member != NULL) {
            setup->names[seat] = member->name;
            setup->players[seat] = member->role == ROLE_BOT ? PLAYER_PROGRAM : PLAYER_HUMAN;
        } else if (setup->players[seat] == PLAYER_HUMAN) {
            setup->players[seat] = PLAYER_NORMAL;
        }
    }
    return setup_validate(setup);
}

// ## Opening
bool room_open(Room *room, const Setup *setup, uint8_t players, const RoomHooks *hooks) {
    enum { MIDDLE_TICKET = 1 << 24 }; // the leader hands out lower ones
    *room = (Room){.hooks = *hooks, .first = *setup, .setup = *setup};
    room->first_ticket = room->last_ticket = MIDDLE_TICKET;
    room->first.level = level_copy(setup->level);
    room->setup.level = NULL;
    if (!set_level(room, setup->level) || (setup->level != NULL && room->first.level == NULL)) {
        room_free(room);
        return false;
    }
    room_expect(room, players > 2 ? players : 2);
    return true;
}

void room_free(Room *room) {
    memory_free(room->first.level);
    memory_free(room->setup.level);
    room->first.level = room->setup.level = NULL;
}
