#include "serve/user.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "posix/messages.h"
#include "serve/folder.h"
#include "serve/registry/database.h"

static struct {
    const char *name; // or NULL, to stay who it is
    const char *data;
    uid_t user;
    gid_t group;
} chosen;

static bool is_root(void) {
    return getuid() == 0 || geteuid() == 0;
}

void user_choose(const Command *command) {
    const char *name = command_flag(command, "user");
    if (name == NULL) {
        return;
    }
    const struct passwd *entry = getpwnam(name);
    if (entry == NULL || entry->pw_uid == 0) {
        fatal(EXIT_USAGE, "--user must name a user of this machine other than root, not \"%s\"",
              excerpt(name));
    }
    if (!is_root()) {
        if (getuid() != entry->pw_uid) {
            fatal(EXIT_FAILURE, "only root can become another user; leave --user out");
        }
        return;
    }
    chosen.name = name;
    chosen.data = command_flag(command, "data");
    chosen.user = entry->pw_uid;
    chosen.group = entry->pw_gid;
    setenv("HOME", entry->pw_dir, true);
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_CONFIG_HOME");
}

bool user_stays_root(void) {
    return is_root() && chosen.name == NULL;
}

// Only a folder that is new or empty is handed over, so that a slip gives nothing away.
static bool hand_over_folder(void) {
    Path inside;
    write_text(&WRITER_FOR(inside.text), "%s/", chosen.data);
    mode_t mask = umask(S_IWGRP | S_IWOTH); // the user must get through its parents
    file_make_folders(inside.text);
    umask(mask);
    bool is_new = rmdir(chosen.data) == 0 && mkdir(chosen.data, S_IRWXU) == 0;
    return !is_new || lchown(chosen.data, chosen.user, chosen.group) == 0;
}

static void check_access(const char *name) {
    Path path = folder_path(name);
    if (access(path.text, R_OK | W_OK) != 0 && errno == EACCES) {
        fatal(EXIT_FAILURE,
              "%s may not use %s; give them the folder with chown -R, or name another with --data",
              chosen.name, path.text);
    }
}

void user_become(void) {
    if (chosen.name == NULL) {
        return;
    }
    if ((chosen.data != NULL && !hand_over_folder()) ||
        initgroups(chosen.name, chosen.group) != 0 || setgid(chosen.group) != 0 ||
        setuid(chosen.user) != 0) {
        fatal(EXIT_FAILURE, "cannot become %s: %s", chosen.name, strerror(errno));
    }
    if (chosen.data == NULL && access(getenv("HOME"), W_OK) != 0) {
        fatal(EXIT_USAGE, "%s has no home to keep the server's files in; add --data FOLDER",
              chosen.name);
    }
    check_access("");
    check_access(DATABASE_NAME);
}
