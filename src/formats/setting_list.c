#include "formats/setting_list.h"

static bool point_at(Setting *setting, const char *key, const Option *option, uint16_t *value) {
    setting->key = key;
    setting->option = *option;
    setting->value = value;
    return true;
}

// These count `index` down past their settings, and return true if it falls on one.
static bool mode_setting_at(const Mode *mode, ModeSettings *values, uint32_t *index,
                            Setting *setting) {
    for (uint8_t side = 0; mode->think != NULL && side < mode->sides; side++) {
        if ((*index)-- == 0) {
            return point_at(setting, side == 0 ? "p1" : "p2", &player_option,
                            &values->players[side]);
        }
    }
    for (uint8_t i = 0; i < mode->option_count; i++) {
        if ((*index)-- == 0) {
            return point_at(setting, mode->options[i].name, &mode->options[i], &values->values[i]);
        }
    }
    return false;
}

static bool game_setting_at(const Game *game, GameSettings *values, uint32_t *index,
                            Setting *setting) {
    if ((*index)-- == 0) {
        for (uint8_t i = 0; i < game->mode_count; i++) {
            setting->mode_names[i] = game->modes[i]->name;
        }
        write_text(&WRITER_FOR(setting->section), "%s", game->name);
        const Option modes = {.most = game->mode_count - 1, .words = setting->mode_names};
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
    write_text(&WRITER_FOR(setting->section), "twobit");
    if (index < port->option_count) {
        const Option *option = &port->options[index];
        return point_at(setting, option->name, option, &shell_settings.port[index]);
    }
    index -= port->option_count;
    if (index-- == 0) {
        return point_at(setting, "initials", &(Option){0}, NULL);
    }
    for (uint8_t i = 0; games[i] != NULL; i++) {
        if (game_setting_at(games[i], &shell_settings.games[i], &index, setting)) {
            return true;
        }
    }
    return false;
}

bool setting_read(const Setting *setting, Slice text) {
    if (setting->value != NULL) {
        return option_read(&setting->option, text, setting->value);
    }
    return initials_read(text, shell_settings.initials);
}

void setting_write(const Setting *setting, Writer *writer) {
    if (setting->value != NULL) {
        option_write(&setting->option, *setting->value, writer);
    } else {
        write_text(writer, "%s", shell_settings.initials);
    }
}

void setting_write_allowed(const Setting *setting, Writer *writer) {
    if (setting->value != NULL) {
        option_write_allowed(&setting->option, writer);
    } else {
        write_text(writer, "one to three letters, digits or dashes");
    }
}

bool setting_differs(const Setting *setting, const Settings *earlier) {
    if (setting->value == NULL) {
        return !slice_is(slice_of(earlier->initials), shell_settings.initials);
    }
    const char *place = (const char *)earlier + ((char *)setting->value - (char *)&shell_settings);
    return *(const uint16_t *)place != *setting->value;
}

void settings_reset(const Port *port) {
    shell_default_settings();
    for (uint8_t i = 0; i < port->option_count; i++) {
        shell_settings.port[i] = port->options[i].usual;
    }
}
