#include "ports/terminal/draw/hints.h"

#include "ports/terminal/draw/menu.h"
#include "ports/terminal/draw/palette.h"
#include "ports/terminal/draw/targets.h"
#include "ports/terminal/draw/text.h"
#include "ports/terminal/keys/bindings.h"
#include "ports/terminal/keys/keyboard.h"
#include "ports/terminal/options.h"
#include "ports/terminal/tty/tty.h"
#include "shell/shell.h"

enum { MAX_HINTS = 12, GAP = 2 };

static struct {
    const char *meaning;
    Text keys;
    Action action;
    Hue hue;
} hints[MAX_HINTS];
static size_t count;

static void add(const char *keys, const char *meaning, Action action, Hue hue) {
    text_set(&hints[count].keys, keys);
    hints[count].meaning = meaning;
    hints[count].action = action;
    hints[count++].hue = hue;
}

static void add_action(Action action, const char *meaning) {
    add(bindings_key_name(action, keyboard_sets()).chars, meaning, action, HUE_TEXT);
}

// Without releases, what works is not what a player would try first, so it is spelled out.
static const char *steering_word(void) {
    if (shell.view.mode->control != CONTROL_HOLD) {
        return "steer";
    }
    if (keyboard_latches()) {
        return shell.view.mode->buttons & PAD_UP ? "move, sideways stops" : "move, down stops";
    }
    if (tty_features.has_releases) {
        return "move";
    }
    return option_value(TERMINAL_PADDLE_KEYS) == PADDLE_KEYS_GLIDE ? "hold or tap"
                                                                   : "tap, do not hold";
}

static void add_play_hints(void) {
    static const char *const seat_names[] = {"P1", "P2", "P3", "P4"};
    if (keyboard_is_shared()) {
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            if (shell.view.people >> seat & 1) {
                add(keyboard_keys_of(seat).chars, seat_names[seat], ACTION_NONE,
                    palette_seat(seat));
            }
        }
        if (shell.view.mode->control == CONTROL_HOLD && keyboard_latches()) {
            add("", steering_word() + sizeof "move,", ACTION_NONE, HUE_TEXT);
        }
        return;
    }
    Text keys = bindings_arrows_name(0, 1);
    text_add(&keys, "/");
    text_add(&keys, bindings_arrows_name(1, 1).chars);
    add(keys.chars, steering_word(), ACTION_NONE, HUE_TEXT);
    if (shell.view.mode->buttons & PAD_A) {
        add_action(ACTION_OF(0, BUTTON_A),
                   shell.view.mode->control == CONTROL_HOLD ? "A" : "hurry");
    }
    if (shell.view.mode->buttons & PAD_B) {
        add_action(ACTION_OF(0, BUTTON_B), "B");
    }
}

static void list_hints(bool only_exits) {
    uint8_t activity = only_exits ? ACTIVITY_WATCHING : shell.view.activity;
    count = 0;
    if (activity == ACTIVITY_DEMO) {
        add("Demo:", "press any key", ACTION_BACK, HUE_TEXT);
        return;
    }
    if (activity == ACTIVITY_TYPING) {
        add("Type", "", ACTION_NONE, HUE_TEXT);
        add("Backspace", "correct", ACTION_NONE, HUE_TEXT);
        add("Enter", "done", ACTION_CHOOSE, HUE_TEXT);
        add("Esc", "back", ACTION_BACK, HUE_TEXT);
        return;
    }
    if (activity == ACTIVITY_PLAYING) {
        add_play_hints();
    } else if (activity == ACTIVITY_REPLAYING) {
        add(text_symbol("←→", "Left/Right"), "seek", ACTION_NONE, HUE_TEXT);
        add(text_symbol("↑↓", "Up/Down"), "speed", ACTION_NONE, HUE_TEXT);
    } else if (activity == ACTIVITY_MENU) {
        add(bindings_arrows_name(1, 0).chars, "move", ACTION_NONE, HUE_TEXT);
        add_action(ACTION_CHOOSE, "choose");
    }
    if (menu_text_of(LINE_SHARE) != NULL || menu_text_of(LINE_LINK) != NULL) {
        add_action(ACTION_COPY, "copy");
    }
    if (activity != ACTIVITY_MENU && !only_exits) {
        add_action(ACTION_PAUSE, "pause");
    }
    if (shell.view.scene != SCENE_HOME) {
        add_action(ACTION_BACK, shell.view.scene == SCENE_PLAY ? "menu" : "back");
    }
    add_action(ACTION_QUIT, "quit");
}

static int32_t width_of(size_t hint) {
    int32_t keys = text_width(hints[hint].keys.chars);
    int32_t meaning = text_width(hints[hint].meaning);
    return keys + meaning + (keys > 0 && meaning > 0);
}

// In a narrow window the first are left out, so that the ways to leave stay.
void hints_draw(Box row, bool only_exits) {
    list_hints(only_exits);
    size_t first = count;
    int32_t width = -GAP;
    while (first > 0 && width + GAP + width_of(first - 1) <= row.width) {
        width += GAP + width_of(--first);
    }
    Box box = box_centered(row, width, 1);
    for (size_t i = first; i < count; i++, box.x += box.width + GAP) {
        Style style = palette_style(hints[i].hue, HUE_GROUND);
        style.flags |= STYLE_BOLD;
        box.width = width_of(i);
        text_draw(box.x, box.y, hints[i].keys.chars, box.width, style);
        text_draw(box.x + box.width - text_width(hints[i].meaning), box.y, hints[i].meaning,
                  box.width, palette_style(HUE_DIM, HUE_GROUND));
        if (hints[i].action != ACTION_NONE) {
            targets_add(box, TARGET_ACTION, hints[i].action);
        }
    }
}
