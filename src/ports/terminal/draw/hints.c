#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "shell/online/online.h"

enum { MAX_HINTS = 12, GAP = 2 };

typedef struct {
    const char *meaning;
    Text keys;
    Action action;
    Hue hue;
} Hint;

typedef struct {
    Hint list[MAX_HINTS];
    size_t count;
} Hints;

static void add(Hints *hints, const char *keys, const char *meaning, Action action, Hue hue) {
    Hint *hint = &hints->list[hints->count++];
    *hint = (Hint){.meaning = meaning, .action = action, .hue = hue};
    text_set(&hint->keys, keys);
}

static void add_action(Hints *hints, Action action, const char *meaning) {
    add(hints, bindings_key_name(action, keyboard_sets()).chars, meaning, action, HUE_TEXT);
}

// Without releases, what works is not what a player would try first, so it is spelled out.
static const char *steering_word(void) {
    if (shell.view.mode->control != CONTROL_HOLD) {
        return shell.view.waiting != 0 ? "start" : "steer";
    }
    if (keyboard_latches()) {
        return shell.view.mode->buttons & PAD_UP ? "move, sideways stops" : "move, down stops";
    }
    if (terminal.features.has_releases) {
        return "move";
    }
    return option_value(TERMINAL_PADDLE_KEYS) == PADDLE_KEYS_GLIDE ? "hold or tap"
                                                                   : "tap, do not hold";
}

static void add_play_hints(Hints *hints) {
    static const char *const seat_names[] = {"P1", "P2", "P3", "P4"};
    if (keyboard_is_shared()) {
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            if (shell.view.people >> seat & 1) {
                add(hints, keyboard_keys_of(seat).chars, seat_names[seat], ACTION_NONE,
                    palette_seat(seat));
            }
        }
        if (shell.view.mode->control == CONTROL_HOLD && keyboard_latches()) {
            add(hints, "", steering_word() + sizeof "move,", ACTION_NONE, HUE_TEXT);
        }
        return;
    }
    Text keys = bindings_arrows_name(0, 1);
    text_add(&keys, "/");
    text_add(&keys, bindings_arrows_name(1, 1).chars);
    add(hints, keys.chars, steering_word(), ACTION_NONE, HUE_TEXT);
    if (shell.view.mode->buttons & PAD_A) {
        add_action(hints, ACTION_OF(0, BUTTON_A),
                   shell.view.mode->control == CONTROL_HOLD ? "A" : "hurry");
    }
    if (shell.view.mode->buttons & PAD_B) {
        add_action(hints, ACTION_OF(0, BUTTON_B), "B");
    }
}

static void list_hints(Hints *hints, bool only_exits) {
    uint8_t activity = only_exits ? ACTIVITY_WATCHING : shell.view.activity;
    if (activity == ACTIVITY_DEMO) {
        add(hints, "Demo:", "press any key", ACTION_BACK, HUE_TEXT);
        return;
    }
    if (activity == ACTIVITY_TYPING) {
        add(hints, "Type", "", ACTION_NONE, HUE_TEXT);
        add(hints, "Backspace", "correct", ACTION_NONE, HUE_TEXT);
        add(hints, "Enter", "done", ACTION_CHOOSE, HUE_TEXT);
        add(hints, "Esc", "back", ACTION_BACK, HUE_TEXT);
        return;
    }
    if (activity == ACTIVITY_PLAYING) {
        add_play_hints(hints);
    } else if (activity == ACTIVITY_REPLAYING) {
        add(hints, text_symbol("←→", "Left/Right"), "seek", ACTION_NONE, HUE_TEXT);
        add(hints, text_symbol("↑↓", "Up/Down"), "speed", ACTION_NONE, HUE_TEXT);
        Text keys = bindings_key_name(ACTION_PREVIOUS_ROUND, 0);
        text_add(&keys, "/");
        text_add(&keys, bindings_key_name(ACTION_NEXT_ROUND, 0).chars);
        add(hints, keys.chars, "round", ACTION_NEXT_ROUND, HUE_TEXT);
    } else if (activity == ACTIVITY_MENU) {
        add(hints, bindings_arrows_name(1, 0).chars, "move", ACTION_NONE, HUE_TEXT);
        add_action(hints, ACTION_CHOOSE, "choose");
    }
    if (menu_text_of(LINE_SHARE) != NULL || menu_text_of(LINE_LINK) != NULL) {
        add_action(hints, ACTION_COPY, "copy");
    }
    if (activity != ACTIVITY_MENU && !only_exits) {
        add_action(hints, ACTION_PAUSE, "pause");
    }
    if (shell.view.scene != SCENE_HOME) {
        add_action(hints, ACTION_BACK,
                   shell.view.scene != SCENE_PLAY ? "back"
                   : online_is_on()               ? "leave"
                                                  : "menu");
    }
    add_action(hints, ACTION_QUIT, "quit");
}

static int32_t width_of(const Hint *hint) {
    int32_t keys = text_width(hint->keys.chars);
    int32_t meaning = text_width(hint->meaning);
    return keys + meaning + (keys > 0 && meaning > 0);
}

// In a narrow window the first are left out, so that the ways to leave stay.
void hints_draw(Box row, bool only_exits) {
    Hints hints = {0};
    list_hints(&hints, only_exits);
    size_t first = hints.count;
    int32_t width = -GAP;
    while (first > 0 && width + GAP + width_of(&hints.list[first - 1]) <= row.width) {
        width += GAP + width_of(&hints.list[--first]);
    }
    Box box = box_centered(row, width, 1);
    for (size_t i = first; i < hints.count; i++, box.x += box.width + GAP) {
        const Hint *hint = &hints.list[i];
        Style style = palette_style(hint->hue, HUE_GROUND);
        style.flags |= STYLE_BOLD;
        box.width = width_of(hint);
        text_draw(box.x, box.y, hint->keys.chars, box.width, style);
        text_draw(box.x + box.width - text_width(hint->meaning), box.y, hint->meaning, box.width,
                  palette_style(HUE_DIM, HUE_GROUND));
        if (hint->action != ACTION_NONE) {
            targets_add(box, TARGET_ACTION, hint->action);
        }
    }
}
