#include "posix/net/headless.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#include "posix/net/loop.h"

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

void headless_invite(const Invitation *invitation) {
    if (invitation->link.qr_width > 0 && isatty(STDOUT_FILENO)) {
        print_qr_code(&invitation->link);
    }
    headless_log(NULL, invitation->link.text);
    headless_log(NULL, invitation->lines);
}

int headless_run(Hosting *hosting, const Invitation *invitation) {
    int ending = 0;
    loop_open();
    endpoint_watch(hosting_endpoint(hosting));
    headless_invite(invitation);
    while (ending == 0) {
        ending = loop_sleep(hosting_service(hosting));
    }
    return 128 + ending;
}
