#include "store/table.h"

void initials_copy(char *to, const char *from) {
    for (uint8_t i = 0; i <= INITIALS; i++) {
        to[i] = from[i];
    }
}

uint8_t table_rivals(const Setup *setup, uint8_t rivals[MAX_SEATS]) {
    uint8_t seats = setup_seats(setup);
    uint8_t own = 0;
    while (own < seats && setup->players[own] != PLAYER_HUMAN) {
        own++;
    }
    own = own < seats ? own : 0;
    uint8_t count = 0;
    for (uint8_t seat = 0; seat < seats; seat++) {
        if (seat != own) {
            rivals[count++] = setup->players[seat];
        }
    }
    return count;
}

bool table_is_empty(const Table *table) {
    return table->count == 0 && table->wins == 0 && table->losses == 0 && table->stars == 0;
}

uint8_t table_row_of(const Table *table, uint32_t game_id) {
    for (uint8_t row = 0; game_id != 0 && row < table->count; row++) {
        if (table->scores[row].game_id == game_id) {
            return row;
        }
    }
    return TABLE_ROWS;
}

uint8_t table_rank(const Table *table, const Score *score) {
    uint8_t own = table_row_of(table, score->game_id);
    if (score->points == 0 || (own < TABLE_ROWS && table->scores[own].points > score->points)) {
        return TABLE_ROWS;
    }
    uint8_t rank = 0;
    while (rank < table->count && rank < own && table->scores[rank].points >= score->points) {
        rank++;
    }
    return rank;
}

bool table_is_behind(const Table *table, const Score *score) {
    uint8_t own = table_row_of(table, score->game_id);
    return own < TABLE_ROWS ? table->scores[own].points < score->points
                            : table_rank(table, score) < TABLE_ROWS;
}

uint8_t table_add(Table *table, const Outcome *outcome) {
    table->is_practice = outcome->is_practice && (table->is_practice || table_is_empty(table));
    if (outcome->won && table->wins < UINT16_MAX) {
        table->wins++;
    }
    if (outcome->lost && table->losses < UINT16_MAX) {
        table->losses++;
    }
    if (outcome->stars > table->stars) {
        table->stars = outcome->stars;
    }
    uint8_t rank = table_rank(table, &outcome->score);
    if (rank == TABLE_ROWS) {
        return rank;
    }
    uint8_t row = table_row_of(table, outcome->score.game_id);
    if (row == TABLE_ROWS) {
        row = table->count < TABLE_ROWS ? table->count++ : TABLE_ROWS - 1;
    }
    for (; row > rank; row--) {
        table->scores[row] = table->scores[row - 1];
    }
    table->scores[rank] = outcome->score;
    return rank;
}
