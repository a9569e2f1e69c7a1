// Recording the game in progress, and watching replays.
#ifndef PORTS_WEB_REPLAYS_H
#define PORTS_WEB_REPLAYS_H

#include "formats/reader.h"
#include "shell/play.h"

void replays_start_recording(const Play *play);
void replays_record_step(const Play *play);
void replays_end_recording(const Play *play);

// A high score's replay is stored under a number.
uint32_t replays_last_number(void);
void replays_keep_last(void);
void replays_forget(uint32_t number);

void replays_watch_last(void);
void replays_watch_kept(uint32_t number);

// On a fault, whatever is on screen goes on.
bool replays_watch(Slice text, Fault *fault);

#endif
