#include "serve/ssh/homes.h"

#include <errno.h>
#include <ftw.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "posix/messages.h"
#include "serve/folder.h"

enum { OPEN_FOLDERS = 4, BLOCK_BYTES = 4096 };

static Path data; // in full, since a visitor's process changes its directory
static Path home;
static VisitLimits allowed;

// ## Names
static Path home_of_key(const char *folder, const uint8_t hash[SECRET_HASH_BYTES]) {
    char hex[2 * SECRET_HASH_BYTES + 1];
    for (size_t i = 0; i < SECRET_HASH_BYTES; i++) {
        snprintf(&hex[2 * i], 3, "%02x", hash[i]);
    }
    Path path;
    write_text(&WRITER_FOR(path.text), "%s/visitors/%s/", folder, hex);
    return path;
}

static Path home_of_guest(pid_t process) {
    Path path;
    write_text(&WRITER_FOR(path.text), "%s/guests/%u/", data.text, (uint32_t)process);
    return path;
}

// ## Removing
static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

static void remove_folder(Path path) {
    nftw(path.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void home_remove(const uint8_t secret_hash[SECRET_HASH_BYTES]) {
    remove_folder(home_of_key(folder_path(".").text, secret_hash));
}

void home_remove_guest(pid_t process) {
    remove_folder(home_of_guest(process));
}

void homes_open(void) {
    if (realpath(folder_path(".").text, data.text) == NULL) {
        fatal(EXIT_FAILURE, "cannot keep data in %s: %s", folder_path("").text, strerror(errno));
    }
    remove_folder(folder_path("guests"));
}

// ## Room
//
// A file takes whole blocks, so that many small ones reach the limit too.
static _Thread_local int64_t used;

static int64_t in_blocks(int64_t bytes) {
    return (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
}

static int add_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)path;
    (void)place;
    used += kind == FTW_F ? in_blocks(status->st_size) : 0;
    return 0;
}

static bool disk_has_room(const char *folder) {
    struct statvfs disk;
    bool has_room = statvfs(folder, &disk) == 0 &&
                    (uint64_t)disk.f_bavail * disk.f_frsize >= allowed.spare_disk_bytes;
    errno = ENOSPC;
    return has_room;
}

// A file that needs no more blocks than it has can always be saved.
static bool has_room(const char *path, uint32_t bytes) {
    struct stat old = {0};
    stat(path, &old);
    used = in_blocks(bytes) - in_blocks(old.st_size);
    if (used <= 0) {
        return true;
    }
    if (!disk_has_room(data.text)) {
        return false;
    }
    nftw(home.text, add_entry, OPEN_FOLDERS, FTW_PHYS);
    errno = EDQUOT;
    return used <= allowed.folder_bytes;
}

// ## A visitor's own
//
// The home is the working directory. So messages show no path of the server's, and nothing comes
// back into one that has been removed. With no home it is the root, where they cannot write.
void home_find(const Identity *identity, const VisitLimits *limits) {
    uint8_t hash[SECRET_HASH_BYTES];
    allowed = *limits;
    home = identity != NULL ? home_of_key(data.text, SHA256(identity->secret, SECRET_BYTES, hash))
                            : home_of_guest(getpid());
    if (chdir(home.text) != 0 && chdir("/") != 0) {
        fatal(EXIT_FAILURE, "cannot leave the server's directory: %s", strerror(errno));
    }
    files_confine(has_room);
}

void home_make(void) {
    if (disk_has_room(data.text) && file_make_folders(home.text)) {
        (void)!chdir(home.text); // or else each save says that it has failed
    }
}

void home_discard(void) {
    remove_folder(home);
}
