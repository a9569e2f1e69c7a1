// How long the registry takes over a table and over the ratings, in CPU time, when it is large.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/reader.h"
#include "serve/registry/desk.h"
#include "serve/registry/tables.h"

static Desk desk;

static double cpu_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// Each replay takes 500 bytes. There is a meeting for every ten entries.
static void fill(uint32_t entries, uint32_t tables) {
    static const char *const statements[] = {
        "INSERT INTO players SELECT i + 1, 'p' || i, 0, date(), 'p' || i FROM n WHERE i < ?1 / ?2",
        "INSERT INTO tables (id, name) SELECT i + 1, 't' || i FROM n WHERE i < ?2",
        "INSERT INTO entries SELECT NULL, i % ?2 + 1, i / ?2 + 1, 1 + i * 7919 % 5000, datetime(),"
        "  hex(zeroblob(250)) FROM n",
        "INSERT OR IGNORE INTO meetings SELECT 'pong', 1 + i % (?1 / ?2 / 10),"
        "  1 + (i % (?1 / ?2 / 10) + 1 + i * 7919 % 97) % (?1 / ?2 / 10), 1, 0 FROM n WHERE i < ?1 "
        "/ 10"};
    char text[512];
    sql_begin(&desk.database);
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        snprintf(text, sizeof text,
                 "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < ?1 "
                 "+ 0 * ?2) %s",
                 statements[i]);
        sql(&desk.database, text, "nn", entries, tables);
    }
    if (!sql_commit(&desk.database)) {
        fprintf(stderr, "%s\n", desk.database.failure);
        exit(EXIT_FAILURE);
    }
}

// For the player in the last place, whose own place takes longest to count.
static double time_table(uint32_t first_row) {
    enum { RUNS = 20 };
    uint32_t last =
        sql(&desk.database,
            "SELECT player FROM entries WHERE table_id = 1 ORDER BY score, id DESC LIMIT 1", "");
    double began_at = cpu_milliseconds();
    for (int run = 0; run < RUNS; run++) {
        tables_read(&desk.database, slice_of("t0"), first_row, last, &(Ranking){0});
    }
    return (cpu_milliseconds() - began_at) / RUNS;
}

int main(void) {
    static const uint32_t sizes[][2] = {{100000, 100}, {100000, 1}, {1000000, 100}, {1000000, 5}};
    puts("entries  in one table  first page  middle page  rated players  fitting them");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char path[] = BUILD "/tables-XXXXXX";
        close(mkstemp(path));
        memset(&desk, 0, sizeof desk);
        database_open(&desk.database, path, true);
        fill(sizes[i][0], sizes[i][1]);
        uint32_t rows = sizes[i][0] / sizes[i][1];
        Packet answer;
        double began_at = cpu_milliseconds();
        desk_answer(&desk, &(Question){.query.kind = QUERY_RATINGS}, slice_of("pong"), &answer);
        double fitting = cpu_milliseconds() - began_at;
        printf("%7u  %12u  %7.2f ms  %8.2f ms  %13u  %9.0f ms\n", sizes[i][0], rows, time_table(0),
               time_table(rows / 2), answer.ranking.count, fitting);
        desk_close(&desk);
        unlink(path);
    }
    return 0;
}
