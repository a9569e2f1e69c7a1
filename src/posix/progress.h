// A progress bar on standard error, if that is a terminal.
#ifndef POSIX_PROGRESS_H
#define POSIX_PROGRESS_H

#include <stdint.h>

void progress_show(uint32_t games_done, uint32_t game_count);
void progress_hide(void);

#endif
