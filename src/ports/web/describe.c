// The view and the game as JSON. `machine.js` has the types, `Scene` and `Inspection`.
#include "formats/viewer.h"
#include "formats/words.h"
#include "ports/tiles/lettering.h"
#include "ports/web/page.h"
#include "ports/web/paint.h"
#include "ports/web/port.h"
#include "ports/web/stored.h"

// Room for the largest field, even if every cell's letter needs an escape.
static char json[2 * FIELD_MAX_COLUMNS * FIELD_MAX_ROWS + 8192];
static Writer writer;

// Each value is followed by a comma, and a closing bracket takes the place of the last.
static void close_with(char bracket) {
    writer.length -= json[writer.length - 1] == ',';
    write_text(&writer, "%c,", bracket);
}

static const char *finish(void) {
    close_with('}');
    json[writer.length - 1] = '\0';
    return json;
}

static void put_string(const char *text) {
    write_text(&writer, "\"");
    for (; *text != '\0'; text++) {
        uint32_t c = (uint8_t)*text;
        if (c < ' ') {
            write_text(&writer, "\\u00%u%c", c / 16, "0123456789abcdef"[c % 16]);
        } else {
            write_text(&writer, c == '"' || c == '\\' ? "\\%c" : "%c", c);
        }
    }
    write_text(&writer, "\",");
}

static void put_text(const char *name, const char *text) {
    write_text(&writer, "\"%s\":", name);
    put_string(text);
}

static void put_number(const char *name, uint32_t number) {
    write_text(&writer, "\"%s\":%u,", name, number);
}

static void put_flag(const char *name, bool flag) {
    write_text(&writer, "\"%s\":%s,", name, flag ? "true" : "false");
}

// ## The scene
static const char *activity(void) {
    if (viewer_is_open()) {
        return "replay";
    }
    if (shell_is_typing()) {
        return "initials";
    }
    if (port_is_playing()) {
        return "play";
    }
    return shell_view.line_count > 0 ? "menu" : "demo";
}

static void put_lines(void) {
    static const char *const styles[] = {
        [LINE_PLAIN] = "plain",   [LINE_HEADING] = "heading",   [LINE_BUTTON] = "button",
        [LINE_CHOICE] = "choice", [LINE_INITIALS] = "initials",
    };
    Panel panel;
    lettering_lay_out(&shell_view, &panel);
    uint32_t frame = shell_view.scene == SCENE_PLAY;
    put_number("left", panel.left + frame);
    put_number("top", panel.top + frame);
    put_number("cursor", shell_view.cursor);
    write_text(&writer, "\"lines\":[");
    for (uint8_t i = 0; i < shell_view.line_count; i++) {
        write_text(&writer, "{");
        put_text("style", styles[shell_view.lines[i].style]);
        put_text("text", shell_view.lines[i].text.chars);
        close_with('}');
    }
    close_with(']');
}

static void put_colors(void) {
    write_text(&writer, "\"colors\":[");
    for (uint8_t shade = 0; shade < 4; shade++) {
        write_text(&writer, "\"#%x\",", __builtin_bswap32(paint_color(0, shade)));
    }
    close_with(']');
}

const char *web_describe(void) {
    bool is_play = shell_view.scene == SCENE_PLAY;
    char replay[96] = "";
    if (viewer_is_open()) {
        viewer_write_status(&WRITER_FOR(replay));
    }
    writer = WRITER_FOR(json);
    write_text(&writer, "{");
    put_text("title", shell_view.game->title);
    put_text("activity", activity());
    put_text("pointer", shell_view.mode->look->pointer == POINTER_DRAG ? "drag" : "swipe");
    put_flag("isHome", shell_view.scene == SCENE_HOME);
    put_flag("isShared", port_is_shared());
    put_flag("hasSound", shell_settings.port[OPTION_SOUND] != 0);
    put_text("statusLeft", is_play ? shell_view.status[0].chars : "");
    put_text("statusRight", is_play ? shell_view.status[1].chars : "");
    put_text("message", is_play ? shell_view.message.chars : "");
    put_text("replay", replay);
    put_lines();
    put_colors();
    return finish();
}

// ## The game, for the console and for tests
static void put_field(void) {
    const Mode *mode = shell_view.mode;
    write_text(&writer, "\"field\":[");
    for (uint8_t y = 0; y < shell_view.rows; y++) {
        uint8_t row[FIELD_MAX_COLUMNS + 1] = {0};
        mode->show_row(shell_view.state, y, row);
        for (uint8_t x = 0; x < shell_view.columns; x++) {
            row[x] = (uint8_t)mode->look->cells[row[x]].letter;
        }
        put_string((const char *)row);
    }
    close_with(']');
}

const char *web_inspect(void) {
    if (shell_view.scene != SCENE_PLAY) {
        return "null";
    }
    const Mode *mode = shell_view.mode;
    const Standing *standing = shell_view.state;
    const Play *play = shell_game();
    writer = WRITER_FOR(json);
    write_text(&writer, "{");
    put_text("game", shell_view.game->name);
    put_text("mode", mode->name);
    put_text("result", result_words[standing->result]);
    put_flag("hasStepped", play != NULL && play->motion == PLAY_STEPPED);
    put_number("record", standing->record);
    write_text(&writer, "\"score\":[%u,%u],\"checksum\":\"%x\",\"sprites\":[", standing->score[0],
               standing->score[1], mode->checksum(standing));
    for (uint8_t i = 0; i < mode->look->shape_count; i++) {
        write_text(&writer, "{\"x\":%u,\"y\":%u},", shell_view.sprites[i].x,
                   shell_view.sprites[i].y);
    }
    close_with(']');
    put_field();
    return finish();
}
