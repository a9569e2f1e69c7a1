#include "shell/setting_list.h"

#include "store/score_text.h"

static bool point_at(Setting *setting, const char *key, const Option *option, uint16_t *value) {
    setting->key = key;
    setting->option = *option;
    setting->value = value;
    setting->level = NULL;
    return true;
}

// These count `index` down past their settings, and return true if it falls on one.
static bool mode_setting_at(const Mode *mode, ModeSettings *values, uint32_t *index,
                            Setting *setting) {
    for (uint8_t seat = 0; mode->policy != NULL && seat < mode->max_seats; seat++) {
        if ((*index)-- == 0) {
            return point_at(setting, seat_words[seat],
                            seat < mode->min_seats ? &player_option : &any_player_option,
                            &values->players[seat]);
        }
    }
    if (mode->takes_level && mode->level_name == NULL && (*index)-- == 0) {
        point_at(setting, "field", &(Option){0}, NULL);
        setting->level = &values->level;
        return true;
    }
    for (uint8_t i = 0; i < mode->option_count && !mode->is_daily; i++) {
        if ((*index)-- == 0) {
            return point_at(setting, mode->options[i].name, &mode->options[i], &values->values[i]);
        }
    }
    return false;
}

static bool game_setting_at(const Game *game, GameSettings *values, uint32_t *index,
                            Setting *setting) {
    setting->game = game;
    if ((*index)-- == 0) {
        for (uint8_t i = 0; i < game->mode_count; i++) {
            setting->mode_names[i] = game->modes[i]->name;
        }
        write_text(&WRITER_FOR(setting->section), "%s", game->name);
        const Option modes = {.max = game->mode_count - 1, .words = setting->mode_names};
        return point_at(setting, "mode", &modes, &values->mode);
    }
    for (uint8_t i = 0; i < game->mode_count; i++) {
        if (mode_setting_at(game->modes[i], &values->modes[i], index, setting)) {
            write_text(&WRITER_FOR(setting->section), "%s.%s", game->name, game->modes[i]->name);
            return true;
        }
    }
    return false;
}

bool setting_at(const Port *port, uint32_t index, Setting *setting) {
    setting->shelf = &port->shelf;
    write_text(&WRITER_FOR(setting->section), "twobit");
    if (index < port->option_count) {
        const Option *option = &port->options[index];
        return point_at(setting, option->name, option, &shell.settings.port[index]);
    }
    index -= port->option_count;
    if (index-- == 0) {
        return point_at(setting, "initials", &(Option){0}, NULL);
    }
    for (uint8_t i = 0; games[i] != NULL; i++) {
        if (game_setting_at(games[i], &shell.settings.games[i], &index, setting)) {
            return true;
        }
    }
    return false;
}

// ## The field
//
// A field goes by its level's name, as far as that is no comment. Namesakes are numbered.
static const char no_field[] = "none";

static Slice short_name(const Level *level) {
    Slice name = slice_trim(slice_start(slice_uncommented(slice_of(level->name))));
    return name.length > 0 && !slice_is(name, no_field) ? name : slice_of("level");
}

static const Level *field_at(const Setting *setting, uint32_t number) {
    return number <= UINT8_MAX ? settings_level_at(setting->shelf, setting->game, (uint8_t)number)
                               : NULL;
}

static void write_field(const Setting *setting, const Level *level, Writer *writer) {
    char name[SETTING_TEXT_CAPACITY];
    write_text(&WRITER_FOR(name), "%S", short_name(level));
    uint32_t namesakes = 0;
    const Level *other;
    for (uint32_t i = 1; (other = field_at(setting, i)) != NULL && other != level; i++) {
        namesakes += slice_is(short_name(other), name);
    }
    write_text(writer, namesakes > 0 ? "%s (%u)" : "%s", name, namesakes + 1);
}

static bool read_field(const Setting *setting, Slice text) {
    const Level *level = NULL;
    char name[SETTING_TEXT_CAPACITY];
    write_text(&WRITER_FOR(name), no_field);
    for (uint32_t number = 1; !slice_is(text, name); number++) {
        level = field_at(setting, number);
        if (level == NULL) {
            return false;
        }
        write_field(setting, level, &WRITER_FOR(name));
    }
    *setting->level = level;
    return true;
}

// ## Any setting
bool setting_read(const Setting *setting, Slice text) {
    if (setting->value != NULL) {
        return option_read(&setting->option, text, setting->value);
    }
    return setting->level != NULL ? read_field(setting, text)
                                  : initials_read(text, shell.settings.initials);
}

void setting_write(const Setting *setting, Writer *writer) {
    if (setting->value != NULL) {
        option_write(&setting->option, *setting->value, writer);
    } else if (setting->level != NULL && *setting->level != NULL) {
        write_field(setting, *setting->level, writer);
    } else {
        write_text(writer, "%s", setting->level != NULL ? no_field : shell.settings.initials);
    }
}

void setting_write_allowed(const Setting *setting, Writer *writer) {
    if (setting->value != NULL) {
        option_write_allowed(&setting->option, writer);
    } else {
        write_text(writer, setting->level != NULL ? "none or the name of a level"
                                                  : "one to three letters, digits or dashes");
    }
}

// The same member of another copy of the settings.
static const void *counterpart(const void *member, const Settings *copy) {
    return (const char *)copy + ((const char *)member - (const char *)&shell.settings);
}

bool setting_differs(const Setting *setting, const Settings *earlier) {
    if (setting->value != NULL) {
        return *(const uint16_t *)counterpart(setting->value, earlier) != *setting->value;
    }
    if (setting->level != NULL) {
        return *(const Level *const *)counterpart((const void *)setting->level, earlier) !=
               *setting->level;
    }
    return !slice_is(slice_of(earlier->initials), shell.settings.initials);
}
