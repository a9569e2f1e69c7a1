#include "store/score_text.h"

#include "base/checksum.h"
#include "formats/level_text.h"
#include "formats/setup_text.h"

enum { SCORES_VERSION = 2 };

typedef void Visit(const StoredTable *stored, void *context);

// A table's name holds all that makes games comparable.
void scores_write_table_name(const Setup *setup, Writer *writer) {
    const Mode *mode = setup->mode;
    write_text(writer, "%s %s", setup->game->name, mode->name);
    if (mode->rules_version != 1) {
        write_text(writer, " rules=%u", mode->rules_version);
    }
    options_write(setup, writer);
    uint8_t rivals[MAX_SEATS];
    for (uint8_t i = 0, count = table_rivals(setup, rivals); i < count; i++) {
        write_text(writer, "%s%s", i == 0 ? " against=" : ",", player_words[rivals[i]]);
    }
    if (setup->level != NULL) {
        write_text(writer, " field=%s/%x", setup->level->name, level_checksum(setup->level));
    }
}

// ## Reading
static bool take_count(Slice *words, uint16_t *count) {
    static const Option any_count = {.max = UINT16_MAX};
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
           slice_number(slice_take_word(&words), 16, &stored->replays[table->count++]) &&
           (words.length == 0 || slice_number(slice_trim(words), 16, &score->game_id));
}

static bool read_row(Slice key, Slice words, StoredTable *stored) {
    if (slice_is(key, "record")) {
        return take_count(&words, &stored->table.wins) &&
               take_count(&words, &stored->table.losses) && slice_trim(words).length == 0;
    }
    if (slice_is(key, "stars")) {
        uint16_t stars = 0;
        bool is_read = option_read(&(Option){.max = MAX_STARS}, slice_trim(words), &stars);
        stored->table.stars = (uint8_t)stars;
        return is_read;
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

static const char *line_end_before(const char *next_line, Slice text) {
    while (next_line > text.at && (next_line[-1] == '\n' || next_line[-1] == '\r')) {
        next_line--;
    }
    return next_line;
}

// Leaves `end` after the last row of the last table.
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
    *end = line_end_before(reader.rest.at, text);
    for (Slice whole; reader_line_with_comment(&reader, &whole);) {
        Slice line = slice_uncommented(whole);
        Slice key = slice_take_word(&line);
        bool is_end = slice_is(key, "end");
        if ((is_end || slice_is(key, "table")) && stored.name.length > 0 && visit != NULL) {
            visit(&stored, context);
        }
        if (is_end) {
            return !reader_line(&reader, &line) ||
                   reader_fail(&reader, "the scores go on after their \"end\" line");
        }
        if (slice_is(key, "table")) {
            stored = (StoredTable){.name = table_name_in(slice_after(whole, key.length))};
            stored.head = (Slice){*end, (uint32_t)(whole.at + whole.length - *end)};
            stored.rows.at = whole.at + whole.length;
        } else if (stored.name.length > 0 && read_row(key, line, &stored)) {
            stored.rows.length = (uint32_t)(whole.at + whole.length - stored.rows.at);
        } else {
            return reader_fail(&reader,
                               "\"%S\" is no table, record or score, or a score out of order",
                               slice_start(whole));
        }
        *end = whole.at + whole.length;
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

bool scores_names_equal(Slice name, Slice other) {
    char first[TABLE_NAME_CAPACITY];
    char second[TABLE_NAME_CAPACITY];
    scores_write_name(name, &WRITER_FOR(first));
    scores_write_name(other, &WRITER_FOR(second));
    return slice_is(slice_of(first), second);
}

const Game *scores_game_of(Slice name) {
    return find_game(slice_take_word(&name));
}

typedef struct {
    char name[TABLE_NAME_CAPACITY];
    StoredTable found;
    const char *end;
} Search;

static void compare(const StoredTable *stored, void *context) {
    Search *search = context;
    if (search->found.name.length == 0 &&
        scores_names_equal(stored->name, slice_of(search->name))) {
        search->found = *stored;
    }
}

static void find(Slice text, const Setup *setup, Search *search) {
    Fault none;
    search->found = (StoredTable){0};
    scores_write_table_name(setup, &WRITER_FOR(search->name));
    read_tables(text, compare, search, &search->end, &none);
}

void scores_find(Slice text, const Setup *setup, StoredTable *stored) {
    Search search;
    find(text, setup, &search);
    *stored = search.found;
}

typedef struct {
    const Game *game;
    uint32_t count, wanted;
    StoredTable *found;
} Listing;

static void list(const StoredTable *stored, void *context) {
    Listing *listing = context;
    const Table *table = &stored->table;
    bool has_entry = table->count > 0 || table->wins > 0 || table->losses > 0 || table->stars > 0;
    if (has_entry && scores_game_of(stored->name) == listing->game &&
        listing->count++ == listing->wanted) {
        *listing->found = *stored;
    }
}

uint16_t scores_count(Slice text, const Game *game) {
    Listing listing = {.game = game, .wanted = UINT32_MAX};
    scores_visit(text, list, &listing);
    return listing.count < UINT16_MAX ? (uint16_t)listing.count : UINT16_MAX;
}

void scores_at(Slice text, const Game *game, uint16_t index, StoredTable *stored) {
    Listing listing = {game, 0, scores_count(text, game) - 1U - index, stored};
    *stored = (StoredTable){0};
    scores_visit(text, list, &listing);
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
    uint8_t earlier_row = table_row_of(&stored->table, outcome->score.game_id);
    for (uint8_t row = table_add(&stored->table, outcome); row < TABLE_ROWS && row <= earlier_row;
         row++) {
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
        if (score->game_id != 0) {
            write_text(writer, " %x", score->game_id);
        }
    }
}

static bool is_same_game(const Score *score, const Score *other) {
    return score->game_id == other->game_id &&
           (score->game_id != 0 || (score->points == other->points &&
                                    slice_is(slice_of(score->initials), other->initials)));
}

// The row of the table that a line of the file stands for, from row `from` on; or the table's end.
static uint8_t row_of(Slice words, const Table *table, uint8_t from) {
    StoredTable line = {0};
    read_score(words, &line);
    while (from < table->count && !is_same_game(&table->scores[from], &line.table.scores[0])) {
        from++;
    }
    return from;
}

static bool has_row(Reader reader, const char *key) {
    for (Slice line; reader_line(&reader, &line);) {
        if (slice_is(slice_take_word(&line), key)) {
            return true;
        }
    }
    return false;
}

static void write_record(const Table *table, const char *newline, Writer *writer) {
    write_text(writer, "%srecord %u %u", newline, table->wins, table->losses);
}

static void write_stars(const Table *table, const char *newline, Writer *writer) {
    write_text(writer, "%sstars %u", newline, table->stars);
}

// Writes a table's rows in place of the lines that it was read from. Every comment stays: beside
// its row if that is still there, and else on a line of its own.
static void rewrite_rows(const StoredTable *stored, const char *newline, Writer *writer) {
    const Table *table = &stored->table;
    Reader reader = {.rest = stored->rows};
    Slice line;
    uint8_t written = 0;
    reader_raw_line(&reader, &line); // what is left of the line "table"
    if ((table->wins > 0 || table->losses > 0) && !has_row(reader, "record")) {
        write_record(table, newline, writer);
    }
    if (table->stars > 0 && !has_row(reader, "stars")) {
        write_stars(table, newline, writer);
    }
    while (reader_raw_line(&reader, &line)) {
        Slice words = slice_uncommented(line);
        Slice key = slice_take_word(&words);
        Slice comment = slice_after(line, (uint32_t)(words.at + words.length - line.at));
        uint8_t row = slice_is(key, "score") ? row_of(words, table, written) : table->count;
        if (row < table->count) {
            write_scores(stored, written, row + 1, newline, writer);
            written = row + 1;
        } else if (slice_is(key, "record")) {
            write_record(table, newline, writer);
        } else if (slice_is(key, "stars")) {
            write_stars(table, newline, writer);
        } else if (key.length == 0 || slice_trim(comment).length > 0) {
            write_text(writer, "%s", newline);
        }
        write_slice(writer, key.length > 0 ? comment : line);
    }
    write_scores(stored, written, table->count, newline, writer);
}

static void copy(const char *from, const char *to, Writer *writer) {
    write_slice(writer, (Slice){from, (uint32_t)(to - from)});
}

// Copies the text up to the end of its signature, and returns that place. The version goes up only
// when the text needs it, so that version 1 can go on sharing the file for as long as possible.
static const char *copy_signature(Slice text, bool needs_version_2, Writer *writer) {
    Reader reader;
    Slice line;
    reader_open(&reader, text, SCORE_FILE_LIMIT, &(Fault){0});
    reader_line(&reader, &line);
    copy(text.at, line.at + line.length - needs_version_2, writer);
    write_text(writer, needs_version_2 ? "2" : "");
    return line.at + line.length;
}

// The table moves to the end, with the comments above it.
uint32_t scores_add(Slice text, const Setup *setup, const Outcome *outcome, uint32_t replay,
                    Writer *writer) {
    text = text.length > 0 ? text : slice_of("twobit scores 1\n\nend\n");
    const char *newline = slice_newline(text);
    Search search;
    find(text, setup, &search);
    StoredTable *stored = &search.found;
    uint32_t unused = stored_table_add(stored, outcome, replay);
    const char *tables =
        copy_signature(text, outcome->stars > 0 || outcome->score.game_id != 0, writer);
    if (stored->name.length > 0) {
        copy(tables, stored->head.at, writer);
        copy(stored->rows.at + stored->rows.length, search.end, writer);
        write_slice(writer, stored->head);
    } else {
        copy(tables, search.end, writer);
        write_text(writer, "%s%stable ", newline, newline);
        scores_write_table_name(setup, writer);
    }
    rewrite_rows(stored, newline, writer);
    copy(search.end, text.at + text.length, writer);
    return unused;
}

uint32_t scores_replay_number(Slice replay) {
    uint32_t sum = CHECKSUM_START;
    for (uint32_t i = 0; i < replay.length; i++) {
        sum = checksum_bytes(sum, (const uint8_t *)&replay.at[i], 1);
    }
    return sum != 0 ? sum : 1;
}
