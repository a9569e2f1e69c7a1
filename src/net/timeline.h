// # The timeline
//
// A match follows from its inputs alone, so only buttons travel. A timeline is the log of every
// seat's buttons, frame by frame, and the *confirmed* match that has had all the frames that are
// complete. The host and every guest keep one, and they all come out alike.
#ifndef NET_TIMELINE_H
#define NET_TIMELINE_H

#include "match/match.h"

// ## Buttons
//
// If two players press Start at about the same time, the second press must not undo the first. So
// the two spare bits of `held` say what a press was meant to do, or that no person holds the pad.
enum {
    MEANS_PAUSE = 0,
    MEANS_RESUME = PAD_SELECT,
    MEANS_REMATCH = PAD_START,
    MEANS_COMPUTER = PAD_START | PAD_SELECT,
    MEANING = PAD_START | PAD_SELECT,
};

// A pressed Select goes with Start if the player has turned away, and is a program's forfeit.
typedef struct {
    uint8_t held, pressed;
} Buttons;

bool buttons_equal(Buttons first, Buttons second);
uint8_t meaning_of_start(const Match *match);

// One seat's buttons from a frame on, run-length encoded. Four streams fit one datagram.
enum { MAX_RUNS = 80 };
typedef struct {
    uint32_t first;
    uint8_t run_count;
    struct {
        Buttons buttons;
        uint8_t frames;
    } runs[MAX_RUNS];
} Stream;

uint32_t stream_end(const Stream *stream);

// The confirmed match's checksum after a number of frames.
typedef struct {
    uint32_t frames, checksum;
} Check;

// ## The timeline
//
// Whoever comes late plays the log through from its start. It is a ring of two and a half hours.
enum { LOG_FRAMES = 1 << 19, FRAMES_A_CHECK = 16, CHECKS = 64 };

// Both may be NULL. `save` is called once for each match, at its result or when it is broken off.
typedef struct {
    Replay *recording;
    void (*save)(void);
} Recorder;

typedef struct {
    Match confirmed;
    uint32_t confirmed_frames, steps;
    bool has_rematches; // Start begins the next match on the same timeline, as in version 1
    uint8_t paused_by;
    bool pauser_is_away;
    Recorder recorder;
    bool is_saved;
    uint32_t checksums[CHECKS];
    uint32_t known[MAX_SEATS]; // how many frames of each seat's buttons are final
    Buttons log[LOG_FRAMES][MAX_SEATS];
} Timeline;

void timeline_start(Timeline *timeline, const Setup *setup, Recorder recorder, bool has_rematches);

// Saves the replay, cut to at most `steps`, unless that has been done.
void timeline_stop(Timeline *timeline, uint32_t steps);

Buttons timeline_buttons(const Timeline *timeline, uint8_t seat, uint32_t frame);
void timeline_append(Timeline *timeline, uint8_t seat, Buttons buttons);

// As much of a seat's frames from `first` to `end` as fits.
void timeline_pack(const Timeline *timeline, uint8_t seat, uint32_t first, uint32_t end,
                   Stream *stream);

// The seat whose buttons are furthest behind, and so how many frames are complete.
uint8_t timeline_slowest_seat(const Timeline *timeline);
uint32_t timeline_complete(const Timeline *timeline);

// Runs one frame of the confirmed match, or of a copy of it.
Events timeline_run(const Timeline *timeline, Match *match, const Buttons *buttons);

bool timeline_is_over(const Timeline *timeline);
bool timeline_can_confirm(const Timeline *timeline);
Events timeline_confirm(Timeline *timeline); // one frame

// The latest check; and whether another machine's contradicts this timeline, as far as it can tell.
Check timeline_check(const Timeline *timeline);
bool timeline_contradicts(const Timeline *timeline, Check check);

#endif
