#include "ports/web/buffer.h"

#include <stddef.h>

#include "ports/web/page.h"

enum { WASM_PAGE_BYTES = 65536 };

extern char buffer_start[] __asm__("__heap_base");

// Returns NULL if the browser has no more memory to give.
char *web_reserve(uint32_t size) {
    size_t needed = ((size_t)buffer_start + size) / WASM_PAGE_BYTES + 1;
    size_t present = __builtin_wasm_memory_size(0);
    if (needed > present && __builtin_wasm_memory_grow(0, needed - present) == SIZE_MAX) {
        return NULL;
    }
    return buffer_start;
}

Slice buffer_text(uint32_t length) {
    return (Slice){buffer_start, length};
}

Writer buffer_writer(uint32_t offset, const Writer *measured) {
    uint32_t capacity = measured->length + 1;
    return (Writer){buffer_start + offset, web_reserve(offset + capacity) != NULL ? capacity : 0,
                    0};
}
