#include "posix/score_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "posix/messages.h"
#include "posix/replay_files.h"

static const char file_name[] = "scores.txt";

typedef enum { SCORES_VALID, SCORES_DAMAGED, SCORES_UNTOUCHABLE } Condition;

static Condition read_scores(const char *path, Slice *text, Fault *fault) {
    if (!file_read(path, SCORE_FILE_LIMIT, text, fault)) {
        return errno == ENOENT || errno == ENOTDIR ? SCORES_VALID : SCORES_UNTOUCHABLE;
    }
    if (scores_check(*text, fault)) {
        return SCORES_VALID;
    }
    file_free(*text);
    *text = (Slice){NULL, 0};
    return fault->is_newer ? SCORES_UNTOUCHABLE : SCORES_DAMAGED;
}

static bool set_aside(const char *path, const Fault *fault) {
    char aside[PATH_MAX + 32];
    uint32_t number = 0;
    do {
        snprintf(aside, sizeof aside, "%s.damaged-%u", path, ++number);
    } while (access(aside, F_OK) == 0);
    if (rename(path, aside) != 0) {
        return false;
    }
    warning("damaged scores set aside as %s (%s)", strrchr(aside, '/') + 1,
            describe_fault(path, fault));
    return true;
}

// Under the lock. Returns false if the file must not be replaced; the text is then empty.
static bool load(const char *path, Slice *text) {
    Fault fault;
    Condition condition = read_scores(path, text, &fault);
    if (condition == SCORES_VALID || (condition == SCORES_DAMAGED && set_aside(path, &fault))) {
        return true;
    }
    warning("cannot read or save scores: %s", describe_fault(path, &fault));
    return false;
}

// Looking changes nothing, and needs no lock, since the file is only ever replaced whole.
static bool load_to_read(Slice *text) {
    Path path = data_path(file_name);
    Fault fault;
    if (read_scores(path.text, text, &fault) != SCORES_VALID) {
        warning("cannot read scores: %s", describe_fault(path.text, &fault));
        return false;
    }
    return true;
}

void score_file_find(const Setup *setup, StoredTable *stored) {
    Slice text;
    load_to_read(&text);
    scores_find(text, setup, stored);
    file_free(text);
}

uint16_t score_file_count(const Game *game) {
    Slice text;
    load_to_read(&text);
    uint16_t count = scores_count(text, game);
    file_free(text);
    return count;
}

const char *score_file_at(const Game *game, uint16_t index, StoredTable *stored) {
    static char title[TABLE_NAME_CAPACITY];
    Slice text;
    load_to_read(&text);
    scores_at(text, game, index, stored);
    scores_write_title(stored->name.length > 0 ? stored->name : slice_of(""), &WRITER_FOR(title));
    file_free(text);
    return title;
}

// The replay goes first, so that a score never names one that is not there yet. If there is no room
// for it, there may still be room for the score.
static bool add(const char *path, Slice old, const Setup *setup, const Outcome *outcome,
                Slice replay) {
    uint32_t number = scores_replay_number(replay);
    Writer writer = {0};
    uint32_t unused = scores_add(old, setup, outcome, number, &writer);
    if (writer.length > SCORE_FILE_LIMIT) {
        errno = EFBIG;
        return false;
    }
    Path replay_path = kept_replay_path(number);
    bool is_new = unused != number && access(replay_path.text, F_OK) != 0;
    if (is_new &&
        !(file_make_folders(replay_path.text) && file_replace(replay_path.text, replay))) {
        warning("cannot save the replay (%s): %s", strerror(errno), replay_path.text);
    }
    writer_make_room(&writer);
    scores_add(old, setup, outcome, number, &writer);
    bool is_saved = file_replace(path, writer_text(&writer));
    free(writer.bytes);
    if (is_saved && unused != 0) {
        unlink(kept_replay_path(unused).text);
    } else if (!is_saved && is_new) {
        int cause = errno;
        unlink(replay_path.text);
        errno = cause;
    }
    return is_saved;
}

bool score_file_add(const Setup *setup, const Outcome *outcome, Slice replay) {
    Path path = data_path(file_name);
    int lock = file_lock(path.text);
    Slice old = {NULL, 0};
    bool may_save = lock < 0 || load(path.text, &old);
    bool is_saved = may_save && lock >= 0 && add(path.text, old, setup, outcome, replay);
    if (may_save && !is_saved) {
        warning("cannot save scores (%s): %s", strerror(errno), path.text);
    }
    file_free(old);
    file_unlock(lock);
    return is_saved;
}

static void print_table(const StoredTable *stored, void *count) {
    const Table *table = &stored->table;
    char name[TABLE_NAME_CAPACITY];
    scores_write_name(stored->name, &WRITER_FOR(name));
    printf("%s%s\n", (*(uint32_t *)count)++ > 0 ? "\n" : "", name);
    if (table->wins > 0 || table->losses > 0) {
        printf("  won %u, lost %u\n", table->wins, table->losses);
    }
    if (table->stars > 0) {
        printf("  %u of %d stars\n", table->stars, MAX_STARS);
    }
    for (uint8_t i = 0; i < table->count; i++) {
        printf("  %d. %s %5u\n", i + 1, table->scores[i].initials, table->scores[i].points);
    }
}

int score_file_report(void) {
    Slice text;
    bool is_valid = load_to_read(&text);
    uint32_t count = 0;
    scores_visit(text, print_table, &count);
    file_free(text);
    if (count == 0 && is_valid) {
        puts("No scores yet.");
    }
    return is_valid ? EXIT_SUCCESS : EXIT_FAILURE;
}
