#include "posix/bots/bot.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

#include "formats/names.h"
#include "formats/observation.h"

enum { SHOWN_ERROR_BYTES = 200 };

void bot_name_by_command(Bot *bot) {
    Writer *writer = &WRITER_FOR(bot->name);
    Slice command = slice_of(bot->command);
    for (Slice word; (word = slice_take_word(&command)).length > 0;) {
        for (Slice rest; slice_split(word, '/', &(Slice){0}, &rest) && rest.length > 0;) {
            word = rest;
        }
        write_text(writer, writer->length > 0 ? " %S" : "%S", word);
    }
}

// ## Forfeits
//
// The last lines that fit, in one. The end of a traceback says the most.
static void write_last_errors(Slice errors, Writer *writer) {
    uint32_t most = 2 * SHOWN_ERROR_BYTES;
    Reader reader = {.rest = slice_after(errors, errors.length > most ? errors.length - most : 0)};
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
    int status = bot->child.pid != 0 ? child_stop(&bot->child) : 0;
    Writer writer = WRITER_FOR(bot->forfeit);
    if (bot->seat == NO_SEAT) {
        write_text(&writer, "%s cannot play: ", bot->name);
    } else {
        write_text(&writer, "%s (%s) forfeits at step %u: ", seat_words[bot->seat], bot->name,
                   bot->step);
    }
    if (cause != NULL) {
        va_list arguments;
        va_start(arguments, cause);
        write_text_from(&writer, cause, arguments);
        va_end(arguments);
    } else {
        write_end(status, &writer);
    }
    write_last_errors(child_errors(&bot->child), &writer);
    return ANSWER_FORFEIT;
}

// ## A game
void bot_start(Bot *bot, uint8_t seat) {
    bot_stop(bot);
    bot->seat = seat;
    bot->step = bot->answers = 0;
    bot->thinking_time = 0;
    bot->forfeit[0] = '\0';
    bot->is_thinking = false;
    bot->received = WRITER_FOR(bot->answer);
    if (bot->command == NULL) {
        forfeit(bot, "only a flag can name a program");
    } else if (!child_start(&bot->child, bot->command)) {
        forfeit(bot, "it cannot be started: %s", strerror(errno));
    }
}

void bot_stop(Bot *bot) {
    if (bot->child.pid != 0) {
        child_stop(&bot->child);
    }
}

// ## A move
void bot_ask(Bot *bot, const Match *match, uint32_t step) {
    Writer *question = &bot->question;
    question->length = 0;
    question->grows = true;
    observation_write(&match->setup, &match->state, bot->seat, step, question);
    write_text(question, "\n");
    bot->unsent = writer_text(question);
    bot->received = WRITER_FOR(bot->answer);
    bot->step = step;
    bot->asked_at = time_now();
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
    bot->thinking_time += bot->answers++ > 0 ? time_now() - bot->asked_at : 0;
    return pad;
}

bool bot_is_ready(Bot *bot) {
    if (bot->forfeit[0] != '\0') {
        return false;
    }
    child_exchange(&bot->child, &(Slice){0}, &bot->received, 0);
    Slice rest = writer_text(&bot->received);
    Slice word;
    if (writer_overflowed(&bot->received)) {
        forfeit(bot, "it floods its output, and answers unasked");
    } else if (take_line(&rest, &word)) {
        forfeit(bot, "it says \"%S\" before it is asked", slice_start(word));
    } else if (bot->child.output < 0) {
        forfeit(bot, NULL);
    }
    return bot->forfeit[0] == '\0';
}

// What has arrived is read before the time is judged, so a pause never makes a bot late.
uint8_t bot_answer(Bot *bot, const Mode *mode, Time patience) {
    if (bot->forfeit[0] != '\0') {
        return ANSWER_FORFEIT;
    }
    uint32_t allowed = bot->times.move + (bot->answers == 0 ? bot->times.start : 0);
    Time deadline = bot->asked_at + allowed * MILLISECOND;
    Time now = time_now();
    Time end = patience < deadline - now ? now + patience : deadline;
    for (bool is_last_try = false; !is_last_try; now = time_now()) {
        is_last_try = now >= end;
        child_exchange(&bot->child, &bot->unsent, &bot->received,
                       is_last_try ? 0 : (int)((end - now + MILLISECOND - 1) / MILLISECOND));
        uint8_t pad = read_answer(bot, mode);
        if (pad != ANSWER_PENDING) {
            return pad;
        }
    }
    if (end < deadline) {
        return ANSWER_PENDING;
    }
    return forfeit(bot,
                   "it is late, with no answer in %u ms (end each line and flush it; "
                   "%s gives longer)",
                   allowed, bot->answers == 0 ? "--start-time" : "--move-time");
}
