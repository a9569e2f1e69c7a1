#include "net/hall.h"

#include "base/bytes.h"
#include "base/checksum.h"
#include "base/reader.h"
#include "net/matchmaking.h"
#include "net/queries.h"

#define ROOM_IS_GONE "There is no such room: it may have ended"

enum { LOOK_INTERVAL = 1000, PING_INTERVAL = 1000 }; // in milliseconds

// ## Entering a room
static void enter(Directory *directory, ServedRoom *served, User *user) {
    uint8_t refusal =
        served != NULL ? directory_enter(served, user, slice_of(user->profile.name)) : CLOSED_LEFT;
    if (refusal != CLOSED_NO_REASON) {
        directory_send_to_hall(directory, user,
                               refusal == CLOSED_FULL      ? "That room is full"
                               : refusal == CLOSED_REMOVED ? "You were removed from that room"
                                                           : ROOM_IS_GONE);
    }
}

static ServedRoom *room_holding(Directory *directory, const User *user, bool takes_any_window) {
    FOR_EACH_ROOM_OF(directory) {
        Room *room = &served->server.room;
        const Member *member =
            takes_any_window ? room_find_vacated(room, &user->hello, slice_of(user->profile.name))
                             : room_find_window(room, &user->hello.identity);
        bool is_other_queue =
            user->hello.queue > 0 && user->hello.queue != game_index_of(room->setup.game) + 1;
        if (member != NULL && !member_has_left(member) && !is_other_queue) {
            return served;
        }
    }
    return NULL;
}

// A bot that is run again takes its own place in the queue, or two versions would share a rating.
static void replace_in_queue(Directory *directory, const User *bot) {
    FOR_EACH_USER_OF(directory) {
        if (user != bot && user->hello.queue == bot->hello.queue &&
            user->profile.player == bot->profile.player) {
            directory_drop_user(directory, user, CLOSED_REPLACED);
        }
    }
}

static ServedRoom *room_with_word(Directory *directory, Slice word) {
    FOR_EACH_ROOM_OF(directory) {
        if (slice_is(word, served->word)) {
            return served;
        }
    }
    return NULL;
}

void hall_welcome(Directory *directory, User *user) {
    Slice code;
    Slice word;
    bool names_room = slice_split(slice_of(user->hello.code), '.', &code, &word);
    ServedRoom *served = room_holding(directory, user, false);
    if (served == NULL) {
        served = names_room ? room_with_word(directory, word) : room_holding(directory, user, true);
    }
    user->has_arrived = true;
    directory_log(directory,
                  user->profile.player != 0 ? "user %u has come: %s, player %u"
                                            : "user %u has come: a guest",
                  user->number, user->profile.name, user->profile.player);
    if (user->hello.wants_hall || (served == NULL && !names_room)) {
        directory_send_to_hall(directory, user, NULL);
    } else {
        enter(directory, served, user);
    }
    if (user->hello.queue > 0) {
        replace_in_queue(directory, user);
    }
}

// ## Requests
static bool is_on_list(const ServedRoom *served) {
    return served->is_listed && served->user_count > 0 &&
           served->server.room.seeking == SEEKS_NOBODY;
}

static void enter_listed(Directory *directory, User *user, uint32_t number) {
    ServedRoom *found = NULL;
    FOR_EACH_ROOM_OF(directory) {
        found = served->number == number && is_on_list(served) ? served : found;
    }
    user->hello.wants_seat &= found == NULL || !found->server.room.is_quick;
    enter(directory, found, user);
    if (user->room != NULL) {
        Member *member = room_find_window(&found->server.room, &user->hello.identity);
        member->wants_seat = user->hello.wants_seat; // whatever it was the last time
    }
}

static void open_room(Directory *directory, User *user, const Request *request) {
    Setup setup;
    if (room_game_at((uint8_t)request->value, &setup)) {
        ServedRoom *served = matchmaking_open_room(directory, &setup, user);
        if (served != NULL) {
            served->is_listed = request->index != 0;
            room_expect(&served->server.room, request->value >> 8);
        }
    }
}

void hall_handle_request(Directory *directory, User *user, const Request *request) {
    uint8_t kind = request->kind;
    if (kind == REQUEST_PAGE) {
        user->page = request->value % MAX_ROOMS;
        user->must_be_told = directory->has_news = true;
    } else if (kind == REQUEST_ATTENTION) {
        user->must_be_told = directory->has_news = true;
    } else if (kind == REQUEST_ENTER) {
        user->hello.wants_seat = request->index != 0;
        enter_listed(directory, user, request->value);
    } else if (kind == REQUEST_NEW_ROOM) {
        open_room(directory, user, request);
    } else if (kind == REQUEST_QUICK_MATCH || kind == REQUEST_BOT_MATCH) {
        matchmaking_seek(directory, user, (uint8_t)request->value,
                         kind == REQUEST_BOT_MATCH ? SEEKS_BOT : SEEKS_PERSON);
    }
}

// ## What is told
static void write_listing(ServedRoom *served, RoomListing *listing) {
    Room *room = &served->server.room;
    const Member *leader = room_leader(room);
    listing->number = served->number;
    listing->people = (uint8_t)served->user_count;
    listing->is_playing = room->phase == ROOM_PLAYING;
    listing->is_quick = room->is_quick;
    write_text(&WRITER_FOR(listing->leader), "%s", leader != NULL ? leader->name : "");
    room_write_title(&room->setup, &WRITER_FOR(listing->title));
}

// Rooms that people have opened come before quick matches. A page past the end is the last.
static void write_listings(Directory *directory, uint32_t page, Hall *hall) {
    uint32_t last_page = hall->room_count > 0 ? (hall->room_count - 1U) / ROOMS_A_PAGE : 0;
    uint32_t skipped = (page < last_page ? page : last_page) * ROOMS_A_PAGE;
    for (uint8_t is_quick = 0; is_quick <= 1; is_quick++) {
        FOR_EACH_ROOM_OF(directory) {
            if (hall->listing_count == ROOMS_A_PAGE) {
                return;
            }
            if (!is_on_list(served) || served->server.room.is_quick != is_quick) {
                continue;
            }
            if (skipped > 0) {
                skipped--;
            } else {
                write_listing(served, &hall->listings[hall->listing_count++]);
            }
        }
    }
}

// Nothing is sent while nothing changes. A notice is sent once.
static void tell(Directory *directory, User *user, const Hall *counts) {
    Packet packet = {.kind = PACKET_HALL};
    __builtin_memcpy(&packet.hall, counts, sizeof *counts);
    write_listings(directory, user->page, &packet.hall);
    uint32_t told = checksum_bytes(0, (const uint8_t *)&packet.hall, sizeof packet.hall);
    if (user->must_be_told || told != user->told) {
        write_text(&WRITER_FOR(packet.hall.notice), "%s", user->notice != NULL ? user->notice : "");
        connection_send(user->connection, &packet);
    }
    user->told = told;
    user->notice = NULL;
    user->must_be_told = false;
    user->looked_at = directory->clock->now;
}

static void count(Directory *directory, Hall *counts) {
    bytes_clear(counts, sizeof *counts);
    FOR_EACH_USER_OF(directory) {
        uint8_t queue = user->hello.queue;
        if (user->has_arrived && user->hello.role != ROLE_BOT) {
            counts->people += !user->is_extra;
        } else if (user->has_arrived && queue > 0 && counts->bots[queue - 1] < UINT8_MAX) {
            counts->bots[queue - 1]++;
        }
    }
    FOR_EACH_ROOM_OF(directory) {
        counts->room_count += is_on_list(served);
    }
    for (uint8_t game = 0; games[game] != NULL; game++) {
        counts->sought |=
            (uint8_t)((matchmaking_find_seeker(directory, game, SEEKS_PERSON) != NULL) << game);
    }
}

static void send_news(Directory *directory, User *user, const Hall *counts) {
    uint32_t now = directory->clock->now;
    bool looks = user->hello.attention == ATTENTION_HERE && user->hello.role != ROLE_BOT;
    if (user->has_arrived &&
        (user->must_be_told || (looks && now - user->looked_at >= LOOK_INTERVAL))) {
        tell(directory, user, counts);
    }
    if (now - user->pinged_at >= PING_INTERVAL) {
        user->pinged_at = now;
        connection_send(user->connection, &(Packet){.kind = PACKET_PING, .time = now});
    }
}

// ## Tidying up
static bool is_busy(const User *user) {
    const RoomServer *server = user->room != NULL ? &user->room->server : NULL;
    return user->hello.queue > 0 || (server != NULL && server->room.phase == ROOM_PLAYING &&
                                     server->authority.log.confirmed->phase != MATCH_PAUSED);
}

static bool expects_anybody(Room *room) {
    FOR_EACH_MEMBER_OF(room) {
        if (!member_has_left(member)) {
            return true;
        }
    }
    return false;
}

void hall_service(Directory *directory, uint32_t elapsed) {
    uint32_t now = directory->clock->now;
    Hall counts;
    matchmaking_service(directory, elapsed);
    FOR_EACH_ROOM_OF(directory) {
        served->empty_for += served->user_count == 0 ? elapsed : 0;
        if (served->user_count == 0 &&
            (served->empty_for > EMPTY_ROOM_HOLD || !expects_anybody(&served->server.room))) {
            directory_close_room(served);
        }
    }
    count(directory, &counts);
    FOR_EACH_USER_OF(directory) {
        queries_service(directory, user);
        user->active_at = is_busy(user) ? now : user->active_at;
        if (now - user->active_at > IDLE_LIMIT) {
            directory_drop_user(directory, user, CLOSED_IDLE);
        } else if (user->room == NULL) {
            send_news(directory, user, &counts);
        }
    }
    directory->has_news = false;
}
