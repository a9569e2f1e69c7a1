#include "base/bytes.h"

#include <stdint.h>

void bytes_clear(void *bytes, size_t count) {
    for (uint8_t *byte = bytes; count > 0; count--) {
        *byte++ = 0;
    }
}
