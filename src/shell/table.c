#include "shell/table.h"

uint8_t table_rival(const Setup *setup) {
    return setup->players[setup->players[1] == PLAYER_HUMAN ? 0 : 1];
}

uint8_t table_rank(const Table *table, uint16_t points) {
    uint8_t rank = 0;
    while (rank < table->count && table->scores[rank].points >= points) {
        rank++;
    }
    return points > 0 ? rank : TABLE_ROWS;
}

uint8_t table_add(Table *table, const Outcome *outcome) {
    if (outcome->won && table->wins < UINT16_MAX) {
        table->wins++;
    }
    if (outcome->lost && table->losses < UINT16_MAX) {
        table->losses++;
    }
    uint8_t rank = table_rank(table, outcome->score.points);
    if (rank == TABLE_ROWS) {
        return rank;
    }
    if (table->count < TABLE_ROWS) {
        table->count++;
    }
    Score *score = &table->scores[table->count - 1];
    for (; score > &table->scores[rank]; score--) {
        score[0] = score[-1];
    }
    *score = outcome->score;
    return rank;
}
