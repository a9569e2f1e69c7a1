#include "serve/registry/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "base/reader.h"
#include "posix/bots/rating.h"
#include "posix/clock.h"
#include "posix/files.h"
#include "serve/registry/players.h"

// A fit is used for this many times the CPU time that it took. So a small server's ratings are
// always fresh, and a large one spends little of its time on them.
enum { USES_A_FIT = 20 };

// A player who has been removed meanwhile has met nobody.
void ratings_record(Database *database, const Encounter *encounter) {
    sql(database,
        "INSERT INTO meetings SELECT ?1, ?2, ?3, 1 - ?4, ?4"
        "  WHERE (SELECT count(*) FROM players WHERE id IN (?2, ?3)) = 2"
        "  ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws",
        "tnnn", slice_of(games[encounter->game]->name), encounter->winner, encounter->loser,
        (uint32_t)encounter->is_draw);
}

// ## Fitting
static int compare_numbers(const void *first, const void *second) {
    uint32_t one = ((const RatedPlayer *)first)->player;
    uint32_t other = ((const RatedPlayer *)second)->player;
    return (one > other) - (one < other);
}

static int compare_ratings(const void *first, const void *second) {
    uint32_t one = ((const RatedPlayer *)first)->elo;
    uint32_t other = ((const RatedPlayer *)second)->elo;
    return one != other ? (one < other) - (one > other) : compare_numbers(first, second);
}

static uint32_t index_of(const Pool *pool, uint32_t player) {
    const RatedPlayer *found = bsearch(&(RatedPlayer){.player = player}, pool->players, pool->count,
                                       sizeof *found, compare_numbers);
    return (uint32_t)(found - pool->players);
}

// Lists everybody who is in a meeting, and has the meetings name them by their index.
static void list_players(Pool *pool, Meeting *meetings, uint32_t meeting_count) {
    free(pool->players);
    pool->players = allocate_zeros(2 * (size_t)meeting_count + 1, sizeof *pool->players);
    for (size_t i = 0; i < meeting_count; i++) {
        pool->players[2 * i].player = meetings[i].first;
        pool->players[2 * i + 1].player = meetings[i].second;
    }
    qsort(pool->players, 2 * (size_t)meeting_count, sizeof *pool->players, compare_numbers);
    pool->count = 0;
    for (size_t i = 0; i < 2 * (size_t)meeting_count; i++) {
        if (i == 0 || pool->players[i].player != pool->players[pool->count - 1].player) {
            pool->players[pool->count++] = pool->players[i];
        }
    }
    for (Meeting *meeting = meetings; meeting < meetings + meeting_count; meeting++) {
        meeting->first = index_of(pool, meeting->first);
        meeting->second = index_of(pool, meeting->second);
        pool->players[meeting->first].played += (uint32_t)meeting->games;
        pool->players[meeting->second].played += (uint32_t)meeting->games;
    }
}

static int64_t own_cpu_milliseconds(void) {
    struct timespec spent;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    return spent.tv_sec * INT64_C(1000) + spent.tv_nsec / MILLISECOND;
}

static void fit(Database *database, Pool *pool, const Game *game, bool is_of_bots) {
    int64_t began_at = own_cpu_milliseconds();
    uint32_t capacity = sql(database, "SELECT count(*) FROM meetings", "");
    Meeting *meetings = allocate_zeros((size_t)capacity + 1, sizeof *meetings);
    uint32_t count = 0;
    sqlite3_stmt *rows =
        sql_rows(database,
                 "SELECT min(player, rival), max(player, rival),"
                 "  sum(iif(player < rival, wins, 0) + draws / 2.0), sum(wins + draws)"
                 "  FROM meetings JOIN players ON id = player WHERE game = ? AND is_bot = ?"
                 "  GROUP BY 1, 2 LIMIT ?",
                 "tnn", slice_of(game->name), (uint32_t)is_of_bots, capacity);
    while (sql_next(database, rows)) {
        meetings[count++] = (Meeting){sql_number(rows, 0), sql_number(rows, 1),
                                      sqlite3_column_double(rows, 2), sql_number(rows, 3)};
    }
    list_players(pool, meetings, count);
    Rating *ratings = allocate_zeros((size_t)pool->count + 1, sizeof *ratings);
    if (pool->count > 0 && !rate(meetings, count, ratings, pool->count)) {
        pool->count = 0;
    }
    for (uint32_t i = 0; i < pool->count; i++) {
        pool->players[i].elo = (uint32_t)lround(fmax(ratings[i].elo, 0));
    }
    qsort(pool->players, pool->count, sizeof *pool->players, compare_ratings);
    free(ratings);
    free(meetings);
    pool->holds_until = clock_milliseconds() + USES_A_FIT * (own_cpu_milliseconds() - began_at - 1);
}

// ## Reading
void ratings_read(Database *database, Pool *pool, const Game *game, const Query *query,
                  uint32_t player, Ranking *ranking) {
    if (clock_milliseconds() >= pool->holds_until) {
        fit(database, pool, game, query->value != 0);
    }
    ranking->count = pool->count;
    for (uint32_t i = 0; i < pool->count; i++) {
        const RatedPlayer *rated = &pool->players[i];
        if (rated->player == player) {
            ranking->own_rank = i + 1;
            ranking->own_score = rated->elo;
        }
        if (i < query->offset || ranking->row_count == ROWS_A_PAGE) {
            continue;
        }
        RankingRow *row = &ranking->rows[ranking->row_count++];
        *row = (RankingRow){.score = rated->elo, .played = rated->played};
        players_read_name(database, rated->player, row->name);
    }
}
