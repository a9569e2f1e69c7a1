// A setup from names and values. Flags, replays, links and the library's options all come through
// here. Where a function fails, `why` names the cause and the bad word.
#ifndef FORMATS_SETUP_TEXT_H
#define FORMATS_SETUP_TEXT_H

#include "formats/names.h"

typedef struct {
    Slice name, value;
} Assignment;

// Takes the first "name=value" off a list with blanks between them. Returns false at its end.
bool take_assignment(Slice *list, Assignment *assignment);

typedef enum { SETUP_UNKNOWN_NAME, SETUP_BAD_VALUE, SETUP_DOES_NOT_FIT, SETUP_VALID } SetupStatus;

// Sets one of the mode's options; or "size" (40x34, or a name), "daily" (YYYY-MM-DD), or "p1" to
// "p4".
SetupStatus setup_assign(Setup *setup, Assignment assignment, Writer *why);

// Whether `setup_assign` knows the name, in this version of a mode.
bool mode_takes(const Mode *mode, Slice name);

typedef struct {
    const Game *game;
    const Mode *mode;              // its newest version
    const Assignment *assignments; // "rules" among them chooses an older version
    uint8_t count;
    const Level *level;            // or NULL
    void (*prepare)(Setup *setup); // may be NULL; changes the defaults
} SetupRequest;

// Makes a validated setup. What is not assigned is as the menus first offer it, so people and
// programs who ask for the same game get the same game.
SetupStatus setup_resolve(const SetupRequest *request, Setup *setup, Writer *why);

// Writes " name=value" for each of a setup's options.
void options_write(const Setup *setup, Writer *writer);

#endif
