#include "formats/score_text.h"

#include "core/checksum.h"
#include "formats/level_text.h"
#include "formats/names.h"

enum { SCORES_VERSION = 1 };

typedef void Visit(const StoredTable *stored, void *context);

// A table's name holds all that makes games comparable.
static void write_name(const Setup *setup, Writer *writer) {
    const Mode *mode = setup->mode;
    write_text(writer, "%s %s", setup->game->name, mode->name);
    options_write(setup, writer);
    if (mode->sides == SIDES) {
        write_text(writer, " against=%s", player_words[table_rival(setup)]);
    }
    if (setup->level != NULL) {
        write_text(writer, " field=%s/%x", setup->level->name, level_checksum(setup->level));
    }
}

// ## Reading
static bool take_count(Slice *words, uint16_t *count) {
    static const Option any_count = {.most = UINT16_MAX};
    return option_read(&any_count, slice_take_word(words), count);
}

static bool read_score(Slice words, StoredTable *stored) {
    Table *table = &stored->table;
    if (table->count == TABLE_ROWS) {
        return false;
    }
    Score *score = &table->scores[table->count];
    return initials_read(slice_take_word(&words), score->initials) &&
           take_count(&words, &score->points) &&
           (table->count == 0 || score->points <= score[-1].points) &&
           slice_number(slice_trim(words), 16, &stored->replays[table->count++]);
}

static bool read_row(Slice key, Slice words, StoredTable *stored) {
    if (slice_is(key, "record")) {
        return take_count(&words, &stored->table.wins) &&
               take_count(&words, &stored->table.losses) && slice_trim(words).length == 0;
    }
    return slice_is(key, "score") && read_score(words, stored);
}

// A level's name may hold ';' or '#', so on its table's line a comment can only begin after the
// checksum that follows the name.
static Slice table_name_in(Slice line) {
    enum { CHECKSUM_DIGITS = 8 };
    Slice name = slice_uncommented(line);
    bool has_level = false;
    for (uint32_t i = 0; i < line.length; i++) {
        Slice rest = slice_after(line, i);
        has_level |= i < name.length && slice_starts_with(rest, "field=");
        if (has_level && rest.at[0] == '/' && rest.length > CHECKSUM_DIGITS &&
            slice_number((Slice){rest.at + 1, CHECKSUM_DIGITS}, 16, &(uint32_t){0})) {
            Slice end = slice_uncommented(rest);
            name = slice_trim((Slice){line.at, i + end.length});
        }
    }
    return name;
}

// Leaves `end` at the start of the line "end".
static bool read_tables(Slice text, Visit *visit, void *context, const char **end, Fault *fault) {
    Reader reader;
    if (text.length == 0) {
        return true;
    }
    if (!reader_open(&reader, text, SCORE_FILE_LIMIT, fault) ||
        !reader_signature(&reader, "scores", SCORES_VERSION)) {
        return false;
    }
    StoredTable stored = {0};
    for (Slice whole; reader_line_with_comment(&reader, &whole);) {
        Slice line = slice_uncommented(whole);
        Slice key = slice_take_word(&line);
        bool is_end = slice_is(key, "end");
        if ((is_end || slice_is(key, "table")) && stored.name.length > 0 && visit != NULL) {
            visit(&stored, context);
        }
        if (is_end) {
            *end = whole.at;
            return !reader_line(&reader, &line) ||
                   reader_fail(&reader, "the scores go on after their \"end\" line");
        }
        if (slice_is(key, "table")) {
            stored = (StoredTable){.name = table_name_in(slice_after(whole, key.length))};
            stored.rows.at = whole.at + whole.length;
        } else if (stored.name.length > 0 && read_row(key, line, &stored)) {
            stored.rows.length = (uint32_t)(whole.at + whole.length - stored.rows.at);
        } else {
            return reader_fail(&reader,
                               "this is no table, record or score, or a score out of order");
        }
    }
    return reader_fail(&reader, "the scores are cut short: they have no \"end\" line");
}

bool scores_check(Slice text, Fault *fault) {
    return read_tables(text, NULL, NULL, &(const char *){NULL}, fault);
}

void scores_visit(Slice text, Visit *visit, void *context) {
    Fault none;
    read_tables(text, visit, context, &(const char *){NULL}, &none);
}

void scores_write_name(Slice name, Writer *writer) {
    write_text(writer, "%S", slice_take_word(&name));
    for (Slice word; (word = slice_take_word(&name)).length > 0;) {
        write_text(writer, " %S", word);
    }
}

typedef struct {
    char name[TABLE_NAME_CAPACITY];
    StoredTable found;
    const char *end;
} Search;

static void compare(const StoredTable *stored, void *context) {
    Search *search = context;
    char name[TABLE_NAME_CAPACITY];
    scores_write_name(stored->name, &WRITER_FOR(name));
    if (search->found.name.length == 0 && slice_is(slice_of(name), search->name)) {
        search->found = *stored;
    }
}

static void find(Slice text, const Setup *setup, Search *search) {
    char name[TABLE_NAME_CAPACITY];
    Fault none;
    search->found = (StoredTable){0};
    write_name(setup, &WRITER_FOR(name));
    scores_write_name(slice_of(name), &WRITER_FOR(search->name));
    read_tables(text, compare, search, &search->end, &none);
}

void scores_find(Slice text, const Setup *setup, StoredTable *stored) {
    Search search;
    find(text, setup, &search);
    *stored = search.found;
}

// ## Adding
bool stored_table_has_replay(const StoredTable *stored, uint32_t replay) {
    for (uint8_t row = 0; row < stored->table.count; row++) {
        if (stored->replays[row] == replay) {
            return true;
        }
    }
    return false;
}

uint32_t stored_table_add(StoredTable *stored, const Outcome *outcome, uint32_t replay) {
    for (uint8_t row = table_add(&stored->table, outcome); row < TABLE_ROWS; row++) {
        uint32_t pushed_down = stored->replays[row];
        stored->replays[row] = replay;
        replay = pushed_down;
    }
    // The very same game can be played twice, and then two scores share a replay.
    return stored_table_has_replay(stored, replay) ? 0 : replay;
}

static void write_scores(const StoredTable *stored, uint8_t from, uint8_t to, const char *newline,
                         Writer *writer) {
    for (uint8_t row = from; row < to; row++) {
        const Score *score = &stored->table.scores[row];
        write_text(writer, "%sscore %s %u %x", newline, score->initials, score->points,
                   stored->replays[row]);
    }
}

// The row of the table that a line of the file stands for, from row `from` on; or the table's end.
static uint8_t row_of(Slice line, const StoredTable *stored, uint8_t from) {
    StoredTable one = {0};
    read_score(line, &one);
    while (
        from < stored->table.count &&
        (stored->table.scores[from].points != one.table.scores[0].points ||
         stored->replays[from] != one.replays[0] ||
         !slice_is(slice_of(stored->table.scores[from].initials), one.table.scores[0].initials))) {
        from++;
    }
    return from;
}

// Writes a table's rows in place of the lines that it was read from. Every comment stays: beside
// its row if that is still there, and else on a line of its own.
static void rewrite_rows(const StoredTable *stored, const char *newline, Writer *writer) {
    const Table *table = &stored->table;
    Reader reader = {.rest = stored->rows};
    Slice line;
    bool has_record = false;
    uint8_t written = 0;
    reader_raw_line(&reader, &line); // what is left of the line "table"
    for (Reader ahead = reader; reader_line(&ahead, &line);) {
        has_record |= slice_starts_with(line, "record");
    }
    if (!has_record && (table->wins > 0 || table->losses > 0)) {
        write_text(writer, "%srecord %u %u", newline, table->wins, table->losses);
    }
    while (reader_raw_line(&reader, &line)) {
        Slice words = slice_uncommented(line);
        Slice key = slice_take_word(&words);
        Slice comment = slice_after(line, (uint32_t)(words.at + words.length - line.at));
        uint8_t row = slice_is(key, "score") ? row_of(words, stored, written) : table->count;
        if (row < table->count) {
            write_scores(stored, written, row + 1, newline, writer);
            written = row + 1;
        } else if (slice_is(key, "record")) {
            write_text(writer, "%srecord %u %u", newline, table->wins, table->losses);
        } else if (key.length == 0 || slice_trim(comment).length > 0) {
            write_text(writer, "%s", newline);
        }
        write_slice(writer, key.length > 0 ? comment : line);
    }
    write_scores(stored, written, table->count, newline, writer);
}

uint32_t scores_add(Slice text, const Setup *setup, const Outcome *outcome, uint32_t replay,
                    Writer *writer) {
    text = text.length > 0 ? text : slice_of("twobit scores 1\n\nend\n");
    const char *newline = slice_newline(text);
    Search search;
    find(text, setup, &search);
    StoredTable *stored = &search.found;
    uint32_t unused = stored_table_add(stored, outcome, replay);
    bool is_new = stored->name.length == 0;
    Slice before = {text.at, (uint32_t)((is_new ? search.end : stored->rows.at) - text.at)};
    write_slice(writer, before);
    if (is_new) {
        write_text(writer, "table ");
        write_name(setup, writer);
    }
    rewrite_rows(stored, newline, writer);
    write_text(writer, "%s%s", is_new ? newline : "", is_new ? newline : "");
    write_slice(writer, slice_after(text, before.length + stored->rows.length));
    return unused;
}

uint32_t scores_replay_number(Slice replay) {
    uint32_t sum = CHECKSUM_START;
    for (uint32_t i = 0; i < replay.length; i++) {
        sum = checksum_bytes(sum, (const uint8_t *)&replay.at[i], 1);
    }
    return sum != 0 ? sum : 1;
}
