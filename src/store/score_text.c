#include "store/score_text.h"

#include "base/checksum.h"
#include "formats/level_text.h"
#include "formats/setup_text.h"

enum { SCORES_VERSION = 3 };

// ## Names
//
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

static uint8_t lower(char c) {
    return (uint8_t)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool scores_names_equal(Slice name, Slice other) {
    Slice word;
    do {
        word = slice_take_word(&name);
        Slice other_word = slice_take_word(&other);
        if (word.length != other_word.length) {
            return false;
        }
        for (uint32_t i = 0; i < word.length; i++) {
            if (lower(word.at[i]) != lower(other_word.at[i])) {
                return false;
            }
        }
    } while (word.length > 0);
    return true;
}

uint32_t scores_name_hash(Slice name) {
    uint32_t hash = CHECKSUM_START;
    for (uint32_t i = 0; i < name.length; i++) {
        if (name.at[i] != ' ' && name.at[i] != '\t') {
            hash = (hash ^ lower(name.at[i])) * UINT32_C(16777619);
        }
    }
    return hash ^ hash >> 16;
}

const Game *scores_game_of(Slice name) {
    return find_game(slice_take_word(&name));
}

void scores_write_name(Slice name, Writer *writer) {
    write_text(writer, "%S", slice_take_word(&name));
    for (Slice word; (word = slice_take_word(&name)).length > 0;) {
        write_text(writer, " %S", word);
    }
}

// ## Reading
bool initials_read(Slice text, char initials[INITIALS + 1]) {
    char letters[INITIALS + 1] = "---";
    for (uint32_t i = 0; i < text.length; i++) {
        char c = text.at[i];
        c = (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
        if (i == INITIALS || !((c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-')) {
            return false;
        }
        letters[i] = c;
    }
    if (text.length > 0) {
        write_text(&WRITER_IN(initials, INITIALS + 1), "%s", letters);
    }
    return text.length > 0;
}

static bool take_count(Slice *words, uint16_t *count) {
    static const Option any_count = {.max = UINT16_MAX};
    return option_read(&any_count, slice_take_word(words), count);
}

// A score that is out of order takes its proper place.
static bool read_score(Slice words, StoredTable *stored) {
    Outcome outcome = {0};
    Score *score = &outcome.score;
    uint32_t replay;
    bool is_read = stored->table.count < TABLE_ROWS &&
                   initials_read(slice_take_word(&words), score->initials) &&
                   take_count(&words, &score->points) &&
                   slice_number(slice_take_word(&words), 16, &replay) &&
                   (words.length == 0 || slice_number(slice_trim(words), 16, &score->game_id));
    if (is_read) {
        bool is_practice = stored->table.is_practice;
        stored_table_add(stored, &outcome, replay);
        stored->table.is_practice = is_practice;
    }
    return is_read;
}

static bool read_row(Slice key, Slice words, StoredTable *stored) {
    Table *table = &stored->table;
    uint16_t first;
    uint16_t second;
    if (slice_is(key, "record") && take_count(&words, &first) && take_count(&words, &second) &&
        words.length == 0) {
        table->wins = first;
        table->losses = second;
        return true;
    }
    if (slice_is(key, "stars") &&
        option_read(&(Option){.max = MAX_STARS}, slice_trim(words), &first)) {
        table->stars = (uint8_t)first;
        return true;
    }
    if (slice_is(key, "practice") && words.length == 0) {
        table->is_practice = true;
        return true;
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
        Slice rest = {line.at + i, line.length - i};
        has_level |=
            i < name.length && lower(rest.at[0]) == 'f' && slice_starts_with(rest, "field=");
        if (has_level && rest.at[0] == '/' && rest.length > CHECKSUM_DIGITS &&
            slice_number((Slice){rest.at + 1, CHECKSUM_DIGITS}, 16, &(uint32_t){0})) {
            Slice end = slice_uncommented(rest);
            name = slice_trim((Slice){line.at, i + end.length});
        }
    }
    return name;
}

typedef struct {
    Reader reader;
    StoredTable stored; // the table that is being read, if it has a name
    const char *end;    // of the last line that said something, but for "end"
    bool follows_blank, has_signature, has_end;
    uint32_t bad_lines;

    VisitTable *visit; // these three may be NULL
    void *context;
    Writer *mended;
    Slice only; // if it is not empty, the rows of all other tables are passed over
    bool is_passing;
} Parser;

static void end_table(Parser *parser) {
    if (parser->stored.name.length > 0 && parser->visit != NULL) {
        parser->visit(&parser->stored, parser->context);
    }
    parser->stored.name.length = 0;
}

static void begin_table(Parser *parser, Slice whole, Slice name) {
    end_table(parser);
    parser->is_passing = parser->only.length > 0 && !scores_names_equal(name, parser->only);
    parser->stored =
        (StoredTable){.name = parser->is_passing ? (Slice){0} : name,
                      .head = {parser->end, (uint32_t)(whole.at + whole.length - parser->end)},
                      .rows = {whole.at + whole.length, 0}};
}

static bool has_character(Slice text, char c) {
    return slice_split(text, c, &(Slice){0}, &(Slice){0});
}

static bool is_last_line(Reader reader) {
    return !reader_line(&reader, &(Slice){0});
}

// Takes a line that says something. Returns false if it cannot be read.
static bool read_line(Parser *parser, Slice whole) {
    StoredTable *stored = &parser->stored;
    Slice words = slice_uncommented(whole);
    Slice key = slice_take_word(&words);
    if (slice_is(key, "end")) {
        return parser->has_end = is_last_line(parser->reader);
    }
    if (slice_is(key, "table") && words.length > 0 && !has_character(words, '\0')) {
        begin_table(parser, whole, table_name_in(slice_after(whole, key.length)));
    } else if (stored->name.length > 0 && read_row(key, words, stored)) {
        stored->rows.length = (uint32_t)(whole.at + whole.length - stored->rows.at);
    } else if (!parser->is_passing) {
        // If it looks as if it had begun a table, the rows below it are not this one's.
        if (parser->follows_blank || has_character(words, '=')) {
            end_table(parser);
        }
        return false;
    }
    parser->end = whole.at + whole.length;
    return true;
}

static void count_bad_line(Parser *parser, Slice line) {
    if (parser->bad_lines++ == 0) {
        reader_fail(&parser->reader,
                    line.length > 0 ? "\"%S\" is no table, record or score"
                                    : "the scores are cut short: they have no \"end\" line",
                    slice_start(line));
    }
}

// Leaves the reader before the signature if that is damaged. Returns false for what is no text of
// scores at all, or a newer twobit's.
static bool read_signature(Parser *parser, Slice text, ParseError *error) {
    bool is_text = reader_open(&parser->reader, text, SCORE_FILE_LIMIT, error);
    Reader ahead = parser->reader;
    ParseError in_signature = {0};
    ahead.error = is_text ? error : &in_signature;
    parser->has_signature = reader_signature(&ahead, "scores", SCORES_VERSION);
    if (ahead.error->is_newer || text.length > SCORE_FILE_LIMIT ||
        (!is_text && !parser->has_signature)) {
        return false;
    }
    ahead.error = error;
    parser->reader = parser->has_signature ? ahead : parser->reader;
    parser->bad_lines = !parser->has_signature || !is_text;
    parser->end = parser->reader.rest.at;
    while (parser->end > text.at && (parser->end[-1] == '\n' || parser->end[-1] == '\r')) {
        parser->end--;
    }
    return true;
}

static void copy(const char *from, const char *to, Writer *writer) {
    if (writer != NULL) {
        write_slice(writer, (Slice){from, (uint32_t)(to - from)});
    }
}

static ScoresCondition parse(Parser *parser, Slice text, ParseError *error) {
    if (text.length == 0) {
        return SCORES_WHOLE;
    }
    if (!read_signature(parser, text, error)) {
        return SCORES_UNREADABLE;
    }
    Reader *reader = &parser->reader;
    Writer *mended = parser->mended;
    const char *newline = mended != NULL ? slice_newline(text) : NULL;
    copy(text.at, reader->rest.at, mended);
    if (mended != NULL && !parser->has_signature) {
        write_text(mended, "twobit scores %u%s", SCORES_VERSION, newline);
    }
    for (Slice line; reader_raw_line(reader, &line);) {
        Slice whole = slice_trim(line);
        bool is_good = slice_uncommented(whole).length == 0 || read_line(parser, whole);
        parser->follows_blank = whole.length == 0;
        if (!is_good) {
            count_bad_line(parser, whole);
        }
        if (mended != NULL && (!is_good || has_character(line, '\0'))) {
            write_text(mended, is_good ? "%S%s" : "; unreadable: %S%s", line, newline);
        } else {
            copy(line.at, reader->rest.at, mended);
        }
    }
    end_table(parser);
    if (!parser->has_end) {
        count_bad_line(parser, (Slice){"", 0});
    }
    if (!parser->has_end && mended != NULL) {
        write_text(mended, "%send%s", newline, newline);
    }
    return parser->bad_lines > 0 ? SCORES_DAMAGED : SCORES_WHOLE;
}

ScoresCondition scores_read(Slice text, VisitTable *visit, void *context, ParseError *error) {
    return parse(&(Parser){.visit = visit, .context = context}, text, error);
}

ScoresCondition scores_mend(Slice text, Writer *writer, ParseError *error) {
    ScoresCondition condition = parse(&(Parser){.mended = writer}, text, error);
    if (text.length > 0 && condition != SCORES_UNREADABLE && writer_overflowed(writer)) {
        *error = (ParseError){.cause = "there is not enough memory"};
        return SCORES_UNREADABLE;
    }
    return condition;
}

// A window's scores only ever grow, so of two copies the heavier is the later.
static void add_weight(const StoredTable *stored, void *context) {
    const Table *table = &stored->table;
    uint64_t *weight = context;
    *weight += 1U * table->count + table->wins + table->losses + table->stars + !table->is_practice;
    for (uint8_t row = 0; row < table->count; row++) {
        *weight += table->scores[row].points;
    }
}

bool scores_is_later_copy(Slice text, Slice other) {
    uint64_t weight = 0;
    uint64_t other_weight = 0;
    ParseError error;
    return scores_read(text, add_weight, &weight, &error) != SCORES_UNREADABLE &&
           scores_read(other, add_weight, &other_weight, &error) != SCORES_UNREADABLE &&
           weight > other_weight;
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
    if (table->is_practice && !has_row(reader, "practice")) {
        write_text(writer, "%spractice", newline);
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
        } else if (slice_is(key, "practice") && table->is_practice) {
            write_text(writer, "%spractice", newline);
        } else if (key.length == 0 || slice_trim(comment).length > 0) {
            write_text(writer, "%s", newline);
        }
        write_slice(writer, key.length > 0 ? comment : line);
    }
    write_scores(stored, written, table->count, newline, writer);
}

// Copies the text up to the end of its signature, in this version, and returns that place.
static const char *copy_signature(Slice text, Writer *writer) {
    Reader reader;
    Slice line;
    reader_open(&reader, text, SCORE_FILE_LIMIT, &(ParseError){0});
    reader_line(&reader, &line);
    copy(text.at, line.at + line.length - 1, writer);
    write_text(writer, "%u", SCORES_VERSION);
    return line.at + line.length;
}

static void take_first(const StoredTable *stored, void *context) {
    StoredTable *found = context;
    *found = found->name.length == 0 ? *stored : *found;
}

// The table moves to the end, with the comments above it.
void scores_add(Slice text, Slice name, const Outcome *outcome, uint32_t replay, Writer *writer) {
    text = text.length > 0 ? text : slice_of("twobit scores 1\n\nend\n");
    const char *newline = slice_newline(text);
    StoredTable stored = {0};
    Parser parser = {.visit = take_first, .context = &stored, .only = name};
    parse(&parser, text, &(ParseError){0});
    stored_table_add(&stored, outcome, replay);
    const char *tables = copy_signature(text, writer);
    if (stored.name.length > 0) {
        copy(tables, stored.head.at, writer);
        copy(stored.rows.at + stored.rows.length, parser.end, writer);
        write_slice(writer, stored.head);
    } else {
        copy(tables, parser.end, writer);
        write_text(writer, "%s%stable ", newline, newline);
        write_slice(writer, name);
    }
    rewrite_rows(&stored, newline, writer);
    copy(parser.end, text.at + text.length, writer);
}

uint32_t scores_text_sum(Slice text) {
    uint32_t sum = CHECKSUM_START;
    for (Slice rest = text; rest.length > 0;) {
        uint16_t count = rest.length < UINT16_MAX ? (uint16_t)rest.length : UINT16_MAX;
        sum = checksum_bytes(sum, (const uint8_t *)rest.at, count);
        rest = slice_after(rest, count);
    }
    return text.length == 0 ? 0 : sum != 0 ? sum : 1;
}
