#include "support/testing.h"

#include "support/setups.h"

#include "formats/setup_text.h"
#include "posix/trace.h"

Setup setup_of(const char *words, uint32_t seed) {
    Slice rest = slice_of(words);
    Assignment assignments[MAX_OPTIONS + MAX_SEATS];
    SetupRequest request = {.game = find_game(slice_take_word(&rest)), .assignments = assignments};
    request.mode = find_mode(request.game, slice_take_word(&rest));
    for (Assignment assignment; take_assignment(&rest, &assignment);) {
        uint32_t field;
        if (slice_is(assignment.name, "field") && slice_number(assignment.value, 10, &field)) {
            request.level = &request.game->levels[field - 1];
        } else {
            assignments[request.count++] = assignment;
        }
    }
    Setup setup;
    char why[200];
    EXPECT(setup_resolve(&request, &setup, &WRITER_FOR(why)) == SETUP_VALID, "%s: %s", words, why);
    setup.seed = seed;
    assert_null(setup_validate(&setup));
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
    trace_describe(&trace->setup, state, text, sizeof text);
    EXPECT(strcmp(text, trace->expected[step]) == 0, "%s:%u: %s", trace->path, step + 1, text);
}

const Replay *replay_from(const char *path, GameState *last_state) {
    static ReplayFile file;
    ParseError error;
    bool is_read = replay_read(&file, last_state, slice_of(contents(path, NULL)), &error);
    EXPECT(is_read, "%s:%u: %s", path, error.line, error.cause);
    return &file.replay;
}
