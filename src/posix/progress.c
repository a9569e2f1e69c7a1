#include "posix/progress.h"

#include <stdio.h>
#include <unistd.h>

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
