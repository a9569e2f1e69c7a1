#include "posix/net/headless.h"

#include <poll.h>
#include <qrencode.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

// In milliseconds: between services while somebody is here, and while nobody is.
enum { BUSY_SLEEP = 4, IDLE_SLEEP = 20 };
enum { QUIET_ZONE = 2 };

static volatile sig_atomic_t ending_signal;

static void note_signal(int number) {
    ending_signal = number;
}

static int is_dark(const QRcode *code, int x, int y) {
    return x >= 0 && y >= 0 && x < code->width && y < code->width &&
           (code->data[y * code->width + x] & 1);
}

// Black on white whatever the terminal's colours, with two rows of modules to a line.
static void print_qr_code(const char *link) {
    static const char *const blocks[] = {" ", "▀", "▄", "█"};
    QRcode *code = QRcode_encodeString8bit(link, 0, QR_ECLEVEL_L);
    for (int y = -QUIET_ZONE; code != NULL && y < code->width + QUIET_ZONE; y += 2) {
        fputs("\033[38;5;16;48;5;231m", stdout);
        for (int x = -QUIET_ZONE; x < code->width + QUIET_ZONE; x++) {
            fputs(blocks[is_dark(code, x, y) + 2 * is_dark(code, x, y + 1)], stdout);
        }
        puts("\033[m");
    }
    QRcode_free(code);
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
    if (invitation->link[0] != '\0' && isatty(STDOUT_FILENO)) {
        print_qr_code(invitation->link);
    }
    headless_log(NULL, invitation->link);
    headless_log(NULL, invitation->lines);
    while (ending_signal == 0) {
        poll(NULL, 0, hosting_service(hosting) ? BUSY_SLEEP : IDLE_SLEEP);
    }
    return 128 + (int)ending_signal;
}
