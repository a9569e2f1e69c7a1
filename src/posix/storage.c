#include "posix/storage.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/checksum.h"
#include "posix/bots/bots.h"
#include "posix/clock.h"
#include "posix/level_files.h"
#include "posix/messages.h"
#include "posix/replay_files.h"
#include "posix/settings_file.h"
#include "shell/online/online.h"
#include "store/medium.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

// ## Keys and files
//
// All windows share one file of scores. Each other kind of text has a folder.
typedef struct {
    const char *prefix, *folder, *extension;
} Kind;

static const Kind *kind_of(const char *key) {
    static const Kind kinds[] = {{SUSPENDED_PREFIX, "suspended", ".txt"},
                                 {REPLAY_PREFIX, "replays", ".replay"}};
    for (const Kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        if (strncmp(key, kind->prefix, strlen(kind->prefix)) == 0) {
            return kind;
        }
    }
    return NULL;
}

static Path path_of(const char *key) {
    const Kind *kind = kind_of(key);
    char name[2 * KEY_CAPACITY] = "scores.txt";
    if (kind != NULL) {
        snprintf(name, sizeof name, "%s/%s%s", kind->folder, key + strlen(kind->prefix),
                 kind->extension);
    }
    return data_path(name);
}

// The file of the scores, or the folder of another kind.
static Path place_of(const char *prefix) {
    return kind_of(prefix) != NULL ? data_path(kind_of(prefix)->folder) : path_of(SHARED_SCORES);
}

// ## A write that lags
//
// A disk may take a tenth of a second to make a file safe. In play, a thread waits for that, and
// holds the lock until it is done.
static struct {
    int lock;
    Path path;
    Slice text; // if there is a write to make
    bool has_thread;
    pthread_t thread;
    int error;
} disk = {.lock = -1};

static void *write_and_unlock(void *context) {
    (void)context;
    if (disk.text.at != NULL) {
        disk.error = file_replace(disk.path.text, disk.text) ? 0 : errno;
        file_free(disk.text);
        disk.text = (Slice){0};
    }
    file_unlock(disk.lock);
    disk.lock = -1;
    return NULL;
}

static void catch_up(void) {
    if (disk.has_thread) {
        pthread_join(disk.thread, NULL);
        disk.has_thread = false;
    }
    if (disk.error != 0) {
        warning("cannot save the game (%s): %s", strerror(disk.error), disk.path.text);
        disk.error = 0;
    }
}

static void lock(bool is_locked) {
    catch_up();
    if (is_locked) {
        disk.lock = file_lock(path_of(SHARED_SCORES).text);
        return;
    }
    disk.has_thread =
        disk.text.at != NULL && pthread_create(&disk.thread, NULL, write_and_unlock, NULL) == 0;
    if (!disk.has_thread) {
        write_and_unlock(NULL);
    }
}

// ## The other primitives
static MediumStatus read_text(const char *key, uint32_t limit, Slice *text, ParseError *error) {
    catch_up();
    if (file_read(path_of(key).text, limit, text, error)) {
        return MEDIUM_DONE;
    }
    return errno == ENOENT || errno == ENOTDIR ? MEDIUM_MISSING : MEDIUM_FAILED;
}

static MediumStatus write_whole(const char *key, Slice text, bool may_lag, ParseError *error) {
    catch_up();
    Path path = path_of(key);
    bool has_folder = file_make_folders(path.text);
    if (has_folder && may_lag) {
        disk.path = path;
        disk.text = (Slice){memcpy(allocate(text.length), text.at, text.length), text.length};
        return MEDIUM_DONE;
    }
    if (has_folder && file_replace(path.text, text)) {
        return MEDIUM_DONE;
    }
    MediumStatus status = errno == ENOSPC || errno == EDQUOT ? MEDIUM_FULL : MEDIUM_FAILED;
    *error = (ParseError){0};
    snprintf(error->cause, sizeof error->cause, "%s", strerror(errno));
    return status;
}

static void remove_text(const char *key) {
    catch_up();
    unlink(path_of(key).text);
}

static void list(const char *prefix, VisitKey *visit) {
    catch_up();
    const Kind *kind = kind_of(prefix);
    if (kind == NULL) {
        visit(SHARED_SCORES, 0);
        return;
    }
    struct dirent **entries = NULL;
    int count = scandir(place_of(prefix).text, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *extension = strrchr(name, '.');
        if (name[0] != '.' && extension != NULL && strcmp(extension, kind->extension) == 0) {
            char key[KEY_CAPACITY];
            struct stat status;
            snprintf(key, sizeof key, "%s%.*s", prefix, (int)(extension - name), name);
            visit(key, stat(path_of(key).text, &status) == 0 ? (uint32_t)status.st_mtime : 0);
        }
        free(entries[i]);
    }
    free((void *)entries);
}

// A file is only ever replaced whole, which changes its folder too.
static uint32_t stamp(const char *prefix) {
    struct stat status = {0};
    stat(place_of(prefix).text, &status);
    const int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec,
                             status.st_mtim.tv_nsec};
    return checksum_bytes(CHECKSUM_START, (const uint8_t *)facts, sizeof facts);
}

static uint32_t now(void) {
    return (uint32_t)time(NULL);
}

static void warn(const char *problem, const char *key, const ParseError *error) {
    if (key != NULL && error->line > 0) {
        warning("%s: %s", problem, describe_error(path_of(key).text, error));
    } else {
        warning(key != NULL ? "%s (%s): %s" : "%s: %s%s", problem, error->cause,
                key != NULL ? path_of(key).text : "");
    }
}

// ## The port
static Port port;

static void save_settings(void) {
    settings_file_save(&port);
}

Port *storage_port(void) {
    static const Medium medium = {read_text, write_whole, remove_text,        list, stamp, lock,
                                  now,       warn,        recording_save_copy};
    static const PortAction actions[] = {
        {"Host", online_host}, {"Join", online_join}, {"Last replay", shell_watch_last}};
    store_open(&medium, seed_from_clock());
    port = (Port){.actions = actions,
                  .action_count = COUNT_WITHIN(actions, MAX_PORT_ACTIONS),
                  .shelf = {user_level, user_campaign, campaign_in_folder},
                  .autosaves = true,
                  .server = &online_hooks,
                  .fresh_seed = seed_from_clock,
                  .save_settings = save_settings,
                  .today = clock_today,
                  .seat_programs = bots_seat,
                  .watch_score = shell_watch_score,
                  .list_unfinished = shell_list_unfinished};
    return &port;
}

void storage_close(void) {
    catch_up();
    store_close();
}
