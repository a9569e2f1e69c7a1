#include "host/complain.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void (*show_warning)(const char *text);
static char held_warnings[4 * MESSAGE_CAPACITY];

static const char *format_safely(const char *format, va_list arguments) {
    static char safe[MESSAGE_CAPACITY];
    char text[MESSAGE_CAPACITY];
    vsnprintf(text, sizeof text, format, arguments);
    write_text(&WRITER_FOR(safe), "%S", slice_of(text));
    return safe;
}

void give_up(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "twobit: %s\n", format_safely(format, arguments));
    va_end(arguments);
    exit(status);
}

const char *describe_fault(const char *path, const Fault *fault) {
    static char text[MESSAGE_CAPACITY];
    if (fault->line > 0) {
        snprintf(text, sizeof text, "%s:%u: %s", path, fault->line, fault->cause);
    } else {
        snprintf(text, sizeof text, "%s: %s", path, fault->cause);
    }
    return text;
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_safely(format, arguments);
    va_end(arguments);
    if (show_warning == NULL) {
        fprintf(stderr, "twobit: %s\n", text);
        return;
    }
    show_warning(text);
    if (strstr(held_warnings, text) == NULL) {
        size_t length = strlen(held_warnings);
        snprintf(held_warnings + length, sizeof held_warnings - length, "twobit: %s\n", text);
    }
}

void divert_warnings(void (*show)(const char *text)) {
    show_warning = show;
    fputs(held_warnings, stderr);
    held_warnings[0] = '\0';
}
