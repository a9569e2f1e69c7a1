#include "ports/terminal/keys/bindings.h"

#include <ctype.h>
#include <string.h>

#include "base/reader.h"
#include "ports/terminal/keys/layout.h"
#include "ports/terminal/tty/utf8.h"

enum { KEYS_PER_ACTION = 4 };

// The default keys are places on the keyboard. The user's own are characters.
static struct {
    const char *name;
    Key keys[KEYS_PER_ACTION + 1];
    bool is_users;
} bindings[ACTION_NONE] = {
    {"p1-right", {'d'}, false},
    {"p1-left", {'a'}, false},
    {"p1-up", {'w'}, false},
    {"p1-down", {'s'}, false},
    {"p1-a", {' '}, false},
    {"p1-b", {'e'}, false},
    {"p2-right", {KEY_ARROW_RIGHT, 'l'}, false},
    {"p2-left", {KEY_ARROW_LEFT, 'h'}, false},
    {"p2-up", {KEY_ARROW_UP, 'k'}, false},
    {"p2-down", {KEY_ARROW_DOWN, 'j'}, false},
    {"p2-a", {KEY_RETURN}, false},
    {"p2-b", {'/'}, false},
    {"p3-right", {'l'}, false},
    {"p3-left", {'j'}, false},
    {"p3-up", {'i'}, false},
    {"p3-down", {'k'}, false},
    {"p3-a", {'u'}, false},
    {"p3-b", {'o'}, false},
    {"p4-right", {'6'}, false},
    {"p4-left", {'4'}, false},
    {"p4-up", {'8'}, false},
    {"p4-down", {'5', '2'}, false},
    {"p4-a", {'0'}, false},
    {"p4-b", {'9'}, false},
    {"choose", {KEY_RETURN, ' '}, false},
    {"pause", {'p'}, false},
    {"back", {KEY_ESCAPE}, false},
    {"quit", {'q'}, false},
    {"copy", {'c'}, false},
};

static const struct {
    const char *name;
    Key key;
} named_keys[] = {
    {"Up", KEY_ARROW_UP},
    {"Down", KEY_ARROW_DOWN},
    {"Left", KEY_ARROW_LEFT},
    {"Right", KEY_ARROW_RIGHT},
    {"Enter", KEY_RETURN},
    {"Space", ' '},
    {"Tab", '\t'},
    {"Esc", KEY_ESCAPE},
    {"Backspace", KEY_ERASE},
    {"Comma", ','},
    {"Semicolon", ';'},
    {"Hash", '#'},
};
enum { NAMED_KEYS = sizeof named_keys / sizeof *named_keys };

// ## Looking a key up
static bool has_key(Action action, Key key) {
    const Key *bound = bindings[action].keys;
    while (*bound != 0 && key_lower_case(*bound) != key_lower_case(key)) {
        bound++;
    }
    return *bound != 0;
}

// IJKL overlaps hjkl, so it needs a person in the third seat. In a menu, digits are numbers, and
// there are no A and B buttons.
static bool applies(Action action, uint8_t sets) {
    if (action >= ACTION_CHOOSE) {
        return action != ACTION_COPY || sets == 0;
    }
    uint8_t set = action / BUTTONS;
    if (sets == 0) {
        return set < 2 && action % BUTTONS < BUTTON_A;
    }
    return set != 2 || sets > 2;
}

static Action find(Key key, bool is_users, uint8_t sets) {
    Action found = ACTION_NONE;
    for (Action action = 0; action < ACTION_NONE; action++) {
        if (bindings[action].is_users == is_users && has_key(action, key) &&
            applies(action, sets) && (found == ACTION_NONE || action < ACTION_CHOOSE)) {
            found = action;
        }
    }
    return found;
}

// The user's keys come first, and also work while a layout of another script is switched on.
Action bindings_action(TtyEvent event, uint8_t sets) {
    Key place = layout_place_of(event);
    Action choices[] = {find(event.text, true, sets), find(event.key, true, sets),
                        event.key > 0xFF ? find(place, true, sets) : ACTION_NONE,
                        find(place, false, sets), find(event.key, false, sets)};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (choices[i] != ACTION_NONE) {
            return choices[i];
        }
    }
    return ACTION_NONE;
}

// ## The settings file
static Key read_key(Slice name) {
    for (size_t i = 0; i < NAMED_KEYS; i++) {
        if (slice_is(name, named_keys[i].name)) {
            return named_keys[i].key;
        }
    }
    Key key = 0;
    bool is_one = name.length > 0 && utf8_decode(name.at, name.length, &key) == name.length;
    return is_one && key > ' ' ? key : 0;
}

static bool bind_keys(Action action, Slice names, Writer *why) {
    Key keys[KEYS_PER_ACTION + 1] = {0};
    for (size_t count = 0, has_more = true; has_more; count++) {
        Slice name;
        has_more = slice_split(names, ',', &name, &names);
        keys[count] = read_key(name);
        if (keys[count] == 0 || count == KEYS_PER_ACTION) {
            write_text(why, "not \"%S\": give up to four keys, with commas, each a character or",
                       slice_start(name));
            for (size_t i = 0; i < NAMED_KEYS; i++) {
                write_text(why, " %s", named_keys[i].name);
            }
            return false;
        }
        Action holder = find(keys[count], true, KEY_SETS);
        if (holder != ACTION_NONE && holder != action) {
            write_text(why, "\"%S\" is already the key for %s", name, bindings[holder].name);
            return false;
        }
    }
    memcpy(bindings[action].keys, keys, sizeof keys);
    bindings[action].is_users = true;
    return true;
}

bool bindings_set(const char *action, const char *keys, char *why, size_t why_size) {
    Writer writer = {.capacity = (uint32_t)why_size};
    writer.bytes = why;
    for (Action known = 0; known < ACTION_NONE; known++) {
        if (slice_is(slice_of(action), bindings[known].name)) {
            return bind_keys(known, slice_of(keys), &writer);
        }
    }
    write_text(&writer,
               "[keys] has no action \"%S\"; it has: p1-right p1-left p1-up p1-down p1-a p1-b, the "
               "same for p2 to p4, choose pause back quit copy",
               slice_start(slice_of(action)));
    return false;
}

// ## Hints
static Key label_of(Action action, Key key) {
    bool is_keypad = key >= '0' && key <= '9';
    return bindings[action].is_users || is_keypad ? key : layout_key_at(key);
}

static bool works(Action action, Key label, uint8_t sets) {
    return bindings_action((TtyEvent){.key = label, .text = label}, sets) == action;
}

Text bindings_key_name(Action action, uint8_t sets) {
    const Key *key = bindings[action].keys;
    while (*key != 0 && !works(action, label_of(action, *key), sets)) {
        key++;
    }
    Key label = label_of(action, *key);
    Text name;
    text_set(&name, label != 0 ? utf8_encode(label).bytes : "(no key)");
    for (size_t i = 0; i < NAMED_KEYS; i++) {
        if (named_keys[i].key == label && (label <= ' ' || label >= KEY_ERASE)) {
            text_set(&name, named_keys[i].name);
        }
    }
    return name;
}

Text bindings_arrows_name(uint8_t set, uint8_t sets) {
    static const uint8_t order[] = {BUTTON_UP, BUTTON_LEFT, BUTTON_DOWN, BUTTON_RIGHT};
    Text list = {0};
    Text letters = {0};
    for (size_t i = 0; i < sizeof order; i++) {
        Text key = bindings_key_name(ACTION_OF(set, order[i]), sets);
        text_add(&list, i > 0 ? "/" : "");
        text_add(&list, key.chars);
        if (key.length == 1) {
            text_add_char(&letters, (char)toupper((uint8_t)key.chars[0]));
        }
    }
    if (strcmp(list.chars, "Up/Left/Down/Right") == 0) {
        text_set(&list, "arrows");
    }
    return letters.length == sizeof order ? letters : list;
}
