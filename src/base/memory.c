#include "base/memory.h"

#include <stdlib.h>

void *memory_resize(void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    return realloc(block, size);
}
