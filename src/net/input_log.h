// # The input log
//
// A match follows from its inputs alone, so only buttons travel. The log holds every seat's
// buttons, frame by frame, and the *confirmed* match, which has had all the frames that are
// complete. The server and every client keep one, and they all come out alike.
#ifndef NET_INPUT_LOG_H
#define NET_INPUT_LOG_H

#include "match/match.h"

enum { FRAME_MICROSECONDS = 16743 };

// ## Buttons
//
// What a seat asks of the match itself. Pausing and resuming differ, so that if two players press
// pause at about the same time, the second does not undo the first. The numbers are the protocol's.
enum {
    COMMAND_NONE = 0,
    COMMAND_PAUSE = 2,
    COMMAND_AWAY = 3, // a pause, because the player has turned to something else
    COMMAND_RESUME = 6,
    COMMAND_FORFEIT = 13,
};

typedef struct {
    uint8_t held, pressed; // of PAD_GAME_BUTTONS
    uint8_t command;
} Buttons;

bool buttons_equal(Buttons first, Buttons second);

// What must never be shown or heard on a prediction.
enum { VERDICTS = EVENT_POINT | EVENT_OVER | EVENT_READY | EVENT_CRASH };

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

// ## The log
//
// Whoever comes late plays the log through from its start. It grows to two and a half hours, and
// is then a ring.
enum { MAX_LOG_FRAMES = 1 << 19, FRAMES_A_CHECK = 16, CHECKS = 64 };

// A player gets at most a second ahead of the slowest seat, and then waits.
enum { MAX_PREDICTION = 60 };

// All may be NULL. `save` is called once for each match, at its result or when it is broken off.
typedef struct {
    Replay *recording;
    void (*save)(void *context);
    void *context;
} Recorder;

// It begins as zeros.
typedef struct {
    Match *confirmed;
    uint32_t confirmed_frames, steps;
    uint8_t paused_by;
    bool pauser_is_away;
    Recorder recorder;
    bool is_saved;
    uint32_t checksums[CHECKS];
    uint32_t known[MAX_SEATS]; // how many frames of each seat's buttons are final
    uint32_t capacity;         // in frames
    Buttons *buttons;          // for each frame, those of each seat
} InputLog;

// These return false if memory has run out, and change nothing. The second makes room for the
// frames up to `end`, and for a prediction beyond them.
bool input_log_start(InputLog *log, const Setup *setup, Recorder recorder);
bool input_log_reserve(InputLog *log, uint32_t end);
void input_log_free(InputLog *log);

// Saves the replay, cut to at most `steps`, unless that has been done.
void input_log_stop(InputLog *log, uint32_t steps);

Buttons input_log_buttons(const InputLog *log, uint8_t seat, uint32_t frame);

// What is expected of a seat after its first `frames`: that it holds what it last held.
Buttons input_log_predict(const InputLog *log, uint8_t seat, uint32_t frames);
bool input_log_is_surprise(const InputLog *log, uint8_t seat, uint32_t frame);

void input_log_put(InputLog *log, uint8_t seat, uint32_t frame,
                   Buttons buttons); // not yet as final
void input_log_append(InputLog *log, uint8_t seat, Buttons buttons);

// As much of a seat's frames from `first` to `end` as fits.
void input_log_pack(const InputLog *log, uint8_t seat, uint32_t first, uint32_t end,
                    Stream *stream);

// The seat whose buttons are furthest behind, and so how many frames are complete.
uint8_t input_log_slowest_seat(const InputLog *log);
uint32_t input_log_complete(const InputLog *log);

// Runs one frame of the confirmed match, or of a copy of it.
Events input_log_run(Match *match, const Buttons *buttons);

bool input_log_is_over(const InputLog *log);
bool input_log_can_confirm(const InputLog *log);
Events input_log_confirm(InputLog *log); // one frame

// The latest check; and whether another machine's contradicts this log, as far as it can tell.
Check input_log_check(const InputLog *log);
bool input_log_contradicts(const InputLog *log, Check check);

#endif
