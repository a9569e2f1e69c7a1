// A Super Game Boy takes commands of 16 bytes over the pad's wires, and anything longer off the
// screen. It sees only the four shades, and colours them by where they are: each place of the
// screen has one of four palettes.
#include "ports/gb/screen/layers.h"

#include "ports/gb/hardware.h"
#include "shell/shell.h"

// Pan Docs' names.
enum { PAL_SET = 0x0A, PAL_TRN = 0x0B, CHR_TRN = 0x13, PCT_TRN = 0x14, ATTR_TRN = 0x15 };
enum { MASK_EN = 0x17, MASK_BLACK = 2, APPLY_LAYOUT = 0x80, CANCEL_MASK = 0x40 };

// What it is sent at power-on: the game's palettes and two more, and layouts of those four.
enum { SMALL_CELLS_PALETTE = MAX_PALETTES, BOARD_PALETTE };
enum { LAYOUT_PLAIN, LAYOUT_TITLE, LAYOUT_FIELD, LAYOUT_SIDES, LAYOUTS };

// ## Commands
enum { RESET = 0x00, BIT_ONE = 0x10, BIT_ZERO = 0x20, REST = 0x30, PACKET_BYTES = 16 };

// A pulse should last 5 cycles, and the rest after it 15, which the call and the return see to.
static void pulse(uint8_t wires) {
    P1 = wires;
    (void)P1;
    P1 = REST;
    (void)P1;
}

// The interrupt that reads the pad must keep off the wires meanwhile.
static void send(uint8_t command, uint8_t *packet) {
    packet[0] = (uint8_t)(command << 3 | 1);
    IE &= (uint8_t)~MIDDLE_LINE_INTERRUPT;
    pulse(RESET);
    for (uint8_t i = 0; i < PACKET_BYTES; i++) {
        for (uint8_t bit = 1; bit != 0; bit = (uint8_t)(bit << 1)) {
            pulse(packet[i] & bit ? BIT_ONE : BIT_ZERO);
        }
    }
    pulse(BIT_ZERO);
    IE |= MIDDLE_LINE_INTERRUPT;
}

static void wait(uint8_t frames) {
    for (frame_is_due = false; frames > 0; frames--) {
        wait_for_frame();
    }
}

// It needs four frames between commands, and five whole ones to read the screen.
static void send_and_wait(uint8_t command, uint8_t argument) {
    uint8_t packet[PACKET_BYTES] = {0};
    packet[1] = argument;
    wait(1);
    send(command, packet);
    wait(7);
}

// ## Power-on
static uint8_t *pen;

static void put_palettes(const Palette *palettes, uint8_t first, uint8_t count) {
    const uint8_t *byte = (const uint8_t *)palettes;
    uint8_t *to = bitmap_rows[0] + first * sizeof *palettes;
    for (count *= sizeof *palettes; count > 0; count--) {
        video_put(to++, *byte++);
    }
}

static uint8_t palette_at(uint8_t layout, uint8_t x, uint8_t y) {
    enum { SIDE_COLUMNS = 2 };
    const Picture *title = shell.view.game->art->title;
    switch (layout) {
    case LAYOUT_TITLE:
        return y < title->rows ? title->palettes[y * TILE_COLUMNS + x] & 3 : 0;
    case LAYOUT_FIELD:
        return y > 0;
    case LAYOUT_SIDES:
        return x < SIDE_COLUMNS ? 1 : x >= TILE_COLUMNS - SIDE_COLUMNS ? 2 : 0;
    default:
        return 0;
    }
}

static void put_layout(uint8_t layout) {
    uint8_t four = 0;
    for (uint8_t y = 0; y < TILE_ROWS; y++) {
        for (uint8_t x = 0; x < TILE_COLUMNS; x++) {
            four = (uint8_t)(four << 2 | palette_at(layout, x, y));
            if (x % 4 == 3) {
                video_put(pen++, four);
            }
        }
    }
}

// A bitmap shows its tiles in order, which is how they are read.
void super_open(void) {
    enum { FRAMES_TO_WAKE = 12, GREYS = 0xE4 };
    const Art *art = shell.view.game->art;
    wait(FRAMES_TO_WAKE);
    send_and_wait(MASK_EN, MASK_BLACK);
    tilemap_open(true);
    for (uint8_t y = 0; y < TILE_ROWS; y++) {
        tilemap_wipe(0, y, TILE_COLUMNS);
    }
    BGP = GREYS;
    put_palettes(art->palettes, 0, art->palette_count);
    put_palettes(cell_palettes, SMALL_CELLS_PALETTE, 1);
    put_palettes(&super_board_palette, BOARD_PALETTE, 1);
    send_and_wait(PAL_TRN, 0);
    pen = bitmap_rows[0];
    for (uint8_t layout = 0; layout < LAYOUTS; layout++) {
        put_layout(layout);
    }
    send_and_wait(ATTR_TRN, 0);
    border_put_tiles(bitmap_rows[0]);
    send_and_wait(CHR_TRN, 0);
    border_put_map(bitmap_rows[0]);
    send_and_wait(PCT_TRN, 0);
    BGP = 0;
}

// ## A scene
void super_show_scene(void) {
    enum { SECOND = 3, THIRD = 5, FOURTH = 7, FLAGS = 9 }; // a palette's number has two bytes
    const Look *look = shell.view.mode->look;
    uint8_t layout = LAYOUT_PLAIN;
    uint8_t packet[PACKET_BYTES] = {0}; // SDCC leaves the gaps of a designated list as they are
    packet[SECOND] = 1;
    packet[THIRD] = 2;
    packet[FOURTH] = 3;
    if (shell.view.scene != SCENE_PLAY) {
        layout = shell.view.scene == SCENE_PAGE ? LAYOUT_PLAIN : LAYOUT_TITLE;
    } else if (look->shape_count == 0) {
        layout = LAYOUT_FIELD;
        packet[SECOND] = tilemap_is_bitmap ? SMALL_CELLS_PALETTE : BOARD_PALETTE;
    } else if (shell.view.mode->max_seats > 1 && !look->is_plain) {
        layout = LAYOUT_SIDES;
        packet[SECOND] = look->shapes[0].palette;
        packet[THIRD] = look->shapes[1].palette;
    }
    packet[FLAGS] = APPLY_LAYOUT | CANCEL_MASK | layout;
    send(PAL_SET, packet);
}
