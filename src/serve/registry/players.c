#include "serve/registry/players.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/reader.h"
#include "posix/net/identity.h"

// ## Devices
//
// A secret is random, so a quick hash with no salt gives nothing away. A bot's has one more byte,
// so that no secret is both a person's and a bot's.
static Slice secret_of(const Question *question, char bytes[SECRET_BYTES + 1]) {
    memcpy(bytes, question->secret, SECRET_BYTES);
    bytes[SECRET_BYTES] = 0;
    return (Slice){bytes, question->role == ROLE_BOT ? SECRET_BYTES + 1 : SECRET_BYTES};
}

uint32_t players_find(Database *database, const Question *question) {
    char bytes[SECRET_BYTES + 1];
    return question->role == ROLE_GUEST
               ? 0
               : sql(database, "SELECT player FROM devices WHERE hash = sha256(?)", "b",
                     secret_of(question, bytes));
}

static void add_device(Database *database, const Question *question, uint32_t player) {
    char bytes[SECRET_BYTES + 1];
    sql(database, "INSERT OR REPLACE INTO devices VALUES (sha256(?), ?)", "bn",
        secret_of(question, bytes), player);
}

// ## Names
//
// A room calls those with no name "Guest 3" or "Computer", its viewer "You", and says in brackets
// what they are.
static bool is_reserved(Slice name) {
    Slice first = slice_take_word(&name);
    return (slice_is(first, "guest") || slice_is(first, "computer") || slice_is(first, "you")) &&
           (name.length == 0 || slice_number(slice_trim(name), 10, &(uint32_t){0}));
}

// Many Greek and Cyrillic letters look like Latin ones.
static bool mixes_scripts(Slice name) {
    bool has_latin = false;
    bool has_lookalikes = false;
    for (uint32_t code; name.length > 0;) {
        name = slice_after(name, utf8_decode(name, &code));
        has_latin |= code < 0x80 && isalpha((int)code);
        has_lookalikes |= code >= 0x370 && code <= 0x52F;
    }
    return has_latin && has_lookalikes;
}

// Unicode's compatibility form has one spelling for an accent, a space or a wide letter. It leaves
// these blanks, which count as spaces too.
static utf8proc_int32_t make_space(utf8proc_int32_t code, void *context) {
    (void)context;
    return code == 0x1680 || code == 0x2028 || code == 0x2029 || code == 0x2800 ? ' ' : code;
}

// Returns NULL, or why it will not do. A page shows any number of spaces as one.
static const char *read_name(Slice text, char name[NAME_CAPACITY]) {
    Writer writer = WRITER_IN(name, NAME_CAPACITY);
    char printable[MAX_CLIENT_PACKET_BYTES] = "";
    uint8_t *normal = NULL;
    name[0] = '\0';
    write_text(&WRITER_FOR(printable), "%S", text);
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): the options are flags
    utf8proc_option_t form = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
    utf8proc_map_custom((const uint8_t *)printable, (utf8proc_ssize_t)strlen(printable), &normal,
                        form, make_space, NULL);
    text = slice_of(normal != NULL ? (const char *)normal : "");
    for (Slice word; (word = slice_take_word(&text)).length > 0;) {
        write_text(&writer, writer.length > 0 ? " %S" : "%S", word);
    }
    free(normal);
    return writer_overflowed(&writer)    ? NAME_IS_TOO_LONG
           : name[0] == '\0'             ? "Type the name that the others will see"
           : strpbrk(name, "()") != NULL ? "A name cannot have round brackets"
           : is_reserved(slice_of(name)) ? "That name is kept for the game's own use"
           : mixes_scripts(slice_of(name))
               ? "A name cannot mix Latin letters with Greek or Cyrillic ones"
               : NULL;
}

void players_read_name(Database *database, uint32_t player, char name[NAME_CAPACITY]) {
    sqlite3_stmt *rows = sql_rows(database, "SELECT name FROM players WHERE id = ?", "n", player);
    while (sql_next(database, rows)) {
        write_text(&WRITER_IN(name, NAME_CAPACITY), "%S", sql_text(rows, 0));
    }
}

static bool make_way(Database *database) {
    return sql(database, "SELECT count(*) FROM players", "") < MAX_PLAYERS ||
           sql(database,
               "DELETE FROM players WHERE id = (SELECT id FROM players WHERE"
               "  NOT EXISTS (SELECT 1 FROM entries WHERE player = players.id) AND"
               "  NOT EXISTS (SELECT 1 FROM meetings WHERE player = players.id) AND"
               "  NOT EXISTS (SELECT 1 FROM meetings WHERE rival = players.id)"
               "  ORDER BY seen_on LIMIT 1) RETURNING id",
               "") != 0;
}

static void take_name(Database *database, const Question *question, const char *name,
                      Profile *profile) {
    uint32_t player = profile->player;
    sql_begin(database);
    if (sql(database, "SELECT id FROM players WHERE folded_name = fold(?) AND id != ?", "tn",
            slice_of(name), player) != 0) {
        write_text(&WRITER_FOR(profile->refusal), "Somebody here is called %s already", name);
    } else if (player != 0) {
        sql(database, "UPDATE players SET name = ?1, folded_name = fold(?1) WHERE id = ?2", "tn",
            slice_of(name), player);
    } else if (make_way(database)) {
        player = sql(database,
                     "INSERT INTO players VALUES (NULL, ?1, ?2, date(), fold(?1)) RETURNING id",
                     "tn", slice_of(name), (uint32_t)(question->role == ROLE_BOT));
        add_device(database, question, player);
    } else {
        write_text(&WRITER_FOR(profile->refusal), "The server has as many players as it can hold");
    }
    if (sql_commit(database) && profile->refusal[0] == '\0') {
        database->log("player %u is called %s", player, name);
        profile->player = player;
    }
}

// A hello's name is only for someone who is new, and who is asked for one if it is empty.
static void answer_name(Database *database, const Question *question, Slice text,
                        Profile *profile) {
    char name[NAME_CAPACITY];
    const char *refusal = read_name(text, name);
    if (question->is_hello && profile->player != 0) {
        sql(database, "UPDATE players SET seen_on = date() WHERE id = ? AND seen_on != date()", "n",
            profile->player);
        database_recover(database); // that is not worth a word
    } else if (refusal != NULL) {
        write_text(&WRITER_FOR(profile->refusal), question->is_hello && *name == '\0' ? "" : "%s",
                   refusal);
    } else {
        write_text(&WRITER_FOR(profile->name), "%s", name);
        if (question->role != ROLE_GUEST) {
            take_name(database, question, name, profile);
        }
    }
}

// ## A second device
static void drop_old_codes(Database *database) {
    sql(database, "DELETE FROM link_codes WHERE made_at < datetime('now', -? || ' minutes')", "n",
        (uint32_t)LINK_CODE_MINUTES);
}

// One that is still good stays, since it may be half typed on the other device.
static void make_link_code(Database *database, Profile *profile) {
    char code[LINK_CODE_LENGTH + 1];
    word_make_up(code, LINK_CODE_LENGTH, random_number);
    drop_old_codes(database);
    sqlite3_stmt *rows =
        sql_rows(database,
                 "INSERT INTO link_codes VALUES (?, ?, datetime())"
                 "  ON CONFLICT (player) DO UPDATE SET made_at = excluded.made_at RETURNING code",
                 "nt", profile->player, slice_of(code));
    while (sql_next(database, rows)) {
        write_text(&WRITER_FOR(profile->link_code), "%S", sql_text(rows, 0));
    }
}

// Of two entries in one table the better stays. The two's matches against each other do not.
static void merge(Database *database, uint32_t from, uint32_t into) {
    static const char *const statements[] = {
        "DELETE FROM entries WHERE player = ?2 AND score <"
        "  (SELECT score FROM entries other WHERE player = ?1 AND table_id = entries.table_id)",
        "UPDATE OR IGNORE entries SET player = ?2 WHERE player = ?1",
        "INSERT INTO meetings"
        "  SELECT game, iif(player = ?1, ?2, player), iif(rival = ?1, ?2, rival), wins, draws"
        "  FROM meetings WHERE (player = ?1 AND rival != ?2) OR (rival = ?1 AND player != ?2)"
        "  ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, draws = draws + excluded.draws",
        "UPDATE devices SET player = ?2 WHERE player = ?1",
        "DELETE FROM players WHERE id = ?1 AND id != ?2",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        sql(database, statements[i], "nn", from, into);
    }
}

// It may be typed in capitals, and with spaces or dashes.
static uint32_t owner_of_code(Database *database, Slice typed) {
    char code[LINK_CODE_LENGTH + 2] = "";
    Writer writer = WRITER_FOR(code);
    for (uint32_t i = 0; i < typed.length; i++) {
        if (isalnum((unsigned char)typed.at[i])) {
            write_text(&writer, "%c", tolower((unsigned char)typed.at[i]));
        }
    }
    drop_old_codes(database);
    return sql(database, "SELECT id FROM link_codes JOIN players ON id = player WHERE code = ?",
               "t", slice_of(code));
}

// Returns NULL, or why not.
static const char *use_link_code(Database *database, const Question *question, Slice typed,
                                 Profile *profile) {
    uint32_t owner = owner_of_code(database, typed);
    if (owner == 0 || owner == profile->player) {
        return owner == 0 ? "That code is wrong, used or too old"
                          : "That is your own code: type it on the other device";
    }
    if (sql(database, "SELECT count(*) FROM devices WHERE player IN (?, ?)", "nn", owner,
            profile->player) >= MAX_DEVICES_A_PLAYER) {
        return "That player has as many devices as one can have";
    }
    sql_begin(database);
    merge(database, profile->player, owner);
    add_device(database, question, owner);
    sql(database, "DELETE FROM link_codes WHERE player = ?", "n", owner);
    if (sql_commit(database)) {
        database->log("player %u has another device", owner);
        profile->player = owner;
        profile->has_new_device = true;
    }
    return NULL;
}

// ## Answering
//
// Someone who cannot be stored plays as a guest.
void players_answer(Database *database, const Question *question, Slice text, Profile *profile) {
    uint8_t kind = question->query.kind;
    const char *refusal = NULL;
    *profile = (Profile){.player = players_find(database, question), .role = question->role};
    if (kind == QUERY_NAME) {
        answer_name(database, question, text, profile);
    } else if (question->role != ROLE_PLAYER || (kind == QUERY_LINK_CODE && profile->player == 0)) {
        refusal = "Only a player with a name has devices";
    } else if (kind == QUERY_LINK_CODE) {
        make_link_code(database, profile);
    } else {
        refusal = use_link_code(database, question, text, profile);
    }
    if (database_has_failed(database)) {
        database->log("cannot store a player: %s", database->failure);
        database_recover(database);
        refusal = CANNOT_STORE;
        profile->link_code[0] = '\0';
        profile->role =
            profile->player == 0 && profile->role == ROLE_PLAYER ? ROLE_GUEST : profile->role;
    }
    if (refusal != NULL) {
        write_text(&WRITER_FOR(profile->refusal), "%s", refusal);
    }
    players_read_name(database, profile->player, profile->name);
}

// ## Removing
bool players_remove(Database *database, const char *name, uint32_t *entry_count,
                    void (*forget)(const uint8_t *hash)) {
    sql_begin(database);
    uint32_t player =
        sql(database, "SELECT id FROM players WHERE folded_name = fold(?)", "t", slice_of(name));
    *entry_count = sql(database, "SELECT count(*) FROM entries WHERE player = ?", "n", player);
    sqlite3_stmt *rows =
        sql_rows(database, "SELECT hash FROM devices WHERE player = ?", "n", player);
    while (sql_next(database, rows)) {
        forget(sqlite3_column_blob(rows, 0));
    }
    sql(database,
        "INSERT OR IGNORE INTO removed_replays SELECT sha256(replay) FROM entries WHERE player = ?",
        "n", player);
    sql(database, "INSERT INTO removals SELECT id FROM players WHERE id = ?", "n", player);
    sql(database, "DELETE FROM players WHERE id = ?", "n", player);
    return sql_commit(database) && player != 0;
}
