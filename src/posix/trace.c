#include "posix/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/names.h"
#include "formats/observation.h"
#include "match/match.h"
#include "posix/messages.h"

enum { LONGEST_LINE = 200 };

void trace_describe(const Setup *setup, const GameState *state, char *text, size_t size) {
    Text line = {0};
    if (state->standing.result != RESULT_UNFINISHED) {
        text_set(&line, "over ");
        text_add_number(&line, state->standing.score[0]);
    } else {
        observer_of(setup->game)->trace(state, &line);
    }
    snprintf(text, size, "%s", line.chars);
}

static uint8_t read_pad(const Mode *mode, Slice word, uint32_t line) {
    bool takes_chords = mode->control == CONTROL_HOLD;
    uint8_t pad;
    if (!pad_read(word, &pad) || (!takes_chords && (word.length > 1 || (pad & ~PAD_ARROWS)))) {
        fatal(EXIT_FAILURE, "line %u: unknown key word \"%.*s\"; it must be %s", line,
              (int)slice_start(word).length, word.at,
              takes_chords ? "- or letters from U D L R A B" : "one of - U D L R");
    }
    return pad;
}

// Returns false at the end of the input. The word is empty for a blank line.
static bool read_word(uint32_t line, Slice *word) {
    static char text[LONGEST_LINE + 2];
    uint32_t length = 0;
    int c;
    while ((c = getchar()) != EOF && c != '\n' && length <= LONGEST_LINE) {
        text[length++] = (char)c;
    }
    Reader reader;
    ParseError error;
    if (length > LONGEST_LINE) {
        fatal(EXIT_FAILURE, "line %u is longer than %d characters; it must be one word of keys",
              line, LONGEST_LINE);
    }
    if (!reader_open(&reader, (Slice){text, length - (length > 0 && text[length - 1] == '\r')},
                     LONGEST_LINE, &error)) {
        fatal(EXIT_FAILURE, "line %u: %s", line, error.cause);
    }
    *word = slice_uncommented(reader.rest);
    return c != EOF || length > 0;
}

int trace(const Setup *setup) {
    static Match match;
    const Mode *mode = setup->mode;
    if (strcmp(mode->name, "classic") != 0 || observer_of(setup->game) == NULL) {
        fatal(EXIT_USAGE, "trace plays classic mode only");
    }
    match_start(&match, setup);
    uint32_t step = 0;
    Slice word;
    for (uint32_t line = 1;
         match.state.standing.result == RESULT_UNFINISHED && read_word(line, &word); line++) {
        if (word.length > 0) {
            char text[64];
            match.pads[0] = read_pad(mode, word, line);
            match_step(&match);
            trace_describe(setup, &match.state, text, sizeof text);
            printf("%u %.*s %s\n", ++step, (int)word.length, word.at, text);
            flush_output(); // another program may wait for each line before its next word
        }
    }
    return EXIT_SUCCESS;
}
