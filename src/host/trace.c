#include "host/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/art.h"
#include "core/checksum.h"
#include "formats/names.h"
#include "games/pong/classic.h"
#include "host/messages.h"

enum { LONGEST_LINE = 200 };

// A game with a field is traced by its picture, in the letters of the original.
static void describe_picture(const Mode *mode, const GameState *state, char *text, size_t size) {
    static View view;
    uint32_t counts[UINT8_MAX + 1] = {0};
    uint32_t sum = CHECKSUM_START;
    mode->show(state, &view);
    for (uint8_t y = 0; y < view.rows; y++) {
        uint8_t row[FIELD_MAX_COLUMNS];
        mode->show_row(state, y, row);
        for (uint8_t x = 0; x < view.columns; x++) {
            row[x] = (uint8_t)mode->look->cells[row[x]].letter;
            counts[row[x]]++;
        }
        sum = checksum_bytes(sum, row, view.columns);
    }
    snprintf(text, size, "%u %u %08x", counts['@'], counts['o'], sum);
}

void trace_describe(const Mode *mode, const GameState *state, char *text, size_t size) {
    const Standing *standing = &state->standing;
    const ClassicPong *pong = (const ClassicPong *)state;
    if (standing->result != RESULT_UNFINISHED) {
        snprintf(text, size, "over %u", standing->score[0]);
    } else if (mode->show_row != NULL) {
        describe_picture(mode, state, text, size);
    } else {
        snprintf(text, size, "%u %u %u %u %u %u %u", pong->left_y, pong->right_y, pong->ball_x,
                 pong->ball_y, pong->direction, standing->score[0], standing->score[1]);
    }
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
    Fault fault;
    if (length > LONGEST_LINE) {
        fatal(EXIT_FAILURE, "line %u is longer than %d characters; it must be one word of keys",
              line, LONGEST_LINE);
    }
    if (!reader_open(&reader, (Slice){text, length - (length > 0 && text[length - 1] == '\r')},
                     LONGEST_LINE, &fault)) {
        fatal(EXIT_FAILURE, "line %u: %s", line, fault.cause);
    }
    *word = slice_uncommented(reader.rest);
    return c != EOF || length > 0;
}

int trace(const Setup *setup) {
    static GameState state;
    const Mode *mode = setup->mode;
    if (strcmp(mode->name, "classic") != 0) {
        fatal(EXIT_USAGE, "trace plays classic mode only");
    }
    game_start(&state, setup);
    uint32_t step = 0;
    Slice word;
    for (uint32_t line = 1; state.standing.result == RESULT_UNFINISHED && read_word(line, &word);
         line++) {
        if (word.length > 0) {
            char text[64];
            mode->step(&state, read_pad(mode, word, line), 0);
            trace_describe(mode, &state, text, sizeof text);
            printf("%u %.*s %s\n", ++step, (int)word.length, word.at, text);
            flush_output(); // another program may wait for each line before its next word
        }
    }
    return EXIT_SUCCESS;
}
