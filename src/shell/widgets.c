// What the shell offers to ports with a pointer or widgets of their own.
#include "shell/match_view.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"

// ## Pointers
//
// A sprite that is this close to a pointer stays put, or it would shiver.
enum { POINTER_SLACK = 1 };

static uint8_t arrow_towards(int32_t distance, uint8_t back, uint8_t forward) {
    return distance < -POINTER_SLACK ? back : distance > POINTER_SLACK ? forward : 0;
}

uint8_t shell_pad_towards(uint8_t seat, int16_t x, int16_t y) {
    const Mode *mode = shell.view.mode;
    if (shell_match() == NULL || mode->control != CONTROL_HOLD || seat >= shell.match.seat_count ||
        mode->look->shape_count == 0) {
        return 0;
    }
    const Sprite *sprite = &shell.view.sprites[seat];
    const Shape *shape = &mode->look->shapes[sprite->shape];
    int32_t right = x - (sprite->x - SPRITE_LEFT + shape->width / 2);
    int32_t down = y - (sprite->y - SPRITE_TOP + shape->height / 2);
    return (arrow_towards(right, PAD_LEFT, PAD_RIGHT) | arrow_towards(down, PAD_UP, PAD_DOWN)) &
           mode->buttons;
}

// ## Widgets
void shell_point_at(uint8_t line) {
    if (menu_takes_cursor(line)) {
        shell.view.cursor = line;
        shell.changes |= CHANGED_LINES;
        menu_forget_digits();
        screen_press(0, 0);
    }
}

// The initials are no button, but choosing them is how a pointer says that they are done.
static bool is_initials(uint8_t line) {
    return line < shell.view.line_count && shell.view.lines[line].style == LINE_INITIALS;
}

void shell_choose(uint8_t line) {
    if (is_initials(line)) {
        screen_press(PAD_START, 0);
    } else if (menu_takes_cursor(line)) {
        shell_point_at(line);
        screen_press(PAD_A, 0);
    }
}

bool shell_choice_range(uint8_t line, Range *range) {
    return menu_range_at(line, range);
}

static const Choice *choice_with(uint8_t line, uint32_t value, uint8_t *index) {
    Range range;
    bool has_value = menu_range_at(line, &range) &&
                     ((value >= range.min && value <= range.max) || value == range.value);
    return has_value ? menu_choice_at(line, index) : NULL;
}

void shell_choice_name(uint8_t line, uint32_t value, Text *name) {
    uint8_t index;
    const Choice *choice = choice_with(line, value, &index);
    text_set(name, "");
    if (choice != NULL) {
        menu_name_value(choice, index, value, name);
    }
}

void shell_set_choice(uint8_t line, uint32_t value) {
    uint8_t index;
    const Choice *choice = choice_with(line, value, &index);
    if (choice != NULL) {
        shell_point_at(line);
        shell_sound(SOUND_MOVE);
        choice->set(index, value);
        screen_rewrite();
    }
}

void shell_set_text(uint8_t line, const char *text) {
    Text *field = menu_field_at(line);
    if (field != NULL) {
        text_set(field, text);
        screen_rewrite();
    } else if (is_initials(line)) {
        initials_replace(text);
    }
}

bool shell_preview(uint8_t line, uint32_t value, Setup *setup) {
    uint8_t index;
    const Choice *choice = choice_with(line, value, &index);
    const Card *card = choice == NULL ? menu_card_at(line, &index) : NULL;
    bool has_setup = card != NULL ? card->preview(index, setup)
                                  : choice != NULL && choice->preview != NULL &&
                                        choice->preview(index, value, setup);
    return has_setup && setup_validate(setup) == NULL;
}
