#include "posix/bots/standings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "posix/messages.h"

void standings_add(Standings *standings, uint8_t winner, uint8_t loser, bool is_draw) {
    standings->crosstable.points[winner][loser] += is_draw ? 0.5 : 1;
    standings->crosstable.points[loser][winner] += is_draw ? 0.5 : 0;
    standings->entrants[winner].wins += !is_draw;
    standings->entrants[loser].losses += !is_draw;
    standings->entrants[winner].draws += is_draw;
    standings->entrants[loser].draws += is_draw;
}

typedef struct {
    const Entrant *entrant;
    Rating rating;
    char name[MESSAGE_CAPACITY];
} Row;

static int compare_rows(const void *first, const void *second) {
    const Row *a = first;
    const Row *b = second;
    double lead = a->rating.elo - b->rating.elo;
    return lead > 1e-6 ? -1 : lead < -1e-6 ? 1 : (int)(a->entrant - b->entrant);
}

static const Row *ranked_rows(const Standings *standings) {
    static Row rows[MAX_ENTRANTS];
    Rating ratings[MAX_ENTRANTS];
    Meeting meetings[MAX_ENTRANTS * MAX_ENTRANTS / 2];
    uint32_t meeting_count = 0;
    const Crosstable *table = &standings->crosstable;
    for (uint32_t i = 0; i < table->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            meetings[meeting_count++] =
                (Meeting){i, j, table->points[i][j], table->points[i][j] + table->points[j][i]};
        }
    }
    if (!rate(meetings, meeting_count, ratings, table->count)) {
        fatal(EXIT_FAILURE, "out of memory");
    }
    for (uint8_t i = 0; i < standings->crosstable.count; i++) {
        rows[i].entrant = &standings->entrants[i];
        rows[i].rating = ratings[i];
        write_text(&WRITER_FOR(rows[i].name), "%S", slice_of(standings->entrants[i].name));
    }
    qsort(rows, standings->crosstable.count, sizeof *rows, compare_rows);
    return rows;
}

void standings_print(const Standings *standings) {
    const Row *rows = ranked_rows(standings);
    puts("rank  rating   95% interval    won  drawn   lost  forfeits  player");
    for (uint8_t i = 0; i < standings->crosstable.count; i++) {
        const Entrant *entrant = rows[i].entrant;
        Rating rating = rows[i].rating;
        printf("%4d  %6.0f  %5.0f to %4.0f  %5u  %5u  %5u  %8u  %s\n", i + 1, rating.elo,
               rating.elo - rating.margin, rating.elo + rating.margin, entrant->wins,
               entrant->draws, entrant->losses, entrant->forfeits, rows[i].name);
    }
}

void standings_print_csv(const Standings *standings) {
    const Row *rows = ranked_rows(standings);
    puts("player,rating,low,high,won,drawn,lost,forfeits");
    for (uint8_t i = 0; i < standings->crosstable.count; i++) {
        const Entrant *entrant = rows[i].entrant;
        Rating rating = rows[i].rating;
        print_csv_text(stdout, rows[i].name);
        printf(",%.0f,%.0f,%.0f,%u,%u,%u,%u\n", rating.elo, rating.elo - rating.margin,
               rating.elo + rating.margin, entrant->wins, entrant->draws, entrant->losses,
               entrant->forfeits);
    }
}
