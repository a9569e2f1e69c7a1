#include "host/files.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/complain.h"

// The XDG specification says to ignore a relative path.
static Path xdg_path(const char *variable, const char *in_home, const char *name) {
    Path path = {""};
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base != NULL && base[0] == '/') {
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

static char *allocate(size_t size) {
    char *bytes = malloc(size);
    if (bytes == NULL) {
        give_up(EXIT_FAILURE, "out of memory");
    }
    return bytes;
}

Writer writer_with_room(const Writer *measured) {
    return (Writer){allocate(measured->length + 1), measured->length + 1, 0};
}

static bool fail_to_read(Fault *fault, int cause, uint32_t limit) {
    *fault = (Fault){0};
    if (cause == EFBIG) {
        snprintf(fault->cause, sizeof fault->cause, "the file is larger than the limit of %u KiB",
                 limit / 1024);
    } else {
        snprintf(fault->cause, sizeof fault->cause, "%s", strerror(cause));
    }
    errno = cause;
    return false;
}

bool file_read(const char *path, uint32_t limit, Slice *text, Fault *fault) {
    *text = (Slice){NULL, 0};
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return fail_to_read(fault, errno, limit);
    }
    struct stat status;
    bool has_size = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    if (has_size && status.st_size > limit) {
        fclose(file);
        return fail_to_read(fault, EFBIG, limit);
    }
    size_t room = (has_size ? (size_t)status.st_size : limit) + 1;
    char *bytes = allocate(room);
    size_t length = fread(bytes, 1, room, file);
    int cause = ferror(file) ? errno : length > limit ? EFBIG : 0;
    fclose(file);
    if (cause != 0) {
        free(bytes);
        return fail_to_read(fault, cause, limit);
    }
    *text = (Slice){bytes, (uint32_t)length};
    return true;
}

void file_free(Slice text) {
    free((char *)text.at);
}

static bool write_all(FILE *file, Slice text, bool syncs) {
    if (file == NULL) {
        return false;
    }
    bool is_written = fwrite(text.at, 1, text.length, file) == text.length && fflush(file) == 0 &&
                      (!syncs || fsync(fileno(file)) == 0);
    int cause = errno;
    fclose(file);
    errno = cause;
    return is_written;
}

// A rename outlasts a power cut only once its folder is on the disk too.
static void sync_folder_of(Path path) {
    int folder = open(dirname(path.text), O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

bool file_replace(const char *path, Slice text) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        return write_all(fopen(path, "wb"), text, false); // a pipe or a device stays what it is
    }
    Path target;
    if (realpath(path, target.text) == NULL) {
        snprintf(target.text, sizeof target.text, "%s", path);
    }
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%ld.new", target.text, (long)getpid());
    if (!write_all(fopen(draft, "wb"), text, true) ||
        (exists && chmod(draft, status.st_mode) != 0) || rename(draft, target.text) != 0) {
        int cause = errno;
        unlink(draft);
        errno = cause;
        return false;
    }
    sync_folder_of(target);
    return true;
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
    int folder = file_make_folders(path) ? open(dirname(copy.text), O_RDONLY) : -1;
    while (folder >= 0 && flock(folder, LOCK_EX) != 0 && errno == EINTR) {
    }
    return folder;
}
