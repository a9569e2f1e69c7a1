#include "net/directory.h"

#include "base/bytes.h"
#include "base/memory.h"

void directory_log(const Directory *directory, const char *format, ...) {
    char line[2 * NOTICE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    write_text_from(&WRITER_FOR(line), format, arguments);
    va_end(arguments);
    if (directory->hall.log != NULL) {
        directory->hall.log(directory->hall.context, line);
    }
}

// ## Users
User *directory_add_user(Directory *directory, Connection *connection, const Hello *hello) {
    User *user = memory_resize(NULL, sizeof *user);
    if (user != NULL) {
        *user = (User){.next = directory->users,
                       .number = ++directory->last_user,
                       .connection = connection,
                       .hello = *hello,
                       .profile.role = hello->role,
                       .active_at = directory->clock->now};
        directory->users = connection->owner = user;
        directory->user_count++;
        connection->is_admitted = true;
    }
    return user;
}

void directory_mark_extra_windows(Directory *directory, uint32_t player) {
    bool has_seen_one = false;
    FOR_EACH_USER_OF(directory) {
        if (player != 0 && user->profile.player == player) {
            user->is_extra = has_seen_one;
            has_seen_one = true;
        }
    }
}

void user_drop_entry(User *user) {
    memory_free(user->entry.bytes);
    user->entry = GROWING_WRITER;
    user->entry_length = 0;
}

static void free_user(Directory *directory, User *user) {
    User **place = &directory->users;
    while (*place != user) {
        place = &(*place)->next;
    }
    *place = user->next;
    directory->user_count--;
    directory_mark_extra_windows(directory, user->profile.player);
    if (user->has_arrived) {
        directory_log(directory, "user %u has gone", user->number);
    }
    user_drop_entry(user);
    user->connection->owner = NULL;
    memory_free(user);
}

// A room holds the seat of someone whose link has only broken.
void directory_drop_user(Directory *directory, User *user, uint8_t reason) {
    connection_close(user->connection, reason);
    if (user->room == NULL) {
        free_user(directory, user);
    } else {
        bool is_dismissed = reason == CLOSED_IDLE || reason == CLOSED_ERASED;
        room_server_lose(&user->room->server, user->connection,
                         is_dismissed ? CLOSED_LEFT : reason);
    }
}

// ## From room to room
uint8_t directory_enter(ServedRoom *served, User *user, Slice name) {
    Packet packet = {.kind = PACKET_HELLO, .text = name, .hello = user->hello};
    packet.hello.role = user->profile.role;
    uint8_t refusal = room_server_admit(&served->server, user->connection, &packet);
    if (refusal == CLOSED_NO_REASON) {
        user->room = served;
        served->user_count++;
        served->empty_for = 0;
        room_find_window(&served->server.room, &user->hello.identity)->player =
            user->profile.player;
    }
    return refusal;
}

void directory_send_to_hall(Directory *directory, User *user, const char *notice) {
    if (user->room != NULL) {
        room_server_lose(&user->room->server, user->connection, CLOSED_LEFT);
    }
    user->notice = notice;
    user->came_at = directory->clock->now;
    user->must_be_told = directory->has_news = true;
}

static void release(Connection *connection, uint8_t reason) {
    User *user = connection->owner;
    Directory *directory = user->room->directory;
    user->room->user_count--;
    user->room = NULL;
    if (!directory->has_hall || !connection->is_open ||
        (reason != CLOSED_LEFT && reason != CLOSED_REMOVED && reason != CLOSED_FULL)) {
        directory_drop_user(directory, user, reason);
        return;
    }
    directory_send_to_hall(directory, user,
                           reason == CLOSED_REMOVED ? "The leader has removed you from the room"
                           : reason == CLOSED_FULL  ? "A player needed your place in the room"
                                                    : NULL);
}

// ## Rooms
static void log_room(void *context, const char *line) {
    const ServedRoom *served = context;
    if (line[0] != '\0') {
        directory_log(served->directory, "room %u: %s", served->number, line);
    }
}

// A room that is only kept for those who may come back makes way for one that is wanted now.
static bool make_place(Directory *directory) {
    FOR_EACH_ROOM_OF(directory) {
        if (directory->room_count == MAX_ROOMS && served->user_count == 0) {
            directory_close_room(served);
        }
    }
    return directory->room_count < MAX_ROOMS;
}

ServedRoom *directory_open_room(Directory *directory, const Setup *setup, RoomSettings settings) {
    const HallSettings *hall = &directory->hall;
    ServedRoom *served = make_place(directory) ? memory_resize(NULL, sizeof *served) : NULL;
    if (served == NULL) {
        return NULL;
    }
    bytes_clear(served, offsetof(ServedRoom, server));
    served->directory = directory;
    served->number = ++directory->last_room;
    settings.release = release;
    if (directory->has_hall) {
        word_make_up(served->word, ROOM_WORD_LENGTH, hall->random);
        if (hall->write_link != NULL) {
            hall->write_link(hall->context, served->word, &served->link);
        }
        settings.link = &served->link;
        settings.hooks.context = served;
        settings.hooks.log = log_room;
    }
    if (!room_server_open(&served->server, setup, &settings, directory->clock)) {
        memory_free(served);
        return NULL;
    }
    ServedRoom **place = &directory->rooms;
    while (*place != NULL) {
        place = &(*place)->next;
    }
    *place = served;
    directory->room_count++;
    directory_log(directory, "room %u is open", served->number);
    return served;
}

void directory_close_room(ServedRoom *served) {
    Directory *directory = served->directory;
    ServedRoom **place = &directory->rooms;
    while (*place != served) {
        place = &(*place)->next;
    }
    *place = served->next;
    directory->room_count--;
    room_server_close(&served->server);
    directory_log(directory, "room %u is closed", served->number);
    memory_free(served);
}
