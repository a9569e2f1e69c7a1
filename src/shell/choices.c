#include "shell/choices.h"

#include "base/bytes.h"
#include "shell/progress.h"
#include "shell/settings.h"

static Setup *const chosen = &shell.chosen.setup;

// ## What is chosen
static bool mode_is_offered(const Mode *mode) {
    return mode->min_seats <= MAX_SEATS && (!mode->is_daily || shell.port->today != NULL);
}

static void plan_for_mode(Plan *plan, const Game *game, const Mode *mode) {
    uint32_t seed = plan->setup.seed;
    setup_defaults(&plan->setup, game, mode);
    settings_recall(&plan->setup);
    plan->setup.seed = seed;
    if (IS_CAMPAIGN(mode)) {
        plan->setup.level = NULL;
    }
    progress_catch_up(plan);
}

static const Mode *stored_mode(const Game *game) {
    const Mode *mode = game->modes[shell.settings.games[game_index_of(game)].mode];
    return mode_is_offered(mode) ? mode : game->modes[0];
}

static void setup_for_mode(Setup *setup, const Game *game, const Mode *mode) {
    Plan plan;
    bytes_clear(&plan, sizeof plan);
    plan_for_mode(&plan, game, mode);
    *setup = plan.setup;
}

void setup_for_game(Setup *setup, const Game *game) {
    setup_for_mode(setup, game, stored_mode(game));
}

static void select_mode(const Game *game, const Mode *mode) {
    shell.chosen.campaign = NULL;
    plan_for_mode(&shell.chosen, game, mode);
    shell.view.game = game;
    shell.view.mode = mode;
}

void select_game(const Game *game) {
    shell.screens.modern_mode = 0;
    select_mode(game, stored_mode(game));
}

void select_mode_again(void) {
    plan_for_mode(&shell.chosen, chosen->game, chosen->mode);
}

static ModeSettings *changed_settings(void) {
    shell.has_unsaved_settings = true;
    return settings_of(chosen);
}

// ## The mode
//
// Its values count only the modes that this machine offers, and a campaign's worlds as one.
const Mode *first_world_of(const Mode *mode) {
    return mode->first_world != NULL ? mode->first_world : mode;
}

static const Mode *offered_mode(uint32_t value) {
    const Game *game = chosen->game;
    for (uint8_t i = 0; i < game->mode_count; i++) {
        if (mode_is_offered(game->modes[i]) && game->modes[i]->first_world == NULL &&
            value-- == 0) {
            return game->modes[i];
        }
    }
    return NULL;
}

static const char *describe_mode(uint8_t index, Range *range) {
    (void)index;
    const Mode *mode;
    range->value = 0;
    for (uint8_t value = 0; (mode = offered_mode(value)) != NULL; value++) {
        range->max = value;
        if (strings_equal(mode->name, first_world_of(chosen->mode)->name)) {
            range->value = value;
        }
    }
    return "Mode";
}

void choose_mode(const Mode *mode) {
    shell.settings.games[game_index_of(chosen->game)].mode = mode_index_of(chosen->game, mode);
    shell.has_unsaved_settings = true;
    select_mode(chosen->game, mode);
}

static void set_mode(uint8_t index, uint32_t value) {
    (void)index;
    choose_mode(offered_mode(value));
}

static void name_mode(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    text_add(text, mode_title(offered_mode(value)));
}

static bool preview_mode(uint8_t index, uint32_t value, Setup *setup) {
    (void)index;
    setup_for_mode(setup, chosen->game, offered_mode(value));
    return true;
}

const Choice mode_choice = {describe_mode, set_mode, name_mode, preview_mode};

// ## The world
//
// A campaign's own worlds come first, and the user's folders follow. A folder that is in no list
// comes last, while it is shown.
static Plan *plan_of(uint8_t whose) {
    return whose == OF_PLAN ? &shell.plan : &shell.chosen;
}

// Counts `value` down past the built-in worlds, and returns NULL if it falls on none.
static const Mode *own_world(const Plan *plan, uint32_t *value) {
    const Game *game = plan->setup.game;
    for (uint8_t i = 0; i < game->mode_count; i++) {
        if (first_world_of(game->modes[i]) == first_world_of(plan->setup.mode) && (*value)-- == 0) {
            return game->modes[i];
        }
    }
    return NULL;
}

static const Campaign *folder_at(const Plan *plan, uint32_t index) {
    const Campaign *listed = shelf_campaign_at(&shell.port->shelf, (uint8_t)index);
    return listed != NULL ? listed : plan->campaign;
}

static const char *describe_world(uint8_t whose, Range *range) {
    const Plan *plan = plan_of(whose);
    uint8_t count = 0;
    const Mode *world;
    range->value = UINT8_MAX;
    for (uint32_t value = 0; (world = own_world(plan, &value)) != NULL; value = ++count) {
        range->value = world == plan->setup.mode && plan->campaign == NULL ? count : range->value;
    }
    const Campaign *folder;
    for (uint8_t i = 0; first_world_of(plan->setup.mode)->takes_level &&
                        (folder = shelf_campaign_at(&shell.port->shelf, i)) != NULL;
         i++, count++) {
        range->value = folder == plan->campaign ? count : range->value;
    }
    range->value = range->value == UINT8_MAX ? count++ : range->value;
    range->max = count - 1U;
    return "World";
}

bool has_worlds(uint8_t whose) {
    Range range;
    describe_world(whose, &range);
    return range.max > 0;
}

void turn_to_level(const Plan *plan) {
    shell.screens.page = (uint8_t)((level_number(plan) - 1) / LEVELS_A_PAGE);
}

static void set_world(uint8_t whose, uint32_t value) {
    Plan *plan = plan_of(whose);
    const Mode *first = first_world_of(plan->setup.mode);
    const Mode *world = own_world(plan, &value);
    const Campaign *folder = world == NULL ? folder_at(plan, value) : NULL;
    world = world != NULL ? world : first;
    if (first == first_world_of(chosen->mode)) {
        choose_mode(world);
        shell.chosen.campaign = folder;
        select_mode_again();
    }
    plan->setup.mode = world;
    plan->setup.level = NULL;
    plan->campaign = folder;
    progress_catch_up(plan);
    turn_to_level(plan);
}

static void name_world(uint8_t whose, uint32_t value, Text *text) {
    uint8_t number = (uint8_t)(value + 1);
    if (own_world(plan_of(whose), &value) != NULL) {
        text_add_number(text, number);
    } else {
        text_add(text, folder_at(plan_of(whose), value)->name);
    }
}

const Choice world_choice = {describe_world, set_world, name_world, NULL};

// ## The players
static const char *describe_player(uint8_t seat, Range *range) {
    static const char *const labels[] = {"Player 1", "Player 2", "Player 3", "Player 4"};
    range->min = seat > 0 && shell.port->has_pad_only ? PLAYER_EASY : PLAYER_HUMAN;
    range->max = PLAYER_STRONGEST;
    range->value = chosen->players[seat];
    return labels[seat];
}

static void set_player(uint8_t seat, uint32_t value) {
    changed_settings()->players[seat] = chosen->players[seat] = (uint8_t)value;
}

static void name_player(uint8_t seat, uint32_t value, Text *text) {
    (void)seat;
    text_add(text, player_words[value]);
}

const Choice player_choice = {describe_player, set_player, name_player, NULL};

static const char *describe_seat_count(uint8_t index, Range *range) {
    (void)index;
    const Mode *mode = chosen->mode;
    range->min = mode->min_seats;
    range->max = mode->max_seats < MAX_SEATS ? mode->max_seats : MAX_SEATS;
    range->value = setup_seats(chosen);
    return "Players";
}

static void set_seat_count(uint8_t index, uint32_t count) {
    (void)index;
    uint8_t newcomer = chosen->mode->policy != NULL ? PLAYER_NORMAL : PLAYER_HUMAN;
    for (uint8_t seat = chosen->mode->min_seats; seat < MAX_SEATS; seat++) {
        uint8_t player = chosen->players[seat];
        set_player(seat, seat >= count ? PLAYER_NONE : player == PLAYER_NONE ? newcomer : player);
    }
}

const Choice seat_count_choice = {describe_seat_count, set_seat_count, NULL, NULL};

// ## Options
const char *option_describe(const Option *option, uint16_t value, Range *range) {
    range->min = option->min;
    range->max = option->max < MENU_MAX_NUMBER ? option->max : MENU_MAX_NUMBER;
    range->value = value;
    range->is_number = option->words == NULL;
    return option->label;
}

void option_name_value(const Option *option, uint16_t value, Text *text) {
    if (option->words != NULL) {
        text_add(text, option->words[value]);
    } else if (value == 0 && option->zero_word != NULL) {
        text_add(text, option->zero_word);
    } else {
        text_add_number(text, value);
    }
}

static uint16_t validated_value(uint8_t index, uint32_t value) {
    Setup validated;
    validated = *chosen;
    validated.values[index] = (uint16_t)value;
    (void)setup_validate(&validated);
    return validated.values[index];
}

// A level overrules some options. Their rows then have one value: what it makes of them.
static const char *describe_option(uint8_t index, Range *range) {
    const char *label =
        option_describe(&chosen->mode->options[index], chosen->values[index], range);
    if (chosen->level != NULL) {
        uint16_t overruled = validated_value(index, range->min);
        if (overruled == validated_value(index, range->max)) {
            range->min = range->max = range->value = overruled;
        }
    }
    return label;
}

static void set_option(uint8_t index, uint32_t value) {
    Range range;
    describe_option(index, &range);
    if (range.min < range.max) {
        changed_settings()->values[index] = chosen->values[index] = (uint16_t)value;
    }
}

static void name_option(uint8_t index, uint32_t value, Text *text) {
    option_name_value(&chosen->mode->options[index], (uint16_t)value, text);
}

const Choice option_choice = {describe_option, set_option, name_option, NULL};

static const char *describe_port_option(uint8_t index, Range *range) {
    return option_describe(&shell.port->options[index], shell.settings.port[index], range);
}

static void set_port_option(uint8_t index, uint32_t value) {
    shell.settings.port[index] = (uint16_t)value;
    shell.has_unsaved_settings = true;
}

static void name_port_option(uint8_t index, uint32_t value, Text *text) {
    option_name_value(&shell.port->options[index], (uint16_t)value, text);
}

const Choice port_option_choice = {describe_port_option, set_port_option, name_port_option, NULL};

// ## The size
//
// The value after the named sizes is "custom". It brings back the last size that had no name, or
// else one between the named ones.
static NamedSize *const custom_size = &shell.screens.custom_size;

static const char *describe_size(uint8_t index, Range *range) {
    (void)index;
    const Mode *mode = chosen->mode;
    uint8_t width = (uint8_t)chosen->values[mode_option_named(mode, "width")];
    uint8_t height = (uint8_t)chosen->values[mode_option_named(mode, "height")];
    uint8_t value = 0;
    while (value < mode->size_count &&
           (mode->sizes[value].width != width || mode->sizes[value].height != height)) {
        value++;
    }
    if (value == mode->size_count) {
        custom_size->width = width;
        custom_size->height = height;
    }
    range->max = mode->size_count;
    range->value = value;
    return "Size";
}

bool size_is_custom(void) {
    Range range;
    describe_size(0, &range);
    return range.value == range.max;
}

static void set_size(uint8_t index, uint32_t value) {
    (void)index;
    const Mode *mode = chosen->mode;
    if (custom_size->width == 0) {
        const NamedSize *last = &mode->sizes[mode->size_count - 1];
        custom_size->width = (uint8_t)((mode->sizes[0].width + last->width) / 2);
        custom_size->height = (uint8_t)((mode->sizes[0].height + last->height) / 2);
    }
    const NamedSize *size = value < mode->size_count ? &mode->sizes[value] : custom_size;
    set_option(mode_option_named(mode, "width"), size->width);
    set_option(mode_option_named(mode, "height"), size->height);
}

static void name_size(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    const Mode *mode = chosen->mode;
    text_add(text, value < mode->size_count ? mode->sizes[value].name : "custom");
}

const Choice size_choice = {describe_size, set_size, name_size, NULL};

// ## The field
static const Level *level_at(uint32_t value) {
    return settings_level_at(&shell.port->shelf, chosen->game, (uint8_t)value);
}

static const char *describe_field(uint8_t index, Range *range) {
    (void)index;
    uint8_t last = 0;
    const Level *level;
    range->value = 0;
    while (last < UINT8_MAX && (level = level_at(last + 1U)) != NULL) {
        last++;
        range->value = level == chosen->level ? last : range->value;
    }
    range->max = last;
    return "Field";
}

static void set_field(uint8_t index, uint32_t value) {
    (void)index;
    changed_settings()->level = chosen->level = level_at(value);
}

static void name_field(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    text_add(text, value > 0 ? level_at(value)->name : "open");
}

static bool preview_field(uint8_t index, uint32_t value, Setup *setup) {
    (void)index;
    *setup = *chosen;
    setup->level = level_at(value);
    return true;
}

const Choice field_choice = {describe_field, set_field, name_field, preview_field};

// ## The seed
//
// 0 stands for a fresh one each time. It is never stored.
static const char *describe_seed(uint8_t index, Range *range) {
    (void)index;
    range->max = UINT32_MAX;
    range->value = shell.chosen.seed_is_fixed ? chosen->seed : 0;
    range->is_number = true;
    return "Seed";
}

static void set_seed(uint8_t index, uint32_t value) {
    (void)index;
    chosen->seed = value;
    shell.chosen.seed_is_fixed = value != 0;
}

static void name_seed(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    if (value == 0) {
        text_add(text, "random");
    } else {
        text_add_long(text, value);
    }
}

const Choice seed_choice = {describe_seed, set_seed, name_seed, NULL};
