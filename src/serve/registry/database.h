// The registry's SQLite file, and its schema. Each thread has a `Database` of its own.
#ifndef SERVE_REGISTRY_DATABASE_H
#define SERVE_REGISTRY_DATABASE_H

#include <sqlite3.h>

#include "base/writer.h"

#define DATABASE_NAME "twobit.sqlite"
#define CANNOT_STORE "The server's disk may be full, so it stores nothing just now"

// After a failure, statements do nothing until `database_recover`.
typedef struct {
    sqlite3 *handle;
    char failure[160];                                                          // or empty
    __attribute__((format(printf, 1, 2))) void (*log)(const char *format, ...); // of changes
} Database;

// With `creates`, a missing file is made. Returns false, with the failure, if it cannot.
bool database_open(Database *database, const char *path, bool creates);
void database_close(Database *database);

bool database_has_failed(const Database *database);

// Takes back an open transaction, and forgets the failure.
void database_recover(Database *database);

// ## Statements
//
// Values are only ever bound, so a name stays text. `types` has a letter for each: n for a
// uint32_t, t for a Slice of text and b for one of bytes. A statement may call sha256(), and fold()
// for what all ways to spell a name have in common.
//
// Runs it to its end. Returns the first column of its first row, or 0.
uint32_t sql(Database *database, const char *statement, const char *types, ...);

// For rows. `sql_next` frees them when it returns false, so it must be called until then.
sqlite3_stmt *sql_rows(Database *database, const char *statement, const char *types, ...);
bool sql_next(Database *database, sqlite3_stmt *rows);
uint32_t sql_number(sqlite3_stmt *rows, int column);
Slice sql_text(sqlite3_stmt *rows, int column); // until the next row

// When a commit returns true, the disk has it.
void sql_begin(Database *database);
bool sql_commit(Database *database);

#endif
