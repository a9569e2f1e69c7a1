// The portable code has no <string.h>, since a wasm module has no C library.
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <stddef.h>

void bytes_clear(void *bytes, size_t count);

#endif
