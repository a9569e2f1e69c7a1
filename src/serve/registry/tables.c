#include "serve/registry/tables.h"

#include <stdlib.h>

#include "base/reader.h"
#include "net/shared_tables.h"
#include "store/score_text.h"

// ## Reading
static void read_own_place(Database *database, uint32_t table, uint32_t player, Ranking *ranking) {
    sqlite3_stmt *rows = sql_rows(
        database,
        "SELECT score, 1 + (SELECT count(*) FROM entries WHERE table_id = ?1 AND score > own.score)"
        "  + (SELECT count(*) FROM entries"
        "    WHERE table_id = ?1 AND score = own.score AND id < own.id)"
        "  FROM entries own WHERE table_id = ?1 AND player = ?2",
        "nn", table, player);
    while (sql_next(database, rows)) {
        ranking->own_score = sql_number(rows, 0);
        ranking->own_rank = sql_number(rows, 1);
    }
}

// The rows that are skipped are counted in the index alone.
void tables_read(Database *database, Slice table, uint32_t first_row, uint32_t player,
                 Ranking *ranking) {
    uint32_t id = sql(database, "SELECT id FROM tables WHERE name = ?", "t", table);
    ranking->count = sql(database, "SELECT entry_count FROM tables WHERE id = ?", "n", id);
    sqlite3_stmt *rows =
        sql_rows(database,
                 "SELECT entries.id, score, name FROM entries JOIN players ON players.id = player"
                 "  WHERE entries.id IN (SELECT id FROM entries WHERE table_id = ?"
                 "    ORDER BY score DESC, id LIMIT ? OFFSET ?) ORDER BY score DESC, entries.id",
                 "nnn", id, (uint32_t)ROWS_A_PAGE, first_row);
    while (sql_next(database, rows)) {
        RankingRow *row = &ranking->rows[ranking->row_count++];
        *row = (RankingRow){.entry = sql_number(rows, 0), .score = sql_number(rows, 1)};
        write_text(&WRITER_FOR(row->name), "%S", sql_text(rows, 2));
    }
    read_own_place(database, id, player, ranking);
}

uint32_t tables_read_replay(Database *database, uint32_t entry, uint32_t offset, Writer *part) {
    uint32_t length = 0;
    sqlite3_stmt *rows = sql_rows(database, "SELECT replay FROM entries WHERE id = ?", "n", entry);
    while (sql_next(database, rows)) {
        Slice replay = sql_text(rows, 0);
        length = replay.length;
        replay = slice_after(replay, offset < length ? offset : length);
        replay.length = replay.length < REPLAY_PART_BYTES ? replay.length : REPLAY_PART_BYTES;
        write_slice(part, replay);
    }
    return length;
}

// ## Checking
static uint32_t date_at(time_t moment) {
    struct tm utc;
    gmtime_r(&moment, &utc);
    return (uint32_t)((utc.tm_year + 1900) * 10000 + (utc.tm_mon + 1) * 100 + utc.tm_mday);
}

// A day is open for as long as it is that day anywhere, and an hour more for a game that ends late.
static bool is_open(const Setup *daily, time_t now) {
    const time_t hour = 3600;
    uint32_t date = daily->values[0] * 10000U + daily->values[1] * 100U + daily->values[2];
    return date >= date_at(now - 13 * hour) && date <= date_at(now + 14 * hour);
}

// Returns NULL, or why it is no entry.
static const char *judge(const Replay *replay, const GameState *last, time_t now) {
    if (!has_shared_table(&replay->setup) || replay->forfeit_result != 0) {
        return "The server has no table for a game with these rules, options and players";
    }
    if (replay->setup.mode->is_daily && !is_open(&replay->setup, now)) {
        return "A daily game can be entered only on its day";
    }
    return last->standing.record == 0 ? "That game has no score" : NULL;
}

static bool may_try(Database *database, uint32_t player) {
    sql(database, "DELETE FROM tries WHERE made_at < datetime('now', '-1 hour')", "");
    return sql(database,
               "INSERT INTO tries SELECT ?1, datetime()"
               "  WHERE (SELECT count(*) FROM tries WHERE player = ?1) < ?2 RETURNING 1",
               "nn", player, (uint32_t)MAX_ENTRIES_AN_HOUR) != 0;
}

// ## Entering
static void store(Database *database, uint32_t player, Slice table, uint32_t score, Slice replay) {
    sql_begin(database);
    sql(database, "INSERT OR IGNORE INTO tables (name) VALUES (?)", "t", table);
    uint32_t id = sql(database, "SELECT id FROM tables WHERE name = ?", "t", table);
    sql(database, "DELETE FROM entries WHERE player = ? AND table_id = ? AND score < ?", "nnn",
        player, id, score);
    uint32_t entry = sql(database,
                         "INSERT INTO entries VALUES (NULL, ?, ?, ?, datetime(), ?)"
                         "  ON CONFLICT DO NOTHING RETURNING id",
                         "nnnt", id, player, score, replay);
    if (sql_commit(database) && entry != 0) {
        database->log("player %u has entered %u in %s", player, score, table.at);
    }
}

// It is written anew, so that it brings no names, comments or other words to those who watch it.
static void enter(Database *database, uint32_t player, Replay *replay, Ranking *ranking) {
    char table[TABLE_NAME_CAPACITY] = "";
    GameState last;
    Writer text = GROWING_WRITER;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        replay->setup.names[seat] = NULL;
    }
    replay_write(replay, &last, &text);
    scores_write_table_name(&replay->setup, &WRITER_FOR(table));
    if (writer_overflowed(&text) || text.length > MAX_ENTRY_BYTES) {
        write_text(&WRITER_FOR(ranking->refusal), ENTRY_IS_TOO_LARGE);
    } else if (sql(database, "SELECT 1 FROM removed_replays WHERE hash = sha256(?)", "t",
                   writer_text(&text)) != 0) {
        write_text(&WRITER_FOR(ranking->refusal), "Whoever runs the server has removed this game");
    } else {
        store(database, player, slice_of(table), last.standing.record, writer_text(&text));
        tables_read(database, slice_of(table), 0, player, ranking);
    }
    free(text.bytes);
}

void tables_enter(Database *database, uint32_t player, Slice replay, time_t now, Ranking *ranking) {
    Writer refusal = WRITER_FOR(ranking->refusal);
    ReplayFile file = {0};
    GameState last;
    ParseError error;
    if (!may_try(database, player)) {
        write_text(&refusal, "The server checks at most %u of a player's games in an hour",
                   MAX_ENTRIES_AN_HOUR);
    } else if (!replay_read_up_to(&file, MAX_ENTRY_STEPS, &last, replay, &error)) {
        write_text(&refusal, "The server cannot play it: %s", error.cause);
    } else {
        const char *why = judge(&file.replay, &last, now);
        if (why != NULL) {
            write_text(&refusal, "%s", why);
        } else {
            enter(database, player, &file.replay, ranking);
        }
    }
    replay_file_free(&file);
}
