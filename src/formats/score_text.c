#include "formats/score_text.h"

#include "core/checksum.h"
#include "formats/level_text.h"
#include "formats/words.h"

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

static bool read_tables(Slice text, Visit *visit, void *context, Fault *fault) {
    Reader reader;
    if (text.length == 0) {
        return true;
    }
    if (!reader_open(&reader, text, SCORE_FILE_LIMIT, fault) ||
        !reader_signature(&reader, "scores", SCORES_VERSION)) {
        return false;
    }
    StoredTable stored = {0};
    for (Slice line; reader_line(&reader, &line);) {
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
            stored = (StoredTable){.name = slice_trim(line)};
        } else if (stored.name.length == 0 || !read_row(key, line, &stored)) {
            return reader_fail(&reader,
                               "this is no table, record or score, or a score out of order");
        }
    }
    return reader_fail(&reader, "the scores are cut short: they have no \"end\" line");
}

bool scores_check(Slice text, Fault *fault) {
    return read_tables(text, NULL, NULL, fault);
}

void scores_visit(Slice text, Visit *visit, void *context) {
    Fault none;
    read_tables(text, visit, context, &none);
}

typedef struct {
    char name[TABLE_NAME_CAPACITY];
    StoredTable *found;
    Writer *others; // gets the other tables, unless NULL
} Search;

static void write_table(const StoredTable *stored, Writer *writer) {
    const Table *table = &stored->table;
    write_text(writer, "\ntable %S\n", stored->name);
    if (table->wins > 0 || table->losses > 0) {
        write_text(writer, "record %u %u\n", table->wins, table->losses);
    }
    for (uint8_t i = 0; i < table->count; i++) {
        write_text(writer, "score %s %u %x\n", table->scores[i].initials, table->scores[i].points,
                   stored->replays[i]);
    }
}

static void sort_out(const StoredTable *stored, void *context) {
    Search *search = context;
    if (search->found->name.length == 0 && slice_is(stored->name, search->name)) {
        *search->found = *stored;
    } else if (search->others != NULL) {
        write_table(stored, search->others);
    }
}

static void find(Slice text, const Setup *setup, Search *search) {
    *search->found = (StoredTable){0};
    write_name(setup, &WRITER_FOR(search->name));
    scores_visit(text, sort_out, search);
}

void scores_find(Slice text, const Setup *setup, StoredTable *stored) {
    find(text, setup, &(Search){.found = stored});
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

uint32_t scores_add(Slice text, const Setup *setup, const Outcome *outcome, uint32_t replay,
                    Writer *writer) {
    StoredTable stored;
    Search search = {.found = &stored, .others = writer};
    write_text(writer, "twobit scores %u\n", SCORES_VERSION);
    find(text, setup, &search);
    stored.name = slice_of(search.name);
    uint32_t unused = stored_table_add(&stored, outcome, replay);
    write_table(&stored, writer);
    write_text(writer, "\nend\n");
    return unused;
}

uint32_t scores_replay_number(Slice replay) {
    uint32_t sum = CHECKSUM_START;
    for (uint32_t i = 0; i < replay.length; i++) {
        sum = checksum_bytes(sum, (const uint8_t *)&replay.at[i], 1);
    }
    return sum != 0 ? sum : 1;
}
