#include "ports/web/room.h"

#include <stddef.h>

#include "ports/web/page.h"

enum { WASM_PAGE_BYTES = 65536 };

extern char room_start[] __asm__("__heap_base");

// Returns NULL if the browser has no more memory to give.
char *web_room_for(uint32_t size) {
    size_t needed = ((size_t)room_start + size) / WASM_PAGE_BYTES + 1;
    size_t present = __builtin_wasm_memory_size(0);
    if (needed > present && __builtin_wasm_memory_grow(0, needed - present) == SIZE_MAX) {
        return NULL;
    }
    return room_start;
}

Slice room_text(uint32_t length) {
    return (Slice){room_start, length};
}

Writer room_writer(uint32_t offset, const Writer *measured) {
    uint32_t capacity = measured->length + 1;
    return (Writer){room_start + offset, web_room_for(offset + capacity) != NULL ? capacity : 0, 0};
}
