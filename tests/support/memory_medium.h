// A medium for the store that keeps its texts in memory, and fills up or dies when it is told to.
#ifndef TESTS_SUPPORT_MEMORY_MEDIUM_H
#define TESTS_SUPPORT_MEMORY_MEDIUM_H

#include "store/medium.h"

enum { MOST_TEXTS = 2048, NO_LIMIT = 1 << 30 };

typedef struct {
    char key[64];
    char *text;
} StoredText;

typedef struct {
    StoredText texts[MOST_TEXTS]; // in the order of their keys
    int count;
    int room;         // in bytes, for all the texts together
    int changes_left; // after which nothing more arrives, as if the program had been killed
    uint32_t time, changes;
    int score_reads;
    char warnings[4096];
} Memory;

extern Memory memory;

// With a lock as in a terminal, and with none as in a browser.
extern const Medium locking_medium, lockless_medium;

void memory_clear(void);
void memory_put(const char *key, const char *text); // NULL removes it
const char *memory_text(const char *key);           // or NULL
int memory_count(const char *prefix);
int memory_used(void);

#endif
