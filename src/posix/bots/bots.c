#include "posix/bots/bots.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "formats/names.h"
#include "formats/observation.h"
#include "formats/replay.h"
#include "posix/bots/child.h"
#include "posix/clock.h"
#include "posix/files.h"
#include "posix/messages.h"

enum {
    MILLISECONDS_TO_START = 5000, // on top of the first move's time
    MILLISECONDS_A_FRAME = 4,     // a quick bot answers within the frame that asks it
    SHOWN_ERROR_BYTES = 200,
};

typedef struct {
    const char *command;
    Child child;
    uint32_t moves;
    bool is_thinking, has_forfeited;
    int64_t deadline;
    Writer question;
    Slice unsent;
    char answer[256];
    Writer received;
} Bot;

static Bot bots[MAX_SEATS];
static char names[MAX_SEATS][PLAYER_NAME_CAPACITY];
static uint32_t milliseconds_a_move;
static BotWaiting waiting_style;
static void (*report_forfeit)(uint8_t seat, const char *message);

// The command without the folders in its paths, which are long, and nobody else's business.
static void write_name(Slice command, Writer *writer) {
    for (Slice word; (word = slice_take_word(&command)).length > 0;) {
        for (Slice rest; slice_split(word, '/', &(Slice){0}, &rest) && rest.length > 0;) {
            word = rest;
        }
        write_text(writer, writer->length > 0 ? " %S" : "%S", word);
    }
}

void bots_allow(Setup *setup, uint32_t move_time, BotWaiting waiting) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        bots[seat].command = setup->players[seat] == PLAYER_PROGRAM ? setup->names[seat] : NULL;
        if (bots[seat].command != NULL) {
            write_name(slice_of(bots[seat].command), &WRITER_FOR(names[seat]));
            setup->names[seat] = names[seat];
        }
    }
    milliseconds_a_move = move_time;
    waiting_style = waiting;
}

void bots_on_forfeit(void (*report)(uint8_t seat, const char *message)) {
    report_forfeit = report;
}

// ## Forfeits
//
// The last lines that fit, in one. The end of a traceback says the most.
static void write_last_errors(const char *errors, Writer *writer) {
    Reader reader = {.rest = slice_of(errors)};
    const char *separator = "; its last error output: ";
    for (Slice line; reader_raw_line(&reader, &line);) {
        bool fits = line.length + reader.rest.length <= SHOWN_ERROR_BYTES;
        bool is_last = reader.rest.length == strspn(reader.rest.at, " \t\r\n");
        if ((fits || is_last) && slice_trim(line).length > 0) {
            write_text(writer, "%s%S", separator, slice_trim(line));
            separator = " | ";
        }
    }
}

// The shell gives 128 plus the number of a signal that ended its command.
static void write_end(int status, Writer *writer) {
    int code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) {
        write_text(writer, "it closed its output, or was killed");
    } else if (code > 128 && code < 128 + NSIG) {
        write_text(writer, "it crashed (%s)", strsignal(code - 128));
    } else {
        write_text(writer, "it exited with status %u", (uint32_t)code);
    }
}

// Without a cause, that is how the program ended. The format is `write_text`'s.
static uint8_t forfeit(Bot *bot, const char *cause, ...) {
    uint8_t seat = (uint8_t)(bot - bots);
    int status = bot->child.pid != 0 ? child_stop(&bot->child) : 0;
    char message[MESSAGE_CAPACITY];
    Writer writer = WRITER_FOR(message);
    write_text(&writer, "%s (%s) forfeits at step %u: ", seat_words[seat], names[seat], bot->moves);
    if (cause != NULL) {
        va_list arguments;
        va_start(arguments, cause);
        write_text_from(&writer, cause, arguments);
        va_end(arguments);
    } else {
        write_end(status, &writer);
    }
    write_last_errors(bot->child.last_errors, &writer);
    if (report_forfeit != NULL) {
        report_forfeit(seat, message);
    } else {
        progress_hide();
        warning("%s", message);
    }
    bot->has_forfeited = true;
    return ANSWER_FORFEIT;
}

// ## A move
static void ask(Bot *bot, const Match *match, uint8_t seat) {
    Writer *question = &bot->question;
    question->length = 0;
    question->grows = true;
    observation_write(&match->setup, &match->state, seat, bot->moves, question);
    write_text(question, "\n");
    bot->unsent = writer_text(question);
    bot->received = WRITER_FOR(bot->answer);
    bot->deadline =
        clock_milliseconds() + milliseconds_a_move + (bot->moves == 0 ? MILLISECONDS_TO_START : 0);
    bot->is_thinking = true;
}

static bool is_allowed(const Mode *mode, uint8_t pad) {
    uint8_t arrows = pad & PAD_ARROWS;
    return mode->control == CONTROL_HOLD ||
           ((arrows & (arrows - 1)) == 0 && (pad & ~PAD_ARROWS & ~mode->buttons) == 0);
}

// Takes the first line that is not blank, if that is whole.
static bool take_line(Slice *text, Slice *line) {
    for (Slice rest; slice_split(*text, '\n', line, &rest);) {
        *text = rest;
        line->length -= line->length > 0 && line->at[line->length - 1] == '\r';
        *line = slice_trim(*line);
        if (line->length > 0) {
            return true;
        }
    }
    return false;
}

static uint8_t read_answer(Bot *bot, const Mode *mode) {
    if (writer_overflowed(&bot->received)) {
        return forfeit(bot, "it floods its output, where one short line is wanted");
    }
    Slice rest = writer_text(&bot->received);
    Slice word;
    uint8_t pad;
    if (!take_line(&rest, &word)) {
        return bot->child.output < 0 ? forfeit(bot, NULL) : ANSWER_PENDING;
    }
    if (!pad_read(word, &pad) || !is_allowed(mode, pad)) {
        return forfeit(bot, "its answer \"%S\" is not one of U, D, L, R and -", slice_start(word));
    }
    if (take_line(&rest, &word)) {
        return forfeit(bot, "it floods its output, with more than one line for a step");
    }
    if (bot->unsent.length > 0) {
        return bot->child.output < 0 ? forfeit(bot, NULL)
                                     : forfeit(bot, "it floods its output, and answers unasked");
    }
    bot->is_thinking = false;
    bot->moves++;
    return pad;
}

// What has arrived is read before the time is judged, so a pause never makes a bot late.
static uint8_t bot_pad(const Match *match, uint8_t seat) {
    Bot *bot = &bots[seat];
    if (bot->has_forfeited) {
        return ANSWER_FORFEIT;
    }
    if (!bot->is_thinking) {
        ask(bot, match, seat);
    }
    int64_t now = clock_milliseconds();
    int64_t end = waiting_style == BOTS_PEND && now + MILLISECONDS_A_FRAME < bot->deadline
                      ? now + MILLISECONDS_A_FRAME
                      : bot->deadline;
    for (bool is_last_try = false; !is_last_try; now = clock_milliseconds()) {
        is_last_try = now >= end;
        child_exchange(&bot->child, &bot->unsent, &bot->received,
                       is_last_try ? 0 : (int)(end - now));
        uint8_t pad = read_answer(bot, match->setup.mode);
        if (pad != ANSWER_PENDING) {
            return pad;
        }
    }
    if (end < bot->deadline) {
        return ANSWER_PENDING;
    }
    return forfeit(bot,
                   "it is late, with no answer in %u ms (end each line and flush it; "
                   "--move-time gives longer)",
                   milliseconds_a_move + (bot->moves == 0 ? MILLISECONDS_TO_START : 0));
}

void bots_seat(Match *match) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Bot *bot = &bots[seat];
        if (bot->child.pid != 0) {
            child_stop(&bot->child);
        }
        if (match == NULL || match->setup.players[seat] != PLAYER_PROGRAM) {
            continue;
        }
        *bot = (Bot){.command = bot->command, .question = bot->question};
        match_seat(match, seat, bot_pad, NULL);
        if (bot->command == NULL) {
            forfeit(bot, "only a flag can name a program");
        } else if (!child_start(&bot->child, bot->command)) {
            forfeit(bot, "it cannot be started: %s", strerror(errno));
        }
    }
}
