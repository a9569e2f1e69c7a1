#include "shell/ghost.h"

#if HAS_GHOST
#include "base/memory.h"
#include "store/medium.h"

static Ghost *const ghost = &shell.ghost;

void ghost_challenge(const Replay *replay) {
    ghost->is_friends = replay_copy(&ghost->run, replay);
    const char *name = setup_seats(&replay->setup) == 1 ? replay->setup.names[0] : NULL;
    write_text(&WRITER_FOR(ghost->name), "%s", name != NULL ? name : "Friend");
}

static bool find_run(uint8_t rank) {
    const Mode *mode = shell.match.setup.mode;
    ghost->is_friends = ghost->is_friends && shell.plan.is_challenge;
    return ghost->is_friends || (shell.view.best > 0 && (mode->is_daily || IS_CAMPAIGN(mode)) &&
                                 store_copy_score_replay(&shell.match.setup, rank, &ghost->run));
}

static bool has_ended(void) {
    return ghost->playback.step == ghost->run.steps;
}

void ghost_open(uint8_t rank) {
    uint8_t people = setup_seats_of(&shell.match.setup, PLAYER_HUMAN);
    if (people == 0 || !find_run(rank)) {
        return;
    }
    Match *match = memory_resize(ghost->playback.match, sizeof *match);
    if (match == NULL) {
        return;
    }

    // The run's own level is gone, and the match has the same.
    uint32_t seed = ghost->run.setup.seed;
    ghost->run.setup = shell.match.setup;
    ghost->run.setup.seed = seed;
    match_start(match, &ghost->run.setup);
    playback_start(&ghost->playback, &ghost->run, match);
    if (ghost->is_friends) {
        playback_seek(&ghost->playback, ghost->run.steps);
        shell.view.best = match->state.standing.record;
        shell.view.best_label = ghost->name;
    }
    playback_seek(&ghost->playback, store_recording()->steps);
    shell.view.ghost = has_ended() ? NULL : &match->state;
    shell.view.ghost_seat = (uint8_t)__builtin_ctz(people);
}

// It keeps time with the match, and so stands still in a pause or a countdown.
void ghost_follow(void) {
    const Match *own = &shell.match;
    bool has_run = own->motion != MOTION_NONE ||
                   (own->phase == MATCH_RUNNING && own->wait < own->state.standing.frames);
    if (shell.view.ghost == NULL || !has_run) {
        return;
    }
    playback_frame(&ghost->playback);
    if (ghost->playback.match->motion != MOTION_NONE) {
        shell.view.ghost = has_ended() ? NULL : shell.view.ghost;
        shell.changes |= CHANGED_SPRITES;
    }
}

uint16_t ghost_quiet_frames(void) {
    bool moves = shell.view.ghost != NULL && shell.match.phase == MATCH_RUNNING;
    return moves ? (uint16_t)(ghost->playback.match->wait - 1) : SHELL_FOREVER;
}
#endif
