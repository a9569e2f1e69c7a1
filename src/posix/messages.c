#include "posix/messages.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static struct {
    bool is_holding;
    void (*show)(const char *text);
    char latest[MESSAGE_CAPACITY];
    char all[4 * MESSAGE_CAPACITY];
} held;

static const char *format_safely(const char *format, va_list arguments) {
    static char safe[MESSAGE_CAPACITY];
    char text[2 * MESSAGE_CAPACITY];
    vsnprintf(text, sizeof text, format, arguments);
    write_text(&WRITER_FOR(safe), "%S", slice_of(text));
    return safe;
}

void fatal(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    warnings_release();
    fprintf(stderr, "twobit: %s\n", format_safely(format, arguments));
    va_end(arguments);
    exit(status);
}

void warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_safely(format, arguments);
    va_end(arguments);
    if (!held.is_holding) {
        fprintf(stderr, "twobit: %s\n", text);
        return;
    }
    write_text(&WRITER_FOR(held.latest), "%s", text);
    if (held.show != NULL) {
        held.show(text);
    }
    if (strstr(held.all, text) == NULL) {
        Writer writer = WRITER_FOR(held.all);
        writer.length = (uint32_t)strlen(held.all);
        write_text(&writer, "twobit: %s\n", text);
    }
}

void warnings_hold(void) {
    held.is_holding = true;
}

void warnings_show(void (*show)(const char *text)) {
    held.is_holding = true;
    held.show = show;
    if (held.latest[0] != '\0') {
        show(held.latest);
    }
}

void warnings_release(void) {
    fputs(held.all, stderr);
    memset(&held, 0, sizeof held);
}

const char *describe_error(const char *path, const ParseError *error) {
    static char text[MESSAGE_CAPACITY];
    Writer writer = WRITER_FOR(text);
    write_text(&writer, error->line > 0 ? "%s:%u" : "%s", path, error->line);
    write_text(&writer, ": %s", error->cause);
    return text;
}

const char *excerpt(const char *text) {
    static char start[MESSAGE_CAPACITY];
    write_text(&WRITER_FOR(start), "%S", slice_start(slice_of(text)));
    return start;
}

void print_csv_text(FILE *file, const char *text) {
    const char *quote = strpbrk(text, ",;\"") != NULL ? "\"" : "";
    fprintf(file, "%s%s", quote, strspn(text, "=+-@") > 0 ? "'" : "");
    for (; *text != '\0'; text++) {
        fprintf(file, *text == '"' ? "\"%c" : "%c", *text);
    }
    fputs(quote, file);
}

void flush_output(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fatal(EXIT_FAILURE, "cannot write to standard output: %s", strerror(errno));
    }
}

// ## Progress
static int shown_width;

void progress_show(uint32_t games_done, uint32_t game_count) {
    static const char bar[] = "##############################";
    if (isatty(STDERR_FILENO) && games_done < game_count) {
        int width = (int)sizeof bar - 1;
        int filled = (int)((uint64_t)games_done * (sizeof bar - 1) / game_count);
        shown_width = fprintf(stderr, "[%-*.*s] game %u of %u\r", width, filled, bar,
                              games_done + 1, game_count);
    }
}

void progress_hide(void) {
    if (shown_width > 0) {
        fprintf(stderr, "%*s\r", shown_width, "");
        shown_width = 0;
    }
}
