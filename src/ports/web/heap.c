// The module has no C library, so this is its allocator. Every block's size is a power of two, and
// one that is freed waits in a list for the next request of its size.
#include "base/memory.h"
#include "ports/web/page.h"

enum { WASM_PAGE_BYTES = 65536, SMALLEST_ORDER = 5, ORDERS = 31 };

// Stands before each block, and the two together take 2^order bytes.
typedef struct Header {
    _Alignas(8) uint32_t order;
    struct Header *next_free;
} Header;

extern char heap_start[] __asm__("__heap_base");
static char *heap_end = heap_start;
static Header *free_lists[ORDERS];

static Header *take(uint32_t order) {
    Header *header = free_lists[order];
    if (header != NULL) {
        free_lists[order] = header->next_free;
        return header;
    }
    size_t size = (size_t)1 << order;
    size_t needed = (size_t)heap_end / WASM_PAGE_BYTES + size / WASM_PAGE_BYTES + 2;
    size_t present = __builtin_wasm_memory_size(0);
    if (needed > present && __builtin_wasm_memory_grow(0, needed - present) == SIZE_MAX) {
        return NULL;
    }
    header = (Header *)heap_end;
    header->order = order;
    heap_end += size;
    return header;
}

static size_t room_in(uint32_t order) {
    return ((size_t)1 << order) - sizeof(Header);
}

void *memory_resize(void *block, size_t size) {
    Header *old = block != NULL ? (Header *)block - 1 : NULL;
    if (old != NULL && size > 0 && size <= room_in(old->order)) {
        return block;
    }
    Header *fresh = NULL;
    if (size > 0) {
        uint32_t order = SMALLEST_ORDER;
        while (order < ORDERS && room_in(order) < size) {
            order++;
        }
        fresh = order < ORDERS ? take(order) : NULL;
        if (fresh == NULL) {
            return NULL;
        }
    }
    if (old != NULL) {
        if (fresh != NULL) {
            __builtin_memcpy(fresh + 1, block, room_in(old->order));
        }
        old->next_free = free_lists[old->order];
        free_lists[old->order] = old;
    }
    return fresh != NULL ? fresh + 1 : NULL;
}

// ## The buffer through which the page passes texts
static char *buffer_start;

char *web_reserve(uint32_t size) {
    char *bytes = memory_resize(buffer_start, size + 1);
    buffer_start = bytes != NULL ? bytes : buffer_start;
    return bytes;
}
