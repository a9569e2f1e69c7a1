#include "shell/outcome.h"

#include "base/bytes.h"
#include "shell/ghost.h"
#include "shell/match_view.h"

// A port that is killed loses no more than eight seconds.
enum { FRAMES_WORTH_KEEPING = 299, FRAMES_AN_AUTOSAVE = 480 };

#define GAME_ID_MARK UINT32_C(0x80000000) // keeps an id from being 0

static Keeping *const keeping = &shell.keeping;

bool outcome_counts(const Plan *plan) {
    return setup_seats_of(&plan->setup, PLAYER_HUMAN) != 0 &&
           setup_seats_of(&plan->setup, PLAYER_PROGRAM) == 0 && !plan->is_trial;
}

void outcome_begin(bool is_continued) {
    bytes_clear(keeping, sizeof *keeping);
    initials_copy(keeping->outcome.score.initials, shell.settings.initials);
    keeping->outcome.is_practice = shell.plan.is_practice;
    keeping->rank = TABLE_ROWS;
    keeping->is_open = true;
    keeping->has_begun = is_continued;
    keeping->played_frames = is_continued ? FRAMES_WORTH_KEEPING : 0;

    Table table;
    store_read_table(&shell.match.setup, &table);
    if (!is_continued) {
        uint32_t id = shell.port->fresh_seed();
        while (table_row_of(&table, id | GAME_ID_MARK) < TABLE_ROWS) {
            id++;
        }
        shell.plan.game_id = id | GAME_ID_MARK;
    }

    // A continued game may lead its table already, and is no rival to itself.
    uint8_t rank = table_row_of(&table, shell.plan.game_id) == 0;
    if (!shell.plan.is_trial) {
        shell.view.best = rank < table.count ? table.scores[rank].points : 0;
        ghost_open(rank);
    }
}

HOT bool outcome_is_worth_keeping(void) {
    return keeping->played_frames == FRAMES_WORTH_KEEPING;
}

// ## Its score
static bool is_news(const Table *table, const Outcome *outcome) {
    if (shell.match.state.standing.result == RESULT_UNFINISHED) {
        return table_is_behind(table, &outcome->score) ||
               (table->is_practice && !outcome->is_practice && outcome->score.points > 0);
    }
    bool has_entry = outcome->score.points > 0 || outcome->stars > 0;
    return keeping->rank < TABLE_ROWS || outcome->won || outcome->lost ||
           outcome->stars > table->stars ||
           (table->is_practice && !outcome->is_practice && has_entry);
}

// Returns whether its table now has it, or has no need of it. A win or a loss is counted only once.
static bool save_score(void) {
    Outcome *outcome = &keeping->outcome;
    outcome->score.points = shell.match.state.standing.record;
    outcome->score.game_id = shell.plan.game_id;
    Table table;
    store_refresh();
    store_read_table(&shell.match.setup, &table);
    keeping->rank = table_rank(&table, &outcome->score);
    bool is_saved = !is_news(&table, outcome) || store_add_outcome(&shell.match.setup, outcome);
    outcome->won = false;
    outcome->lost = false;
    return is_saved;
}

// Wins and losses are counted only if computers were on one side, and the people on the other.
static bool is_against_computers(void) {
    uint8_t people = shell.view.people;
    uint8_t first_team = people & 0x05;
    return shell.match.setup.mode->has_teams ? first_team == 0 || first_team == people
                                             : (people & (people - 1)) == 0;
}

// If the result cannot be stored, the game stays to be continued, so that it can be earned again.
static void enter_result(void) {
    const Standing *standing = &shell.match.state.standing;
    Outcome *outcome = &keeping->outcome;
    if (result_winner(standing->result) != NO_SEAT && is_against_computers()) {
        outcome->lost = match_view_is_lost();
        outcome->won = !outcome->lost;
    }
    outcome->stars = shell.view.people & 1 ? standing->stars : 0;
    store_claim(&shell.plan);
    keeping->has_failed = !save_score();
    if (keeping->has_failed) {
        store_suspend(&shell.plan, &shell.match, false);
    } else {
        store_finish(&shell.plan);
    }
}

void outcome_rename(const char *initials) {
    if (!strings_equal(keeping->outcome.score.initials, initials)) {
        initials_copy(keeping->outcome.score.initials, initials);
        keeping->has_failed |= !save_score();
    }
}

// ## The game
void outcome_save(void) {
    keeping->unsaved_frames = 0;
    if (!outcome_counts(&shell.plan)) {
        return;
    }
    if (shell.match.state.standing.result != RESULT_UNFINISHED) {
        enter_result();
        return;
    }
    bool is_kept = !outcome_is_worth_keeping() || store_suspend(&shell.plan, &shell.match, false);
    keeping->has_failed = !save_score() || !is_kept;
}

void outcome_close(void) {
    if (keeping->is_open) {
        keeping->is_open = false;
        outcome_save();
        store_save_replay(keeping->has_begun ||
                          shell.match.state.standing.result != RESULT_UNFINISHED);
        if (shell.port->server != NULL && outcome_counts(&shell.plan)) {
            shell.port->server->enter_game();
        }
    }
}

// In play only the game is saved. Its score follows from it, and enters its table later.
static void autosave(void) {
    keeping->unsaved_frames = 0;
    if (outcome_counts(&shell.plan)) {
        store_suspend(&shell.plan, &shell.match, true);
    }
}

HOT void outcome_follow(void) {
    if (shell.match.state.standing.result != RESULT_UNFINISHED) {
        outcome_close();
    } else if (shell.match.phase != MATCH_RUNNING) {
        return;
    } else if (!outcome_is_worth_keeping()) {
        keeping->has_begun |= shell.view.count == 0;
        keeping->played_frames++;
        keeping->unsaved_frames = FRAMES_AN_AUTOSAVE - 1;
    } else if (shell.port->autosaves && ++keeping->unsaved_frames == FRAMES_AN_AUTOSAVE) {
        autosave();
    }
}
