#include "support/testing.h"

#include "support/memory_medium.h"

Memory memory;

static int place_of(const char *key) {
    int place = 0;
    while (place < memory.count && strcmp(memory.texts[place].key, key) < 0) {
        place++;
    }
    return place;
}

const char *memory_text(const char *key) {
    int place = place_of(key);
    return place < memory.count && strcmp(memory.texts[place].key, key) == 0
               ? memory.texts[place].text
               : NULL;
}

void memory_put(const char *key, const char *text) {
    StoredText *entry = &memory.texts[place_of(key)];
    StoredText fresh = {.text = text != NULL ? strdup(text) : NULL};
    snprintf(fresh.key, sizeof fresh.key, "%s", key);
    if (memory_text(key) != NULL) {
        free(entry->text);
        memmove(entry, entry + 1, (&memory.texts[--memory.count] - entry) * sizeof *entry);
    }
    if (text != NULL) {
        assert_true(memory.count < MOST_TEXTS);
        memmove(entry + 1, entry, (&memory.texts[memory.count++] - entry) * sizeof *entry);
        *entry = fresh;
    }
    memory.changes += strncmp(key, "scores", 6) == 0 ? 1 << 16 : strncmp(key, "suspended", 9) == 0;
}

void memory_clear(void) {
    while (memory.count > 0) {
        free(memory.texts[--memory.count].text);
    }
    memory.room = memory.changes_left = NO_LIMIT;
    memory.time = 1800000000;
    memory.score_reads = 0;
    memory.warnings[0] = '\0';
}

int memory_count(const char *prefix) {
    int count = 0;
    for (int i = 0; i < memory.count; i++) {
        count += strncmp(memory.texts[i].key, prefix, strlen(prefix)) == 0;
    }
    return count;
}

int memory_used(void) {
    int used = 0;
    for (int i = 0; i < memory.count; i++) {
        used += (int)strlen(memory.texts[i].text);
    }
    return used;
}

static MediumStatus read_text(const char *key, uint32_t limit, Slice *text, ParseError *error) {
    (void)limit;
    (void)error;
    const char *stored = memory_text(key);
    memory.score_reads += strncmp(key, "scores", 6) == 0;
    if (stored != NULL) {
        *text = (Slice){strdup(stored), strlen(stored)};
    }
    return stored != NULL ? MEDIUM_DONE : MEDIUM_MISSING;
}

// As on a disk, the new text needs room beside the old.
static MediumStatus write_whole(const char *key, Slice text, bool may_lag, ParseError *error) {
    (void)may_lag;
    if (memory.room != NO_LIMIT && memory_used() + (int)text.length > memory.room) {
        *error = (ParseError){.cause = "full"};
        return MEDIUM_FULL;
    }
    if (memory.changes_left-- > 0) {
        char *copy = strndup(text.at, text.length);
        memory_put(key, copy);
        free(copy);
    }
    return MEDIUM_DONE;
}

static void remove_text(const char *key) {
    if (memory.changes_left-- > 0) {
        memory_put(key, NULL);
    }
}

static void list(const char *prefix, VisitKey *visit) {
    char key[64];
    for (int place = place_of(prefix);
         place < memory.count && strncmp(memory.texts[place].key, prefix, strlen(prefix)) == 0;) {
        snprintf(key, sizeof key, "%s", memory.texts[place].key);
        visit(key, 0);
        place = place_of(key) + (memory_text(key) != NULL);
    }
}

static uint32_t stamp(const char *prefix) {
    return prefix[1] == 'c' ? memory.changes >> 16 : memory.changes & 0xFFFF;
}

static void lock(bool is_locked) {
    static bool was_locked;
    assert_int_not_equal(is_locked, was_locked);
    was_locked = is_locked;
}

static uint32_t now(void) {
    return memory.time;
}

static void warn(const char *problem, const char *key, const ParseError *error) {
    (void)key;
    size_t length = strlen(memory.warnings);
    snprintf(memory.warnings + length, sizeof memory.warnings - length, "%s: %s\n", problem,
             error->cause);
}

const Medium locking_medium = {read_text, write_whole, remove_text, list, stamp, lock, now, warn};
const Medium lockless_medium = {read_text, write_whole, remove_text, list, stamp, NULL, now, warn};
