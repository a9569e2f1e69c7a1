#include "serve/registry/desk.h"

#include <stdlib.h>

#include "formats/setup_text.h"
#include "serve/registry/players.h"
#include "serve/registry/tables.h"

bool question_is_slow(const Question *question) {
    return question->query.kind == QUERY_ENTRY || question->query.kind == QUERY_RATINGS;
}

static void answer_with_ranking(Desk *desk, const Question *question, Slice text,
                                Ranking *ranking) {
    Database *database = &desk->database;
    const Query *query = &question->query;
    uint32_t player = players_find(database, question);
    const Game *game = find_game(text);
    if (query->kind == QUERY_TABLE) {
        tables_read(database, text, query->offset, player, ranking);
    } else if (query->kind == QUERY_RATINGS && game != NULL) {
        ratings_read(database, &desk->pools[game_index_of(game)][query->value != 0], game, query,
                     player, ranking);
    } else if (query->kind == QUERY_ENTRY && player != 0 && question->role == ROLE_PLAYER) {
        tables_enter(database, player, text, time(NULL), ranking);
    } else if (query->kind == QUERY_ENTRY) {
        write_text(&WRITER_FOR(ranking->refusal), "Only a player with a name can enter a table");
    }
}

void desk_answer(Desk *desk, const Question *question, Slice text, Packet *answer) {
    Database *database = &desk->database;
    const Query *query = &question->query;
    *answer = (Packet){.kind = PACKET_RANKING, .query = *query, .ranking = {0}};
    if (query->kind <= QUERY_LINK) {
        answer->kind = PACKET_PROFILE;
        players_answer(database, question, text, &answer->profile);
    } else if (query->kind == QUERY_REPLAY) {
        Writer part = WRITER_FOR(desk->part);
        uint32_t length = tables_read_replay(database, query->value, query->offset, &part);
        if (length > 0) {
            *answer =
                (Packet){PACKET_REPLAY, .query = *query, writer_text(&part), .length = length};
        } else {
            write_text(&WRITER_FOR(answer->ranking.refusal),
                       "That entry is no longer in the table");
        }
    } else {
        answer_with_ranking(desk, question, text, &answer->ranking);
    }
    if (database_has_failed(database)) {
        database->log("the database has failed: %s", database->failure);
        database_recover(database);
        if (answer->kind == PACKET_RANKING) {
            answer->ranking = (Ranking){.refusal = CANNOT_STORE};
        }
    }
}

void desk_close(Desk *desk) {
    for (uint8_t game = 0; game < MAX_GAMES; game++) {
        free(desk->pools[game][0].players);
        free(desk->pools[game][1].players);
    }
    database_close(&desk->database);
}
