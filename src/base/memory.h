// All memory that the portable code allocates comes from this one function. Rules allocate none.
// `memory.c` has it for a machine with a C library; the page and the cartridge bring their own.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>

// Makes a block from NULL, changes a block's size, or with size 0 frees it. Returns NULL if there
// is no room, and the block then stays as it was.
void *memory_resize(void *block, size_t size);

#define memory_free(block) ((void)memory_resize((void *)(block), 0))

#endif
