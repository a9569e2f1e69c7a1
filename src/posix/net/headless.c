#include "posix/net/headless.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

// In milliseconds, between services.
enum { BUSY_SLEEP = 4, IDLE_SLEEP = 100 };

static volatile sig_atomic_t ending_signal;

static void note_signal(int number) {
    ending_signal = number;
}

// Black on white whatever the terminal's colours, with two rows of modules to a line.
static void print_qr_code(const RoomLink *link) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    for (int y = -QR_QUIET_ZONE; y < link->qr_width + QR_QUIET_ZONE; y += 2) {
        fputs("\033[38;5;16;48;5;231m", stdout);
        for (int x = -QR_QUIET_ZONE; x < link->qr_width + QR_QUIET_ZONE; x++) {
            fputs(blocks[link_is_dark(link, x, y) + 2 * link_is_dark(link, x, y + 1)], stdout);
        }
        puts("\033[m");
    }
}

// A log that nobody reads loses lines, rather than stop the match.
void headless_log(void *context, const char *line) {
    (void)context;
    if (line[0] != '\0' && poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) > 0) {
        puts(line);
        fflush(stdout);
    }
}

int headless_run(Hosting *hosting, const Invitation *invitation) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (signal(endings[i], note_signal) == SIG_IGN) {
            signal(endings[i], SIG_IGN); // as under nohup
        }
    }
    signal(SIGPIPE, SIG_IGN);
    if (invitation->link.qr_width > 0 && isatty(STDOUT_FILENO)) {
        print_qr_code(&invitation->link);
    }
    headless_log(NULL, invitation->link.text);
    headless_log(NULL, invitation->lines);
    while (ending_signal == 0) {
        poll(NULL, 0, hosting_service(hosting) ? IDLE_SLEEP : BUSY_SLEEP);
    }
    return 128 + (int)ending_signal;
}
