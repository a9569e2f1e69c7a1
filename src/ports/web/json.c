#include "ports/web/json.h"

#include <stddef.h>

#include "base/reader.h"
#include "base/text.h"

// Enough for a menu in which every choice lists 255 long names.
static char json[1024 * 1024];
static Writer writer;

static void write_name(const char *name) {
    if (name != NULL) {
        write_text(&writer, "\"%s\":", name);
    }
}

void json_open(const char *name, char bracket) {
    write_name(name);
    write_text(&writer, "%c", bracket);
}

// Each value is followed by a comma, and a closing bracket takes the place of the last.
void json_close(char bracket) {
    writer.length -= json[writer.length - 1] == ',';
    write_text(&writer, "%c,", bracket);
}

void json_begin(void) {
    writer = WRITER_FOR(json);
    json_open(NULL, '{');
}

const char *json_end(void) {
    json_close('}');
    json[writer.length - 1] = '\0';
    return json;
}

void json_text(const char *name, const char *text) {
    static char spelled[32 * 1024];
    Writer spelling = WRITER_FOR(spelled);
    for (; text != NULL && *text != '\0'; text++) {
        if (*text == *TEXT_STAR || *text == *TEXT_HOLLOW_STAR) {
            write_text(&spelling, *text == *TEXT_STAR ? "★" : "☆");
        } else {
            write_slice(&spelling, (Slice){*text == '\t' ? "\n" : text, 1});
        }
    }
    write_name(name);
    write_json_string(&writer, writer_text(&spelling));
    write_text(&writer, ",");
}

void json_number(const char *name, uint32_t number) {
    write_name(name);
    write_text(&writer, "%u,", number);
}

void json_flag(const char *name, bool flag) {
    write_name(name);
    write_text(&writer, flag ? "true," : "false,");
}
