// A table's stored name, put into words for a menu. It works on the text alone, so it serves for
// the tables of any version, and of levels that are gone.
#include "formats/setup_text.h"
#include "store/score_text.h"

enum { CHECKSUM_LENGTH = sizeof "/12345678" - 1 };

static void write_capitalised(Slice word, Writer *writer) {
    if (word.length > 0 && word.at[0] >= 'a' && word.at[0] <= 'z') {
        write_text(writer, "%c", word.at[0] - 'a' + 'A');
        word = slice_after(word, 1);
    }
    write_text(writer, "%S", word);
}

// Takes "field=NAME/CHECKSUM" off the end, and returns the name, which may hold anything.
static Slice take_field(Slice *words) {
    for (uint32_t i = 0; i < words->length; i++) {
        Slice rest = slice_after(*words, i);
        if (slice_starts_with(rest, "field=")) {
            Slice name = slice_after(rest, sizeof "field=" - 1);
            words->length = i;
            name.length -= name.length >= CHECKSUM_LENGTH ? CHECKSUM_LENGTH : 0;
            return name;
        }
    }
    return (Slice){0};
}

static void write_level(const Mode *mode, Slice value, Writer *writer) {
    uint16_t number;
    write_text(writer, ", level %S", value);
    if (option_read(&mode->options[0], value, &number)) {
        write_text(writer, ": %s", mode->level_name((uint8_t)number));
    }
}

static void write_assignment(Assignment pair, Writer *writer) {
    if (slice_is(pair.name, "height")) {
        write_text(writer, "x%S", pair.value);
    } else if (slice_is(pair.name, "month") || slice_is(pair.name, "day")) {
        write_text(writer, pair.value.length == 1 ? "-0%S" : "-%S", pair.value);
    } else if (slice_is(pair.name, "width") || slice_is(pair.name, "year")) {
        write_text(writer, ", %S", pair.value);
    } else if (slice_is(pair.value, "on") || slice_is(pair.value, "off")) {
        write_text(writer, slice_is(pair.value, "on") ? ", %S" : ", no %S", pair.name);
    } else {
        write_text(writer, ", %S", pair.name);
        for (Slice item; pair.value.length > 0;) {
            bool has_more = slice_split(pair.value, ',', &item, &pair.value);
            write_text(writer, has_more ? " %S," : " %S", item);
        }
    }
}

const Mode *scores_mode_of(Slice name) {
    const Game *game = find_game(slice_take_word(&name));
    return game != NULL ? find_mode(game, slice_take_word(&name)) : NULL;
}

void scores_write_title(Slice name, Writer *writer) {
    const Mode *mode = scores_mode_of(name);
    slice_take_word(&name);
    Slice mode_name = slice_take_word(&name);
    Slice field = take_field(&name);
    uint32_t rules = 1;
    write_capitalised(mode != NULL ? slice_of(mode_title(mode)) : mode_name, writer);
    if (field.length > 0) {
        write_text(writer, " on %S", field);
    }
    for (Assignment pair; take_assignment(&name, &pair);) {
        if (slice_is(pair.name, "rules")) {
            slice_number(pair.value, 10, &rules);
        } else if (mode == NULL || mode->level_name == NULL || !slice_is(pair.name, "level")) {
            write_assignment(pair, writer);
        } else if (field.length == 0) {
            write_level(mode, pair.value, writer);
        }
    }
    if (mode != NULL && rules != mode->rules_version) {
        write_text(writer, " (rules %u)", rules);
    }
}
