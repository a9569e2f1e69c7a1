// What every fuzz target has. Each checks more than that nothing crashes: see its first line.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

#define TEXT_OF(bytes, length) ((Slice){(const char *)(bytes), (uint32_t)(length)})

// A message or a name must be safe to print on a terminal.
static inline void assert_printable(const char *text) {
    for (const uint8_t *at = (const uint8_t *)text; *at != 0; at++) {
        assert(*at >= ' ' && *at != 0x7F && !(at[0] == 0xC2 && at[1] < 0xA0));
    }
}

#endif
