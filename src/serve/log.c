#include "serve/log.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "base/reader.h"
#include "posix/net/address.h"

enum { LINE_CAPACITY = 512, MAX_REFUSALS_A_SECOND = 5 };

// The time comes first also because systemd takes a line that begins with <N> for an order. A log
// that nobody reads loses lines, rather than stop the matches.
void log_event(const char *format, ...) {
    char text[LINE_CAPACITY];
    char line[LINE_CAPACITY + 32];
    char stamp[32];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    write_text(&WRITER_FOR(line), "%s %S\n", stamp, slice_of(text));
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0) {
        fputs(line, stderr);
    }
}

void log_refusal(uint64_t source, uint8_t reason) {
    static const char *const causes[CLOSED_REASONS] = {
        [CLOSED_WRONG_CODE] = "wrong code",
        [CLOSED_CROWDED] = "too many connections",
        [CLOSED_FLOOD] = "it sent too much",
        [CLOSED_NONSENSE] = "a packet that makes no sense",
        [CLOSED_OTHER_VERSION] = "another version of the protocol",
    };
    log_stranger(source, causes[reason]);
}

void log_stranger(uint64_t source, const char *cause) {
    static time_t second;
    static uint32_t count;
    time_t now = time(NULL);
    if (now != second && count > MAX_REFUSALS_A_SECOND) {
        log_event("refused %u more", count - MAX_REFUSALS_A_SECOND);
    }
    count = now == second ? count + 1 : 1;
    second = now;
    if (count <= MAX_REFUSALS_A_SECOND) {
        char from[64];
        source_write(source, &WRITER_FOR(from));
        log_event("refused %s: %s", from, cause);
    }
}
