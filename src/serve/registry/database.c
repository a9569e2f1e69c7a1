#include "serve/registry/database.h"

#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "serve/log.h"

// `application_id` spells "2bit".
enum { APPLICATION_ID = 0x32626974, SCHEMA_VERSION = 1 };
enum { BUSY_TIMEOUT = 10 * 1000 }; // in milliseconds

// Numbers are never used twice, so one that is out of date finds nothing. Of a device there is only
// the SHA-256 of its secret. `removals` is how `--remove` tells a running server, and
// `removed_replays` keeps a device from entering the same games again by itself.
static const char schema[] =
    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL,"
    "  is_bot INTEGER NOT NULL, seen_on TEXT NOT NULL, folded_name TEXT NOT NULL UNIQUE);"
    "CREATE INDEX players_by_age ON players (seen_on);"
    "CREATE TABLE devices ("
    "  hash BLOB PRIMARY KEY,"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE) WITHOUT ROWID;"
    "CREATE INDEX devices_by_player ON devices (player);"
    "CREATE TABLE tables ("
    "  id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, entry_count INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE entries ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT, table_id INTEGER NOT NULL REFERENCES tables,"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE, score INTEGER NOT NULL,"
    "  entered_at TEXT NOT NULL, replay TEXT NOT NULL, UNIQUE (player, table_id));"
    "CREATE INDEX entries_by_rank ON entries (table_id, score DESC, id);"
    "CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN"
    "  UPDATE tables SET entry_count = entry_count + 1 WHERE id = new.table_id; END;"
    "CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN"
    "  UPDATE tables SET entry_count = entry_count - 1 WHERE id = old.table_id; END;"
    "CREATE TABLE meetings ("
    "  game TEXT NOT NULL, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,"
    "  rival INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,"
    "  wins INTEGER NOT NULL, draws INTEGER NOT NULL,"
    "  PRIMARY KEY (player, rival, game)) WITHOUT ROWID;"
    "CREATE INDEX meetings_by_rival ON meetings (rival);"
    "CREATE TABLE removals (player INTEGER PRIMARY KEY);"
    "CREATE TABLE removed_replays (hash BLOB PRIMARY KEY) WITHOUT ROWID;";

// These tables are each thread's own, and are never written to the disk.
static const char settings[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;"
    "CREATE TEMP TABLE link_codes ("
    "  player INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, made_at TEXT NOT NULL);"
    "CREATE TEMP TABLE tries (player INTEGER NOT NULL, made_at TEXT NOT NULL);"
    "CREATE INDEX tries_by_player ON tries (player);"
    "CREATE INDEX tries_by_age ON tries (made_at);";

// ## Failures
bool database_has_failed(const Database *database) {
    return database->failure[0] != '\0';
}

static void fail(Database *database, const char *why) {
    if (!database_has_failed(database)) {
        snprintf(database->failure, sizeof database->failure, "%s", why);
    }
}

static void check(Database *database, int status) {
    if (status != SQLITE_OK) {
        fail(database, sqlite3_errmsg(database->handle));
    }
}

void database_recover(Database *database) {
    if (!sqlite3_get_autocommit(database->handle)) {
        sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    }
    database->failure[0] = '\0';
}

// ## Statements
static sqlite3_stmt *prepare(Database *database, const char *statement, const char *types,
                             va_list values) {
    sqlite3_stmt *rows = NULL;
    if (!database_has_failed(database)) {
        check(database, sqlite3_prepare_v2(database->handle, statement, -1, &rows, NULL));
    }
    for (int i = 0; rows != NULL && types[i] != '\0'; i++) {
        if (types[i] == 'n') {
            check(database, sqlite3_bind_int64(rows, i + 1, va_arg(values, uint32_t)));
            continue;
        }
        Slice value = va_arg(values, Slice);
        check(database, types[i] == 't'
                            ? sqlite3_bind_text(rows, i + 1, value.at, (int)value.length, NULL)
                            : sqlite3_bind_blob(rows, i + 1, value.at, (int)value.length, NULL));
    }
    return rows;
}

sqlite3_stmt *sql_rows(Database *database, const char *statement, const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_stmt *rows = prepare(database, statement, types, values);
    va_end(values);
    return rows;
}

bool sql_next(Database *database, sqlite3_stmt *rows) {
    if (!database_has_failed(database) && sqlite3_step(rows) == SQLITE_ROW) {
        return true;
    }
    check(database, sqlite3_finalize(rows));
    return false;
}

uint32_t sql_number(sqlite3_stmt *rows, int column) {
    return (uint32_t)sqlite3_column_int64(rows, column);
}

Slice sql_text(sqlite3_stmt *rows, int column) {
    const char *text = sqlite3_column_blob(rows, column);
    return (Slice){text != NULL ? text : "", (uint32_t)sqlite3_column_bytes(rows, column)};
}

uint32_t sql(Database *database, const char *statement, const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_stmt *rows = prepare(database, statement, types, values);
    va_end(values);
    uint32_t number = 0;
    for (bool is_first = true; sql_next(database, rows); is_first = false) {
        number = is_first ? sql_number(rows, 0) : number;
    }
    return database_has_failed(database) ? 0 : number;
}

void sql_begin(Database *database) {
    sql(database, "BEGIN IMMEDIATE", "");
}

bool sql_commit(Database *database) {
    sql(database, "COMMIT", "");
    return !database_has_failed(database);
}

// ## Opening
static void run_script(Database *database, const char *script) {
    if (!database_has_failed(database)) {
        check(database, sqlite3_exec(database->handle, script, NULL, NULL, NULL));
    }
}

static void sha256(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    uint8_t hash[SHA256_DIGEST_LENGTH];
    const uint8_t *bytes = sqlite3_value_blob(values[0]);
    SHA256(bytes, (size_t)sqlite3_value_bytes(values[0]), hash);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how SQLite is told to make a copy
    sqlite3_result_blob(context, hash, sizeof hash, SQLITE_TRANSIENT);
}

// SQLite's own `lower` knows only ASCII.
static void fold(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    char *folded = (char *)utf8proc_NFKC_Casefold(sqlite3_value_text(values[0]));
    sqlite3_result_text(context, folded, -1, free);
}

static void create(Database *database) {
    char marks[80];
    snprintf(marks, sizeof marks, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    sql_begin(database);
    run_script(database, schema);
    run_script(database, marks);
    sql_commit(database);
}

// A file that is not ours, or is a newer twobit's, is left as it is.
bool database_open(Database *database, const char *path, bool creates) {
    *database = (Database){.log = log_event};
    check(database,
          sqlite3_open_v2(path, &database->handle,
                          SQLITE_OPEN_READWRITE | (creates ? SQLITE_OPEN_CREATE : 0), NULL));
    sqlite3_busy_timeout(database->handle, BUSY_TIMEOUT);
    sqlite3_create_function(database->handle, "sha256", 1, SQLITE_UTF8, NULL, sha256, NULL, NULL);
    sqlite3_create_function(database->handle, "fold", 1, SQLITE_UTF8, NULL, fold, NULL, NULL);
    if (creates && sql(database, "SELECT count(*) FROM sqlite_master", "") == 0) {
        create(database);
    }
    if (sql(database, "PRAGMA application_id", "") != APPLICATION_ID) {
        fail(database, "it is not twobit's database");
    }
    if (sql(database, "PRAGMA user_version", "") > SCHEMA_VERSION) {
        fail(database, "a newer twobit has written it");
    }
    run_script(database, settings);
    return !database_has_failed(database);
}

void database_close(Database *database) {
    sqlite3_close(database->handle);
    database->handle = NULL;
}
