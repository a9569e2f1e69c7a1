#include "net/server.h"

#include "base/reader.h"
#include "net/hall.h"
#include "net/queries.h"

enum { HALL_INTERVAL = 100 }; // in milliseconds

// ## Opening and closing
static void open_listener(Server *server, const char *code, uint32_t milliseconds) {
    listener_open(&server->listener, code, milliseconds);
    server->directory = (Directory){.clock = &server->listener.clock};
    server->hall_serviced_at = server->listener.clock.now;
}

bool server_open(Server *server, const char *code, const Setup *setup, const RoomSettings *settings,
                 uint32_t milliseconds) {
    open_listener(server, code, milliseconds);
    return directory_open_room(&server->directory, setup, *settings) != NULL;
}

void server_open_hall(Server *server, const char *code, const HallSettings *settings,
                      uint32_t milliseconds) {
    open_listener(server, code, milliseconds);
    server->directory.has_hall = true;
    server->directory.hall = *settings;
}

void server_close(Server *server) {
    Directory *directory = &server->directory;
    uint8_t reason = directory->has_hall ? CLOSED_STOPPED : CLOSED_LEFT;
    while (directory->rooms != NULL) {
        directory_close_room(directory->rooms);
    }
    while (directory->users != NULL) {
        directory_drop_user(directory, directory->users, reason);
    }
    listener_close_all(&server->listener, reason);
}

// ## Greeting
static bool is_member(Directory *directory, const Identity *identity) {
    FOR_EACH_ROOM_OF(directory) {
        if (room_find_window(&served->server.room, identity) != NULL) {
            return true;
        }
    }
    return false;
}

// Returns CLOSED_NO_REASON, or why the client is turned away.
static uint8_t judge(Server *server, const Connection *pending, const Packet *packet) {
    const Hello *hello = &packet->hello;
    if (packet->kind != PACKET_HELLO || hello->version != PROTOCOL_VERSION) {
        return CLOSED_OTHER_VERSION;
    }
    Slice code = slice_of(hello->code);
    if (server->directory.has_hall) {
        slice_split(code, '.', &code, &(Slice){0});
    }
    if (hello->queue > 0 && hello->role != ROLE_BOT) {
        return CLOSED_NONSENSE;
    }
    return listener_judge_code(&server->listener, pending, code,
                               is_member(&server->directory, &hello->identity));
}

static void greet(Server *server, Connection *pending, const Packet *packet) {
    Directory *directory = &server->directory;
    uint8_t refusal = judge(server, pending, packet);
    User *user =
        refusal == CLOSED_NO_REASON ? directory_add_user(directory, pending, &packet->hello) : NULL;
    if (user == NULL) {
        connection_close(pending, refusal != CLOSED_NO_REASON ? refusal : CLOSED_BUSY);
    } else if (directory->has_hall) {
        queries_greet(directory, user, packet->text);
    } else {
        refusal = directory_enter(directory->rooms, user, packet->text);
        if (refusal != CLOSED_NO_REASON) {
            directory_drop_user(directory, user, refusal);
        }
    }
}

// ## Packets
//
// Returns whether a room may have it too. A name is the registry's to change, and a bot in the
// queue plays when it is told to.
static bool note_request(Directory *directory, User *user, const Request *request) {
    if (request->kind == REQUEST_ATTENTION && request->value < ATTENTIONS) {
        user->hello.attention = (uint8_t)request->value;
        return true;
    }
    user->active_at = directory->clock->now;
    return !directory->has_hall || (request->kind != REQUEST_NAME && user->hello.queue == 0);
}

// What comes for a room that the user has just left is dropped.
static void receive(Directory *directory, User *user, const Packet *packet) {
    if (packet->kind == PACKET_REQUEST && !note_request(directory, user, &packet->request)) {
        return;
    }
    if (packet->kind == PACKET_QUERY && directory->has_hall) {
        user->active_at = directory->clock->now;
        queries_receive(directory, user, packet);
    } else if (user->room != NULL) {
        room_server_receive(&user->room->server, user->connection, packet);
    } else if (packet->kind == PACKET_REQUEST && user->has_arrived &&
               !profile_lacks_name(&user->profile)) {
        hall_handle_request(directory, user, &packet->request);
    } else if (packet->kind == PACKET_LEAVE) {
        user->hello.wants_hall = true;
        directory_send_to_hall(directory, user, NULL);
    }
}

// Unreliable packets may overtake a hello. They are dropped, and come again.
static void handle_packet(void *context, Connection *from, Packet *packet) {
    Server *server = context;
    if (from->is_admitted) {
        receive(&server->directory, from->owner, packet);
    } else if (packet_delivery(packet->kind) == RELIABLE) {
        greet(server, from, packet);
    }
}

static void lose(void *context, Connection *lost, uint8_t reason) {
    Server *server = context;
    if (lost->is_admitted) {
        directory_drop_user(&server->directory, lost->owner, reason);
    }
}

// ## Answers
//
// A player may have several windows, and seats that are held for them. After a merge, all of those
// are the other player's.
static void spread_profile(Directory *directory, const User *asker, const Profile *profile) {
    uint32_t before = asker->profile.player;
    bool is_renamed = !strings_equal(profile->name, asker->profile.name);
    Packet packet = {.kind = PACKET_PROFILE,
                     .profile = {.player = profile->player, .role = profile->role}};
    write_text(&WRITER_FOR(packet.profile.name), "%s", profile->name);
    FOR_EACH_ROOM_OF(directory) {
        Room *room = &served->server.room;
        FOR_EACH_MEMBER_OF(room) {
            if (before != 0 ? member->player != before
                            : served != asker->room ||
                                  member != room_find_window(room, &asker->hello.identity)) {
                continue;
            }
            member->player = profile->player;
            member->role = profile->role;
            if (is_renamed) {
                room_rename(room, member, slice_of(profile->name));
            }
        }
    }
    FOR_EACH_USER_OF(directory) {
        if (user != asker && before != 0 && user->profile.player == before) {
            user->profile = packet.profile;
            connection_send(user->connection, &packet);
        }
    }
}

// One of their screens is showing the code.
static void tell_of_new_device(Directory *directory, const User *device, Packet *answer) {
    FOR_EACH_USER_OF(directory) {
        if (user != device && user->profile.player == answer->profile.player) {
            connection_send(user->connection, answer);
        }
    }
}

// The registry knows nothing of a guest, and so not the name that a refusal leaves them with.
static void follow_profile(Directory *directory, User *user, Packet *answer) {
    Profile *profile = &answer->profile;
    if (profile->role == ROLE_GUEST && profile->name[0] == '\0' && user->profile.player == 0) {
        write_text(&WRITER_FOR(profile->name), "%s", user->profile.name);
    }
    connection_send(user->connection, answer);
    if (profile->has_new_device) {
        tell_of_new_device(directory, user, answer);
    }
    if (user->has_arrived && !profile_lacks_name(profile) &&
        (profile->player != user->profile.player ||
         !strings_equal(profile->name, user->profile.name))) {
        spread_profile(directory, user, profile);
    }
    user->profile = *profile;
    user->profile.link_code[0] = '\0';
    user->profile.has_new_device = false;
    directory_mark_extra_windows(directory, profile->player);
    if (profile_lacks_name(profile) && profile->role == ROLE_BOT) {
        directory_drop_user(directory, user, CLOSED_NAME_TAKEN);
    } else if (!profile_lacks_name(profile) && !user->has_arrived) {
        hall_welcome(directory, user);
    }
}

void server_answer(Server *server, uint32_t number, Packet *answer) {
    FOR_EACH_USER_OF(&server->directory) {
        if (user->number != number) {
            continue;
        }
        user->open_questions--;
        if (answer->kind == PACKET_PROFILE) {
            follow_profile(&server->directory, user, answer);
        } else {
            connection_send(user->connection, answer);
        }
        return;
    }
}

void server_erase_player(Server *server, uint32_t player) {
    FOR_EACH_USER_OF(&server->directory) {
        if (user->profile.player == player) {
            directory_drop_user(&server->directory, user, CLOSED_ERASED);
        }
    }
    FOR_EACH_ROOM_OF(&server->directory) {
        Room *room = &served->server.room;
        FOR_EACH_MEMBER_OF(room) {
            if (member->player == player) {
                member->player = 0;
                room_rename(room, member, slice_of(""));
            }
        }
    }
}

// ## Time
void server_service(Server *server, uint32_t milliseconds) {
    Directory *directory = &server->directory;
    uint32_t elapsed = clock_tick(&server->listener.clock, milliseconds);
    listener_service(&server->listener, &(ListenerHandlers){server, handle_packet, lose});
    uint32_t since = directory->clock->now - server->hall_serviced_at;
    if (directory->has_hall && (directory->has_news || since >= HALL_INTERVAL)) {
        server->hall_serviced_at += since;
        hall_service(directory, since);
    }
    FOR_EACH_ROOM_OF(directory) {
        room_server_service(&served->server, elapsed);
    }
    listener_flush(&server->listener);
}

bool server_is_idle(const Server *server) {
    FOR_EACH_ROOM_OF(&server->directory) {
        if (!room_server_is_idle(&served->server)) {
            return false;
        }
    }
    return true;
}

ServerCounts server_count(const Server *server) {
    ServerCounts counts = {.rooms = server->directory.room_count};
    FOR_EACH_USER_OF(&server->directory) {
        *(user->hello.role == ROLE_BOT ? &counts.bots : &counts.people) += !user->is_extra;
    }
    FOR_EACH_ROOM_OF(&server->directory) {
        counts.matches += served->server.room.phase == ROOM_PLAYING;
    }
    return counts;
}
