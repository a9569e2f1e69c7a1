// The border is large, and so has a bank to itself.
#include "ports/gb/screen/layers.h"

#include "ports/gb/hardware.h"

static void put(uint8_t *to, const uint8_t *from, uint16_t count) {
    for (uint16_t done = 0; done < count; done += TILE_BYTES) {
        video_put_tile(to + done, from + done);
    }
}

void border_put_tiles(uint8_t *to) {
    put(to, border_tiles, sizeof border_tiles);
}

void border_put_map(uint8_t *to) {
    put(to, (const uint8_t *)border_map, sizeof border_map);
}
