#include "serve/log.h"

#include <stdio.h>
#include <time.h>

#include "base/reader.h"
#include "posix/net/headless.h"

enum { LINE_CAPACITY = 512 };

// The time comes first also because systemd takes a line that begins with <N> for an order.
void log_event(const char *format, ...) {
    char text[LINE_CAPACITY];
    char line[LINE_CAPACITY];
    char stamp[32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    write_text(&WRITER_FOR(line), "%s %S", stamp, slice_of(text));
    headless_log(NULL, line);
}
