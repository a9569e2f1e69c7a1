#include "net/input_log.h"

#include "base/memory.h"

bool buttons_equal(Buttons first, Buttons second) {
    return first.held == second.held && first.pressed == second.pressed &&
           first.command == second.command;
}

uint32_t stream_end(const Stream *stream) {
    uint32_t end = stream->first;
    for (uint8_t i = 0; i < stream->run_count; i++) {
        end += stream->runs[i].frames;
    }
    return end;
}

// ## Starting and stopping
enum { FIRST_CAPACITY = 1024 };

bool input_log_start(InputLog *log, const Setup *setup, Recorder recorder) {
    InputLog fresh = {.confirmed = memory_resize(NULL, match_size(setup)), .recorder = recorder};
    if (fresh.confirmed != NULL) {
        match_start(fresh.confirmed, setup);
    }
    if (fresh.confirmed == NULL || !input_log_reserve(&fresh, 0)) {
        input_log_free(&fresh);
        return false;
    }
    input_log_free(log);
    *log = fresh;
    match_record(log->confirmed, recorder.recording);
    return true;
}

// It grows before it would wrap, so no frame has to move.
bool input_log_reserve(InputLog *log, uint32_t end) {
    uint32_t capacity = log->capacity > 0 ? log->capacity : FIRST_CAPACITY;
    while (capacity - MAX_PREDICTION < end && capacity < MAX_LOG_FRAMES) {
        capacity *= 2;
    }
    if (capacity > log->capacity) {
        Buttons *buttons =
            memory_resize(log->buttons, sizeof *buttons * capacity * log->confirmed->seat_count);
        if (buttons == NULL) {
            return false;
        }
        log->buttons = buttons;
        log->capacity = capacity;
    }
    return true;
}

void input_log_free(InputLog *log) {
    memory_free(log->confirmed);
    memory_free(log->buttons);
    *log = (InputLog){0};
}

void input_log_stop(InputLog *log, uint32_t steps) {
    Replay *recording = log->recorder.recording;
    if (recording != NULL && !log->is_saved) {
        recording->steps = steps < recording->steps ? steps : recording->steps;
        if (log->recorder.save != NULL) {
            log->recorder.save(log->recorder.context);
        }
    }
    log->is_saved = true;
}

// ## The log
static Buttons *frame_at(const InputLog *log, uint32_t frame) {
    return &log->buttons[(size_t)(frame % MAX_LOG_FRAMES) * log->confirmed->seat_count];
}

Buttons input_log_buttons(const InputLog *log, uint8_t seat, uint32_t frame) {
    return frame_at(log, frame)[seat];
}

Buttons input_log_predict(const InputLog *log, uint8_t seat, uint32_t frames) {
    return (Buttons){.held = frames > 0 ? input_log_buttons(log, seat, frames - 1).held : 0};
}

bool input_log_is_surprise(const InputLog *log, uint8_t seat, uint32_t frame) {
    return !buttons_equal(input_log_buttons(log, seat, frame), input_log_predict(log, seat, frame));
}

void input_log_put(InputLog *log, uint8_t seat, uint32_t frame, Buttons buttons) {
    frame_at(log, frame)[seat] = buttons;
}

void input_log_append(InputLog *log, uint8_t seat, Buttons buttons) {
    input_log_put(log, seat, log->known[seat]++, buttons);
}

void input_log_pack(const InputLog *log, uint8_t seat, uint32_t first, uint32_t end,
                    Stream *stream) {
    stream->first = first;
    stream->run_count = 0;
    for (uint32_t frame = first; frame < end && stream->run_count < MAX_RUNS;) {
        Buttons buttons = input_log_buttons(log, seat, frame);
        uint8_t frames = 0;
        do {
            frames++;
        } while (++frame < end && frames < UINT8_MAX &&
                 buttons_equal(buttons, input_log_buttons(log, seat, frame)));
        stream->runs[stream->run_count].buttons = buttons;
        stream->runs[stream->run_count++].frames = frames;
    }
}

uint8_t input_log_slowest_seat(const InputLog *log) {
    uint8_t slowest = 0;
    for (uint8_t seat = 1; seat < log->confirmed->seat_count; seat++) {
        slowest = log->known[seat] < log->known[slowest] ? seat : slowest;
    }
    return slowest;
}

uint32_t input_log_complete(const InputLog *log) {
    return log->known[input_log_slowest_seat(log)];
}

// ## Running frames
static uint8_t forfeit(const Match *match, uint8_t seat) {
    (void)match;
    (void)seat;
    return ANSWER_FORFEIT;
}

static bool toggles_pause(const Match *match, uint8_t command) {
    if (match->phase == MATCH_PAUSED) {
        return command == COMMAND_RESUME;
    }
    return match->phase != MATCH_OVER && (command == COMMAND_PAUSE || command == COMMAND_AWAY);
}

Events input_log_run(Match *match, const Buttons *buttons) {
    Input input = {0};
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        input.held[seat] = buttons[seat].held;
        input.pressed[seat] = buttons[seat].pressed;
        if (toggles_pause(match, buttons[seat].command)) {
            input.intent = match_intent_of_start(match);
        }
        if (buttons[seat].command == COMMAND_FORFEIT && match->seats[seat].source != forfeit) {
            match_seat(match, seat, forfeit, match->seats[seat].context);
        }
    }
    return match_frame(match, &input);
}

bool input_log_is_over(const InputLog *log) {
    return log->confirmed->phase == MATCH_OVER;
}

bool input_log_can_confirm(const InputLog *log) {
    return log->confirmed_frames < input_log_complete(log) && !input_log_is_over(log);
}

static void note_pause(InputLog *log, const Buttons *buttons) {
    for (uint8_t seat = 0; seat < log->confirmed->seat_count; seat++) {
        if (toggles_pause(log->confirmed, buttons[seat].command)) {
            log->paused_by = seat;
            log->pauser_is_away = buttons[seat].command == COMMAND_AWAY;
        }
    }
}

static uint32_t check_slot(uint32_t frames) {
    return frames / FRAMES_A_CHECK % CHECKS;
}

Events input_log_confirm(InputLog *log) {
    Match *match = log->confirmed;
    const Buttons *buttons = frame_at(log, log->confirmed_frames++);
    note_pause(log, buttons);
    Events events = input_log_run(match, buttons);
    log->steps += match->motion == MOTION_STEPPED;
    if (match->phase == MATCH_ENDING) {
        input_log_stop(log, UINT32_MAX);
    }
    if (log->confirmed_frames % FRAMES_A_CHECK == 0) {
        log->checksums[check_slot(log->confirmed_frames)] =
            match->setup.mode->checksum(&match->state) + match->phase;
    }
    return events;
}

// ## Checksums
Check input_log_check(const InputLog *log) {
    uint32_t frames = log->confirmed_frames / FRAMES_A_CHECK * FRAMES_A_CHECK;
    return (Check){frames, log->checksums[check_slot(frames)]};
}

bool input_log_contradicts(const InputLog *log, Check check) {
    return check.frames > 0 && check.frames <= log->confirmed_frames &&
           log->confirmed_frames - check.frames < CHECKS * FRAMES_A_CHECK &&
           log->checksums[check_slot(check.frames)] != check.checksum;
}
