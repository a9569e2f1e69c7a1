#include "shell/menu.h"

// ## Writing lines
void menu_clear(void) {
    shell.menu.pointed.kind = ITEM_NONE;
    if (menu_takes_cursor(shell.view.cursor)) {
        shell.menu.pointed = shell.menu.items[shell.view.cursor];
    }
    shell.view.line_count = 0;
    shell.changes |= CHANGED_LINES;
}

// In a full menu the last line gives way, so that the way back is always there.
Text *menu_line(uint8_t style, const char *text) {
    if (shell.view.line_count < MAX_LINES) {
        shell.view.line_count++;
    }
    uint8_t last = shell.view.line_count - 1;
    Line *line = &shell.view.lines[last];
    shell.menu.items[last].kind = ITEM_NONE;
    line->style = style;
    text_set(&line->text, text);
    return &line->text;
}

static MenuItem *last_item(uint8_t kind, uint8_t index) {
    MenuItem *item = &shell.menu.items[shell.view.line_count - 1];
    item->kind = kind;
    item->index = index;
    return item;
}

static Text *labelled_line(uint8_t style, const char *label) {
    Text *text = menu_line(style, label);
    text_add_char(text, '\t');
    return text;
}

void menu_number(const char *label, uint16_t number) {
    text_add_number(labelled_line(LINE_PLAIN, label), number);
}

Text *menu_button(const char *label, void (*choose)(uint8_t index), uint8_t index) {
    Text *text = menu_line(LINE_BUTTON, label);
    last_item(ITEM_BUTTON, index)->as.choose = choose;
    return text;
}

Text *menu_card(const char *label, const Card *card, uint8_t index) {
    Text *text = menu_line(LINE_BUTTON, label);
    last_item(ITEM_CARD, index)->as.card = card;
    return text;
}

static const char *describe(const Choice *choice, uint8_t index, Range *range) {
    range->min = 0;
    range->is_number = false;
    return choice->describe(index, range);
}

void menu_name_value(const Choice *choice, uint8_t index, uint32_t value, Text *text) {
    if (choice->name != NULL) {
        choice->name(index, value, text);
    } else {
        text_add_number(text, (uint16_t)value);
    }
}

void menu_choice(const Choice *choice, uint8_t index) {
    Range range;
    Text *text = labelled_line(LINE_CHOICE, describe(choice, index, &range));
    menu_name_value(choice, index, range.value, text);
    last_item(ITEM_CHOICE, index)->as.choice = choice;
}

void menu_field(const char *label, Text *value) {
    text_add(labelled_line(LINE_FIELD, label), value->chars);
    last_item(ITEM_FIELD, 0)->as.field = value;
}

void menu_add_stars(Text *text, uint8_t stars) {
    for (uint8_t star = 0; star < MAX_STARS; star++) {
        text_add(text, star < stars ? TEXT_STAR : TEXT_HOLLOW_STAR);
    }
}

// How much of the text goes on its first line: up to a line's end, or the last space that fits.
static uint8_t first_line_length(const char *text) {
    uint8_t space = 0;
    for (uint8_t length = 0; length <= LINE_COLUMNS; length++) {
        if (text[length] == '\0' || text[length] == '\n') {
            return length;
        }
        if (text[length] == ' ') {
            space = length;
        }
    }
    if (space > 0) {
        return space;
    }
    uint8_t length = LINE_COLUMNS;
    while (length > 1 && TEXT_CONTINUES_CHARACTER(text[length])) {
        length--;
    }
    return length;
}

void menu_paragraphs(const char *text) {
    while (*text != '\0' && shell.view.line_count < MAX_LINES) {
        Text *line = menu_line(LINE_PLAIN, "");
        for (uint8_t left = first_line_length(text); left > 0; left--) {
            text_add_char(line, *text++);
        }
        if (*text == ' ' || *text == '\n') {
            text++;
        }
    }
}

// ## Pages
static const char *describe_page(uint8_t index, Range *range) {
    (void)index;
    range->min = 1;
    range->max = shell.menu.page_count;
    range->value = shell.screens.page + 1U;
    range->is_number = true;
    return "Page";
}

static void set_page(uint8_t index, uint32_t value) {
    (void)index;
    shell.screens.page = (uint16_t)(value - 1);
}

static void name_page(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    text_add_number(text, (uint16_t)value);
    text_add(text, " of ");
    text_add_number(text, shell.menu.page_count);
}

uint16_t menu_pages(uint16_t count, uint8_t per_page) {
    static const Choice page_choice = {describe_page, set_page, name_page, NULL};
    uint16_t last = count > 0 ? (uint16_t)((count - 1U) / per_page) : 0;
    shell.menu.page_count = last + 1;
    if (shell.screens.page > last) {
        shell.screens.page = last;
    }
    if (last > 0) {
        menu_choice(&page_choice, 0);
    }
    return (uint16_t)(shell.screens.page * per_page);
}

// ## What a line stands for
static const MenuItem *item_at(uint8_t line, uint8_t kind) {
    return line < shell.view.line_count && shell.menu.items[line].kind == kind
               ? &shell.menu.items[line]
               : NULL;
}

const Choice *menu_choice_at(uint8_t line, uint8_t *index) {
    const MenuItem *item = item_at(line, ITEM_CHOICE);
    *index = item != NULL ? item->index : 0;
    return item != NULL ? item->as.choice : NULL;
}

const Card *menu_card_at(uint8_t line, uint8_t *index) {
    const MenuItem *item = item_at(line, ITEM_CARD);
    *index = item != NULL ? item->index : 0;
    return item != NULL ? item->as.card : NULL;
}

Text *menu_field_at(uint8_t line) {
    const MenuItem *item = item_at(line, ITEM_FIELD);
    return item != NULL ? item->as.field : NULL;
}

bool menu_range_at(uint8_t line, Range *range) {
    const MenuItem *item = item_at(line, ITEM_CHOICE);
    if (item != NULL) {
        describe(item->as.choice, item->index, range);
    }
    return item != NULL;
}

// ## The cursor
bool menu_takes_cursor(uint8_t line) {
    return line < shell.view.line_count && shell.menu.items[line].kind != ITEM_NONE;
}

// Goes to the next line that stands for something, round the ends.
static void move_cursor(bool is_down) {
    uint8_t count = shell.view.line_count;
    uint8_t line = shell.view.cursor;
    for (uint8_t tries = count; tries > 0; tries--) {
        line = (uint8_t)(is_down ? line + 1 : line - 1);
        if (line >= count) {
            line = is_down ? 0 : count - 1;
        }
        if (menu_takes_cursor(line)) {
            shell.view.cursor = line;
            shell.changes |= CHANGED_LINES;
            return;
        }
    }
}

static bool was_pointed(uint8_t line) {
    const MenuItem *pointed = &shell.menu.pointed;
    const MenuItem *item = item_at(line, pointed->kind);
    return item != NULL && item->index == pointed->index && item->as.choose == pointed->as.choose;
}

void menu_place_cursor(void) {
    if (shell.menu.pointed.kind != ITEM_NONE && !was_pointed(shell.view.cursor)) {
        for (uint8_t line = 0; line < shell.view.line_count; line++) {
            if (was_pointed(line)) {
                shell.view.cursor = line;
            }
        }
    }
    shell.menu.pointed.kind = ITEM_NONE;
    if (!menu_takes_cursor(shell.view.cursor)) {
        shell.view.cursor = NO_CURSOR;
        move_cursor(true);
    }
}

// ## Buttons
static void set_choice(uint32_t value) {
    const MenuItem *item = &shell.menu.items[shell.view.cursor];
    shell_sound(SOUND_MOVE);
    item->as.choice->set(item->index, value);
}

// There A is Enter, which accepts what has been typed.
static bool is_typed_in(uint8_t line) {
    Range range;
    return menu_field_at(line) != NULL ||
           (!shell.port->has_pad_only && menu_range_at(line, &range) && range.is_number);
}

static void choose_pointed(void) {
    const MenuItem *item = &shell.menu.items[shell.view.cursor];
    shell_sound(SOUND_CHOOSE);
    (item->kind == ITEM_CARD ? item->as.card->choose : item->as.choose)(item->index);
}

bool menu_press(uint8_t pressed) {
    menu_forget_digits();
    if (!menu_takes_cursor(shell.view.cursor)) {
        return false;
    }
    const MenuItem *item = &shell.menu.items[shell.view.cursor];
    Range range;
    if (pressed & (PAD_UP | PAD_DOWN)) {
        move_cursor(!(pressed & PAD_UP));
        shell_sound(SOUND_MOVE);
    } else if ((pressed & PAD_A) && is_typed_in(shell.view.cursor)) {
        move_cursor(true);
        if (item->kind == ITEM_FIELD && item_at(shell.view.cursor, ITEM_BUTTON) != NULL) {
            choose_pointed(); // as a form's last field does anywhere
        }
    } else if ((pressed & (PAD_LEFT | PAD_RIGHT | PAD_A)) &&
               menu_range_at(shell.view.cursor, &range)) {
        if (pressed & PAD_LEFT) {
            set_choice(range.value > range.min ? range.value - 1 : range.max);
        } else {
            set_choice(range.value < range.max ? range.value + 1 : range.min);
        }
        return true;
    } else if (pressed & PAD_A) {
        choose_pointed();
    }
    return false;
}

// ## Typing
void menu_forget_digits(void) {
    shell.menu.typed_number = 0;
}

bool menu_has_digits(void) {
    return shell.menu.typed_number != 0;
}

// A digit that would make the number too large begins a new one.
static bool type_digit(const Range *range, char typed) {
    uint8_t digit = (uint8_t)(typed - '0');
    if (typed == '\b') {
        shell.menu.typed_number =
            (shell.menu.typed_number != 0 ? shell.menu.typed_number : range->value) / 10;
    } else if (digit <= 9 && digit <= range->max) {
        shell.menu.typed_number = shell.menu.typed_number <= (range->max - digit) / 10
                                      ? shell.menu.typed_number * 10 + digit
                                      : digit;
    } else {
        return false;
    }
    set_choice(shell.menu.typed_number < range->min ? range->min : shell.menu.typed_number);
    return true;
}

static void erase_character(Text *text) {
    while (text->length > 0) {
        char erased = text->chars[--text->length];
        text->chars[text->length] = '\0';
        if (!TEXT_CONTINUES_CHARACTER(erased)) {
            return;
        }
    }
}

bool menu_type(char typed) {
    Range range;
    Text *field = menu_field_at(shell.view.cursor);
    if (field == NULL) {
        return menu_range_at(shell.view.cursor, &range) && range.is_number &&
               type_digit(&range, typed);
    }
    if (typed == '\b') {
        erase_character(field);
    } else if ((uint8_t)typed >= ' ') {
        text_add_char(field, typed);
    }
    return true;
}
