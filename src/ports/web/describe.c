// The view and the game as JSON. `contracts.js` has the types, `Scene` and `Inspection`.
#include "formats/names.h"
#include "ports/web/json.h"
#include "ports/web/page.h"
#include "ports/web/picture.h"
#include "ports/web/port.h"
#include "shell/shell.h"

// A choice of more values than this is a stepper, which names only the one that it has.
enum { MAX_NAMED_VALUES = 255 };

// ## Lines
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

static void write_line(uint8_t line) {
    static const char *const styles[] = {
        [LINE_PLAIN] = "plain",   [LINE_HEADING] = "heading", [LINE_SHARE] = "share",
        [LINE_LINK] = "link",     [LINE_LOCKED] = "locked",   [LINE_BUTTON] = "button",
        [LINE_CHOICE] = "choice", [LINE_FIELD] = "field",     [LINE_INITIALS] = "initials",
    };
    json_open(NULL, '{');
    json_text("style", styles[shell.view.lines[line].style]);
    json_text("text", shell.view.lines[line].text.chars);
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
    json_open("date", '[');
    for (uint8_t i = 0; match != NULL && mode->is_daily && i < 3; i++) {
        json_number(NULL, match->setup.values[i]);
    }
    json_close(']');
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
