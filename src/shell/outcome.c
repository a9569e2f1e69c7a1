#include "shell/outcome.h"

#include "base/bytes.h"
#include "shell/match_view.h"
#include "shell/settings.h"

static Outcome outcome;
static uint8_t rank;
static bool is_open, has_progress, has_failed;

bool outcome_counts(const Setup *setup) {
    return setup_seats_of(setup, PLAYER_HUMAN) != 0 && setup_seats_of(setup, PLAYER_PROGRAM) == 0;
}

void outcome_begin(uint32_t game_id) {
    bytes_clear(&outcome, sizeof outcome);
    initials_copy(outcome.score.initials, shell.settings.initials);
    outcome.score.game_id = game_id;
    rank = TABLE_ROWS;
    is_open = true;
    has_progress = false;
    has_failed = false;

    Table table;
    shell.port->storage->read_table(&shell.match.setup, &table);
    shell.view.best = table.count > 0 ? table.scores[0].points : 0;
}

void outcome_note_progress(void) {
    has_progress = true;
}

// Returns whether its table now has it, or has no need of it.
static bool save_score(void) {
    const Storage *storage = shell.port->storage;
    Table table;
    outcome.score.points = shell.match.state.standing.record;
    storage->read_table(&shell.match.setup, &table);
    rank = table_rank(&table, &outcome.score);
    bool is_news = rank < TABLE_ROWS || outcome.won || outcome.lost || outcome.stars > table.stars;
    return !is_news || storage->save_outcome(&shell.match.setup, &outcome);
}

// Wins and losses are counted only if computers were on one side, and the people on the other.
static bool is_against_computers(void) {
    uint8_t people = shell.view.people;
    uint8_t first_team = people & 0x05;
    return shell.match.setup.mode->has_teams ? first_team == 0 || first_team == people
                                             : (people & (people - 1)) == 0;
}

// If the result cannot be stored, the suspended game stays, so that it can be earned again.
static void enter_result(void) {
    const Standing *standing = &shell.match.state.standing;
    if (result_winner(standing->result) != NO_SEAT && is_against_computers()) {
        outcome.lost = match_view_is_lost();
        outcome.won = !outcome.lost;
    }
    outcome.stars = shell.view.people & 1 ? standing->stars : 0;
    has_failed = !save_score();
    if (!has_failed) {
        outcome.won = false;
        outcome.lost = false;
        shell.port->storage->discard_suspended(shell.match.setup.game, shell.match.setup.mode);
    }
}

static void suspend(void) {
    const Storage *storage = shell.port->storage;
    if (has_progress || !storage->has_suspended(shell.match.setup.game, shell.match.setup.mode)) {
        has_failed = !storage->suspend(&shell.match, outcome.score.game_id);
    }
    if (shell.match.state.standing.record > outcome.score.points && !save_score()) {
        has_failed = true;
        outcome.score.points = 0;
    }
}

void outcome_save(void) {
    if (!outcome_counts(&shell.match.setup)) {
        return;
    }
    if (shell.match.state.standing.result == RESULT_UNFINISHED) {
        suspend();
    } else {
        enter_result();
    }
}

void outcome_close(void) {
    if (is_open) {
        is_open = false;
        if (shell.port->storage->save_replay != NULL) {
            shell.port->storage->save_replay();
        }
        outcome_save();
    }
}

uint8_t outcome_rank(void) {
    return rank;
}

bool outcome_has_failed(void) {
    return has_failed;
}

void outcome_rename(const char *initials) {
    if (!strings_equal(outcome.score.initials, initials)) {
        initials_copy(outcome.score.initials, initials);
        has_failed = !save_score();
    }
}
