#include <ctype.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "base/reader.h"
#include "ports/terminal/input/input.h"
#include "shell/shell.h"

// ## Layouts
//
// The four rows of each keyboard.
static const wchar_t *const layouts[LAYOUTS] = {
    [LAYOUT_QWERTY] = L"1234567890 qwertyuiop asdfghjkl; zxcvbnm,./",
    [LAYOUT_AZERTY] = L"&é\"'(-è_çà azertyuiop qsdfghjklm wxcvbn,;:!",
    [LAYOUT_QWERTZ] = L"1234567890 qwertzuiop asdfghjklö yxcvbnm,.-",
    [LAYOUT_DVORAK] = L"1234567890 ',.pyfgcrl aoeuidhtns ;qjkxbmwvz",
    [LAYOUT_COLEMAK] = L"1234567890 qwfpgjluy; arstdhneio zxcvbkm,./",
    [LAYOUT_CYRILLIC] = L"1234567890 йцукенгшщз фывапролдж ячсмитьбю.",
};

static uint16_t current_layout(void) {
    return option_value(TERMINAL_LAYOUT) != LAYOUT_QWERTY ? option_value(TERMINAL_LAYOUT)
                                                          : terminal.keys.detected_layout;
}

static Key translate(Key key, uint16_t from, uint16_t to) {
    const wchar_t *found = wcschr(layouts[from], (wchar_t)key);
    return found != NULL ? (Key)layouts[to][found - layouts[from]] : key;
}

static Key key_lower_case(Key key) {
    return key < KEY_ARROW_UP ? (Key)towlower((wint_t)key) : key;
}

// The kitty protocol tells a key's place, and so the layout. Without it, the options do.
Key layout_place_of(TtyEvent event) {
    Key key = key_lower_case(event.key);
    if (event.place == 0) {
        // No Cyrillic letter means anything else, so that layout works without being chosen.
        return translate(key, key >= L'а' && key <= L'я' ? LAYOUT_CYRILLIC : current_layout(),
                         LAYOUT_QWERTY);
    }
    for (uint16_t layout = LAYOUT_AZERTY; layout < LAYOUT_CYRILLIC; layout++) {
        if (translate(key, terminal.keys.detected_layout, LAYOUT_QWERTY) != event.place &&
            translate(key, layout, LAYOUT_QWERTY) == event.place) {
            terminal.keys.detected_layout = layout;
        }
    }
    return event.place;
}

// The character on the key in a place.
static Key layout_key_at(Key place) {
    return translate(place, LAYOUT_QWERTY, current_layout());
}

// ## Bindings
//
// The default keys are places on the keyboard. The user's own are characters.
static const struct {
    const char *name;
    Key keys[3];
} bindings[ACTION_NONE] = {
    {"p1-right", {'d'}},
    {"p1-left", {'a'}},
    {"p1-up", {'w'}},
    {"p1-down", {'s'}},
    {"p1-a", {' '}},
    {"p1-b", {'e'}},
    {"p2-right", {KEY_ARROW_RIGHT, 'l'}},
    {"p2-left", {KEY_ARROW_LEFT, 'h'}},
    {"p2-up", {KEY_ARROW_UP, 'k'}},
    {"p2-down", {KEY_ARROW_DOWN, 'j'}},
    {"p2-a", {KEY_RETURN}},
    {"p2-b", {'/'}},
    {"p3-right", {'l'}},
    {"p3-left", {'j'}},
    {"p3-up", {'i'}},
    {"p3-down", {'k'}},
    {"p3-a", {'u'}},
    {"p3-b", {'o'}},
    {"p4-right", {'6'}},
    {"p4-left", {'4'}},
    {"p4-up", {'8'}},
    {"p4-down", {'5', '2'}},
    {"p4-a", {'0'}},
    {"p4-b", {'9'}},
    {"choose", {KEY_RETURN, ' '}},
    {"pause", {'p'}},
    {"back", {KEY_ESCAPE}},
    {"quit", {'q'}},
    {"copy", {'c'}},
    {"previous-round", {'b'}},
    {"next-round", {'n'}},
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
static bool is_users(Action action) {
    return terminal.keys.users[action][0] != 0;
}

static const Key *keys_of(Action action) {
    return is_users(action) ? terminal.keys.users[action] : bindings[action].keys;
}

static bool has_key(Action action, Key key) {
    const Key *bound = keys_of(action);
    while (*bound != 0 && key_lower_case(*bound) != key_lower_case(key)) {
        bound++;
    }
    return *bound != 0;
}

// IJKL overlaps hjkl, so it needs a person in the third seat. In a menu, digits are numbers, and
// there are no A and B buttons.
static bool applies(Action action, uint8_t sets) {
    if (action == ACTION_PREVIOUS_ROUND || action == ACTION_NEXT_ROUND) {
        return shell.view.activity == ACTIVITY_REPLAYING;
    }
    if (action >= ACTION_CHOOSE) {
        return action != ACTION_COPY || sets == 0;
    }
    uint8_t set = action / BUTTONS;
    if (sets == 0) {
        return set < 2 && action % BUTTONS < BUTTON_A;
    }
    return set != 2 || sets > 2;
}

static Action find(Key key, bool among_users, uint8_t sets) {
    Action found = ACTION_NONE;
    for (Action action = 0; action < ACTION_NONE; action++) {
        if (is_users(action) == among_users && has_key(action, key) && applies(action, sets) &&
            (found == ACTION_NONE || action < ACTION_CHOOSE)) {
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
    bool is_one = name.length > 0 && utf8_decode(name, &key) == name.length;
    return is_one && key > ' ' && key != NOT_UTF8 ? key : 0;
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
    memcpy(terminal.keys.users[action], keys, sizeof keys);
    memset(terminal.keys.labels, 0, sizeof terminal.keys.labels);
    return true;
}

bool bindings_set(const char *action, const char *keys, char *why, size_t why_size) {
    Writer writer = WRITER_IN(why, (uint32_t)why_size);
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
    return is_users(action) || is_keypad ? key : layout_key_at(key);
}

static bool works(Action action, Key label, uint8_t sets) {
    return bindings_action((TtyEvent){.key = label, .text = label}, sets) == action;
}

// Each picture asks, and finding out would be a third of its cost.
static Key working_label(Action action, uint8_t sets) {
    KnownLabel *known = &terminal.keys.labels[action][sets];
    if (!known->is_known || known->layout != current_layout()) {
        const Key *key = keys_of(action);
        while (*key != 0 && !works(action, label_of(action, *key), sets)) {
            key++;
        }
        *known = (KnownLabel){label_of(action, *key), current_layout(), true};
    }
    return known->label;
}

Text bindings_key_name(Action action, uint8_t sets) {
    Key label = working_label(action, sets);
    char character[5] = "";
    write_character(&WRITER_FOR(character), label);
    Text name;
    text_set(&name, label != 0 ? character : "(no key)");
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

// ## Who shares the keyboard
static bool is_person(uint8_t seat) {
    return shell.view.people >> seat & 1;
}

bool keyboard_is_shared(void) {
    return (shell.view.people & (shell.view.people - 1)) != 0;
}

static uint8_t sets_in_play(void) {
    return !keyboard_is_shared() ? 1 : is_person(2) ? KEY_SETS : 2;
}

uint8_t keyboard_sets(void) {
    return shell.view.activity == ACTIVITY_PLAYING ? sets_in_play() : 0;
}

uint8_t keyboard_seat_of(uint8_t set) {
    uint8_t seat = set;
    while (seat < MAX_SEATS - 1 && !is_person(seat)) {
        seat++;
    }
    while (seat > 0 && !is_person(seat)) {
        seat--;
    }
    return seat;
}

uint8_t keyboard_pad_of(uint8_t set) {
    return keyboard_sets() > 1 ? keyboard_seat_of(set) : 0;
}

Text keyboard_keys_of(uint8_t seat) {
    if (!is_person(seat)) {
        return (Text){0};
    }
    return bindings_arrows_name(keyboard_is_shared() ? seat : 1, sets_in_play());
}

// Without releases a second key stops the first one's repeat, so two players must latch.
bool keyboard_latches(void) {
    return !terminal.features.has_releases &&
           (keyboard_is_shared() || option_value(TERMINAL_PADDLE_KEYS) == PADDLE_KEYS_LATCH);
}
