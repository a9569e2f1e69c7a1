// Games that computers play for the menus: a still preview on each card, and attract mode beside a
// title.
#include "base/memory.h"
#include "ports/web/describe.h"
#include "ports/web/page.h"
#include "shell/shell.h"

typedef struct {
    Match match;
    AiState ais[MAX_SEATS];
    View view;
} Preview;

static void show(Preview *preview, uint8_t changed) {
    const Setup *setup = &preview->match.setup;
    preview->view =
        (View){.game = setup->game, .mode = setup->mode, .state = &preview->match.state};
    setup->mode->show(&preview->match.state, &preview->view);
    preview->view.changed = changed;
    preview->view.count = 0;
}

// Takes the place of `old`, which may be NULL.
static Preview *start(Preview *old, Setup setup, uint8_t skill) {
    Preview *preview = needed(memory_resize(old, sizeof *preview));
    for (uint8_t seat = 0; seat < setup_seats(&setup) && setup.mode->policy != NULL; seat++) {
        setup.players[seat] = skill;
    }
    match_start(&preview->match, &setup);
    match_seat_computers(&preview->match, preview->ais);
    match_enter(&preview->match, MATCH_RUNNING);
    show(preview, CHANGED_SCENE);
    return preview;
}

// Whether the first seat's piece is near the middle of the field.
static bool is_central(const Preview *preview) {
    const View *view = &preview->view;
    Point at;
    return view->mode->locate != NULL && view->mode->locate(view->state, 0, &at) &&
           at.x * 3 / view->columns == 1 && at.y * 3 / view->rows == 1;
}

// Long enough for a ball to be served, and for a snake to come out. On a field that is no level,
// which would say little by itself, the snake is given time to grow.
static void play_a_moment(Preview *preview) {
    Match *match = &preview->match;
    const Mode *mode = match->setup.mode;
    bool is_level = match->setup.level != NULL || mode->level_name != NULL;
    bool is_bare =
        !is_level && preview->view.rows > 0 && match->seat_count == 1 && mode->policy != NULL;
    uint8_t steps = mode->look->shape_count > 0 ? 130 : is_bare ? 250 : is_level ? 5 : 40;
    while (steps-- > 0 && match_ask(match) && !(is_bare && steps < 80 && is_central(preview))) {
        match_step(match);
    }
    show(preview, CHANGED_SCENE);
}

const char *web_card_picture(uint8_t line, uint32_t value) {
    Setup setup;
    if (!shell_preview(line, value, &setup)) {
        return "null";
    }
    Preview *card = start(NULL, setup, PLAYER_NORMAL);
    play_a_moment(card);
    const char *picture = describe_picture(&card->view, &card->match);
    memory_free(card);
    return picture;
}

// ## Attract mode
static Preview *attract;

// What the cursor is on, if that is a game; or else what the first card or choice stands for.
static bool find_featured(Setup *setup) {
    if (shell.view.scene == SCENE_HOME && shell_preview(shell.view.cursor, 0, setup)) {
        return true;
    }
    for (uint8_t line = 0; line < shell.view.line_count; line++) {
        Range range = {0};
        shell_choice_range(line, &range);
        if (shell_preview(line, range.value, setup)) {
            return true;
        }
    }
    setup_defaults(setup, shell.view.game, shell.view.game->modes[0]);
    return setup_validate(setup) == NULL;
}

// Follows a frame of the shell on a title screen. Returns what changed.
uint8_t web_attract_frame(bool moves) {
    static uint32_t featured_id;
    static Level *level; // a copy, since the user may change or delete the listed one
    Setup setup;
    if ((featured_id == 0 || (shell.view.changed & CHANGED_LINES)) && find_featured(&setup) &&
        picture_id(&setup) != featured_id) {
        featured_id = picture_id(&setup);
        memory_free(level);
        setup.level = level = setup.level != NULL ? needed(level_copy(setup.level)) : NULL;
        attract = start(attract, setup, PLAYER_HARD);
        play_a_moment(attract);
        return CHANGED_SCENE;
    }
    if (!moves || attract == NULL) {
        return 0;
    }
    Match *match = &attract->match;
    if (match->phase == MATCH_OVER) {
        match->setup.seed++;
        attract = start(attract, match->setup, PLAYER_HARD);
        return CHANGED_SCENE;
    }
    Events events = match_frame(match, &(Input){0});
    if (match->motion == MOTION_NONE) {
        return 0;
    }
    show(attract, CHANGED_CELLS | CHANGED_EVENTS);
    if (match->setup.mode->show_effects != NULL) {
        match->setup.mode->show_effects(&match->state, events, &attract->view);
    }
    return CHANGED_CELLS;
}

const char *web_attract_picture(void) {
    return attract != NULL ? describe_picture(&attract->view, &attract->match) : "null";
}
