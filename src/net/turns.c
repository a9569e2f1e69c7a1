#include "net/turns.h"

#include "base/bytes.h"

// ## The line
static bool is_expected(const Member *member) {
    return member->wants_seat && member->has_answered && !member->sits_out &&
           !member_has_left(member);
}

bool turns_is_in_line(const Member *member) {
    return is_expected(member) && member->absent_for < SEAT_HOLD;
}

static bool is_free(Room *room, uint8_t seat) {
    return room->setup.players[seat] == PLAYER_HUMAN && room_seated(room, seat) == NULL;
}

static uint8_t first_free_seat(Room *room) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (is_free(room, seat)) {
            return seat;
        }
    }
    return NO_SEAT;
}

static Member *next_in_line(Room *room) {
    Member *next = NULL;
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat == NO_SEAT && turns_is_in_line(member) &&
            (next == NULL || member->ticket < next->ticket)) {
            next = member;
        }
    }
    return next;
}

// Of those whose seats have their bits in `seats`, the one who has waited least.
static Member *last_seated(Room *room, uint8_t seats) {
    Member *last = NULL;
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat != NO_SEAT && (seats >> member->seat & 1) &&
            (last == NULL || member->ticket > last->ticket)) {
            last = member;
        }
    }
    return last;
}

// A program counts among those who have come.
bool turns_have_all_come(Room *room) {
    int32_t come = 0;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        come += room->setup.players[seat] == PLAYER_PROGRAM;
    }
    FOR_EACH_MEMBER_OF(room) {
        come += turns_is_in_line(member);
    }
    bool has_seats_for_all = room->players <= setup_seats(&room->setup);
    return room_leader(room) != NULL &&
           (come >= room->players || (has_seats_for_all && first_free_seat(room) == NO_SEAT));
}

// ## Standings
Record turns_record(const Room *room, const Member *member) {
    return room->order == ORDER_LEAGUE ? member->league_record : member->record;
}

// Not all in a league need have played as often, so there the share of wins counts first.
int32_t turns_compare(const Room *room, const Member *first, const Member *second) {
    Record one = turns_record(room, first);
    Record other = turns_record(room, second);
    int64_t lead = (int64_t)one.wins * other.played - (int64_t)other.wins * one.played;
    int32_t by_share = (lead > 0) - (lead < 0);
    int32_t by_wins = one.wins - other.wins;
    return by_share != 0 && (room->order == ORDER_LEAGUE || by_wins == 0) ? by_share : by_wins;
}

// ## A league
//
// People come and go, so there is no fixed schedule. Each match is the best that can be made just
// then, and the league is over when none would bring two new rivals together.
typedef struct {
    uint8_t places[MAX_SEATS]; // in the room; MAX_MEMBERS for a seat with no member
} Lineup;

static bool are_rivals(const Mode *mode, uint8_t seat, uint8_t other) {
    return SIDE_OF(mode, seat) != SIDE_OF(mode, other);
}

#define NOTHING_NEW (UINT64_C(1) << 63)

// The lowest is best. What matters most has the highest bits: that somebody meets a new rival; that
// nobody is waited for; that no seat is empty; that all play as often, and meet as often; and last
// who has waited longest.
static uint64_t cost_of(const Room *room, const Lineup *lineup) {
    uint64_t cost = NOTHING_NEW;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (lineup->places[seat] == MAX_MEMBERS) {
            cost += UINT64_C(1) << 57;
            continue;
        }
        const Member *member = &room->members[lineup->places[seat]];
        cost += (uint64_t)!turns_is_in_line(member) << 60;
        cost += (uint64_t)member->league_record.played << 39;
        cost += member->ticket;
        for (uint8_t other = 0; other < seat; other++) {
            if (lineup->places[other] != MAX_MEMBERS && are_rivals(room->setup.mode, seat, other)) {
                uint8_t meetings = member->meetings[lineup->places[other]];
                cost += (uint64_t)meetings << 28;
                cost &= meetings == 0 ? ~NOTHING_NEW : UINT64_MAX;
            }
        }
    }
    return cost;
}

typedef struct {
    const Room *room;
    uint8_t free_seats; // as bits
    uint32_t candidates;
    Lineup tried, best;
    uint64_t best_cost;
} Search;

// Seats that are alike are filled in one order only.
// NOLINTNEXTLINE(misc-no-recursion): it is as deep as there are seats
static void search_from(Search *search, uint8_t seat) {
    uint8_t *places = search->tried.places;
    if (seat == MAX_SEATS) {
        uint64_t cost = cost_of(search->room, &search->tried);
        if (cost < search->best_cost) {
            search->best = search->tried;
            search->best_cost = cost;
        }
        return;
    }
    if (!(search->free_seats >> seat & 1)) {
        search_from(search, seat + 1);
        return;
    }
    uint8_t stride = search->room->setup.mode->has_teams ? 2 : 1;
    bool follows_its_like = seat >= stride && (search->free_seats >> (seat - stride) & 1);
    uint32_t candidates = search->candidates;
    for (uint8_t place = follows_its_like ? places[seat - stride] : 0; place <= MAX_MEMBERS;
         place++) {
        if (place == MAX_MEMBERS || (candidates >> place & 1)) {
            places[seat] = place;
            search->candidates = candidates & ~(UINT32_C(1) << place);
            search_from(search, seat + 1);
        }
    }
    search->candidates = candidates;
}

// Returns whether anybody will meet a new rival.
static bool fill_for_league(Room *room) {
    Search search = {.room = room, .best_cost = UINT64_MAX};
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = room_seated(room, seat);
        search.tried.places[seat] =
            member != NULL ? (uint8_t)(member - room->members) : MAX_MEMBERS;
        search.free_seats |= (uint8_t)(is_free(room, seat) << seat);
    }
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat == NO_SEAT && is_expected(member)) {
            search.candidates |= UINT32_C(1) << (member - room->members);
        }
    }
    search_from(&search, 0);
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (search.best.places[seat] != MAX_MEMBERS) {
            room->members[search.best.places[seat]].seat = seat;
        }
    }
    return search.best_cost < NOTHING_NEW;
}

static bool plan_league_match(Room *room) {
    FOR_EACH_MEMBER_OF(room) {
        member->seat = NO_SEAT;
    }
    return fill_for_league(room);
}

static void begin_league(Room *room) {
    room->champion = 0;
    FOR_EACH_MEMBER_OF(room) {
        member->league_record = (Record){0};
        bytes_clear(member->meetings, sizeof member->meetings);
    }
}

// Those who share the first place meet once more. Someone who sits out has matches still to play.
static void decide_league(Room *room) {
    Member *best = NULL;
    FOR_EACH_MEMBER_OF(room) {
        if (member->sits_out) {
            return;
        }
        if (is_expected(member) && (best == NULL || turns_compare(room, member, best) > 0)) {
            best = member;
        }
    }
    if (best == NULL || best->league_record.played == 0) {
        return;
    }
    FOR_EACH_MEMBER_OF(room) {
        for (uint8_t i = 0; i < MAX_MEMBERS && turns_compare(room, member, best) == 0; i++) {
            if (turns_compare(room, &room->members[i], best) == 0) {
                member->meetings[i] = 0;
            }
        }
    }
    if (plan_league_match(room)) {
        room_notice(room, "The first place is shared: a play-off decides");
    } else {
        room->champion = best->arrival;
        room_notice(room, "%s is the champion", best->name);
        room_notice(room, ""); // the roster goes on saying it
    }
}

// ## Seats
void turns_fill_seats(Room *room) {
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat != NO_SEAT &&
            (room->setup.players[member->seat] != PLAYER_HUMAN || !turns_is_in_line(member))) {
            member->seat = NO_SEAT;
        }
    }
    if (room->order == ORDER_LEAGUE && room->champion == 0) {
        if (first_free_seat(room) != NO_SEAT && !fill_for_league(room) &&
            !plan_league_match(room)) {
            decide_league(room);
        }
        return;
    }
    for (Member *next; first_free_seat(room) != NO_SEAT && (next = next_in_line(room)) != NULL;) {
        next->seat = first_free_seat(room);
    }
}

void turns_set_order(Room *room, uint32_t order) {
    if (order < ORDERS && order != room->order) {
        room->order = (uint8_t)order;
        begin_league(room);
    }
}

// Whoever makes way keeps their place in the line.
void turns_seat(Room *room, Member *chosen) {
    chosen->wants_seat = true;
    chosen->sits_out = false;
    chosen->ticket = --room->first_ticket;
    if (chosen->seat == NO_SEAT && turns_is_in_line(chosen)) {
        Member *last = last_seated(room, UINT8_MAX);
        chosen->seat = first_free_seat(room);
        if (chosen->seat == NO_SEAT && last != NULL) {
            chosen->seat = last->seat;
            last->seat = NO_SEAT;
        }
    }
}

void turns_unseat(Room *room, Member *member) {
    member->seat = NO_SEAT;
    member->sits_out = true;
    member->ticket = ++room->last_ticket;
}

// ## A match
void turns_begin(Room *room) {
    if (room->champion != 0) {
        begin_league(room);
    }
    FOR_EACH_MEMBER_OF(room) {
        member->last_seat = member->seat;
        member->sits_out = member->has_agreed = member->has_quit = false;
    }
}

static void add_to(Record *record, bool has_won) {
    if (record->played < UINT16_MAX) {
        record->played++;
        record->wins += has_won;
    }
}

// Returns the seats of the members who have won, as bits.
static uint8_t tally(Room *room, const Match *match, uint8_t winning_side, uint8_t stand_ins) {
    const Mode *mode = match->setup.mode;
    uint8_t winners = 0;
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        Member *member = room_seated(room, seat);
        bool has_won = SIDE_OF(mode, seat) == winning_side;
        if (has_won && (member == NULL || (stand_ins >> seat & 1))) {
            room->computer_wins[seat]++;
            has_won = false;
        }
        if (member == NULL) {
            continue;
        }
        winners |= (uint8_t)(has_won << seat);
        add_to(&member->record, has_won);
        add_to(&member->league_record, has_won);
        for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
            const Member *rival = &room->members[i];
            if (rival->arrival != 0 && rival->seat != NO_SEAT &&
                are_rivals(mode, seat, rival->seat) && member->meetings[i] < UINT8_MAX) {
                member->meetings[i]++;
            }
        }
    }
    return winners;
}

// Among themselves the players keep their order, so whoever has stayed on longest is first to go.
static void send_players_to_the_back(Room *room) {
    uint8_t seats = UINT8_MAX;
    uint32_t ticket = room->last_ticket += MAX_SEATS;
    for (Member *member; (member = last_seated(room, seats)) != NULL;) {
        seats &= (uint8_t) ~(1 << member->seat);
        member->ticket = ticket--;
    }
}

void turns_finish(Room *room, const Match *match, uint8_t winning_side, uint8_t stand_ins) {
    uint8_t winners = tally(room, match, winning_side, stand_ins);
    send_players_to_the_back(room);
    room->has_changed = true;
    if (room->order == ORDER_LEAGUE) {
        if (!plan_league_match(room)) {
            decide_league(room);
        }
        return;
    }
    turns_fill_seats(room);
    uint8_t must_go = (uint8_t) ~(room->order == ORDER_WINNER_STAYS ? winners : 0);
    for (;;) {
        Member *next = next_in_line(room);
        Member *last = last_seated(room, must_go);
        if (next == NULL || last == NULL || last->ticket < next->ticket) {
            return;
        }
        next->seat = last->seat;
        last->seat = NO_SEAT;
    }
}
