// The file says what is being played, and then has a line for each game. It is only ever compared
// with the command line, so no command is taken from it.
#include "posix/arena/journal.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/checksum.h"
#include "formats/setup_text.h"

enum { JOURNAL_VERSION = 1, JOURNAL_LIMIT = 1 << 30, DESCRIPTION_CAPACITY = 1 << 14 };

// All that decides the games, but for the seed.
static const char *describe(const Tournament *tournament) {
    static char text[DESCRIPTION_CAPACITY];
    const Setup *setup = &tournament->setup;
    Writer *writer = &WRITER_FOR(text);
    write_text(writer, "game %s\nmode %s\nrules %u\noptions", setup->game->name, setup->mode->name,
               (uint32_t)setup->mode->rules_version);
    options_write(setup, writer);
    if (setup->level != NULL) {
        write_text(writer, "\nlevel %x", level_checksum(setup->level));
    }
    write_text(writer, "\nsides %u\ntimes %u %u\n", (uint32_t)tournament->sides,
               tournament->times.move, tournament->times.start);
    if (tournament->has_sprt) {
        char leads[64];
        snprintf(leads, sizeof leads, "%g %g", tournament->sprt.elo0, tournament->sprt.elo1);
        write_text(writer, "sprt %s\n", leads);
    }
    for (uint8_t i = 0; i < tournament->count; i++) {
        char word[DESCRIPTION_CAPACITY / MAX_ENTRANTS / 2];
        write_text(&WRITER_FOR(word), "%S", slice_of(tournament->entrants[i].word));
        write_text(writer, "player %S\n", slice_trim(slice_of(word)));
    }
    return text;
}

// ## The bots' files
//
// A bot that has been edited is another player, whose games must not be added to the old one's.
static bool checksum_file(Slice name, uint32_t *sum) {
    Path path = {""};
    struct stat status;
    uint8_t bytes[4096];
    write_slice(&WRITER_FOR(path.text), name);
    FILE *file =
        stat(path.text, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path.text, "rbe") : NULL;
    if (file == NULL) {
        return false;
    }
    *sum = CHECKSUM_START;
    while (!feof(file) && !ferror(file)) {
        *sum = checksum_bytes(*sum, bytes, (uint16_t)fread(bytes, 1, sizeof bytes, file));
    }
    fclose(file);
    return true;
}

// Those that a word of a command names, but for where it sends its output.
static void print_files(const Tournament *tournament, FILE *file) {
    for (uint8_t i = 0; i < tournament->count; i++) {
        const char *command = program_in(tournament->entrants[i].word);
        Slice rest = slice_of(command != NULL ? command : "");
        bool is_output = false;
        for (Slice word; (word = slice_take_word(&rest)).length > 0;) {
            uint32_t sum;
            if (!is_output && checksum_file(word, &sum)) {
                fprintf(file, "file %08x %.*s\n", sum, (int)word.length, word.at);
            }
            is_output = word.at[word.length - 1] == '>';
        }
    }
}

// `line` follows the word "file".
static bool is_file_as_it_was(Reader *reader, Slice line) {
    uint32_t was = 0;
    uint32_t sum;
    slice_number(slice_take_word(&line), 16, &was);
    Slice name = slice_trim(line);
    if (!checksum_file(name, &sum)) {
        return reader_fail(reader, "that run had the file %S, which is not to be found here", name);
    }
    return sum == was || reader_fail(reader, "%S has changed since that run", name);
}

// ## The folder
void journal_write_prefix(const Journal *journal, Writer *path) {
    Slice name =
        slice_after(slice_of(journal->path.text), slice_of(journal->folder.text).length + 1);
    slice_split(name, '.', &name, &(Slice){0});
    write_text(path, "%s/", journal->folder.text);
    write_text(path, slice_is(name, "run") ? "" : "%S-", name);
}

static _Noreturn void fail_to_write(const Journal *journal) {
    fatal(EXIT_FAILURE, "cannot record to %s: %s; --record names another folder",
          journal->folder.text, strerror(errno));
}

// The lock is this process's alone, and goes with it.
static void lock(const Journal *journal) {
    if (lockf(fileno(journal->file), F_TLOCK, 0) != 0 && (errno == EACCES || errno == EAGAIN)) {
        fatal(EXIT_FAILURE, "the run in %s is still going", journal->folder.text);
    }
}

// ## A new run
static bool make_own_folder(Path *folder, const Game *game) {
    uint32_t number = 0;
    do {
        char name[64];
        write_text(&WRITER_FOR(name), "arena/%s-%u", game->name, ++number);
        *folder = data_path(name);
        if (file_make_folders(folder->text) && mkdir(folder->text, 0700) == 0) {
            return true;
        }
    } while (errno == EEXIST);
    return false;
}

// A folder that the user names may hold other runs, which stay.
void journal_begin(Journal *journal, const Tournament *tournament, const char *folder) {
    *journal = (Journal){0};
    write_text(&WRITER_FOR(journal->folder.text), "%s", folder != NULL ? folder : "");
    errno = ENOENT;
    bool can_try = folder != NULL ? folder[0] != '\0'
                                  : make_own_folder(&journal->folder, tournament->setup.game);
    for (uint32_t number = 1; can_try && journal->file == NULL; number++) {
        write_text(&WRITER_FOR(journal->path.text), number > 1 ? "%s/run-%u.txt" : "%s/run.txt",
                   journal->folder.text, number);
        journal->file =
            file_make_folders(journal->path.text) ? fopen(journal->path.text, "wxe") : NULL;
        can_try = errno == EEXIST && access(journal->path.text, F_OK) == 0;
    }
    if (journal->file == NULL) {
        fail_to_write(journal);
    }
    fprintf(journal->file, "twobit arena %d\n%s", JOURNAL_VERSION, describe(tournament));
    print_files(tournament, journal->file);
    if (fprintf(journal->file, "seed %u\n", tournament->setup.seed) < 0 ||
        fflush(journal->file) != 0) {
        fail_to_write(journal);
    }
    lock(journal);
}

// ## A game's line
//
// Its number and the side that won, both from 1, with 0 for none. Then for each side its score,
// whether it forfeited, its moves and their microseconds.
bool journal_add(const Journal *journal, uint32_t game, uint8_t sides, const GameResult *result) {
    fprintf(journal->file, "%u %u", game + 1, (uint8_t)(result->winner + 1));
    for (const SideResult *side = result->sides; side < &result->sides[sides]; side++) {
        fprintf(journal->file, "  %u %d %u %u", side->score, side->has_forfeited, side->moves,
                side->microseconds);
    }
    return fputc('\n', journal->file) != EOF && fflush(journal->file) == 0;
}

static bool take_number(Slice *line, uint32_t most, uint32_t *number) {
    return slice_number(slice_take_word(line), 10, number) && *number <= most;
}

static bool read_game(Slice line, uint32_t game, uint8_t sides, GameResult *result) {
    uint32_t number = 0;
    uint32_t winner = 0;
    bool is_right = take_number(&line, UINT32_MAX, &number) && number == game + 1 &&
                    take_number(&line, sides, &winner);
    *result = (GameResult){.winner = (uint8_t)(winner - 1)};
    for (SideResult *side = result->sides; is_right && side < &result->sides[sides]; side++) {
        is_right = take_number(&line, UINT16_MAX, &side->score) && take_number(&line, 1, &number) &&
                   take_number(&line, UINT32_MAX, &side->moves) &&
                   take_number(&line, UINT32_MAX, &side->microseconds);
        side->has_forfeited = number != 0;
    }
    return is_right && slice_trim(line).length == 0;
}

// ## Resuming
static bool have_same_words(Slice first, Slice second) {
    for (Slice word; (word = slice_take_word(&first)).length > 0;) {
        Slice other = slice_take_word(&second);
        if (other.length != word.length || strncasecmp(word.at, other.at, word.length) != 0) {
            return false;
        }
    }
    return slice_trim(second).length == 0;
}

// Reads up to the games, if the file is of this tournament.
static bool read_description(Reader *reader, const Tournament *tournament, bool is_seed_fixed,
                             uint32_t *seed) {
    Reader wanted = {.rest = slice_of(describe(tournament))};
    Slice line = {0};
    if (!reader_signature(reader, "arena", JOURNAL_VERSION)) {
        return false;
    }
    for (Slice own; reader_raw_line(&wanted, &own);) {
        if (!reader_line_with_comment(reader, &line) || !have_same_words(line, own)) {
            return reader_fail(reader, "that run has \"%S\", where this one has \"%S\"",
                               slice_start(line), slice_start(own));
        }
    }
    while (reader_line_with_comment(reader, &line) && slice_starts_with(line, "file ")) {
        if (!is_file_as_it_was(reader, slice_after(line, strlen("file ")))) {
            return false;
        }
    }
    line = slice_uncommented(line);
    if (!slice_is(slice_take_word(&line), "seed") || !take_number(&line, UINT32_MAX, seed)) {
        return reader_fail(reader, "that run has more players, or no seed");
    }
    return !is_seed_fixed || *seed == tournament->setup.seed ||
           reader_fail(reader, "that run is from seed %u", *seed);
}

// A kill or a full disk may have cut the last line, even in a number, so one with no end is played
// again. Returns how much of the text stays.
static uint32_t read_games(Reader *reader, Slice text, const char *path, Standings *standings) {
    while (reader->rest.length > 0 &&
           strchr("\r\n", reader->rest.at[reader->rest.length - 1]) == NULL) {
        reader->rest.length--;
        text.length--;
    }
    for (Slice line; reader_line(reader, &line);) {
        GameResult result;
        if (!read_game(line, standings->games, standings->tournament->sides, &result)) {
            reader_fail(reader, "this is not the line of game %u", standings->games + 1);
            fatal(EXIT_FAILURE, "cannot resume: %s", describe_error(path, reader->error));
        }
        standings_add(standings, &result);
    }
    return text.length;
}

static int compare_ages(const void *first, const void *second) {
    const char *const *paths[] = {first, second};
    struct stat a = {0};
    struct stat b = {0};
    stat(*paths[0], &a);
    stat(*paths[1], &b);
    // Within a second, the higher number is the later.
    int64_t by_length = (int64_t)strlen(*paths[1]) - (int64_t)strlen(*paths[0]);
    int64_t lead = b.st_mtime != a.st_mtime ? b.st_mtime - a.st_mtime
                   : by_length != 0         ? by_length
                                            : strcmp(*paths[1], *paths[0]);
    return (lead > 0) - (lead < 0);
}

// The latest first.
static void list_runs(const Game *game, const char *folder, glob_t *found) {
    Path own = data_path("arena");
    char pattern[2 * sizeof own];
    Writer writer = WRITER_FOR(pattern);
    for (const char *c = folder != NULL ? folder : own.text; *c != '\0'; c++) {
        write_text(&writer, strchr("\\*?[", *c) != NULL ? "\\%c" : "%c", *c);
    }
    write_text(&writer, folder != NULL ? "/run*.txt" : "/%s-*/run.txt", game->name);
    if (glob(pattern, 0, NULL, found) != 0) {
        fatal(EXIT_FAILURE, "there is no run of %s to resume in %s", game->name,
              folder != NULL ? folder : own.text);
    }
    qsort((void *)found->gl_pathv, found->gl_pathc, sizeof *found->gl_pathv, compare_ages);
}

static void reopen(Journal *journal, const char *path, uint32_t length) {
    write_text(&WRITER_FOR(journal->path.text), "%s", path);
    write_slice(&WRITER_FOR(journal->folder.text),
                (Slice){path, (uint32_t)(strrchr(path, '/') - path)});
    journal->file = fopen(path, "ae");
    if (journal->file == NULL) {
        fail_to_write(journal);
    }
    lock(journal);
    if (ftruncate(fileno(journal->file), length) != 0) {
        fail_to_write(journal);
    }
}

void journal_resume(Journal *journal, Tournament *tournament, bool is_seed_fixed,
                    const char *folder, Standings *standings) {
    char why[MESSAGE_CAPACITY] = "";
    glob_t found;
    *journal = (Journal){0};
    list_runs(tournament->setup.game, folder, &found);
    for (size_t i = 0; i < found.gl_pathc && journal->file == NULL; i++) {
        const char *path = found.gl_pathv[i];
        Slice text = {0};
        ParseError error;
        Reader reader;
        uint32_t seed = 0;
        if (file_read(path, JOURNAL_LIMIT, &text, &error) &&
            reader_open(&reader, text, JOURNAL_LIMIT, &error) &&
            read_description(&reader, tournament, is_seed_fixed, &seed)) {
            tournament->setup.seed = seed;
            reopen(journal, path, read_games(&reader, text, path, standings));
        } else if (i == 0) {
            write_text(&WRITER_FOR(why), "%s", describe_error(path, &error));
        }
        file_free(text);
    }
    globfree(&found);
    if (journal->file == NULL) {
        fatal(EXIT_FAILURE, "no run has these players and options. The latest is %s", why);
    }
}
