#include "host/level_files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/files.h"
#include "host/messages.h"

enum { MAX_USER_LEVELS = 200 };

bool level_load(LevelFile *level, const char *path, Fault *fault) {
    const char *slash = strrchr(path, '/');
    const char *name = slash != NULL ? slash + 1 : path;
    Slice text;
    bool is_read = file_read(path, LEVEL_FILE_LIMIT, &text, fault) &&
                   level_read(level, text, (Slice){name, (uint32_t)strcspn(name, ".")}, fault);
    file_free(text);
    return is_read;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

static bool load_user_level(LevelFile *level, const char *folder, const char *name) {
    char path[PATH_MAX + NAME_MAX + 2];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    struct stat status;
    Fault fault;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return false;
    }
    if (!level_load(level, path, &fault)) {
        warning("level %s", describe_fault(name, &fault));
        return false;
    }
    return true;
}

static uint8_t load_user_levels(LevelFile *levels) {
    Path folder = data_path("levels");
    struct dirent **entries = NULL;
    int found = scandir(folder.text, &entries, is_visible, alphasort);
    uint8_t count = 0;
    for (int i = 0; i < found; i++) {
        if (count == MAX_USER_LEVELS) {
            warning("the menu holds only the first %d of your levels", MAX_USER_LEVELS);
        } else if (load_user_level(&levels[count], folder.text, entries[i]->d_name)) {
            count++;
        }
        free(entries[i]);
    }
    free(entries);
    return count;
}

const Level *user_level(uint8_t index) {
    static LevelFile levels[MAX_USER_LEVELS];
    static bool is_loaded;
    static uint8_t count;
    if (!is_loaded) {
        is_loaded = true;
        count = load_user_levels(levels);
    }
    return index < count ? &levels[index].level : NULL;
}

int level_report(const char *path) {
    static LevelFile file;
    static char picture[(FIELD_MAX_COLUMNS + 1) * FIELD_MAX_ROWS + 1];
    Fault fault;
    if (!level_load(&file, path, &fault)) {
        fatal(EXIT_FAILURE, "%s", describe_fault(path, &fault));
    }
    level_write_grid(&file.level, &WRITER_FOR(picture));
    printf("%ux%u, %u walls\n%s\n%s", file.level.columns, file.level.rows, file.walls, file.name,
           picture);
    flush_output();
    for (uint8_t i = 0; i < file.warning_count; i++) {
        fault.line = file.warnings[i].line;
        snprintf(fault.cause, sizeof fault.cause, "warning: %s", file.warnings[i].text);
        warning("%s", describe_fault(path, &fault));
    }
    return EXIT_SUCCESS;
}
