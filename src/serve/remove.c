#include "serve/remove.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/reader.h"
#include "posix/messages.h"
#include "serve/folder.h"
#include "serve/registry/players.h"
#include "serve/ssh/homes.h"

void remove_player(const char *name) {
    Path path = folder_path(DATABASE_NAME);
    if (access(path.text, F_OK) != 0 && errno == ENOENT) {
        fatal(EXIT_FAILURE, "no server has kept players in %s; name its folder with --data",
              folder_path("").text);
    }
    Database database;
    uint32_t entry_count = 0;
    char shown[2 * NAME_CAPACITY] = "";
    write_text(&WRITER_FOR(shown), "%S", slice_of(name));
    bool is_removed = database_open(&database, path.text, false) &&
                      players_remove(&database, name, &entry_count, home_remove);
    database_close(&database);
    if (database_has_failed(&database)) {
        fatal(EXIT_FAILURE, "cannot use %s: %s", path.text, database.failure);
    }
    if (!is_removed) {
        fatal(EXIT_FAILURE, "nobody on this server is called \"%s\"; its folder is %s", shown,
              folder_path("").text);
    }
    printf("Removed %s and %u %s.\n", shown, entry_count, entry_count == 1 ? "entry" : "entries");
}
