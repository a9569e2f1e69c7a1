#include "tiles/tiles.h"

#include "core/game.h"

_Static_assert(LETTER_COUNT < 0xFF, "a letter must fit a byte, with one value to spare");

void letters_fill(uint8_t *letters, uint8_t letter, uint8_t count) {
    if (count > 0) {
        do {
            *letters++ = letter;
        } while (--count > 0);
    }
}

// ## From a letter to its pixels
//
// Text has shade 3, on shade 0 or on a bar of shade 1. Frames and large digits have shade 2.
static void frame_tile(uint8_t piece, uint8_t *tile) {
    // The pixels above, in and below the tile's two middle rows.
    static const uint8_t pieces[][3] = {{0x00, 0xFF, 0x00}, {0x18, 0x18, 0x18}, {0x00, 0x0F, 0x18},
                                        {0x00, 0xF0, 0x18}, {0x18, 0x0F, 0x00}, {0x18, 0xF0, 0x00}};
    const uint8_t *rows = pieces[piece];
    for (uint8_t y = 0; y < 8; y++) {
        rows += y == 3 || y == 5;
        *tile++ = 0;
        *tile++ = *rows;
    }
}

static void digit_tile(const uint8_t *rows, uint8_t *tile) {
    for (uint8_t left = 8; left > 0; left--) {
        *tile++ = 0;
        *tile++ = *rows++;
    }
}

static void text_tile(const uint8_t *rows, uint8_t *tile, uint8_t bar) {
    for (uint8_t left = 8; left > 0; left--) {
        uint8_t row = *rows++;
        *tile++ = row | bar;
        *tile++ = row;
    }
}

void letter_tile(uint8_t letter, uint8_t *tile) {
    if (letter >= LETTER_ACROSS) {
        frame_tile(letter - LETTER_ACROSS, tile);
    } else if (letter >= LETTER_DIGITS) {
        digit_tile((const uint8_t *)large_digits + (letter - LETTER_DIGITS) * 8, tile);
    } else if (letter >= LETTER_SPACE + ON_BAR) {
        text_tile(font[(uint8_t)(letter - LETTER_SPACE - ON_BAR)], tile, 0xFF);
    } else {
        text_tile(font[(uint8_t)(letter - LETTER_SPACE)], tile, 0);
    }
}

// ## The status
#define BAR_LETTER(c) ((uint8_t)(LETTER_OF(c) + ON_BAR))
#define STAT_ICON(kind) ((uint8_t)(LETTER_SPACE + FONT_STATS + (kind)-STAT_LIVES))

static uint8_t *put_on_bar(uint8_t *to, const char *text) {
    for (char c = *text; c != '\0'; c = *++text) {
        *to++ = BAR_LETTER(c);
    }
    return to;
}

static void spell(Text *digits, uint16_t number) {
    digits->length = 0;
    text_add_number(digits, number);
}

static void put_stat(uint8_t *to, const Stat *stat, const char *digits, bool has_sides) {
    if (stat->kind == STAT_PASS && has_sides) {
        to = put_on_bar(to, "P1");
        to[-1] += stat->detail;
    }
    if (stat->kind != STAT_SCORE) {
        *to++ = STAT_ICON(stat->kind) + ON_BAR;
    } else if (has_sides) {
        to = put_on_bar(to, "P1:");
        to[-2] += stat->detail;
    }
    put_on_bar(to, digits);
}

// The first stat stands on the left. The others follow from the right, for as long as they fit. A
// crown takes the place of the colon in the longest snake's score.
static void put_bar(const View *view, uint8_t *letters) {
    const Stat *stat = view->stats;
    bool has_sides =
        view->mode->max_seats > 1 && view->stat_count > 1 && stat[1].kind == STAT_SCORE;
    uint8_t left = 0, right = TILE_COLUMNS; // the free columns are between these
    uint8_t score_at[MAX_SEATS] = {0};
    Text digits;
    letters_fill(letters, BAR_LETTER(' '), TILE_COLUMNS);
    for (uint8_t i = 0; i < view->stat_count; i++, stat++) {
        if (stat->kind == STAT_LEAD) {
            if (stat->detail != NO_SEAT) {
                letters[score_at[stat->detail] + 2] = STAT_ICON(STAT_LEAD) + ON_BAR;
            }
            continue;
        }
        spell(&digits, stat->value);
        uint8_t width = (uint8_t)(digits.length + (stat->kind != STAT_SCORE ? 1
                                                   : has_sides              ? 3
                                                                            : 0));
        if (stat->kind == STAT_PASS && has_sides) {
            width += 2;
        }
        if (i == 0) {
            put_stat(letters, stat, digits.chars, has_sides);
            left = width + 1;
        } else if ((uint8_t)(left + width) <= right) {
            put_stat(letters + (uint8_t)(right - width), stat, digits.chars, has_sides);
            if (stat->kind == STAT_SCORE) {
                score_at[stat->detail] = right - width;
            }
            right = (uint8_t)(right - width - 1);
        }
    }
    // A lone score gets its label if there is still room.
    if (view->stat_count > 0 && view->stats->kind == STAT_SCORE && !has_sides &&
        (uint8_t)(left + sizeof "Score" - 1) <= right) {
        spell(&digits, view->stats->value);
        put_on_bar(put_on_bar(letters, "Score "), digits.chars);
    }
}

// How much of a text fits the bar, up to a space.
static uint8_t piece_length(const char *text) {
    uint8_t length = TILE_COLUMNS;
    for (uint8_t i = 0; i <= TILE_COLUMNS; i++) {
        if (text[i] == '\0') {
            return i;
        }
        length = text[i] == ' ' ? i : length;
    }
    return length;
}

// While a level waits, the bar has a piece of text for each beat, and then the numbers.
static bool put_waiting_bar(const View *view, uint8_t *letters) {
    const char *texts[3];
    texts[0] = view->level;
    texts[1] = view->hint != NULL ? view->hint : "";
    texts[2] = "Press an arrow";
    for (uint8_t beat = view->waiting - 1;; beat--) {
        for (uint8_t i = 0; i < 3; i++) {
            for (const char *text = texts[i]; *text != '\0'; text += *text == ' ') {
                uint8_t length = piece_length(text);
                if (beat-- > 0) {
                    text += length;
                    continue;
                }
                letters_fill(letters, BAR_LETTER(' '), TILE_COLUMNS);
                for (letters += (uint8_t)(TILE_COLUMNS - length) / 2; length > 0; length--) {
                    uint8_t c = (uint8_t)*text++;
                    *letters++ = BAR_LETTER(c < ' ' || c > '~' ? '?' : c);
                }
                return true;
            }
        }
        if (beat == 0) {
            return false;
        }
    }
}

// A plain look keeps its ancestor's leading zero.
static void put_large_score(const View *view, uint8_t side, uint8_t half, uint8_t *middle) {
    uint16_t score = view->stats[side].value;
    Text digits;
    text_set(&digits, score < 10 && view->mode->look->is_plain ? "0" : "");
    text_add_number(&digits, score);
    uint8_t *to = side == 0 ? middle - 1 - digits.length : middle + 1;
    for (const char *digit = digits.chars; *digit != '\0'; digit++) {
        *to++ = (uint8_t)(LETTER_DIGITS + 2 * (*digit - '0') + half);
    }
}

// The score that wins stands in the corner, beside the large ones.
static void put_large_status(const View *view, uint8_t half, uint8_t *letters) {
    const Stat *stat = view->stats;
    for (uint8_t i = 0; i < view->stat_count; i++, stat++) {
        if (stat->kind == STAT_SCORE && i < 2) {
            put_large_score(view, i, half, letters + TILE_COLUMNS / 2);
        } else if (stat->kind == STAT_TARGET && half == 0) {
            uint8_t *to = letters + TILE_COLUMNS - 5;
            Text digits;
            spell(&digits, stat->value);
            *to++ = STAT_ICON(STAT_TARGET);
            for (uint8_t d = 0; d < digits.length && d < 4; d++) {
                *to++ = LETTER_OF(digits.chars[d]);
            }
        }
    }
}

void letters_of_status(const View *view, uint8_t row, uint8_t *letters) {
    if (!view->mode->look->large_status) {
        if (row == 0 && (view->waiting == 0 || !put_waiting_bar(view, letters))) {
            put_bar(view, letters);
        }
    } else if (row > 0 && row < STATUS_ROWS) {
        put_large_status(view, row - 1, letters);
    }
}
