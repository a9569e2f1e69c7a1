// # Menus
//
// A screen writes its menu line by line, and says with each what choosing or changing it does. An
// `index` is handed back to those functions, so that one of them can serve many lines.
#ifndef SHELL_MENU_H
#define SHELL_MENU_H

#include "shell/state.h"

typedef struct Choice {
    // Gives the label, and the range's `max` and `value`. The rest of it starts as zeros.
    const char *(*describe)(uint8_t index, Range *range);
    void (*set)(uint8_t index, uint32_t value);

    // These may be NULL. `name` adds a value's name to a text, in place of its digits.
    void (*name)(uint8_t index, uint32_t value, Text *text);
    bool (*preview)(uint8_t index, uint32_t value, Setup *setup);
} Choice;

typedef struct Card {
    void (*choose)(uint8_t index);
    bool (*preview)(uint8_t index, Setup *setup);
} Card;

// Those that return the line's text let the caller add to it.
Text *menu_line(uint8_t style, const char *text);
void menu_number(const char *label, uint16_t number);
void menu_paragraphs(const char *text); // '\n' ends a line
Text *menu_button(const char *label, void (*choose)(uint8_t index), uint8_t index);
Text *menu_card(const char *label, const Card *card, uint8_t index);
void menu_choice(const Choice *choice, uint8_t index);
void menu_field(const char *label, Text *value); // typing changes `value`

// Adds a choice of `shell.screens.page`, if a list needs one. Returns the page's first entry.
uint16_t menu_pages(uint16_t count, uint8_t per_page);

void menu_add_stars(Text *text, uint8_t stars);

// ## For the shell itself
void menu_clear(void);
void menu_place_cursor(void); // on what it was on; or else on the first line that takes it

// Each returns whether the lines need writing again.
bool menu_press(uint8_t pressed);
bool menu_type(char typed);

// Digits that are typed make up one number, until this is called.
void menu_forget_digits(void);
bool menu_has_digits(void);

// What a line stands for: at most one of these is not NULL.
const Choice *menu_choice_at(uint8_t line, uint8_t *index);
const Card *menu_card_at(uint8_t line, uint8_t *index);
Text *menu_field_at(uint8_t line);
bool menu_range_at(uint8_t line, Range *range);
bool menu_takes_cursor(uint8_t line);

void menu_name_value(const Choice *choice, uint8_t index, uint32_t value, Text *text);

#endif
