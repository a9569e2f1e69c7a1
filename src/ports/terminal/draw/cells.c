#include <wchar.h>

#include "ports/terminal/draw/draw.h"
#include "shell/shell.h"

enum { FACES_RIGHT, FACES_LEFT, FACES_UP, FACES_DOWN };

// Each colour of a pair has a shape of its own: filled for a key and its doors, and hollow for a
// warp and its exit. A font without those has a letter or a digit.
static const struct {
    Hue hue;
    char letter;
    wchar_t shape;
    const char *badge, *shaped_badge, *name;
} kinds[PLAIN_KINDS] = {
    [KIND_EMPTY] = {HUE_LAWN, ' ', 0, NULL, NULL, NULL},
    [KIND_FRUIT] = {HUE_RED, 'o', 0, NULL, NULL, NULL},
    [KIND_BONUS] = {HUE_YELLOW, '$', 0, "$$", NULL, "bonus"},
    [KIND_WALL] = {HUE_WALL, '#', 0, NULL, NULL, NULL},
    [KIND_BLOCK] = {HUE_GREEN, '@', 0, NULL, NULL, NULL},
    [KIND_WARNING] = {HUE_CORAL, '!', 0, "!!", NULL, NULL},
    [KIND_KEY] = {HUE_YELLOW, 'a', L'●', "a=", "●=", "key"},
    {HUE_CYAN, 'b', L'▲', "b=", "▲=", "key"},
    {HUE_CORAL, 'c', L'■', "c=", "■=", "key"},
    {HUE_VIOLET, 'd', L'◆', "d=", "◆=", "key"},
    [KIND_DOOR] = {HUE_YELLOW, 'A', L'●', "#A", "●╬", "door"},
    {HUE_CYAN, 'B', L'▲', "#B", "▲╬", "door"},
    {HUE_CORAL, 'C', L'■', "#C", "■╬", "door"},
    {HUE_VIOLET, 'D', L'◆', "#D", "◆╬", "door"},
    [KIND_SHRINK] = {HUE_CORAL, '-', 0, "><", NULL, "shrink"},
    [KIND_SLOW] = {HUE_CYAN, 'z', 0, "zz", NULL, "slow"},
    [KIND_GHOST] = {HUE_TEXT, '?', 0, "<>", NULL, "pass through"},
    [KIND_LIFE] = {HUE_RED, '+', 0, "+1", NULL, "life"},
    [KIND_WARP] = {HUE_VIOLET, '1', L'◇', "1@", "◇@", "warp"},
    {HUE_CYAN, '2', L'△', "2@", "△@", "warp"},
    {HUE_YELLOW, '3', L'○', "3@", "○@", "warp"},
    {HUE_CORAL, '4', L'□', "4@", "□@", "warp"},
    [KIND_EXIT] = {HUE_VIOLET, '1', L'◇', "1.", "◇ ", "exit"},
    {HUE_CYAN, '2', L'△', "2.", "△ ", "exit"},
    {HUE_YELLOW, '3', L'○', "3.", "○ ", "exit"},
    {HUE_CORAL, '4', L'□', "4.", "□ ", "exit"},
    [KIND_BRICK] = {HUE_CORAL, '=', 0, NULL, NULL, NULL},
    {HUE_YELLOW, '%', 0, NULL, NULL, NULL},
    {HUE_GREEN, '=', 0, NULL, NULL, NULL},
    {HUE_VIOLET, '%', 0, NULL, NULL, NULL},
};

static bool is_body(uint8_t kind) {
    return kind >= KIND_BODY;
}

static bool is_head(uint8_t kind) {
    return is_body(kind) && BODY_PART(kind) >= PART_HEAD;
}

static bool has_crashed(uint8_t kind) {
    return is_body(kind) && BODY_PART(kind) >= PART_CRASHED_HEAD;
}

static bool is_tail(uint8_t kind) {
    return is_body(kind) && !is_head(kind) && (BODY_PART(kind) & (BODY_PART(kind) - 1)) == 0;
}

// Each player's body has a pattern of its own: plain, banded, finely banded, spotted.
static Hue patterned(Cell cell, int32_t half) {
    uint8_t seat = BODY_SEAT(cell.kind);
    int32_t place = cell.x + cell.y;
    bool is_shaded = seat == 1   ? place % 2 == 1
                     : seat == 2 ? half == 1
                                 : seat == 3 && place % 3 == 0;
    return is_shaded ? SHADE_OF(palette_seat(seat)) : palette_seat(seat);
}

// Where a body is too small to leave gaps, lanes that lie side by side differ in shade.
Hue cell_hue(Cell cell) {
    if (!is_body(cell.kind)) {
        bool is_shaded = cell.kind >= KIND_BRICK && (cell.x + cell.y) % 2 == 1;
        return is_shaded ? SHADE_OF(kinds[cell.kind].hue) : kinds[cell.kind].hue;
    }
    if (is_head(cell.kind)) {
        return has_crashed(cell.kind) ? HUE_CORAL : HUE_TEXT;
    }
    Hue hue = palette_seat(BODY_SEAT(cell.kind));
    int32_t lane = cell.kind & (PAD_LEFT | PAD_RIGHT) ? cell.y : cell.x;
    return lane % 2 == 1 ? SHADE_OF(hue) : hue;
}

char cell_letter(uint8_t kind) {
    if (!is_body(kind)) {
        return kinds[kind].letter;
    }
    if (is_head(kind)) {
        return has_crashed(kind) ? 'X' : (BODY_SEAT(kind) == 0 ? "><^v" : "&&&&")[kind & 3];
    }
    return "@%*="[BODY_SEAT(kind)];
}

const char *cell_badge(uint8_t kind) {
    if (is_body(kind)) {
        return NULL;
    }
    return kinds[kind].shape != 0 && text_has_symbols() ? kinds[kind].shaped_badge
                                                        : kinds[kind].badge;
}

const char *cell_name(uint8_t kind) {
    return is_body(kind) ? NULL : kinds[kind].name;
}

static bool is_exit(uint8_t kind) {
    return IS_OF_PAIRS(kind, KIND_EXIT);
}

// An exit is only ground.
void cell_draw_badge(int32_t x, int32_t y, uint8_t kind) {
    Hue hue = kinds[kind].hue;
    text_draw(x, y, cell_badge(kind), 2,
              is_exit(kind) ? palette_style(hue, HUE_LAWN) : palette_inverse(hue));
}

uint32_t cell_sign(uint8_t kind) {
    bool has_shape = kinds[kind].shape != 0 && text_has_symbols();
    return has_shape ? (uint32_t)kinds[kind].shape : (uint8_t)kinds[kind].letter;
}

// A door and a warp are solid, which tells them from their key and their exit.
void cell_draw_sign(int32_t x, int32_t y, uint8_t kind) {
    Hue hue = kinds[kind].hue;
    bool is_solid = IS_OF_PAIRS(kind, KIND_DOOR) || IS_OF_PAIRS(kind, KIND_WARP);
    grid_put(x, y, cell_sign(kind), is_solid ? palette_inverse(hue) : palette_style(hue, HUE_LAWN));
}

// ## Half a character
//
// If a character can show only one of its cells, a thing to take comes before a head, and that
// before the rest.
static int32_t importance(uint8_t kind) {
    if (kind == KIND_EMPTY || kind == KIND_WALL) {
        return kind == KIND_WALL;
    }
    return is_head(kind) ? 3 : is_body(kind) || kind == KIND_BLOCK || is_exit(kind) ? 2 : 4;
}

// Without colour, a mark or a letter stands high or low to show which half it means.
static uint32_t shape_of(uint8_t kind, uint8_t other, size_t half) {
    static const wchar_t *const bodies[][2] = {
        {L"▀▄█", L"\",@"}, {L"▘▖▌", L"'.%"}, {L"▔▁▓", L"^_*"}, {L"▝▗▐", L"`;="}};
    half = other == KIND_EMPTY || (importance(kind) > 2 && other != kind) ? half : 2;
    if (kind == KIND_FRUIT) {
        return (uint32_t) "Oo8"[half];
    }
    if (kind == KIND_WALL) {
        return (uint32_t)(text_has_unicode() ? L"▀▄▒" : L"~_#")[half];
    }
    if (importance(kind) != 2) {
        return (uint32_t)cell_letter(kind);
    }
    uint8_t seat = is_body(kind) ? BODY_SEAT(kind) : 0;
    return (uint32_t)bodies[seat][seat == 0 ? !text_has_unicode() : !text_has_symbols()][half];
}

bool cell_halves_are_dots(void) {
    return text_has_unicode() && palette_has_color();
}

void cell_draw_halves(int32_t x, int32_t y, Cell top, Cell bottom, const char marks[2]) {
    size_t half = importance(bottom.kind) > importance(top.kind);
    Cell cell = half ? bottom : top;
    if (marks[half] != 0) {
        grid_put(x, y, (uint8_t)marks[half], palette_style(cell_hue(cell), HUE_LAWN));
    } else if (cell_halves_are_dots()) {
        blocks_put_dots(x, y, cell_hue(top), cell_hue(bottom), cell.kind == KIND_WALL);
    } else if (cell_name(cell.kind) != NULL) {
        cell_draw_sign(x, y, cell.kind);
    } else {
        grid_put(x, y, shape_of(cell.kind, half ? top.kind : bottom.kind, half),
                 palette_style(cell_hue(cell), HUE_LAWN));
    }
}

// ## Two columns
//
// A body leaves a gap above it and to its right, so that it can be traced where it folds. The
// tables go by the neighbours that a piece joins.
static const wchar_t *body_pair(uint8_t kind, wchar_t pair[2]) {
    static const wchar_t *const blocks[] = {L"▆▖", L"▂▄", L"▄▂", L"▆▆", L"▐ ", L"██", L"█▌", L"██",
                                            L"▐ ", L"▆▆", L"▆▖", L"▆▆", L"█▌", L"██", L"█▌", L"██"};
    static const wchar_t *const lines[] = {L"•╺╸━╹┗┛┻╻┏┓┳┃┣┫╋", L"•═══║╚╝╩║╔╗╦║╠╣╬",
                                           L"•╶╴─╵╰╯┴╷╭╮┬│├┤┼", L"•╍╍╍╏┗┛┻╏┏┓┳╏┣┫╋"};
    uint8_t joins = BODY_PART(kind);
    if (!text_has_symbols()) {
        pair[0] = joins & PAD_UP ? L'█' : L'▄';
        pair[1] = joins & PAD_RIGHT ? L'▄' : L' ';
    } else if (!palette_has_color()) {
        pair[0] = lines[BODY_SEAT(kind)][joins];
        pair[1] = joins & PAD_RIGHT ? lines[BODY_SEAT(kind)][PAD_LEFT | PAD_RIGHT] : L' ';
    } else {
        return blocks[joins];
    }
    return pair;
}

static void put_pair(int32_t x, int32_t y, const wchar_t *pair, Style left, Style right) {
    grid_put(x, y, (uint32_t)pair[0], left);
    grid_put(x + 1, y, (uint32_t)pair[1], right);
}

static void draw_head_pair(int32_t x, int32_t y, uint8_t kind) {
    static const wchar_t *const eyes[] = {L" :", L": ", L"''", L".."};
    Style style =
        palette_style(has_crashed(kind) ? HUE_CORAL : palette_seat(BODY_SEAT(kind)), HUE_LAWN);
    style.flags = STYLE_REVERSE;
    put_pair(x, y, has_crashed(kind) ? L"xx" : eyes[kind & 3], style, style);
}

void cell_draw_pair(int32_t x, int32_t y, Cell cell) {
    Hue hue = cell_hue(cell);
    Style style = palette_style(hue, HUE_LAWN);
    if (cell_badge(cell.kind) != NULL) {
        cell_draw_badge(x, y, cell.kind);
    } else if (!text_has_unicode()) {
        wchar_t letter = (uint8_t)cell_letter(cell.kind);
        put_pair(x, y, cell.kind == KIND_FRUIT ? L"()" : (wchar_t[]){letter, letter}, style, style);
    } else if (is_head(cell.kind)) {
        draw_head_pair(x, y, cell.kind);
    } else if (is_body(cell.kind)) {
        put_pair(x, y, body_pair(cell.kind, (wchar_t[2]){0}),
                 palette_style(patterned(cell, 0), HUE_LAWN),
                 palette_style(patterned(cell, 1), HUE_LAWN));
    } else if (cell.kind == KIND_FRUIT && !shell.view.mode->look->is_plain) {
        put_pair(x, y, text_has_symbols() ? L"●'" : L"()", style,
                 text_has_symbols() ? palette_style(HUE_GREEN, HUE_LAWN) : style);
    } else if (cell.kind == KIND_FRUIT && !palette_has_color()) {
        put_pair(x, y, L"()", style, style);
    } else {
        blocks_put_dots(x, y, hue, hue, true);
        blocks_put_dots(x + 1, y, hue, hue, true);
    }
}

// ## Many dots
static bool is_in_disc(int32_t size, int32_t x, int32_t y) {
    int32_t across = 2 * x + 1 - size;
    int32_t down = 2 * y + 1 - size;
    return across * across + down * down <= size * size - size + (size == 3 ? 0 : 1);
}

// Turns a square of dots so that `along` grows in the direction of an arrow's number.
static void turn(uint8_t faces, int32_t size, int32_t x, int32_t y, int32_t *along,
                 int32_t *across) {
    bool is_level = faces <= FACES_LEFT;
    *along = is_level ? x : y;
    *across = is_level ? y : x;
    *along = faces == FACES_LEFT || faces == FACES_UP ? size - 1 - *along : *along;
}

// A piece is a square in the bottom left of its cell. Only a join crosses the gap.
static Hue body_dot(Cell cell, int32_t size, int32_t x, int32_t y) {
    static const uint8_t behind[] = {PAD_LEFT, PAD_RIGHT, PAD_DOWN, PAD_UP};
    uint8_t joins = is_head(cell.kind) ? behind[cell.kind & 3] : BODY_PART(cell.kind);
    Hue head_hue = palette_seat(BODY_SEAT(cell.kind));
    head_hue = palette_is_light() ? head_hue : SHADE_OF(head_hue);      // the eyes need contrast
    int32_t gap = size == 3 && is_head(cell.kind) ? 0 : (size + 2) / 5; // or no eyes would fit
    int32_t side = size - gap;
    y -= gap;
    Hue hue = has_crashed(cell.kind) ? HUE_CORAL
              : is_head(cell.kind)   ? head_hue
                                     : patterned(cell, (2 * x / size + 2 * (y + gap) / size) % 2);
    if (x >= side || y < 0) {
        return (x >= side ? y >= 0 && (joins & PAD_RIGHT) : joins & PAD_UP) ? hue : HUE_LAWN;
    }
    int32_t along;
    int32_t across;
    if (is_head(cell.kind)) {
        turn(cell.kind & 3, side, x, y, &along, &across);
        int32_t from_edge = MIN(across, side - 1 - across);
        int32_t eye = (side + 2) / 4;
        int32_t eye_along = side - 1 - eye;
        if (along >= eye_along && along < eye_along + eye && from_edge < eye + side / 7 &&
            from_edge >= side / 7) {
            return palette_has_color() ? HUE_TEXT : HUE_GROUND;
        }
    } else if (is_tail(cell.kind) && joins != 0) {
        turn(joins == PAD_DOWN ? FACES_DOWN : joins >> 1, side, x, y, &along, &across);
        return 2 * MIN(across, side - 1 - across) + along >= side - 2 ? hue : HUE_LAWN;
    }
    uint8_t near = (2 * x < side ? PAD_LEFT : PAD_RIGHT) | (2 * y < side ? PAD_UP : PAD_DOWN);
    return (joins & near) || side < 3 || is_in_disc(side, x, y) ? hue : HUE_LAWN;
}

static Hue fruit_dot(int32_t size, int32_t x, int32_t y) {
    if (y == 0 && x >= size / 2 && x <= size / 2 + size / 5) {
        return HUE_GREEN + 1;
    }
    if (y == 0 || (size > 3 && !is_in_disc(size, x, y))) {
        return HUE_LAWN;
    }
    return x + y < size - 1 ? HUE_RED : SHADE_OF(HUE_RED);
}

Hue cell_dot(Cell cell, int32_t size, int32_t x, int32_t y) {
    Hue hue = cell_hue(cell);
    if (is_body(cell.kind)) {
        return body_dot(cell, size, x, y);
    }
    if (cell.kind == KIND_FRUIT && !shell.view.mode->look->is_plain) {
        return fruit_dot(size, x, y);
    }
    if (IS_OF_PAIRS(cell.kind, KIND_DOOR)) {
        return x % 2 == 0 || y == 0 || y == size - 1 ? SHADE_OF(hue) : HUE_LAWN;
    }
    if (is_exit(cell.kind)) {
        bool is_corner = (x == 0 || x == size - 1) && (y == 0 || y == size - 1);
        return is_corner && size > 3 ? SHADE_OF(hue) : HUE_LAWN;
    }
    if (IS_OF_PAIRS(cell.kind, KIND_KEY) && size > 3) { // less than a warp's disc
        return x > 0 && y > 0 && x < size - 1 && y < size - 1 ? hue : HUE_LAWN;
    }
    return cell_badge(cell.kind) == NULL || is_in_disc(size, x, y) ? hue : HUE_LAWN;
}
