#include "net/matchmaking.h"

#include "base/reader.h"

// In milliseconds: how long someone may be away before their match has begun, and how long two bots
// that have just met wait for a third. Watchers get a last look at a result.
enum { SEEKER_HOLD = 5000, NEW_RIVAL_WAIT = 60 * 1000, LAST_LOOK = 5000 };

// ## Ratings
//
// People are rated against people, and bots against bots.
// Returns whether the two are.
static bool record(ServedRoom *served, uint8_t winning_seat, uint8_t losing_seat, bool is_draw) {
    Room *room = &served->server.room;
    const Registry *registry = &served->directory->hall.registry;
    const Member *winner = room_seated(room, winning_seat);
    const Member *loser = room_seated(room, losing_seat);
    bool is_rated = winner != NULL && loser != NULL && winner->player != 0 && loser->player != 0 &&
                    winner->player != loser->player && winner->role == loser->role;
    if (is_rated) {
        registry->record(registry->context, &(Encounter){game_index_of(room->setup.game),
                                                         winner->player, loser->player, is_draw});
    }
    return is_rated;
}

// A winner has beaten each rival. Whoever let a computer play for them can only lose.
static void report(void *context, const Match *match, uint8_t stand_ins) {
    ServedRoom *served = context;
    const Mode *mode = match->setup.mode;
    uint8_t side = result_winner(match->state.standing.result);
    directory_log(served->directory, "room %u: a match of %s has ended", served->number,
                  match->setup.game->title);
    if (side == NO_SEAT && match->seat_count == 2 && stand_ins == 0) {
        record(served, 0, 1, true);
    }
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        bool has_won = SIDE_OF(mode, seat) == side && !(stand_ins >> seat & 1);
        for (uint8_t rival = 0; has_won && rival < match->seat_count; rival++) {
            if (SIDE_OF(mode, rival) != side) {
                record(served, seat, rival, false);
            }
        }
    }
}

// Or nobody would ever stay to lose.
static bool report_quitter(void *context, const Match *match, uint8_t seat) {
    const uint16_t *score = match->state.standing.score;
    ServedRoom *served = context;
    bool has_lost = score[seat] < score[1 - seat] && record(served, 1 - seat, seat, false);
    if (has_lost) {
        directory_log(served->directory, "room %u: %s has lost by quitting", served->number,
                      room_seated(&served->server.room, seat)->name);
    }
    return has_lost;
}

// ## Rooms
static bool seat_user(ServedRoom *served, User *user) {
    user->hello.wants_seat = true;
    return directory_enter(served, user, slice_of(user->profile.name)) == CLOSED_NO_REASON;
}

ServedRoom *matchmaking_open_room(Directory *directory, Setup *setup, User *user) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        setup->players[seat] = PLAYER_NONE;
    }
    setup->seed = directory->hall.random();
    RoomSettings settings = {.players = 2,
                             .max_minutes = MAX_MATCH_MINUTES,
                             .chance = (uint8_t)directory->hall.random(),
                             .hooks = {.report = report, .report_quitter = report_quitter}};
    ServedRoom *served = directory_open_room(directory, setup, settings);
    if (served == NULL) {
        directory_send_to_hall(directory, user, "The server has as many rooms as it can hold");
    } else {
        seat_user(served, user);
    }
    return served;
}

static ServedRoom *open_quick_room(Directory *directory, User *user, uint8_t game,
                                   uint8_t seeking) {
    Setup setup;
    ServedRoom *served =
        room_first_game_of(game, &setup) ? matchmaking_open_room(directory, &setup, user) : NULL;
    if (served != NULL) {
        served->is_listed = served->server.room.is_quick = true;
        served->server.room.seeking = seeking;
    }
    return served;
}

ServedRoom *matchmaking_find_seeker(Directory *directory, uint8_t game, uint8_t seeking) {
    FOR_EACH_ROOM_OF(directory) {
        Room *room = &served->server.room;
        const Member *seeker = room->seeking == seeking ? room_leader(room) : NULL;
        if (seeker != NULL && seeker->absence == PRESENT && seeker->role != ROLE_BOT &&
            served->user_count == 1 && room->phase != ROOM_PLAYING &&
            game_index_of(room->setup.game) == game) {
            return served;
        }
    }
    return NULL;
}

void matchmaking_seek(Directory *directory, User *user, uint8_t game, uint8_t seeking) {
    ServedRoom *served =
        seeking == SEEKS_PERSON ? matchmaking_find_seeker(directory, game, seeking) : NULL;
    if (served == NULL || !seat_user(served, user)) {
        open_quick_room(directory, user, game, seeking);
    }
}

// Nobody is kept waiting for a phone that has gone to sleep.
static void dismiss_sleepers(ServedRoom *served) {
    Room *room = &served->server.room;
    FOR_EACH_MEMBER_OF(room) {
        if (member->absent_for < SEEKER_HOLD) {
            continue;
        }
        Connection *connection = room_peer(&served->server, member)->connection;
        if (connection != NULL) {
            directory_send_to_hall(served->directory, connection->owner,
                                   "You were away, so the search has stopped");
        }
        room_forget(room, member);
    }
}

static void dismiss_lone_watchers(ServedRoom *served) {
    Room *room = &served->server.room;
    FOR_EACH_MEMBER_OF(room) {
        if (member->wants_seat && !member_has_left(member)) {
            return;
        }
    }
    for (Peer *peer = served->server.peers; peer < served->server.peers + MAX_MEMBERS; peer++) {
        if (peer->connection != NULL && served->waited >= LAST_LOOK) {
            directory_send_to_hall(served->directory, peer->connection->owner,
                                   "The players of that match have left");
        }
    }
}

static void service_quick_room(ServedRoom *served, uint32_t elapsed) {
    Room *room = &served->server.room;
    if (room->phase == ROOM_PLAYING) {
        room->has_changed |= room->seeking != SEEKS_NOBODY;
        room->seeking = SEEKS_NOBODY;
        served->waited = 0;
        return;
    }
    served->waited += elapsed;
    if (room->seeking == SEEKS_NOBODY) {
        dismiss_lone_watchers(served);
        return;
    }
    dismiss_sleepers(served);
    served->waited = served->user_count > 1 ? 0 : served->waited;
    if (!room->is_called && (served->user_count > 1 || (room->seeking == SEEKS_PERSON &&
                                                        served->waited >= QUICK_MATCH_WAIT))) {
        room->is_called = room->has_changed = true;
    }
}

// ## The bots' queue
static bool is_queued(const User *user, uint8_t game) {
    return user->has_arrived && user->hello.queue == game + 1;
}

// It must hear of the hall before it hears of another room.
static bool is_free(const User *bot) {
    return bot->room == NULL && !bot->must_be_told;
}

// It stays for one match against a bot, and for as long as a person goes on asking for another.
static bool is_wanted(const User *bot) {
    const ServedRoom *served = bot->room;
    Room *room = &bot->room->server.room;
    const Member *leader = room_leader(room);
    bool has_person = leader != NULL && leader->role != ROLE_BOT;
    return room->phase == ROOM_PLAYING ||
           (served->user_count > 1 && is_queued(bot, game_index_of(room->setup.game)) &&
            (room->seeking != SEEKS_NOBODY ||
             (has_person && (served->waited < REMATCH_WAIT || room->countdown > 0))));
}

static User *longest_waiting(Directory *directory, uint8_t game) {
    User *found = NULL;
    FOR_EACH_USER_OF(directory) {
        if (is_queued(user, game) && is_free(user) &&
            (found == NULL || (int32_t)(user->came_at - found->came_at) <= 0)) {
            found = user;
        }
    }
    return found;
}

// Chance chooses among those that are free, so that all come to meet. `last` is the one that it has
// just played, if that is free and no other is worth waiting for.
static User *choose_rival(Directory *directory, const User *bot, uint8_t game, User **last) {
    User *chosen = NULL;
    uint32_t candidates = 0;
    bool are_others_busy = false;
    *last = NULL;
    FOR_EACH_USER_OF(directory) {
        if (!is_queued(user, game) || user->profile.player == bot->profile.player) {
            continue;
        }
        if (!is_free(user)) {
            are_others_busy = true;
        } else if (user->profile.player == bot->last_rival) {
            *last = user;
        } else if (directory->hall.random() % ++candidates == 0) {
            chosen = user;
        }
    }
    if (are_others_busy && directory->clock->now - bot->came_at < NEW_RIVAL_WAIT) {
        *last = NULL;
    }
    return chosen;
}

// Other bots come first, but a person comes before the same rival again. Returns whether it has
// found the bot a match.
static bool place_bot(Directory *directory, User *bot, uint8_t game) {
    User *last;
    User *rival = choose_rival(directory, bot, game, &last);
    ServedRoom *served = rival == NULL ? matchmaking_find_seeker(directory, game, SEEKS_BOT) : NULL;
    if (served != NULL) {
        return seat_user(served, bot);
    }
    rival = rival != NULL ? rival : last;
    served = rival != NULL ? open_quick_room(directory, bot, game, SEEKS_BOT) : NULL;
    if (served != NULL) {
        bot->last_rival = rival->profile.player;
        rival->last_rival = bot->profile.player;
    }
    return served != NULL && seat_user(served, rival);
}

void matchmaking_service(Directory *directory, uint32_t elapsed) {
    FOR_EACH_ROOM_OF(directory) {
        if (served->server.room.is_quick) {
            service_quick_room(served, elapsed);
        }
    }
    FOR_EACH_USER_OF(directory) {
        if (user->hello.queue > 0 && user->room != NULL && !is_wanted(user)) {
            directory_send_to_hall(directory, user, NULL);
        }
    }
    for (uint8_t game = 0; games[game] != NULL; game++) {
        for (User *bot;
             (bot = longest_waiting(directory, game)) != NULL && place_bot(directory, bot, game);) {
        }
    }
}
