#include "posix/level_files.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "posix/files.h"
#include "posix/messages.h"

enum { MAX_USER_LEVELS = 200, MAX_USER_CAMPAIGNS = 20, MAX_CAMPAIGN_LEVELS = 99 };

static const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

// A file's name up to its first dot.
static Slice stem_of(const char *path) {
    const char *name = file_name_of(path);
    return (Slice){name, (uint32_t)strcspn(name, ".")};
}

static Level *level_load(const char *path, LevelReport *report, ParseError *error) {
    Slice text;
    Level *level = file_read(path, LEVEL_FILE_LIMIT, &text, error)
                       ? level_read(text, stem_of(path), report, error)
                       : NULL;
    file_free(text);
    return level;
}

// ## Folders
typedef struct {
    const char *path;
    struct dirent **entries;
    int count, next;
    Path entry; // the path that `folder_next` found
} Folder;

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && entry->d_name[strlen(entry->d_name) - 1] != '~';
}

// As people count: level2 comes before level10.
static int compare_names(const struct dirent **left, const struct dirent **right) {
    const char *a = (*left)->d_name;
    const char *b = (*right)->d_name;
    for (size_t i = 0; a[i] != '\0' && b[i] != '\0'; i++) {
        if (isdigit((uint8_t)a[i]) && isdigit((uint8_t)b[i])) {
            unsigned long long x = strtoull(&a[i], NULL, 10);
            unsigned long long y = strtoull(&b[i], NULL, 10);
            if (x != y) {
                return x < y ? -1 : 1;
            }
        }
        if (tolower((uint8_t)a[i]) != tolower((uint8_t)b[i])) {
            break;
        }
    }
    return strcasecmp(a, b) != 0 ? strcasecmp(a, b) : strcmp(a, b);
}

static bool is_kind(const char *path, mode_t kind) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == kind;
}

static Folder folder_open(const char *path) {
    Folder folder = {.path = path};
    folder.count = scandir(path, &folder.entries, is_visible, compare_names);
    return folder;
}

// Goes on to the next file (S_IFREG) or folder (S_IFDIR).
static bool folder_next(Folder *folder, mode_t kind) {
    while (folder->next < folder->count) {
        snprintf(folder->entry.text, sizeof folder->entry.text, "%s/%s", folder->path,
                 folder->entries[folder->next++]->d_name);
        if (is_kind(folder->entry.text, kind)) {
            return true;
        }
    }
    return false;
}

static void folder_close(Folder *folder) {
    for (int i = 0; i < folder->count; i++) {
        free(folder->entries[i]);
    }
    free(folder->entries);
}

// A campaign's folder may also hold notes and pictures. They are told by failing to read, unless
// their names say that they were meant as levels.
static bool is_named_as_level(const char *path) {
    const char *dot = strrchr(file_name_of(path), '.');
    return dot != NULL && (strcasecmp(dot, ".nsnake") == 0 || strcasecmp(dot, ".gnl") == 0);
}

// ## Campaigns
typedef struct {
    Campaign campaign;
    const Level *levels[MAX_CAMPAIGN_LEVELS];
    char name[LEVEL_NAME_CAPACITY];
    Path path; // is its id
} CampaignFolder;

static void name_campaign(CampaignFolder *loaded, const char *path) {
    const char *name =
        file_name_of(realpath(path, loaded->path.text) != NULL ? loaded->path.text : path);
    loaded->campaign.id = loaded->path.text;
    write_text(&WRITER_FOR(loaded->name), "%S", slice_of(name));
    loaded->campaign.name = loaded->name;
}

// Takes the place of what was loaded before. Returns NULL, or what is wrong with the folder.
static const char *load_campaign(CampaignFolder *loaded, const char *path) {
    Campaign *campaign = &loaded->campaign;
    while (campaign->level_count > 0) {
        memory_free(loaded->levels[--campaign->level_count]);
    }
    *campaign = (Campaign){.levels = loaded->levels};
    name_campaign(loaded, path);
    Folder folder = folder_open(path);
    ParseError error = {0};
    snprintf(error.cause, sizeof error.cause, "%s",
             folder.count < 0 ? strerror(errno) : "this folder holds no level");
    const char *problem = NULL;
    while (problem == NULL && folder_next(&folder, S_IFREG)) {
        ParseError in_file;
        Level *level = level_load(folder.entry.text, NULL, &in_file);
        if (level == NULL) {
            problem = is_named_as_level(folder.entry.text)
                          ? describe_error(folder.entry.text, &in_file)
                          : NULL;
        } else if (campaign->level_count == MAX_CAMPAIGN_LEVELS) {
            snprintf(error.cause, sizeof error.cause, "a campaign holds at most %d levels",
                     MAX_CAMPAIGN_LEVELS);
            problem = describe_error(path, &error);
            memory_free(level);
        } else {
            loaded->levels[campaign->level_count++] = level;
        }
    }
    folder_close(&folder);
    return problem == NULL && campaign->level_count == 0 ? describe_error(path, &error) : problem;
}

// ## The user's own
const Level *user_level(uint8_t index) {
    static const Level *levels[MAX_USER_LEVELS];
    static bool is_loaded;
    static uint8_t count;
    if (!is_loaded) {
        is_loaded = true;
        Path path = data_path("levels");
        Folder folder = folder_open(path.text);
        for (ParseError error; folder_next(&folder, S_IFREG);) {
            if (count == MAX_USER_LEVELS) {
                warning("the menu holds only the first %d of your levels", MAX_USER_LEVELS);
                break;
            }
            levels[count] = level_load(folder.entry.text, NULL, &error);
            if (levels[count] != NULL) {
                count++;
            } else {
                warning("level %s", describe_error(file_name_of(folder.entry.text), &error));
            }
        }
        folder_close(&folder);
    }
    return index < count ? levels[index] : NULL;
}

const Campaign *user_campaign(uint8_t index) {
    static CampaignFolder campaigns[MAX_USER_CAMPAIGNS];
    static bool is_loaded;
    static uint8_t count;
    if (!is_loaded) {
        is_loaded = true;
        Path path = data_path("levels");
        Folder folder = folder_open(path.text);
        while (folder_next(&folder, S_IFDIR)) {
            if (count == MAX_USER_CAMPAIGNS) {
                warning("the menu holds only the first %d of your campaigns", MAX_USER_CAMPAIGNS);
                break;
            }
            const char *problem = load_campaign(&campaigns[count], folder.entry.text);
            if (problem == NULL) {
                count++;
            } else {
                warning("campaign %s", problem);
            }
        }
        folder_close(&folder);
    }
    return index < count ? &campaigns[index].campaign : NULL;
}

const Campaign *campaign_in_folder(const char *path) {
    static CampaignFolder folder;
    return load_campaign(&folder, path) == NULL ? &folder.campaign : NULL;
}

// ## Finding one by name
static bool has_name(const char *path, const char *name) {
    if (strcasecmp(file_name_of(path), name) == 0 || slice_is(stem_of(path), name)) {
        return true;
    }
    Level *level = is_kind(path, S_IFREG) ? level_load(path, NULL, &(ParseError){0}) : NULL;
    bool is_titled = level != NULL && strcasecmp(level->name, name) == 0;
    memory_free(level);
    return is_titled;
}

static bool search_folder(const char *path, mode_t kind, const char *name, Path *found) {
    Folder folder = folder_open(path);
    bool is_found = false;
    while (!is_found && folder_next(&folder, kind)) {
        is_found = has_name(folder.entry.text, name);
    }
    *found = folder.entry;
    folder_close(&folder);
    return is_found;
}

static bool search_own(const char *path, const char *name, Path *found) {
    return search_folder(path, S_IFREG, name, found) || search_folder(path, S_IFDIR, name, found);
}

// Another game's name stands for all of its levels.
static bool search_system(const char *name, Path *found) {
    static const char *const others[][2] = {{"nsnake", "games/nsnake/levels"},
                                            {"gnome-nibbles", "gnome-nibbles/levels"}};
    const char *roots = getenv("XDG_DATA_DIRS");
    Slice rest = slice_of(roots != NULL && *roots != '\0' ? roots : "/usr/local/share:/usr/share");
    for (Slice root; rest.length > 0;) {
        slice_split(rest, ':', &root, &rest);
        Path path;
        snprintf(path.text, sizeof path.text, "%.*s/twobit/levels", (int)root.length, root.at);
        if (search_own(path.text, name, found)) {
            return true;
        }
        for (size_t i = 0; i < COUNT_OF(others); i++) {
            snprintf(path.text, sizeof path.text, "%.*s/%s", (int)root.length, root.at,
                     others[i][1]);
            if (strcasecmp(name, others[i][0]) == 0 && is_kind(path.text, S_IFDIR)) {
                *found = path;
                return true;
            }
            if (search_folder(path.text, S_IFREG, name, found)) {
                return true;
            }
        }
    }
    return false;
}

// A path that exists comes first, then the user's levels, the built-in ones, and the system's.
// Returns the level if it is built in, and else sets the path.
static const Level *resolve(const Game *game, const char *text, Path *path) {
    struct stat status;
    if (strchr(text, '/') != NULL || stat(text, &status) == 0) {
        snprintf(path->text, sizeof path->text, "%s", text);
        return NULL;
    }
    Path own = data_path("levels");
    if (search_own(own.text, text, path)) {
        return NULL;
    }
    for (uint8_t i = 0; game != NULL && i < game->level_count; i++) {
        if (strcasecmp(game->levels[i].name, text) == 0) {
            return &game->levels[i];
        }
    }
    if (!search_system(text, path)) {
        fatal(EXIT_FAILURE, "%s: No such file or directory, and no installed level has that name",
              excerpt(text));
    }
    return NULL;
}

LevelChoice level_find(const Game *game, const char *text) {
    static Level *level;
    static CampaignFolder folder;
    Path path;
    ParseError error;
    const Level *built_in = resolve(game, text, &path);
    if (built_in != NULL) {
        return (LevelChoice){built_in, NULL};
    }
    if (is_kind(path.text, S_IFDIR)) {
        const char *problem = load_campaign(&folder, path.text);
        if (problem != NULL) {
            fatal(EXIT_FAILURE, "%s", problem);
        }
        return (LevelChoice){folder.levels[0], &folder.campaign};
    }
    memory_free(level);
    level = level_load(path.text, NULL, &error);
    if (level == NULL) {
        fatal(EXIT_FAILURE, "%s", describe_error(path.text, &error));
    }
    return (LevelChoice){level, NULL};
}

// ## Printing and checking
static const Game *game_with_levels(void) {
    const Game *const *game = games;
    while (*game != NULL && (*game)->level_count == 0) {
        game++;
    }
    return *game;
}

int level_print(const char *text) {
    static char file[LEVEL_TEXT_CAPACITY];
    LevelChoice choice = level_find(game_with_levels(), text);
    if (choice.campaign != NULL) {
        fatal(EXIT_FAILURE, "%s is a campaign, and --print writes one level", excerpt(text));
    }
    level_write(choice.level, &WRITER_FOR(file));
    fputs(file, stdout);
    flush_output();
    return EXIT_SUCCESS;
}

static bool report_file(const char *path, ParseError *error) {
    LevelReport report;
    Level *level = level_load(path, &report, error);
    if (level == NULL) {
        return false;
    }
    char grid[LEVEL_TEXT_CAPACITY];
    level_write_grid(level, &WRITER_FOR(grid));
    printf("%ux%u, %u walls\n%s\n%s", level->columns, level->rows, report.walls, level->name, grid);
    memory_free(level);
    flush_output();
    for (uint8_t i = 0; i < report.warning_count; i++) {
        ParseError remark = {.line = report.warnings[i].line};
        snprintf(remark.cause, sizeof remark.cause, "warning: %s", report.warnings[i].text);
        warning("%s", describe_error(path, &remark));
    }
    return true;
}

int level_report(const char *text) {
    Path path;
    ParseError error;
    if (resolve(game_with_levels(), text, &path) != NULL) {
        fatal(EXIT_FAILURE, "%s is built in: add --print to get it as a file", excerpt(text));
    }
    if (!is_kind(path.text, S_IFDIR)) {
        if (!report_file(path.text, &error)) {
            fatal(EXIT_FAILURE, "%s", describe_error(path.text, &error));
        }
        return EXIT_SUCCESS;
    }
    level_find(NULL, path.text); // which exits if the folder is no campaign
    Folder folder = folder_open(path.text);
    while (folder_next(&folder, S_IFREG)) {
        report_file(folder.entry.text, &error);
    }
    folder_close(&folder);
    return EXIT_SUCCESS;
}
