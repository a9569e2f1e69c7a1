// The rows of a menu that can be changed. They follow from the tables of options, so no game and no
// port writes a menu of its own.
//
// A change goes both to `shell.chosen` and to the settings. The two differ where a command line has
// set something for this run only.
#include "shell/state.h"

// ## Settings
void shell_default_settings(void) {
    for (uint8_t g = 0; games[g] != NULL; g++) {
        const Game *game = games[g];
        GameSettings *settings = &shell_settings.games[g];
        settings->mode = 0;
        for (uint8_t m = 0; m < game->mode_count; m++) {
            ModeSettings *mode = &settings->modes[m];
            Setup usual;
            setup_defaults(&usual, game, game->modes[m]);
            for (uint8_t i = 0; i < MAX_OPTIONS; i++) {
                mode->values[i] = usual.values[i];
            }
            mode->players[0] = usual.players[0];
            mode->players[1] = usual.players[1];
        }
    }
    for (uint8_t i = 0; i <= INITIALS; i++) {
        shell_settings.initials[i] = "YOU"[i];
    }
}

static ModeSettings *settings_of(const Setup *setup) {
    const Game *game = setup->game;
    return &shell_settings.games[game_index_of(game)].modes[mode_index_of(game, setup->mode)];
}

void shell_recall(Setup *setup) {
    const ModeSettings *settings = settings_of(setup);
    for (uint8_t i = 0; i < MAX_OPTIONS; i++) {
        setup->values[i] = settings->values[i];
    }
    setup->players[0] = (uint8_t)settings->players[0];
    setup->players[1] = (uint8_t)settings->players[1];
}

static void select_mode(uint8_t index) {
    Setup *chosen = &shell.chosen;
    chosen->mode = chosen->game->modes[index];
    shell_recall(chosen);
    chosen->level = NULL;
    shell_view.mode = chosen->mode;
}

void choices_select_game(uint8_t index) {
    shell.game_index = index;
    shell.modern_mode = 0;
    shell.chosen.game = games[index];
    select_mode((uint8_t)shell_settings.games[index].mode);
}

// ## Levels
//
// Number 0 is the open field. The game's levels follow, and then the user's.
static const Level *level_at(uint8_t number) {
    const Game *game = shell.chosen.game;
    if (number == 0) {
        return NULL;
    }
    if (number <= game->level_count) {
        return &game->levels[number - 1];
    }
    const Port *port = shell.port;
    return port->user_level != NULL ? port->user_level((uint8_t)(number - 1 - game->level_count))
                                    : NULL;
}

// ## Reading and writing a row
//
// Every row but the seed is described as an option, with a value.
static Option row;
static uint16_t row_value;

static void describe_levels(void) {
    row.label = "Field";
    while (row.most < UINT8_MAX && level_at((uint8_t)(row.most + 1)) != NULL) {
        if (level_at((uint8_t)++row.most) == shell.chosen.level) {
            row_value = row.most;
        }
    }
}

static uint16_t settled_value(uint8_t index, uint16_t value) {
    Setup settled;
    settled = shell.chosen;
    settled.values[index] = value;
    (void)setup_settle(&settled);
    return settled.values[index];
}

// A level overrules some options. Their rows then have one value: what it makes of them.
static void describe_option(uint8_t index) {
    row = shell.chosen.mode->options[index];
    row.most = row.most < MENU_MAX_NUMBER ? row.most : MENU_MAX_NUMBER;
    row_value = shell.chosen.values[index];
    if (shell.chosen.level != NULL) {
        uint16_t least = settled_value(index, row.least);
        if (least == settled_value(index, row.most)) {
            row.least = row.most = row_value = least;
        }
    }
}

static void describe(uint8_t item) {
    uint8_t index = item & ITEM_INDEX;
    const Setup *chosen = &shell.chosen;
    row.least = 0;
    row.most = 0;
    row.words = NULL;
    row_value = 0;
    switch (item & ITEM_KIND) {
    case ITEM_MODE:
        row.label = "Mode";
        row.most = chosen->game->mode_count - 1;
        row_value = mode_index_of(chosen->game, chosen->mode);
        break;
    case ITEM_PLAYER:
        row.label = index == 0 ? "Player 1" : "Player 2";
        row.least = index == 1 && shell.port->has_pad_only ? PLAYER_EASY : PLAYER_HUMAN;
        row.most = PLAYER_EXPERT;
        row.words = player_words;
        row_value = chosen->players[index];
        break;
    case ITEM_OPTION:
        describe_option(index);
        break;
    case ITEM_PORT_OPTION:
        row = shell.port->options[index];
        row_value = shell_settings.port[index];
        break;
    default:
        describe_levels();
    }
}

static void set_value(uint8_t item, uint16_t value) {
    uint8_t index = item & ITEM_INDEX;
    switch (item & ITEM_KIND) {
    case ITEM_MODE:
        shell_settings.games[shell.game_index].mode = (uint8_t)value;
        select_mode((uint8_t)value);
        break;
    case ITEM_PLAYER:
        settings_of(&shell.chosen)->players[index] = shell.chosen.players[index] = (uint8_t)value;
        break;
    case ITEM_OPTION:
        if (row.least < row.most) {
            settings_of(&shell.chosen)->values[index] = shell.chosen.values[index] = value;
        }
        break;
    case ITEM_PORT_OPTION:
        shell_settings.port[index] = value;
        break;
    default:
        shell.chosen.level = level_at((uint8_t)value);
    }
    shell.has_unkept_settings = true;
}

// ## Showing a row
static void write_seed(void) {
    Text *text = menu_add(LINE_CHOICE, shell.seed_is_fixed ? "Seed\t" : "Seed\trandom", ITEM_SEED);
    uint32_t seed = shell.chosen.seed;
    for (uint32_t power = 1000000000; shell.seed_is_fixed && power > 0; power /= 10) {
        if (seed >= power || power == 1) {
            text_add_char(text, (char)('0' + seed / power % 10));
        }
    }
}

void choices_write(uint8_t item) {
    const Level *level = shell.chosen.level;
    if (item == ITEM_SEED) {
        write_seed();
        return;
    }
    if (item == ITEM_LEVEL) {
        text_add(menu_add(LINE_CHOICE, "Field\t", item), level != NULL ? level->name : "open");
        return;
    }
    describe(item);
    Text *text = menu_add(LINE_CHOICE, row.label, item);
    text_add_char(text, '\t');
    if (item == ITEM_MODE) {
        text_add(text, shell.chosen.mode->name);
    } else if (row.words != NULL) {
        text_add(text, row.words[row_value]);
    } else {
        text_add_number(text, row_value);
    }
}

// ## Changing a row
static void show_change(void) {
    shell_sound(SOUND_MOVE);
    shell_rewrite();
}

// "Random" comes before seed 0.
static void change_seed(int8_t direction) {
    if (!shell.seed_is_fixed) {
        shell.chosen.seed = 0;
        shell.seed_is_fixed = direction > 0;
    } else if (direction < 0 && shell.chosen.seed == 0) {
        shell.seed_is_fixed = false;
    } else {
        shell.chosen.seed = direction > 0 ? shell.chosen.seed + 1 : shell.chosen.seed - 1;
    }
}

void choices_change(uint8_t item, int8_t direction) {
    if (item == ITEM_SEED) {
        change_seed(direction);
    } else {
        describe(item);
        if (direction > 0) {
            set_value(item, row_value < row.most ? row_value + 1 : row.least);
        } else {
            set_value(item, row_value > row.least ? row_value - 1 : row.most);
        }
    }
    show_change();
}

void choices_switch_classic(void) {
    uint8_t classic = shell.chosen.game->mode_count - 1;
    uint8_t mode = mode_index_of(shell.chosen.game, shell.chosen.mode);
    if (mode != classic) {
        shell.modern_mode = mode;
    }
    set_value(ITEM_MODE, mode != classic ? classic : shell.modern_mode);
    show_change();
}

// Digits make up a number. One that would make it too large begins a new one.
void choices_type(uint8_t item, char typed) {
    uint8_t digit = (uint8_t)(typed - '0');
    if (digit > 9 || (item != ITEM_SEED && (item & ITEM_KIND) != ITEM_OPTION)) {
        return;
    }
    uint32_t most = UINT32_MAX;
    if (item != ITEM_SEED) {
        describe(item);
        most = row.most;
    }
    if (digit > most) {
        return;
    }
    uint32_t number = shell.typed_number;
    number = number <= (most - digit) / 10 ? number * 10 + digit : digit;
    shell.typed_number = number;
    if (item == ITEM_SEED) {
        shell.chosen.seed = number;
        shell.seed_is_fixed = true;
    } else {
        set_value(item, number < row.least ? row.least : (uint16_t)number);
    }
    show_change();
}
