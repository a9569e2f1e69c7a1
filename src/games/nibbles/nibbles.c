// # The modes of Nibbles
//
// Each is a table of options and a choice of functions. What they do is in `rules.c`.
#include "games/nibbles/nibbles.h"

#include "games/nibbles/modern.h"

// ## Options
enum { MIN_SIDE = 6, MAX_CELLS = FIELD_MAX_COLUMNS * FIELD_MAX_ROWS };

#define FIELD_OPTIONS(width, height, length, apples)                                               \
    [OPTION_WALLS] = {"walls", "Walls", 0, 1, 0, switch_words, NULL},                              \
    [OPTION_WIDTH] = {"width", "Width", MIN_SIDE, FIELD_MAX_COLUMNS, width, NULL, NULL},           \
    [OPTION_HEIGHT] = {"height", "Height", MIN_SIDE, FIELD_MAX_ROWS, height, NULL, NULL},          \
    [OPTION_LENGTH] = {"length", "Length", 1, MAX_CELLS - 1, length, NULL, NULL},                  \
    [OPTION_APPLES] = {"apples", "Apples", 1, MAX_CELLS - 1, apples, NULL, NULL}
#define SPEED_OPTION_V1 [OPTION_SPEED] = {"speed", "Speed", 1, 9, 5, NULL, NULL}
#define SPEED_OPTION [OPTION_SPEED] = {"speed", "Speed", SPEED_RISING, 9, 4, NULL, "rising"}
#define POWER_UPS_OPTION                                                                           \
    [OPTION_POWER_UPS] = {"power-ups", "Power-ups", 0, 1, 0, switch_words, NULL}

// A duel begins more crowded, or the snakes would take minutes to get in each other's way.
static const Option endless_options_v1[] = {SPEED_OPTION_V1, FIELD_OPTIONS(40, 34, 5, 1)};
static const Option duel_options_v1[] = {SPEED_OPTION_V1, FIELD_OPTIONS(40, 34, 12, 8)};
static const Option endless_options[] = {
    SPEED_OPTION, FIELD_OPTIONS(SMALL_COLUMNS, SMALL_ROWS, 4, 1), POWER_UPS_OPTION};
static const Option duel_options[] = {SPEED_OPTION, FIELD_OPTIONS(SMALL_COLUMNS, SMALL_ROWS, 5, 4),
                                      POWER_UPS_OPTION};

static const NamedSize sizes[] = {{"small", SMALL_COLUMNS, SMALL_ROWS}, {"medium", 40, 34}};

// Both campaigns are equally long.
static const Option level_options[] = {{"level", "Level", 1, CAMPAIGN_LEVELS, 1, NULL, NULL}};

static const Option date_options[] = {
    [OPTION_YEAR] = {"year", "Year", 1970, 9999, 2026, NULL, NULL},
    [OPTION_MONTH] = {"month", "Month", 1, 12, 1, NULL, NULL},
    [OPTION_DAY] = {"day", "Day", 1, 31, 1, NULL, NULL},
};

// ## What the modes share
#define OPTIONS(table) .options = (table), .option_count = COUNT_WITHIN(table, MAX_OPTIONS)
#define MODERN                                                                                     \
    .control = CONTROL_TURN, .state_size = sizeof(Nibbles), .state_size_for = nibbles_state_size,  \
    .look = &nibbles_modern_look, .checksum = nibbles_checksum, .show = nibbles_show,              \
    .show_step = nibbles_show_step, .show_row = nibbles_show_row,                                  \
    .show_effects = nibbles_show_effects, .locate = nibbles_locate, .heading = nibbles_heading,    \
    .policy = nibbles_policy, .annotate = nibbles_annotate
#define ALONE .min_seats = 1, .max_seats = 1, .record_label = "Score"
#define ON_A_CHOSEN_FIELD .takes_level = true, .validate = nibbles_validate, .start = nibbles_start

// ## Version 1
static const Mode endless_v1 = {
    .name = "endless",
    .rules_version = 1,
    .summary = "Eat, grow, and fill the field.",
    .buttons = PAD_ARROWS,
    .step = nibbles_step_endless_v1,
    OPTIONS(endless_options_v1),
    ON_A_CHOSEN_FIELD,
    ALONE,
    MODERN,
};

static const Mode campaign_v1 = {
    .name = "campaign",
    .rules_version = 1,
    .summary = "Twelve large levels in one run.",
    .buttons = PAD_ARROWS,
    .start = nibbles_start_campaign,
    .step = nibbles_step_campaign_v1,
    OPTIONS(level_options),
    ALONE,
    MODERN,
};

static const Mode duel_v1 = {
    .name = "duel",
    .rules_version = 1,
    .summary = "Outlive the other snake.",
    .min_seats = 2,
    .max_seats = 2,
    .buttons = PAD_ARROWS,
    .memory_size = RIVAL_MEMORY,
    .step = nibbles_step_duel_v1,
    OPTIONS(duel_options_v1),
    ON_A_CHOSEN_FIELD,
    MODERN,
};

// ## Version 2
const Mode nibbles_endless = {
    .name = "endless",
    .rules_version = 2,
    .previous_version = &endless_v1,
    .summary = "Eat, grow, and fill the field.",
    .buttons = PAD_ARROWS | PAD_A,
    .sizes = sizes,
    .size_count = COUNT_OF(sizes),
    .step = nibbles_step_alone,
    OPTIONS(endless_options),
    ON_A_CHOSEN_FIELD,
    ALONE,
    MODERN,
};

static const char *adventure_level_name(uint8_t number) {
    return nibbles_adventure_level(number)->name;
}

static const char *adventure_level_hint(uint8_t number) {
    return nibbles_adventure_level(number)->hint;
}

const Mode nibbles_adventure = {
    .name = "adventure",
    .rules_version = 2,
    .summary = "Twelve small levels, each with a new idea.",
    .buttons = PAD_ARROWS | PAD_A,
    .takes_level = true,
    .level_name = adventure_level_name,
    .level_hint = adventure_level_hint,
    .explain = nibbles_explain,
    .start = nibbles_start_adventure,
    .step = nibbles_step_alone,
    OPTIONS(level_options),
    ALONE,
    MODERN,
};

static const char *campaign_level_name(uint8_t number) {
    return nibbles_campaign_level(number)->name;
}

const Mode nibbles_campaign = {
    .name = "campaign",
    .title = "adventure world 2",
    .first_world = &nibbles_adventure,
    .rules_version = 2,
    .previous_version = &campaign_v1,
    .summary = "Twelve large levels, ever faster.",
    .buttons = PAD_ARROWS | PAD_A,
    .level_name = campaign_level_name,
    .explain = nibbles_explain,
    .start = nibbles_start_campaign,
    .step = nibbles_step_alone,
    OPTIONS(level_options),
    ALONE,
    MODERN,
};

const Mode nibbles_daily = {
    .name = "daily",
    .rules_version = 2,
    .summary = "Today's field, the same for everybody.",
    .buttons = PAD_ARROWS | PAD_A,
    .is_daily = true,
    .validate = nibbles_validate_daily,
    .start = nibbles_start_daily,
    .step = nibbles_step_alone,
    OPTIONS(date_options),
    ALONE,
    MODERN,
};

#define DUEL                                                                                       \
    .name = "duel", .min_seats = 2, .max_seats = MAX_SEATS, .buttons = PAD_ARROWS, .sizes = sizes, \
    .size_count = COUNT_OF(sizes), .memory_size = RIVAL_MEMORY, .step = nibbles_step_duel,         \
    OPTIONS(duel_options), ON_A_CHOSEN_FIELD

static const Mode duel_v2 = {
    .rules_version = 2,
    .previous_version = &duel_v1,
    .summary = "Be the last alive. At time 0, tails stop.",
    DUEL,
    MODERN,
};

// ## Version 3
const Mode nibbles_duel = {
    .rules_version = 3,
    .previous_version = &duel_v2,
    .summary = "Longest wins: head-on, and at time 0.",
    DUEL,
    MODERN,
};

// ## The game
static const Mode *const modes[] = {&nibbles_endless, &nibbles_adventure, &nibbles_campaign,
                                    &nibbles_daily,   &nibbles_duel,      &nibbles_classic};

const Game nibbles_game = {
    .name = "nibbles",
    .alias = "snake",
    .title = "Nibbles",
    .art = &nibbles_art,
    .modes = modes,
    .mode_count = COUNT_WITHIN(modes, MAX_MODES),
    .levels = nibbles_levels,
    .level_count = NIBBLES_LEVELS,
};
