#include "serve/user.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "posix/messages.h"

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

void user_become(void) {
    if (chosen.name == NULL) {
        return;
    }
    bool is_new = chosen.data != NULL && mkdir(chosen.data, S_IRWXU) == 0;
    if ((is_new && lchown(chosen.data, chosen.user, chosen.group) != 0) ||
        initgroups(chosen.name, chosen.group) != 0 || setgid(chosen.group) != 0 ||
        setuid(chosen.user) != 0) {
        fatal(EXIT_FAILURE, "cannot become %s: %s", chosen.name, strerror(errno));
    }
}
