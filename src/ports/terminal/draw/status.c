#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "shell/choices.h"
#include "shell/shell.h"

enum { LONGEST_NAME = 12, MAX_HEARTS = 5, LONGEST_GAUGE = 6 };

typedef struct {
    Text label, value;
    Hue label_hue, hue;
} Item;

Text status_player(uint8_t seat) {
    const Setup *setup = &shell_match()->setup;
    Text name;
    text_set(&name, "");
    if (setup->names[seat] != NULL) {
        const char *whole = setup->names[seat];
        return text_take_row(&whole, LONGEST_NAME);
    }
    if (shell.view.people == 1 << seat) {
        text_add(&name, "You");
        return name;
    }
    text_add(&name, "P");
    text_add_number(&name, seat + 1);
    if (IS_COMPUTER(setup->players[seat])) {
        text_add(&name, " ");
        text_add(&name, player_words[setup->players[seat]]);
    }
    return name;
}

static Text team_label(uint8_t side) {
    const char *const *names = shell_match()->setup.names;
    Text label;
    text_set(&label, side == 0 ? "P1+P3" : "P2+P4");
    if (names[side] != NULL || names[side + 2] != NULL) {
        label = status_player(side);
        text_add(&label, " & ");
        Text partner = status_player(side + 2);
        text_add(&label, partner.chars);
    }
    return label;
}

static int32_t score_count(void) {
    int32_t count = 0;
    for (uint8_t i = 0; i < shell.view.stat_count; i++) {
        count += shell.view.stats[i].kind == STAT_SCORE;
    }
    return count;
}

// A power-up's timer has the badge that its item has on the field, and among rivals its owner.
static void make_gauge(Stat stat, Item *item) {
    uint8_t kind = stat.kind == STAT_BONUS  ? stat.detail
                   : stat.kind == STAT_SLOW ? KIND_SLOW
                                            : KIND_GHOST;
    item->hue = cell_hue((Cell){kind, 0, 0});
    if (stat.kind == STAT_PASS && score_count() > 1) {
        item->label = status_player(stat.detail);
        item->label_hue = palette_seat(stat.detail);
        text_add(&item->label, ": pass");
    } else if (stat.kind == STAT_BONUS && cell_badge(kind) != NULL) {
        text_set(&item->label, "Catch ");
        text_add(&item->label, cell_badge(kind));
    }
    text_set(&item->value, "");
    for (uint16_t i = 0; i < LONGEST_GAUGE; i++) {
        text_add(&item->value, i < stat.value ? text_symbol("■", "=") : text_symbol("·", "."));
    }
}

static Item item_of(Stat stat) {
    Item item = {.label_hue = HUE_DIM, .hue = HUE_TEXT};
    text_set(&item.label, stat_labels[stat.kind]);
    text_add_number(&item.value, stat.value);
    if (stat.kind == STAT_SCORE && score_count() > 1) {
        item.label = status_player(stat.detail);
        if (shell_match()->seat_count == 1) {
            text_set(&item.label, stat.detail == 0 ? "Left" : "Right");
        } else if (shell.view.mode->has_teams) {
            item.label = team_label(stat.detail);
        }
        item.label_hue = shell.view.mode->look->is_plain ? HUE_DIM : palette_seat(stat.detail);
    } else if (stat.kind == STAT_LIVES && stat.value > 0 && stat.value <= MAX_HEARTS &&
               text_has_unicode()) {
        text_set(&item.value, "");
        for (uint16_t i = 0; i < stat.value; i++) {
            text_add(&item.value, "♥");
        }
        item.hue = HUE_RED;
    } else if (STAT_IS_GAUGE(stat.kind)) {
        make_gauge(stat, &item);
    } else if (stat.kind == STAT_LEAD && stat.detail == NO_SEAT) {
        text_set(&item.value, "tie");
    } else if (stat.kind == STAT_LEAD) {
        bool is_own = shell.view.people == 1 << stat.detail;
        text_set(&item.value, is_own ? "You" : "P"); // a name would leave the label no room
        if (!is_own) {
            text_add_number(&item.value, stat.detail + 1);
        }
        text_add(&item.value, " +");
        text_add_number(&item.value, stat.value);
        item.hue = palette_seat(stat.detail);
    }
    if (stat.kind == STAT_SCORE && (shell.view.seats_out >> stat.detail & 1)) {
        text_add(&item.label, " (out)");
        item.label_hue = item.hue = HUE_DIM;
    }
    return item;
}

static uint8_t list_items(Item items[MAX_STATS + 1]) {
    uint8_t count = 0;
    for (; count < shell.view.stat_count; count++) {
        items[count] = item_of(shell.view.stats[count]);
    }
    if (shell.view.best > 0) {
        items[count] = (Item){.label_hue = HUE_DIM, .hue = HUE_TEXT};
        text_set(&items[count].label, shell.view.best_label);
        text_add_number(&items[count++].value, shell.view.best);
    }
    return count;
}

static Style value_style(const Item *item) {
    Style style = palette_style(item->hue, HUE_GROUND);
    style.flags |= STYLE_BOLD;
    return style;
}

static int32_t item_width(const Item *item) {
    return text_width(item->label.chars) + text_width(item->value.chars) + 3;
}

// A row is short, so there the longest snake's margin stands beside its name.
static uint8_t fold_lead(Item *items, uint8_t count) {
    uint8_t kept = 0;
    for (uint8_t i = 0; i < count; i++) {
        const Stat *stat = &shell.view.stats[i];
        if (i >= shell.view.stat_count || stat->kind != STAT_LEAD) {
            items[kept++] = items[i];
        } else if (stat->detail != NO_SEAT) {
            Text *label = &items[stat->detail].label;
            text_add(label, " (+");
            text_add_number(label, stat->value);
            text_add(label, ")");
        }
    }
    return kept;
}

// The first stands at the left and the second at the right, as two sides' scores should. The rest
// follow the first, as far as there is room.
void status_draw_row(Box row) {
    Item items[MAX_STATS + 1];
    uint8_t count = fold_lead(items, list_items(items));
    int32_t left = row.x + 1;
    int32_t right = row.x + row.width - 1;
    bool has_two_sides = score_count() == 2;
    for (uint8_t i = 0; i < count && left + item_width(&items[i]) <= right; i++) {
        int32_t width = item_width(&items[i]);
        bool is_at_right = has_two_sides ? i == 1 : i >= shell.view.stat_count;
        int32_t x = is_at_right ? right - width : left;
        x = has_two_sides && i == 2 ? CLAMP(row.x + (row.width - width) / 2, left, right - width)
                                    : x;
        Style style = palette_style(items[i].label_hue, HUE_GROUND);
        grid_fill((Box){x, row.y, width, 1}, ' ', style);
        int32_t drawn = text_draw(x + 1, row.y, items[i].label.chars, width, style);
        text_draw(x + drawn + 2, row.y, items[i].value.chars, width, value_style(&items[i]));
        right = is_at_right ? x - 1 : right;
        left = is_at_right ? left : x + width + 1;
    }
}

static void draw_item(Box row, const Item *item) {
    int32_t width = text_width(item->value.chars);
    text_draw(row.x, row.y, item->label.chars, row.width - width - 1,
              palette_style(item->label_hue, HUE_GROUND));
    text_draw(row.x + row.width - width, row.y, item->value.chars, width, value_style(item));
}

static void draw_keys(Box inside) {
    int32_t y = 0;
    panel_draw(inside, FRAME_LINE, HUE_GROUND);
    panel_caption(inside, "Keys", HUE_TEXT);
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Item item = {status_player(seat), keyboard_keys_of(seat), palette_seat(seat), HUE_TEXT};
        if (item.value.length > 0) {
            draw_item(box_row(box_grown(inside, -1, 0), y++), &item);
        }
    }
}

static void draw_large_number(Box box, uint16_t number) {
    Text digits = {0};
    text_add_number(&digits, number);
    int32_t x = box_centered(box, 4 * digits.length - 1, 0).x;
    for (uint8_t i = 0; i < digits.length; i++) {
        blocks_digit(x + 4 * i, box.y, 1, (uint8_t)(digits.chars[i] - '0'),
                     (Brush){box, palette_seat(0), '#', false});
    }
}

Box status_draw_panels(Box box) {
    enum { LARGE_ROWS = 4 };
    Item items[MAX_STATS + 1];
    uint8_t count = list_items(items);
    Box inside = box_grown(box, -1, -1);
    int32_t people = __builtin_popcount(shell.view.people);
    if (people > 0 && inside.height >= count + people + 2) {
        inside.height -= people + 2;
        draw_keys((Box){inside.x, inside.y + inside.height + 2, inside.width, people});
    }
    panel_draw(inside, FRAME_LINE, HUE_GROUND);
    Text caption;
    text_set(&caption, shell.view.game->title);
    text_add(&caption, " ");
    text_add(&caption, mode_title(first_world_of(shell.view.mode)));
    panel_caption(inside, caption.chars, HUE_YELLOW);
    inside = box_grown(inside, -1, 0);
    int32_t y = 0;
    if (score_count() == 1 && count > 0 && text_has_unicode() &&
        inside.height > count + LARGE_ROWS + 1) {
        draw_large_number((Box){inside.x, inside.y + 1, inside.width, LARGE_ROWS},
                          shell.view.stats[0].value);
        y = LARGE_ROWS + 1;
    }
    for (uint8_t i = 0; i < count && y < inside.height; i++) {
        draw_item(box_row(inside, y++), &items[i]);
    }
    return (Box){inside.x, inside.y + y + 1, inside.width, inside.height - y - 1};
}
