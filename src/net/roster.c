#include "net/roster.h"

#include "net/turns.h"

// ## Writing it
static uint8_t place_in_line(Room *room, const Member *asker) {
    uint8_t place = 1;
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat == NO_SEAT && turns_is_in_line(member) && member->ticket < asker->ticket) {
            place++;
        }
    }
    return asker->seat == NO_SEAT && turns_is_in_line(asker) ? place : 0;
}

// Those who have left are listed only for the sake of their results.
static bool is_listed(const Member *member) {
    return member->is_connected || member->seat != NO_SEAT || member->record.played > 0 ||
           (member->wants_seat && member->has_answered && !member_has_left(member));
}

static uint8_t rank_of(Room *room, const Member *asker) {
    uint8_t rank = 0;
    FOR_EACH_MEMBER_OF(room) {
        int32_t lead = turns_compare(room, member, asker);
        if (is_listed(member) && (lead > 0 || (lead == 0 && member->arrival < asker->arrival))) {
            rank++;
        }
    }
    return rank;
}

static void write_members(Room *room, Roster *roster) {
    FOR_EACH_MEMBER_OF(room) {
        if (is_listed(member)) {
            RosterEntry *entry = &roster->entries[rank_of(room, member)];
            *entry = (RosterEntry){.arrival = member->arrival,
                                   .absence = member->absence,
                                   .wants_seat = member->wants_seat,
                                   .seat = member->seat,
                                   .place_in_line = place_in_line(room, member),
                                   .record = turns_record(room, member),
                                   .round_trip = member->round_trip,
                                   .has_quit = member->has_quit,
                                   .has_agreed = member->has_agreed,
                                   .has_namesake = member->has_namesake};
            write_text(&WRITER_FOR(entry->name), "%s", member->name);
            roster->entry_count++;
        }
    }
}

// The options are given as the level leaves them.
static void write_next_match(Room *room, Roster *roster) {
    Setup setup;
    const char *problem = room_make_setup(room, &setup);
    room_write_title(&setup, &WRITER_FOR(roster->title));
    __builtin_memcpy(roster->values, setup.values, sizeof roster->values);
    write_text(&WRITER_FOR(roster->level_name), "%S",
               slice_of(setup.level != NULL ? setup.level->name : ""));
    write_text(&WRITER_FOR(roster->notice), problem != NULL ? "This cannot be played: %s" : "%s",
               problem != NULL ? problem : room->notice);
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        const char *name = room->setup.names[seat];
        if (room->setup.players[seat] != PLAYER_HUMAN) {
            write_text(&WRITER_FOR(roster->computers[seat].name), "%S",
                       slice_of(name != NULL ? name : "Computer"));
        }
        roster->computers[seat].wins = room->computer_wins[seat];
    }
}

void roster_write(Room *room, Roster *roster) {
    const Member *leader = room_leader(room);
    *roster = (Roster){.leader = leader != NULL ? leader->arrival : 0,
                       .champion = room->champion,
                       .phase = room->phase,
                       .is_called = room->is_called,
                       .countdown = room->countdown,
                       .has_waited_out = room->has_waited_out,
                       .order = room->order,
                       .seeking = room->seeking,
                       .is_quick = room->is_quick,
                       .players = room->players,
                       .game = room_game_index(room),
                       .rules_version = room->setup.mode->rules_version,
                       .level = room->level,
                       .last_level = room_last_level(room),
                       .seat_count = setup_seats(&room->setup)};
    write_next_match(room, roster);
    write_members(room, roster);
}

// ## Reading it
const RosterEntry *roster_find(const Roster *roster, uint32_t arrival) {
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        if (roster->entries[i].arrival == arrival) {
            return &roster->entries[i];
        }
    }
    return NULL;
}

const RosterEntry *roster_seated(const Roster *roster, uint8_t seat) {
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        if (roster->entries[i].seat == seat) {
            return &roster->entries[i];
        }
    }
    return NULL;
}

const char *roster_absence(uint8_t absence) {
    switch (absence) {
    case PRESENT:
        return "is here";
    case ABSENT_BEHIND:
        return "is catching up";
    case ABSENT_BUSY:
        return "is in a menu";
    case ABSENT_HIDDEN:
        return "is away";
    case CLOSED_NO_REASON:
        return "has lost the connection";
    case CLOSED_LEFT:
        return "has left";
    case CLOSED_SILENT:
        return "is not answering";
    case CLOSED_DESYNC:
        return "had a game that differs (checksum mismatch)";
    case CLOSED_FLOOD:
        return "sent too much";
    default:
        return "sent something that makes no sense";
    }
}
