// Describes a game for `draw/`: the one on screen, the small ones on cards, and the showcase, which
// computers play beside a title's menu.
#include "ports/web/picture.h"

#include "formats/level_text.h"
#include "ports/web/json.h"
#include "ports/web/page.h"
#include "shell/shell.h"
#include "tiles/picture.h"

// ## A view as JSON
static void write_look(const Look *look) {
    json_flag("isPlain", look->is_plain);
    json_flag("hasSprites", look->shape_count > 0);
    json_flag("hasLargeScore", look->large_status);
    json_open("stripes", '[');
    for (uint8_t i = 0; i < look->stripe_count; i++) {
        const Stripe *stripe = &look->stripes[i];
        json_open(NULL, '{');
        json_number("x", stripe->x);
        json_number("y", stripe->y);
        json_number("width", stripe->width);
        json_number("height", stripe->height);
        json_flag("isDashed", stripe->dashed);
        json_close('}');
    }
    json_close(']');
}

// Their places are in 256ths of a pixel, as the view counts them.
static void write_sprites(const View *view, const Look *look) {
    json_open("sprites", '[');
    for (uint8_t i = 0; i < MAX_SPRITES && look->shape_count > 0; i++) {
        const Sprite *sprite = &view->sprites[i];
        json_open(NULL, '{');
        if (sprite->y != 0) {
            const Shape *shape = &look->shapes[sprite->shape];
            json_number("x", (uint32_t)sprite->x << 8 | sprite->fine_x);
            json_number("y", (uint32_t)sprite->y << 8 | sprite->fine_y);
            json_number("width", shape->width);
            json_number("height", shape->height);
            json_number("role", shape->role);
            json_flag("isRound", shape->is_round);
        }
        json_close('}');
    }
    json_close(']');
}

// The cells are too many for JSON, which gives only their address.
static void write_field(const View *view) {
    static uint8_t cells[FIELD_MAX_COLUMNS * FIELD_MAX_ROWS];
    for (uint8_t y = 0; y < view->rows; y++) {
        view->mode->show_row(view->state, y, &cells[y * view->columns]);
    }
    json_number("columns", view->columns);
    json_number("rows", view->rows);
    json_number("edge", view->edge);
    json_number("cells", (uintptr_t)cells);
}

static void write_stats_and_effects(const View *view) {
    json_open("stats", '[');
    for (const Stat *stat = view->stats; stat < &view->stats[view->stat_count]; stat++) {
        json_open(NULL, '{');
        json_number("kind", stat->kind);
        json_text("label", stat_labels[stat->kind]);
        json_number("detail", stat->detail);
        json_number("value", stat->value);
        json_close('}');
    }
    json_close(']');
    json_open("effects", '[');
    for (uint8_t i = 0; i < view->effect_count && (view->changed & CHANGED_EVENTS); i++) {
        json_open(NULL, '{');
        json_number("kind", view->effects[i].kind);
        json_number("seat", view->effects[i].seat);
        json_number("x", view->effects[i].x);
        json_number("y", view->effects[i].y);
        json_close('}');
    }
    json_close(']');
}

static const char *picture_of(const View *view, const Match *match) {
    json_begin();
    write_look(view->mode->look);
    write_sprites(view, view->mode->look);
    write_field(view);
    write_stats_and_effects(view);
    json_number("count", view->count);
    json_number("stepFrames",
                view->activity == ACTIVITY_REPLAYING ? 0 : match->state.standing.frames);
    json_open("turns", '[');
    for (const Seat *seat = match->seats; seat < &match->seats[match->seat_count]; seat++) {
        json_number(NULL, seat->turn_count > 0 ? seat->turns[0] : 0);
    }
    json_close(']');
    return json_end();
}

const char *web_picture(void) {
    return shell_match() != NULL ? picture_of(&shell.view, shell_match()) : "null";
}

const uint32_t *web_game_boy_picture(void) {
    static Canvas canvas;
    picture_paint(&canvas, &shell.view);
    return canvas.dots[0];
}

// ## Games that computers play
typedef struct {
    Match match;
    AiState ais[MAX_SEATS];
    View view;
} Exhibit;

static void show(Exhibit *exhibit, uint8_t changed) {
    const Setup *setup = &exhibit->match.setup;
    exhibit->view =
        (View){.game = setup->game, .mode = setup->mode, .state = &exhibit->match.state};
    setup->mode->show(&exhibit->match.state, &exhibit->view);
    exhibit->view.changed = changed;
    exhibit->view.count = 0;
}

static void start(Exhibit *exhibit, Setup setup, uint8_t skill) {
    for (uint8_t seat = 0; seat < setup_seats(&setup) && setup.mode->policy != NULL; seat++) {
        setup.players[seat] = skill;
    }
    match_start(&exhibit->match, &setup);
    match_seat_computers(&exhibit->match, exhibit->ais);
    match_enter(&exhibit->match, MATCH_RUNNING);
    show(exhibit, CHANGED_SCENE);
}

// Whether the first seat's piece is near the middle of the field.
static bool is_central(const Exhibit *exhibit) {
    const View *view = &exhibit->view;
    Point at;
    return view->mode->locate != NULL && view->mode->locate(view->state, 0, &at) &&
           at.x * 3 / view->columns == 1 && at.y * 3 / view->rows == 1;
}

// Long enough for a ball to be served, and for a snake to come out. On a field that is no level,
// which would say little by itself, the snake is given time to grow.
static void play_a_moment(Exhibit *exhibit) {
    Match *match = &exhibit->match;
    const Mode *mode = match->setup.mode;
    bool is_level = match->setup.level != NULL || mode->level_name != NULL;
    bool is_bare =
        !is_level && exhibit->view.rows > 0 && match->seat_count == 1 && mode->policy != NULL;
    uint8_t steps = mode->look->shape_count > 0 ? 130 : is_bare ? 250 : is_level ? 5 : 40;
    while (steps-- > 0 && match_ask(match) && !(is_bare && steps < 80 && is_central(exhibit))) {
        match_step(match);
    }
    show(exhibit, CHANGED_SCENE);
}

const char *picture_of_setup(const Setup *setup) {
    static Exhibit card;
    start(&card, *setup, PLAYER_NORMAL);
    play_a_moment(&card);
    return picture_of(&card.view, &card.match);
}

uint32_t picture_id(const Setup *setup) {
    enum { MULTIPLIER = 65599 };
    uint32_t id = (uintptr_t)setup->mode * MULTIPLIER + setup_seats(setup);
    for (uint8_t i = 0; i < MAX_OPTIONS; i++) {
        id = id * MULTIPLIER + setup->values[i];
    }
    id += setup->level != NULL ? level_checksum(setup->level) : 0;
    return id != 0 ? id : 1;
}

const char *web_card_picture(uint8_t line, uint32_t value) {
    Setup setup;
    return shell_preview(line, value, &setup) ? picture_of_setup(&setup) : "null";
}

// ## The showcase
static Exhibit showcase;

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

// Follows a frame of the shell on a title screen. Returns what changed in the showcase.
uint8_t web_showcase_frame(bool moves) {
    static uint32_t featured_id;
    Match *match = &showcase.match;
    Setup setup;
    if ((featured_id == 0 || (shell.view.changed & CHANGED_LINES)) && find_featured(&setup) &&
        picture_id(&setup) != featured_id) {
        featured_id = picture_id(&setup);
        start(&showcase, setup, PLAYER_HARD);
        play_a_moment(&showcase);
        return CHANGED_SCENE;
    }
    if (!moves) {
        return 0;
    }
    if (match->phase == MATCH_OVER) {
        match->setup.seed++;
        start(&showcase, match->setup, PLAYER_HARD);
        return CHANGED_SCENE;
    }
    Events events = match_frame(match, &(Input){0});
    if (match->motion == MOTION_NONE) {
        return 0;
    }
    show(&showcase, CHANGED_CELLS | CHANGED_EVENTS);
    if (match->setup.mode->show_effects != NULL) {
        match->setup.mode->show_effects(&match->state, events, &showcase.view);
    }
    return CHANGED_CELLS;
}

const char *web_showcase_picture(void) {
    return picture_of(&showcase.view, &showcase.match);
}
