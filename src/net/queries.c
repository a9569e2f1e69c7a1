#include "net/queries.h"

static bool ask(Directory *directory, User *user, Query query, bool is_hello, Slice text) {
    const Registry *registry = &directory->hall.registry;
    Question question = {
        .user = user->number, .role = user->hello.role, .is_hello = is_hello, .query = query};
    __builtin_memcpy(question.secret, user->hello.identity.secret, SECRET_BYTES);
    bool is_asked = registry->ask(registry->context, &question, text);
    user->open_questions += is_asked;
    return is_asked;
}

static void refuse(User *user, Query query, const char *why) {
    Packet packet = {.kind = PACKET_RANKING, .query = query};
    write_text(&WRITER_FOR(packet.ranking.refusal), "%s", why);
    if (query.kind <= QUERY_LINK) {
        packet = (Packet){.kind = PACKET_PROFILE, .profile = user->profile};
        write_text(&WRITER_FOR(packet.profile.refusal), "%s", why);
    }
    connection_send(user->connection, &packet);
}

void queries_greet(Directory *directory, User *user, Slice name) {
    if (!ask(directory, user, (Query){.kind = QUERY_NAME}, true, name)) {
        directory_drop_user(directory, user, CLOSED_BUSY);
    }
}

static bool has_room_for(const Directory *directory, const User *sender, uint32_t length) {
    uint32_t from_all = length;
    uint32_t from_there = length;
    FOR_EACH_USER_OF(directory) {
        from_all += user->entry_length;
        from_there +=
            user->connection->source == sender->connection->source ? user->entry_length : 0;
    }
    return from_all <= MAX_ARRIVING_BYTES && from_there <= MAX_ARRIVING_BYTES / 8;
}

// The parts that follow a refusal are dropped.
static void receive_part(Directory *directory, User *user, Query query, Slice part) {
    if (query.offset == 0) {
        user_drop_entry(user);
        if (query.value > MAX_ENTRY_BYTES) {
            refuse(user, query, ENTRY_IS_TOO_LARGE);
            return;
        }
        if (!has_room_for(directory, user, query.value)) {
            refuse(user, query, SERVER_IS_BUSY);
            return;
        }
        user->entry_length = query.value;
        user->entry_query = query;
        user->entry_begun_at = directory->clock->now;
    }
    if (query.offset != user->entry.length || query.value != user->entry_length ||
        part.length > user->entry_length - user->entry.length) {
        return;
    }
    write_slice(&user->entry, part);
    if (user->entry.length == user->entry_length) {
        if (!ask(directory, user, user->entry_query, false, writer_text(&user->entry))) {
            refuse(user, query, SERVER_IS_BUSY);
        }
        user_drop_entry(user);
    }
}

void queries_receive(Directory *directory, User *user, const Packet *packet) {
    if (user->open_questions >= MAX_OPEN_QUESTIONS) {
        directory_drop_user(directory, user, CLOSED_FLOOD);
    } else if (packet->query.kind == QUERY_ENTRY) {
        receive_part(directory, user, packet->query, packet->text);
    } else if (!ask(directory, user, packet->query, false, packet->text)) {
        refuse(user, packet->query, SERVER_IS_BUSY);
    }
}

void queries_service(Directory *directory, User *user) {
    if (user->entry_length > 0 && directory->clock->now - user->entry_begun_at > ENTRY_TIME) {
        refuse(user, user->entry_query, "The replay took more than a minute to arrive");
        user_drop_entry(user);
    }
}
