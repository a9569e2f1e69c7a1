#include "formats/setup_text.h"

bool take_assignment(Slice *list, Assignment *assignment) {
    Slice word = slice_take_word(list);
    slice_split(word, '=', &assignment->name, &assignment->value);
    return word.length > 0;
}

void options_write(const Setup *setup, Writer *writer) {
    const Mode *mode = setup->mode;
    for (uint8_t i = 0; i < mode->option_count; i++) {
        write_text(writer, " %s=", mode->options[i].name);
        option_write(&mode->options[i], setup->values[i], writer);
    }
}

// ## One assignment
static const Option *option_of(const Mode *mode, const char *name) {
    return find_option(mode->options, mode->option_count, slice_of(name));
}

static uint8_t seat_named(Slice name) {
    uint8_t seat = 0;
    while (seat < MAX_SEATS && !slice_is(name, seat_words[seat])) {
        seat++;
    }
    return seat;
}

bool mode_takes(const Mode *mode, Slice name) {
    return find_option(mode->options, mode->option_count, name) != NULL ||
           seat_named(name) < MAX_SEATS || (slice_is(name, "daily") && mode->is_daily) ||
           (slice_is(name, "size") && option_of(mode, "width") != NULL);
}

static uint16_t *value_of(Setup *setup, const Option *option) {
    return &setup->values[option - setup->mode->options];
}

static bool assign_option(Setup *setup, const Option *option, Slice text, Writer *allowed) {
    option_write_allowed(option, allowed);
    return option_read(option, text, value_of(setup, option));
}

static bool assign_size(Setup *setup, Slice text, Writer *allowed) {
    const Mode *mode = setup->mode;
    const Option *width = option_of(mode, "width");
    const Option *height = option_of(mode, "height");
    for (const NamedSize *size = mode->sizes; size != NULL && size < &mode->sizes[mode->size_count];
         size++) {
        if (slice_is(text, size->name)) {
            *value_of(setup, width) = size->width;
            *value_of(setup, height) = size->height;
            return true;
        }
        write_text(allowed, "%s, ", size->name);
    }
    write_text(allowed, "%sWIDTHxHEIGHT, from %ux%u to %ux%u", mode->size_count > 0 ? "or " : "",
               width->min, height->min, width->max, height->max);
    Slice columns;
    Slice rows;
    slice_split(text, 'x', &columns, &rows);
    return (mode->size_count > 0 && slice_is(text, "custom")) ||
           (option_read(width, columns, value_of(setup, width)) &&
            option_read(height, rows, value_of(setup, height)));
}

// A daily mode's options are the year, the month and the day.
static bool assign_date(Setup *setup, Slice text, Writer *allowed) {
    const Option *options = setup->mode->options;
    write_text(allowed, "a date as YYYY-MM-DD, in the years %u to %u", options->min, options->max);
    for (uint8_t i = 0; i < 3; i++) {
        Slice part = text;
        if ((i < 2 && !slice_split(text, '-', &part, &text)) ||
            !option_read(&options[i], part, &setup->values[i])) {
            return false;
        }
    }
    return true;
}

// The seats are filled in order: a player brings in those before, and "none" ends them.
static bool assign_player(Setup *setup, uint8_t seat, Slice text, Writer *allowed) {
    const Option *option = seat == 0 ? &player_option : &any_player_option;
    uint16_t player = PLAYER_PROGRAM;
    option_write_allowed(option, allowed);
    if (!slice_is(text, player_words[PLAYER_PROGRAM]) && !option_read(option, text, &player)) {
        return false;
    }
    for (uint8_t other = 0; other < MAX_SEATS; other++) {
        if (other == seat || (other > seat && player == PLAYER_NONE)) {
            setup->players[other] = (uint8_t)player;
        } else if (other < seat && player != PLAYER_NONE && setup->players[other] == PLAYER_NONE) {
            setup->players[other] = PLAYER_NORMAL;
        }
    }
    return true;
}

SetupStatus setup_assign(Setup *setup, Assignment assignment, Writer *why) {
    const Mode *mode = setup->mode;
    Slice name = assignment.name;
    Slice value = assignment.value;
    if (!mode_takes(mode, name)) {
        write_text(why, "version %u of %s mode has no option \"%S\"", mode->rules_version,
                   mode->name, slice_start(name));
        return SETUP_UNKNOWN_NAME;
    }
    char allowed[160];
    Writer writer = WRITER_FOR(allowed);
    const Option *option = find_option(mode->options, mode->option_count, name);
    if (option != NULL            ? assign_option(setup, option, value, &writer)
        : slice_is(name, "size")  ? assign_size(setup, value, &writer)
        : slice_is(name, "daily") ? assign_date(setup, value, &writer)
                                  : assign_player(setup, seat_named(name), value, &writer)) {
        return SETUP_VALID;
    }
    write_text(why, "%S must be %s, not \"%S\"", name, allowed, slice_start(value));
    return SETUP_BAD_VALUE;
}

// ## The whole setup
static const Mode *choose_rules(const SetupRequest *request, Writer *why) {
    const Mode *newest = request->mode;
    Option versions = {.min = mode_in_first_version(newest)->rules_version,
                       .max = newest->rules_version};
    uint16_t version = versions.max;
    for (uint8_t i = 0; i < request->count; i++) {
        Assignment assignment = request->assignments[i];
        if (slice_is(assignment.name, "rules") &&
            !option_read(&versions, assignment.value, &version)) {
            write_text(why,
                       versions.min < versions.max ? "rules must be from %u to %u"
                                                   : "rules must be %u",
                       versions.min, versions.max);
            write_text(why, " in %s mode, not \"%S\"", newest->name, slice_start(assignment.value));
            return NULL;
        }
    }
    return mode_in_version(newest, (uint8_t)version);
}

// Where the mode is no campaign, a level's number asks for that level's field.
static SetupStatus assign_field(Setup *setup, Slice text, Writer *why) {
    const Game *game = setup->game;
    uint16_t number;
    if (!option_read(&(Option){.min = 1, .max = game->level_count}, text, &number)) {
        write_text(why, "level must be a number from 1 to %u, not \"%S\"", game->level_count,
                   slice_start(text));
        return SETUP_BAD_VALUE;
    }
    setup->level = &game->levels[number - 1];
    return SETUP_VALID;
}

SetupStatus setup_resolve(const SetupRequest *request, Setup *setup, Writer *why) {
    const Mode *mode = choose_rules(request, why);
    if (mode == NULL) {
        return SETUP_BAD_VALUE;
    }
    setup_defaults(setup, request->game, mode);
    if (request->prepare != NULL) {
        request->prepare(setup);
    }
    setup->level = request->level != NULL ? request->level : setup->level;
    for (uint8_t i = 0; i < request->count; i++) {
        Assignment assignment = request->assignments[i];
        bool is_field =
            slice_is(assignment.name, "level") && mode->takes_level && mode->level_name == NULL;
        SetupStatus status = slice_is(assignment.name, "rules") ? SETUP_VALID
                             : is_field ? assign_field(setup, assignment.value, why)
                                        : setup_assign(setup, assignment, why);
        if (status != SETUP_VALID) {
            return status;
        }
    }
    const char *reason = setup_validate(setup);
    if (reason != NULL) {
        write_text(why, "%s:", reason);
        options_write(setup, why);
    }
    return reason != NULL ? SETUP_DOES_NOT_FIT : SETUP_VALID;
}
