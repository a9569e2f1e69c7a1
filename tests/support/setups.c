#include "support/testing.h"

#include "support/setups.h"

#include "formats/words.h"
#include "host/trace.h"

static void set(Setup *setup, Slice name, Slice text) {
    const Mode *mode = setup->mode;
    const Option *option = find_option(mode->options, mode->option_count, name);
    uint16_t value = 0;
    if (option != NULL) {
        assert_true(option_read(option, text, &value));
        setup->values[option - mode->options] = value;
    } else if (slice_is(name, "field")) {
        assert_true(option_read(&(Option){.least = 1, .most = 12}, text, &value));
        setup->level = &setup->game->levels[value - 1];
    } else {
        assert_true(option_read(&player_option, text, &value));
        setup->players[slice_is(name, "p2")] = (uint8_t)value;
    }
}

Setup setup_of(const char *words, uint32_t seed) {
    Slice rest = slice_of(words);
    Setup setup;
    const Game *game = find_game(slice_take_word(&rest));
    setup_defaults(&setup, game, find_mode(game, slice_take_word(&rest)));
    for (Slice name, value; slice_split(slice_take_word(&rest), '=', &name, &value);) {
        set(&setup, name, value);
    }
    setup.seed = seed;
    assert_null(setup_settle(&setup));
    return setup;
}

const Trace *trace_from(const char *path) {
    static Trace trace;
    const char *options = strstr(path, "-length");
    char words[64] = "pong classic";
    if (options != NULL) {
        snprintf(words, sizeof words, "nibbles classic length=%ld apples=%ld",
                 strtol(options + 7, NULL, 10), strtol(strstr(options, "-apples") + 7, NULL, 10));
    }
    trace.path = path;
    trace.setup = setup_of(words, options ? strtoul(strstr(options, "-seed") + 5, NULL, 10) : 0);
    trace.steps = 0;
    FILE *file = fopen(path, "r");
    EXPECT(file != NULL, "cannot open %s", path);
    for (char keys[8]; fscanf(file, "%*s %7s %39[^\n]", keys, trace.expected[trace.steps]) == 2;) {
        assert_true(pad_read(slice_of(keys), &trace.pads[trace.steps++]));
    }
    fclose(file);
    assert_true(trace.steps > 0);
    return &trace;
}

void assert_traced(const Trace *trace, uint32_t step, const GameState *state) {
    char text[64];
    trace_describe(trace->setup.mode, state, text, sizeof text);
    EXPECT(strcmp(text, trace->expected[step]) == 0, "%s:%u: %s", trace->path, step + 1, text);
}

const Replay *replay_from(const char *path, GameState *last_state) {
    static Replay replay;
    Fault fault;
    bool is_read = replay_read(&replay, last_state, slice_of(contents(path, NULL)), &fault);
    EXPECT(is_read, "%s:%u: %s", path, fault.line, fault.cause);
    return &replay;
}
