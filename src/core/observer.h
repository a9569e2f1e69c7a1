// # What a bot may observe
//
// A game tells a bot all that a person could see, as named numbers, and nothing that foretells
// chance. This is apart from its modes so that a cartridge can leave it out.
#ifndef CORE_OBSERVER_H
#define CORE_OBSERVER_H

#include "core/game.h"

// Takes facts in the shape of JSON. Within a list, names are NULL.
typedef struct Visitor {
    void (*open)(struct Visitor *visitor, const char *name, bool is_list); // a list, or an object
    void (*close)(struct Visitor *visitor, bool is_list);
    void (*number)(struct Visitor *visitor, const char *name, int32_t value);
    void (*word)(struct Visitor *visitor, const char *name, const char *value);
} Visitor;

typedef struct {
    const Game *game;

    // Gives the members of one object, for any version of any of the game's modes.
    void (*describe)(const Mode *mode, const void *state, Visitor *visitor);

    // Adds a clause such as "P1 hit a wall" for each crash of the last step, with a comma before it
    // unless the text is empty. The state must not have been loaded since. It may be NULL.
    void (*explain_crashes)(const Mode *mode, const void *state, Text *text);

    // What a line of `twobit trace` says of an unfinished state of the classic mode.
    void (*trace)(const void *state, Text *line);
} Observer;

// Linked with `games`, and ends with NULL.
extern const Observer *const observers[];

#endif
