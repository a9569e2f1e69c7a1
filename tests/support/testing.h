// cmocka, and the parts of the C library that nearly every test uses.
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

#define TEST(name) static void name(__attribute__((unused)) void **fixture)

// cmocka's own failure does not tell a static analyser that it never returns.
#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg(__VA_ARGS__);                                                                 \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

#define EXPECT_TEXT(text, part) EXPECT(strstr(text, part), "no \"%s\" in:\n%s", part, text)

// A whole file, with a zero after it, until the next call; or "" if there is none.
const char *contents(const char *path, size_t *length);

void for_each_file(const char *pattern, void (*visit)(const char *path));

#endif
