#include "posix/simulate.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/names.h"
#include "posix/bots/bots.h"
#include "posix/messages.h"
#include "posix/replay_files.h"

static uint32_t total_score(const Standing *standing) {
    uint32_t total = 0;
    for (uint8_t side = 0; side < MAX_SEATS; side++) {
        total += standing->score[side];
    }
    return total;
}

uint32_t simulate_match(Match *match, const Setup *setup, Replay *recording) {
    return simulate_match_within(STALLED_STEPS, match, setup, recording);
}

uint32_t simulate_match_within(uint32_t patience, Match *match, const Setup *setup,
                               Replay *recording) {
    static AiState ais[MAX_SEATS];
    const Standing *standing = &match->state.standing;
    match_start(match, setup);
    match_seat_computers(match, ais);
    bots_seat(match);
    if (recording != NULL) {
        match_record(match, recording);
    }
    bool may_never_end = setup->mode->policy == NULL;
    uint32_t steps = 0;
    for (uint32_t stalled = 0; standing->result == RESULT_UNFINISHED && stalled < patience;) {
        uint32_t points = total_score(standing);
        if (match_ask(match)) {
            match_step(match);
            steps++;
            stalled = total_score(standing) == points || may_never_end ? stalled + 1 : 0;
        }
    }
    bots_seat(NULL);
    return steps;
}

// A folder takes a replay of every game.
static Path record_path(const char *target, uint32_t seed) {
    struct stat status;
    Path path;
    bool is_folder = stat(target, &status) == 0 && S_ISDIR(status.st_mode);
    write_text(&WRITER_FOR(path.text), is_folder ? "%s/%u.replay" : "%s", target, seed);
    return path;
}

static void record(const char *target, const Replay *replay) {
    Path path = record_path(target, replay->setup.seed);
    if (!replay_save(path.text, replay)) {
        fatal(EXIT_FAILURE, "cannot record to %s: %s", path.text, strerror(errno));
    }
}

static void check_players(const Setup *setup) {
    if (setup_seats_of(setup, PLAYER_HUMAN) == 0) {
        return;
    }
    if (setup->mode->policy == NULL) {
        fatal(EXIT_USAGE, "%s mode has no computer players to simulate; the other modes do",
              setup->mode->name);
    }
    fatal(EXIT_USAGE, "simulate needs computer players: easy, normal, hard, expert, master or "
                      "exec:COMMAND, not human");
}

int simulate(const Command *command) {
    static Match match;
    Setup setup;
    uint32_t game_count = 1;
    command_setup(command, &setup);
    command_number(command, "games", 1, UINT32_MAX, &game_count);
    check_players(&setup);
    bots_allow(&setup, command_bot_times(command), BOTS_BLOCK);
    const char *target = command_flag(command, "record");
    static Replay replay;
    Replay *recording = target != NULL ? &replay : NULL;
    if (target != NULL) {
        replay_check_target(record_path(target, setup.seed).text);
    }

    uint8_t columns = setup_sides(&setup) > 2 ? MAX_SEATS : 2;
    printf("seed,result,steps,score1,score2%s\n", columns > 2 ? ",score3,score4" : "");
    for (uint32_t done = 0; done < game_count; done++, setup.seed++) {
        setup_validate(&setup); // a daily game keeps its date's seed
        flush_output();
        progress_show(done, game_count);
        uint32_t steps = simulate_match(&match, &setup, recording);
        progress_hide();
        printf("%u,%s,%u", setup.seed, result_words[match.state.standing.result], steps);
        for (uint8_t side = 0; side < columns; side++) {
            printf(",%u", match.state.standing.score[side]);
        }
        printf("\n");
        if (target != NULL) {
            record(target, recording);
        }
    }
    return EXIT_SUCCESS;
}
