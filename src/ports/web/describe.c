// All that the page reads as JSON. `contracts.js` has the types.
#include "ports/web/describe.h"

#include "base/memory.h"
#include "formats/names.h"
#include "ports/web/page.h"
#include "ports/web/storage.h"
#include "shell/online/online.h"
#include "tiles/canvas.h"

void *needed(void *block) {
    if (block == NULL) {
        page_warn("This browser has no more memory for twobit. Reload the page to go on.");
        __builtin_trap();
    }
    return block;
}

// ## JSON
//
// One object is written at a time. A name is NULL for a value in an array.
static Writer json = {.grows = true};

static void write_name(const char *name) {
    if (name != NULL) {
        write_text(&json, "\"%s\":", name);
    }
}

static void json_open(const char *name, char bracket) {
    write_name(name);
    write_text(&json, "%c", bracket);
}

// Each value is followed by a comma, and a closing bracket takes the place of the last.
static void json_close(char bracket) {
    needed(writer_overflowed(&json) ? NULL : json.bytes);
    json.length -= json.bytes[json.length - 1] == ',';
    write_text(&json, "%c,", bracket);
}

static void json_begin(void) {
    json.length = 0;
    json_open(NULL, '{');
}

static const char *json_end(void) {
    json_close('}');
    json.bytes[json.length - 1] = '\0';
    return json.bytes;
}

// With real stars, and a line break for a tab.
static void json_text(const char *name, const char *text) {
    Writer spelling = GROWING_WRITER;
    for (; text != NULL && *text != '\0'; text++) {
        if (*text == *TEXT_STAR || *text == *TEXT_HOLLOW_STAR) {
            write_text(&spelling, *text == *TEXT_STAR ? "★" : "☆");
        } else {
            write_slice(&spelling, (Slice){*text == '\t' ? "\n" : text, 1});
        }
    }
    write_name(name);
    write_json_string(&json, writer_text(&spelling));
    write_text(&json, ",");
    memory_free(spelling.bytes);
}

static void json_number(const char *name, uint32_t number) {
    write_name(name);
    write_text(&json, "%u,", number);
}

static void json_flag(const char *name, bool flag) {
    write_name(name);
    write_text(&json, flag ? "true," : "false,");
}

// ## The picture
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
    static uint8_t *cells;
    cells = needed(memory_resize(cells, (size_t)view->columns * view->rows + 1));
    for (uint8_t y = 0; y < view->rows; y++) {
        view->mode->show_row(view->state, y, &cells[y * view->columns]);
    }
    json_number("columns", view->columns);
    json_number("rows", view->rows);
    json_number("edge", view->edge);
    json_number("cells", (uintptr_t)cells);
}

// The cells of its body, each as a place and a kind; or how far down its sprite is.
static void write_ghost(const View *view) {
    if (view->ghost == NULL || !shell.settings.port[OPTION_GHOST]) {
        return;
    }
    json_open("ghost", '{');
    json_number("seat", view->ghost_seat);
    Point point;
    if (view->mode->locate != NULL && view->mode->locate(view->ghost, view->ghost_seat, &point)) {
        json_number("y", (uint32_t)point.y);
    }
    json_open("cells", '[');
    for (uint8_t y = 0; y < view->rows; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        view->mode->show_row(view->ghost, y, kinds);
        for (uint8_t x = 0; x < view->columns; x++) {
            if (kinds[x] >= KIND_BODY && BODY_SEAT(kinds[x]) == view->ghost_seat) {
                json_open(NULL, '[');
                json_number(NULL, (uint32_t)(y * view->columns + x));
                json_number(NULL, kinds[x]);
                json_close(']');
            }
        }
    }
    json_close(']');
    json_close('}');
}

static void write_stats_and_effects(const View *view) {
    json_open("stats", '[');
    for (const Stat *stat = view->stats; stat < &view->stats[view->stat_count]; stat++) {
        json_open(NULL, '{');
        json_number("kind", stat->kind);
        json_text("label", stat_labels[stat->kind]);
        json_number("detail", stat->detail);
        json_number("value", stat->value);
        json_flag("isGauge", STAT_IS_GAUGE(stat->kind));
        json_flag("isOut", stat->kind == STAT_SCORE && (view->seats_out >> stat->detail & 1));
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

const char *describe_picture(const View *view, const Match *match) {
    json_begin();
    write_look(view->mode->look);
    write_sprites(view, view->mode->look);
    write_field(view);
    write_ghost(view);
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
    return shell_match() != NULL ? describe_picture(&shell.view, shell_match()) : "null";
}

const uint32_t *web_game_boy_picture(void) {
    static Canvas *canvas;
    canvas = needed(memory_resize(canvas, sizeof *canvas));
    canvas_paint(canvas, &shell.view);
    return canvas->dots[0];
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

// ## Lines
//
// A choice of more values than this is a stepper, which names only the one that it has.
enum { MAX_NAMED_VALUES = 255 };

static void write_choice(uint8_t line, const Range *range, bool lists_values) {
    json_open("choice", '{');
    json_number("min", range->min);
    json_number("max", range->max);
    json_number("value", range->value);
    json_flag("isNumber", range->is_number);
    json_open("names", '[');
    for (uint32_t value = range->min; value <= range->max && lists_values; value++) {
        Text name = {0};
        shell_choice_name(line, value, &name);
        json_text(NULL, name.chars);
    }
    json_close(']');
    json_close('}');
}

// Its modules with their quiet zone, in rows of 0 for light and 1 for dark.
static void write_qr_code(const RoomLink *link) {
    json_open("qrCode", '[');
    for (int32_t y = -QR_QUIET_ZONE; y < link->qr_width + QR_QUIET_ZONE; y++) {
        json_open(NULL, '[');
        for (int32_t x = -QR_QUIET_ZONE; x < link->qr_width + QR_QUIET_ZONE; x++) {
            json_number(NULL, link_is_dark(link, x, y));
        }
        json_close(']');
    }
    json_close(']');
}

static void write_line(uint8_t line) {
    static const char *const styles[] = {
        [LINE_PLAIN] = "plain",       [LINE_WARNING] = "warning", [LINE_HEADING] = "heading",
        [LINE_SHARE] = "share",       [LINE_LINK] = "link",       [LINE_LOCKED] = "locked",
        [LINE_BUTTON] = "button",     [LINE_CHOICE] = "choice",   [LINE_FIELD] = "field",
        [LINE_INITIALS] = "initials",
    };
    json_open(NULL, '{');
    json_text("style", styles[shell.view.lines[line].style]);
    json_text("text", shell.view.lines[line].text.chars);
    if (shell.view.lines[line].style == LINE_LINK) {
        write_qr_code(online_link());
    }
    Range range = {0};
    bool is_choice = shell_choice_range(line, &range);
    bool lists_values = !range.is_number && range.max - range.min < MAX_NAMED_VALUES;
    if (is_choice) {
        write_choice(line, &range, lists_values);
    }
    json_open("pictures", '[');
    for (uint32_t value = range.min; value <= range.max && lists_values; value++) {
        Setup setup;
        json_number(NULL, shell_preview(line, value, &setup) ? picture_id(&setup) : 0);
    }
    json_close(']');
    json_close('}');
}

// The shell has no cursor on the initials, but the focus belongs there.
static uint8_t cursor(void) {
    uint8_t count = shell.view.line_count;
    bool has_initials = count > 0 && shell.view.lines[count - 1].style == LINE_INITIALS;
    return has_initials ? count - 1 : shell.view.cursor;
}

// ## The match
static void write_seats(const Match *match) {
    json_open("seats", '[');
    for (uint8_t seat = 0; match != NULL && seat < match->seat_count; seat++) {
        json_open(NULL, '{');
        json_text("player", player_words[match->setup.players[seat]]);
        json_text("name", match->setup.names[seat]);
        json_close('}');
    }
    json_close(']');
    json_open("people", '[');
    for (uint8_t seat = 0; match != NULL && seat < MAX_SEATS; seat++) {
        if (shell.view.people >> seat & 1) {
            json_number(NULL, seat);
        }
    }
    json_close(']');
}

static void write_match(const Match *match) {
    static const Mode no_mode;
    const Mode *mode = match != NULL ? match->setup.mode : &no_mode;
    json_text("mode", mode->name);
    json_text("summary", mode->summary);
    json_flag("isHeld", mode->control == CONTROL_HOLD);
    json_number("buttons", mode->buttons);
    json_flag("hasTeams", mode->has_teams);
    json_flag("isOver", match != NULL && match->state.standing.result != RESULT_UNFINISHED);
    json_text("level", match != NULL ? shell.view.level : NULL);
    json_flag("isWaiting", match != NULL && shell.view.waiting != 0);
    Text boast = {0};
    shell_write_boast(&boast);
    json_text("boast", boast.chars);
    write_seats(match);
}

const char *web_describe(void) {
    static const char *const scenes[] = {
        [SCENE_HOME] = "home",
        [SCENE_TITLE] = "title",
        [SCENE_PAGE] = "page",
        [SCENE_PLAY] = "play",
    };
    static const char *const activities[] = {
        [ACTIVITY_MENU] = "menu",           [ACTIVITY_TYPING] = "typing",
        [ACTIVITY_PLAYING] = "playing",     [ACTIVITY_WATCHING] = "watching",
        [ACTIVITY_REPLAYING] = "replaying", [ACTIVITY_DEMO] = "demo",
    };
    json_begin();
    json_text("scene", scenes[shell.view.scene]);
    json_text("activity", activities[shell.view.activity]);
    json_text("title", shell.view.game->title);
    write_match(shell_match());
    json_number("best", shell.view.best);
    json_text("bestLabel", shell.view.best_label);
    json_text("message", shell.view.scene == SCENE_PLAY ? shell.view.message.chars : "");
    json_text("note", shell.view.note.chars);
    json_flag("hasSound", shell.settings.port[OPTION_SOUND] != 0);
    json_flag("isGameBoy", shell.settings.port[OPTION_LOOK] != 0);
    json_number("cursor", cursor());
    json_number("caret", shell.view.caret);
    json_open("lines", '[');
    for (uint8_t line = 0; line < shell.view.line_count; line++) {
        write_line(line);
    }
    json_close(']');
    return json_end();
}

// ## A level
const char *describe_level(const Level *level, const LevelReport *report) {
    char text[LEVEL_TEXT_CAPACITY];
    level_write(level, &WRITER_FOR(text));
    json_begin();
    json_text("name", level->name);
    json_text("text", text);
    json_open("warnings", '[');
    for (uint8_t i = 0; i < report->warning_count; i++) {
        const LevelWarning *warning = &report->warnings[i];
        json_open(NULL, '{');
        json_text("text", warning->text);
        if (warning->has_cell) {
            json_number("x", warning->x);
            json_number("y", warning->y);
        }
        json_close('}');
    }
    json_close(']');
    return json_end();
}

const char *describe_refusal(const ParseError *error, const LevelReport *report) {
    json_begin();
    json_text("fault", error_text(error));
    json_text("cause", error->cause);
    if (report->has_error_cell) {
        json_number("x", report->error_x);
        json_number("y", report->error_y);
    }
    return json_end();
}

// ## The game, for the console and for tests
const char *web_inspect(void) {
    const Match *match = shell_match();
    if (match == NULL) {
        return "null";
    }
    const Standing *standing = &match->state.standing;
    char checksum[sizeof "12345678"];
    write_text(&WRITER_FOR(checksum), "%x", match->setup.mode->checksum(standing));
    json_begin();
    json_text("game", match->setup.game->name);
    json_text("mode", match->setup.mode->name);
    json_text("result", result_words[standing->result]);
    json_flag("hasStepped", match->motion == MOTION_STEPPED);
    json_number("seed", match->setup.seed);
    json_number("record", standing->record);
    json_text("checksum", checksum);
    json_open("score", '[');
    for (uint8_t side = 0; side < VERSION_1_SCORES || side < setup_sides(&match->setup); side++) {
        json_number(NULL, standing->score[side]);
    }
    json_close(']');
    return json_end();
}
