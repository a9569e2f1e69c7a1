// Level files. A level is kept at its own size, and is freed with the last game that plays it.
#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "formats/level_text.h"
#include "ports/library/handle.h"

struct SharedLevel {
    atomic_uint users; // copies may be in other threads
    Level *level;
};

SharedLevel *shared_level_adopt(Level *level) {
    SharedLevel *shared = malloc(sizeof *shared);
    if (shared != NULL) {
        atomic_init(&shared->users, 1);
        shared->level = level;
    }
    return shared;
}

// A level with no name of its own is named after its file.
static Slice stem_of(Slice path) {
    for (Slice folder, rest; slice_split(path, '/', &folder, &rest);) {
        path = rest;
    }
    Slice stem;
    Slice extension;
    slice_split(path, '.', &stem, &extension);
    return stem;
}

int32_t shared_level_read(SharedLevel **level, Slice text, Slice path, Writer *why) {
    ParseError error;
    Level *read = level_read(text, stem_of(path), NULL, &error);
    if (read == NULL) {
        write_text(why, error.line > 0 ? "%S:%u" : "%S", path, error.line);
        write_text(why, ": %s", error.cause);
        return TWOBIT_ERROR_FORMAT;
    }
    *level = shared_level_adopt(read);
    if (*level == NULL) {
        memory_free(read);
        return report_error(why, TWOBIT_ERROR_MEMORY);
    }
    return TWOBIT_OK;
}

static bool read_file(const char *path, char *bytes, uint32_t *length) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return false;
    }
    *length = (uint32_t)fread(bytes, 1, *length, file);
    bool is_read = !ferror(file);
    return fclose(file) == 0 && is_read;
}

int32_t shared_level_load(SharedLevel **level, const char *path, Writer *why) {
    uint32_t length = LEVEL_FILE_LIMIT + 1; // so that the reader sees a file that is too large
    char *bytes = malloc(length);
    if (bytes == NULL) {
        return report_error(why, TWOBIT_ERROR_MEMORY);
    }
    int32_t error = TWOBIT_ERROR_FILE;
    if (read_file(path, bytes, &length)) {
        error = shared_level_read(level, (Slice){bytes, length}, slice_of(path), why);
    } else {
        write_text(why, "%S: %s", slice_of(path), strerror(errno));
    }
    free(bytes);
    return error;
}

const Level *shared_level_get(const SharedLevel *level) {
    return level != NULL ? level->level : NULL;
}

SharedLevel *shared_level_retain(SharedLevel *level) {
    if (level != NULL) {
        level->users++;
    }
    return level;
}

void shared_level_release(SharedLevel *level) {
    if (level != NULL && --level->users == 0) {
        memory_free(level->level);
        free(level);
    }
}
