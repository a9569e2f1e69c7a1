#include "posix/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "posix/messages.h"

enum { MAX_LINKS = 40 };

static HasRoom *confinement;

void files_confine(HasRoom *has_room) {
    confinement = has_room;
}

// The XDG specification says to ignore a relative path.
static Path xdg_path(const char *variable, const char *in_home, const char *name) {
    Path path = {""};
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (confinement != NULL) {
        snprintf(path.text, sizeof path.text, "./%s", name);
    } else if (base != NULL && base[0] == '/') {
        snprintf(path.text, sizeof path.text, "%s/twobit/%s", base, name);
    } else if (home != NULL && home[0] != '\0') {
        snprintf(path.text, sizeof path.text, "%s/%s/twobit/%s", home, in_home, name);
    }
    return path;
}

Path config_path(const char *name) {
    return xdg_path("XDG_CONFIG_HOME", ".config", name);
}

Path data_path(const char *name) {
    return xdg_path("XDG_DATA_HOME", ".local/share", name);
}

void *allocate(size_t size) {
    void *bytes = malloc(size);
    if (bytes == NULL) {
        fatal(EXIT_FAILURE, "out of memory");
    }
    return bytes;
}

void *allocate_zeros(size_t count, size_t size) {
    return memset(allocate(count * size), 0, count * size);
}

static bool fail_to_read(ParseError *error, int cause, uint32_t limit) {
    *error = (ParseError){0};
    if (cause == EFBIG) {
        snprintf(error->cause, sizeof error->cause, "the file is larger than the limit of %u KiB",
                 limit / 1024);
    } else {
        snprintf(error->cause, sizeof error->cause, "%s", strerror(cause));
    }
    errno = cause;
    return false;
}

bool file_read(const char *path, uint32_t limit, Slice *text, ParseError *error) {
    *text = (Slice){NULL, 0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return fail_to_read(error, errno, limit);
    }
    struct stat status;
    bool has_size = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    if (has_size && status.st_size > limit) {
        fclose(file);
        return fail_to_read(error, EFBIG, limit);
    }
    size_t room = (has_size ? (size_t)status.st_size : limit) + 1;
    char *bytes = allocate(room);
    size_t length = fread(bytes, 1, room, file);
    int cause = ferror(file) ? errno : length > limit ? EFBIG : 0;
    fclose(file);
    if (cause != 0) {
        free(bytes);
        return fail_to_read(error, cause, limit);
    }
    *text = (Slice){bytes, (uint32_t)length};
    return true;
}

void file_free(Slice text) {
    free((char *)text.at);
}

// ## Replacing a file
//
// The new text goes into a draft beside the file, NAME.PID.new, which is then renamed over it.
static bool write_all(int file, Slice text) {
    while (text.length > 0) {
        ssize_t count = write(file, text.at, text.length);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        text = slice_after(text, count > 0 ? (uint32_t)count : 0);
    }
    return true;
}

// Returns `result`, and keeps errno.
static bool close_with(int file, bool result) {
    int cause = errno;
    if (file >= 0) {
        close(file);
    }
    errno = cause;
    return result;
}

static const char *name_in(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

// realpath would fail on a link to a file that is not there yet.
static bool follow_links(const char *path, Path *target) {
    snprintf(target->text, sizeof target->text, "%s", path);
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        char link[PATH_MAX] = "";
        if (readlink(target->text, link, sizeof link - 1) < 0) {
            return true;
        }
        size_t kept = link[0] == '/' ? 0 : (size_t)(name_in(target->text) - target->text);
        snprintf(target->text + kept, sizeof target->text - kept, "%s", link);
    }
    errno = ELOOP;
    return false;
}

// Games and replays are named by number, so the next save is hardly ever under the same name.
static bool is_draft_of(const char *entry, const char *name) {
    const char *extension = strrchr(name, '.');
    const char *rest = strncmp(entry, name, strlen(name)) == 0 ? entry + strlen(name) : NULL;
    if (rest == NULL && extension != NULL) {
        rest = strstr(entry, extension);
        rest = rest != NULL ? rest + strlen(extension) : NULL;
    }
    size_t digits = rest != NULL && rest[0] == '.' ? strspn(rest + 1, "0123456789") : 0;
    return digits > 0 && strcmp(rest + 1 + digits, ".new") == 0;
}

// A draft is locked while it is written, so one that is not was left by a twobit that was killed.
static void remove_stale_drafts(DIR *folder, const char *name) {
    for (struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (is_draft_of(entry->d_name, name)) {
            int draft = openat(dirfd(folder), entry->d_name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
            if (draft >= 0 && flock(draft, LOCK_EX | LOCK_NB) == 0) {
                unlinkat(dirfd(folder), entry->d_name, 0);
            }
            close_with(draft, true);
        }
    }
}

// A rename outlasts a power cut only once its folder is on the disk too. Many files in a row to one
// folder search it for drafts only once.
static void tidy_folder_of(const Path *path) {
    static _Thread_local Path tidied;
    Path copy = *path;
    const char *name = dirname(copy.text);
    DIR *folder = opendir(name);
    if (folder != NULL) {
        if (strcmp(name, tidied.text) != 0) {
            remove_stale_drafts(folder, name_in(path->text));
            snprintf(tidied.text, sizeof tidied.text, "%s", name);
        }
        fsync(dirfd(folder));
        closedir(folder);
    }
}

typedef struct {
    Path target;
    char path[PATH_MAX + 32];
    int file;
} Draft;

static bool open_draft(Draft *draft, const char *path) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && ((old.st_mode & 0222) == 0 || access(path, W_OK) != 0)) {
        errno = EACCES;
        return false;
    }
    if (!follow_links(path, &draft->target)) {
        return false;
    }
    snprintf(draft->path, sizeof draft->path, "%s.%ld.new", draft->target.text, (long)getpid());
    // Another twobit may take the draft for a stale one in the moment before it is locked.
    for (int tries = 0; tries < 3; tries++) {
        unlink(draft->path);
        draft->file = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (draft->file < 0) {
            return false;
        }
        flock(draft->file, LOCK_EX);
        if (access(draft->path, F_OK) == 0) {
            if (exists) {
                fchmod(draft->file, old.st_mode & 0777);
            }
            return true;
        }
        close(draft->file);
    }
    return false;
}

static bool discard_draft(const Draft *draft, bool result) {
    int cause = errno;
    unlink(draft->path);
    errno = cause;
    return close_with(draft->file, result);
}

// A pipe or a device stays what it is.
static bool write_in_place(const char *path, Slice text) {
    int file = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    return close_with(file, file >= 0 && write(file, "", 0) == 0 && write_all(file, text));
}

bool file_replace(const char *path, Slice text) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return write_in_place(path, text);
    }
    Draft draft;
    if ((confinement != NULL && !confinement(path, text.length)) || !open_draft(&draft, path)) {
        return false;
    }
    if (!write_all(draft.file, text) || fsync(draft.file) != 0 ||
        rename(draft.path, draft.target.text) != 0) {
        return discard_draft(&draft, false);
    }
    close(draft.file);
    tidy_folder_of(&draft.target);
    return true;
}

bool file_can_replace(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        // To open and close a pipe would end its reader's input.
        return S_ISFIFO(status.st_mode) ? access(path, W_OK) == 0
                                        : write_in_place(path, slice_of(""));
    }
    Draft draft;
    errno = ENOENT;
    return path[0] != '\0' && open_draft(&draft, path) &&
           discard_draft(&draft, write_all(draft.file, slice_of("\n")));
}

bool file_make_folders(const char *path) {
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%s", path);
    for (char *slash = strchr(folder.text, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (slash > folder.text && mkdir(folder.text, 0700) != 0 && errno != EEXIST) {
            return false;
        }
        *slash = '/';
    }
    errno = ENOENT;
    return path[0] != '\0';
}

// The file itself is replaced at each save, so the lock is on its folder.
int file_lock(const char *path) {
    Path copy;
    snprintf(copy.text, sizeof copy.text, "%s", path);
    int folder = file_make_folders(path) ? open(dirname(copy.text), O_RDONLY | O_CLOEXEC) : -1;
    while (folder >= 0 && flock(folder, LOCK_EX) != 0 && errno == EINTR) {
    }
    return folder;
}

void file_unlock(int lock) {
    close_with(lock, true);
}
