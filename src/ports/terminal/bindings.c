#include "ports/terminal/bindings.h"

#include <stdio.h>

#include "formats/reader.h"
#include "ports/terminal/decoder.h"
#include "ports/terminal/terminal.h"

enum { KEYS_AN_ACTION = 4, SPECIAL_KEYS = 11 };

static struct {
    const char *name;
    uint16_t codes[KEYS_AN_ACTION + 1];
    bool is_rebound;
} bindings[ACTION_NONE] = {
    {"p1-right", {'d'}, false},
    {"p1-left", {'a'}, false},
    {"p1-up", {'w'}, false},
    {"p1-down", {'s'}, false},
    {"p2-right", {CODE_RIGHT, 'l'}, false},
    {"p2-left", {CODE_LEFT, 'h'}, false},
    {"p2-up", {CODE_UP, 'k'}, false},
    {"p2-down", {CODE_DOWN, 'j'}, false},
    {"choose", {CODE_ENTER, ' '}, false},
    {"pause", {'p'}, false},
    {"back", {CODE_ESCAPE}, false},
    {"quit", {'q'}, false},
};

static const struct {
    const char *name;
    uint16_t code;
} special_keys[SPECIAL_KEYS] = {
    {"Up", CODE_UP},       {"Down", CODE_DOWN},   {"Left", CODE_LEFT},
    {"Right", CODE_RIGHT}, {"Enter", CODE_ENTER}, {"Space", ' '},
    {"Tab", '\t'},         {"Esc", CODE_ESCAPE},  {"Backspace", CODE_BACKSPACE},
    {"Comma", ','},        {"Semicolon", ';'},
};

// A key that the user has given to one action is taken from whichever had it by default.
Action action_of(uint16_t code) {
    Action found = ACTION_NONE;
    for (Action action = 0; action < ACTION_NONE; action++) {
        for (const uint16_t *bound = bindings[action].codes; *bound != 0; bound++) {
            if (*bound == code && (found == ACTION_NONE || bindings[action].is_rebound)) {
                found = action;
            }
        }
    }
    return found;
}

static uint16_t read_key(Slice name) {
    for (uint8_t i = 0; i < SPECIAL_KEYS; i++) {
        if (slice_is(name, special_keys[i].name)) {
            return special_keys[i].code;
        }
    }
    Decoder decoder = {0};
    return name.length == 1 && name.at[0] > ' ' ? decoder_feed(&decoder, (uint8_t)name.at[0]).code
                                                : 0;
}

static bool bind_keys(Action action, Slice keys, Writer *why) {
    uint8_t count = 0;
    for (bool has_more = true; has_more; count++) {
        Slice name;
        has_more = slice_split(keys, ',', &name, &keys);
        uint16_t code = read_key(name);
        if (code == 0 || count == KEYS_AN_ACTION) {
            write_text(
                why,
                "not \"%S\": give up to four keys, with commas, each an ASCII character or one of",
                slice_start(name));
            for (uint8_t i = 0; i < SPECIAL_KEYS; i++) {
                write_text(why, " %s", special_keys[i].name);
            }
            return false;
        }
        Action holder = action_of(code);
        if (holder != ACTION_NONE && holder != action && bindings[holder].is_rebound) {
            write_text(why, "\"%S\" is already the key for %s", name, bindings[holder].name);
            return false;
        }
        bindings[action].codes[count] = code;
    }
    bindings[action].codes[count] = 0;
    bindings[action].is_rebound = true;
    return true;
}

bool terminal_bind(const char *action, const char *keys, char *why, size_t why_size) {
    Writer writer = {.capacity = (uint32_t)why_size};
    writer.bytes = why;
    for (Action known = 0; known < ACTION_NONE; known++) {
        if (slice_is(slice_of(action), bindings[known].name)) {
            return bind_keys(known, slice_of(keys), &writer);
        }
    }
    write_text(&writer, "[keys] has no action \"%S\"; it has:", slice_start(slice_of(action)));
    for (Action known = 0; known < ACTION_NONE; known++) {
        write_text(&writer, " %s", bindings[known].name);
    }
    return false;
}

void write_key_of(Action action, Writer *writer) {
    const uint16_t *code = bindings[action].codes;
    while (*code != 0 && action_of(*code) != action) {
        code++;
    }
    for (uint8_t i = 0; i < SPECIAL_KEYS; i++) {
        if (special_keys[i].code == *code) {
            write_text(writer, "%s", special_keys[i].name);
            return;
        }
    }
    write_text(writer, *code != 0 ? "%c" : "(no key)", *code);
}

void write_arrows_of(uint8_t side, Writer *writer) {
    static const Action order[] = {ACTION_P1_UP, ACTION_P1_LEFT, ACTION_P1_DOWN, ACTION_P1_RIGHT};
    char keys[64];
    Writer list = WRITER_FOR(keys);
    for (uint8_t i = 0; i < 4; i++) {
        write_text(&list, i > 0 ? "/" : "");
        write_key_of((Action)(order[i] + side * ACTION_P2_RIGHT), &list);
    }
    bool has_vi_keys = action_of('h') == ACTION_P2_LEFT && action_of('j') == ACTION_P2_DOWN &&
                       action_of('k') == ACTION_P2_UP && action_of('l') == ACTION_P2_RIGHT;
    if (slice_is(slice_of(keys), "Up/Left/Down/Right")) {
        write_text(writer, has_vi_keys ? "arrows/hjkl" : "arrows");
    } else {
        write_text(writer, "%s", slice_is(slice_of(keys), "w/a/s/d") ? "WASD" : keys);
    }
}
