// Two windows walk at random through all that a player can do, on one store. A plain model lists
// what they were told is kept, and after every act all of it must still be there.
#include "support/testing.h"

#include "base/memory.h"
#include "support/memory_port.h"
#include "support/setups.h"

enum { WALKS = 20, ACTS = 160, MOST = 1024, DAYS = 64 };

static unsigned seed;

static int below(int bound) {
    return rand_r(&seed) % bound;
}

// ## The model
//
// A line of play: a setup, and the pads so far.
typedef struct {
    char setup[TABLE_NAME_CAPACITY + 16];
    uint32_t steps;
    StepPads *pads;
} LineOfPlay;

typedef struct {
    Setup setup;
    Table least; // its best score, wins, losses and stars, at least
    char initials[INITIALS + 1];
} Earned;

static struct {
    LineOfPlay kept[MOST], ended[MOST]; // ended: finished or dropped
    int kept_count, ended_count;
    Earned earned[MOST];
    int earned_count;
    int day;
    bool was_played[DAYS], may_have_been_played[DAYS];
} model;

static struct { int continued, finished, forked, merged, dropped, failed; } seen;

static LineOfPlay line_of_play(const Replay *replay, uint32_t steps) {
    LineOfPlay line = {.steps = steps, .pads = calloc(steps + 1, sizeof(StepPads))};
    Writer writer = WRITER_FOR(line.setup);
    write_text(&writer, "%u ", replay->setup.seed);
    scores_write_table_name(&replay->setup, &writer);
    for (uint32_t step = 0; step < steps; step++) {
        line.pads[step] = replay->history[step];
    }
    return line;
}

static bool leads_to_any(const LineOfPlay *start, const LineOfPlay *lines, int count) {
    for (int i = 0; i < count; i++) {
        if (strcmp(start->setup, lines[i].setup) == 0 && start->steps <= lines[i].steps &&
            memcmp(start->pads, lines[i].pads, start->steps * sizeof(StepPads)) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_reliable(void) {
    return memory.changes_left > 0 && !shell.keeping.has_failed;
}

static Earned *earned_in(const Setup *setup) {
    char names[2][TABLE_NAME_CAPACITY];
    scores_write_table_name(setup, &WRITER_FOR(names[0]));
    for (int i = 0; i < model.earned_count; i++) {
        scores_write_table_name(&model.earned[i].setup, &WRITER_FOR(names[1]));
        if (strcmp(names[0], names[1]) == 0) {
            return &model.earned[i];
        }
    }
    Earned *earned = &model.earned[model.earned_count++];
    *earned = (Earned){*setup};
    earned->setup.level = level_copy(setup->level);
    return earned;
}

static void note_score(bool is_sure) {
    const Setup *setup = &shell.match.setup;
    uint16_t record = shell.match.state.standing.record;
    Table *least = &earned_in(setup)->least;
    if (is_sure && record > least->scores[0].points) {
        least->scores[0].points = record;
    }
    if (setup->mode->is_daily && !shell.plan.is_practice && record > 0) {
        int day = (setup->values[1] - 1) * 31 + setup->values[2] - 1;
        model.may_have_been_played[day] = true;
        model.was_played[day] |= is_sure;
    }
}

// After a pause or on leaving.
static void note_saved(bool was_worth_keeping) {
    if (was_worth_keeping && is_reliable()) {
        model.kept[model.kept_count++] = line_of_play(store_recording(), store_recording()->steps);
    }
    seen.failed += shell.keeping.has_failed;
    note_score(is_reliable());
}

static void note_result(void) {
    const Standing *standing = &shell.match.state.standing;
    Table *least = &earned_in(&shell.match.setup)->least;
    if (!shell.keeping.has_failed) {
        model.ended[model.ended_count++] =
            line_of_play(store_recording(), store_recording()->steps);
    }
    if (is_reliable()) {
        least->wins += standing->result == RESULT_P1;
        least->losses += standing->result == RESULT_P2;
        least->stars = standing->stars > least->stars ? standing->stars : least->stars;
    }
    note_score(is_reliable());
    seen.finished++;
}

// ## The check, from a third window
static void check_games(void) {
    static LineOfPlay stored[MOST];
    int count = 0;
    for (int i = 0; i < memory.count; i++) {
        if (strncmp(memory.texts[i].key, "suspended.", 10) == 0) {
            ParseError error;
            const Replay *replay =
                store_read_replay(slice_of(strstr(memory.texts[i].text, "twobit replay")), &error);
            EXPECT(replay != NULL, "%s", error.cause);
            stored[count++] = line_of_play(replay, replay->steps);
        }
    }
    assert_int_equal(store_unfinished_count(), count);
    for (int i = 0; i < model.kept_count; i++) {
        const LineOfPlay *kept = &model.kept[i];
        EXPECT(leads_to_any(kept, stored, count) ||
                   leads_to_any(kept, model.ended, model.ended_count),
               "lost: %s at step %u", kept->setup, kept->steps);
    }
    while (count > 0) {
        free(stored[--count].pads);
    }
}

static void check_tables(void) {
    for (const Earned *earned = model.earned; earned < model.earned + model.earned_count;
         earned++) {
        Table table;
        store_read_table(&earned->setup, &table);
        assert_true(table.scores[0].points >= earned->least.scores[0].points);
        assert_true(table.stars >= earned->least.stars);
        assert_true(table.wins >= earned->least.wins && table.losses >= earned->least.losses);
    }
    Setup today = setup_of("nibbles daily", 0);
    daily_select_today(&today);
    int least = model.was_played[model.day];
    int most = model.may_have_been_played[model.day];
    for (int day = model.day - 1; day >= 0 && model.was_played[day]; day--) {
        least++;
    }
    for (int day = model.day - 1; day >= 0 && model.may_have_been_played[day]; day--) {
        most++;
    }
    assert_in_range(daily_streak(&today), least, most);
}

// ## Acts
static bool is_in_game(void) {
    return shell_match() != NULL && shell.keeping.is_open && shell.view.activity != ACTIVITY_DEMO;
}

static void leave(void) {
    bool was_in_game = is_in_game() && shell.match.state.standing.result == RESULT_UNFINISHED;
    bool was_ended = is_in_game() && !was_in_game;
    bool was_worth_keeping = shell.keeping.played_frames >= 299;
    uint32_t id = shell.plan.game_id;
    shell_close();
    if (was_in_game) {
        note_saved(was_worth_keeping);
        seen.forked += id != shell.plan.game_id;
    } else if (was_ended) {
        note_result();
    }
}

// A person who plays as the computer does, but for a slip now and then. Whatever happens next, the
// game must be kept as it was eight seconds ago.
static void play(void) {
    AiState ai;
    Match *match = &shell.match;
    if (!is_in_game()) {
        return;
    }
    Setup setup = match->setup;
    setup.players[0] = PLAYER_HARD;
    ai_start(&ai, &setup, 0);
    uint32_t id = shell.plan.game_id;
    uint32_t steps_then = 0;
    int slips = below(3) == 0 ? 3 : 40;
    for (int frames = below(3) == 0 ? below(200) : below(1500), running = 0; frames > 0; frames--) {
        uint8_t pad = match->phase == MATCH_PAUSED ? PAD_START : 0;
        if (shell.view.waiting != 0) {
            pad = setup.mode->heading(&match->state, 0);
        } else if (match->phase == MATCH_RUNNING && match->wait == 1) {
            pad = below(slips) == 0 ? 1 << below(4) : setup.mode->policy(&match->state, &ai);
        }
        shell_frame(&(Input){.held = {pad}, .pressed = {pad}});
        if (match->state.standing.result != RESULT_UNFINISHED) {
            note_result();
            break;
        }
        running += match->phase == MATCH_RUNNING;
        steps_then = running == 300 ? store_recording()->steps : steps_then;
        if (running == 300 + 480 && memory.room == NO_LIMIT && memory.changes_left > 0) {
            model.kept[model.kept_count++] = line_of_play(store_recording(), steps_then);
        }
    }
    seen.forked += id != shell.plan.game_id;
    note_score(false);
}

static void pause_game(void) {
    if (is_in_game() && shell.match.phase <= MATCH_COUNTDOWN) {
        shell_pause();
        note_saved(shell.keeping.played_frames >= 299);
    }
}

static void start_from_menus(void) {
    leave();
    shell_back();
    shell_choose(below(2));
    if (line_of("Size") >= 0 || line_of("Today") >= 0) {
        set_line_quietly("Mode", below(2) ? "endless" : "daily");
    }
    shell_choose(line_of("Play"));
}

// None of these may change the menus.
static void start_from_outside(void) {
    static const char *const links[] = {
        "pong modern to=2 p2=easy",       "nibbles endless size=8x8 speed=9",
        "nibbles adventure level=1",      "nibbles adventure level=3",
        "nibbles daily daily=2027-01-01", "nibbles duel p2=easy speed=9 size=9x9"};
    leave();
    Settings before = shell.settings;
    Plan plan = {.setup = setup_of(links[below(COUNT(links))], 0)};
    const Replay *last = below(4) == 0 ? store_last_replay(&(ParseError){0}) : NULL;
    if (last != NULL) {
        shell_watch(last);
        shell_challenge();
    } else if (IS_CAMPAIGN(plan.setup.mode) && below(2) == 0) {
        plan.campaign = own_campaign;
        progress_catch_up(&plan);
        shell_play(&plan);
    } else {
        shell_play(&plan);
    }
    assert_memory_equal(&before, &shell.settings, sizeof before);
}

static void continue_game(void) {
    leave();
    uint32_t count = store_unfinished_count();
    if (count > 0) {
        assert_null(shell_continue(store_unfinished_at(below(3) > 0 ? 0 : below((int)count))->id));
        seen.continued++;
    }
}

static void drop_game(void) {
    leave();
    uint32_t count = store_unfinished_count();
    char key[32];
    if (count > 0) {
        uint32_t id = store_unfinished_at(below((int)count))->id;
        snprintf(key, sizeof key, "suspended.%08x", id);
        const Replay *replay = store_read_replay(
            slice_of(strstr(memory_text(key), "twobit replay")), &(ParseError){0});
        model.ended[model.ended_count++] = line_of_play(replay, replay->steps);
        store_drop(id, "ABC");
        seen.dropped++;
    }
}

// An export of some time ago is merged in, twice.
static Memory archive;

static void merge_or_export(void) {
    leave();
    for (int i = 0; i < archive.count && memory.room == NO_LIMIT; i++) {
        seen.merged +=
            store_merge(archive.texts[i].key, slice_of(archive.texts[i].text)) == MERGE_ADDED;
    }
    for (int i = 0; i < archive.count && memory.room == NO_LIMIT && memory.changes_left > 0; i++) {
        assert_int_equal(store_merge(archive.texts[i].key, slice_of(archive.texts[i].text)),
                         MERGE_KNOWN);
    }
    while (archive.count > 0) {
        free(archive.texts[--archive.count].text);
    }
    for (; archive.count < memory.count; archive.count++) {
        archive.texts[archive.count] = memory.texts[archive.count];
        archive.texts[archive.count].text = strdup(memory.texts[archive.count].text);
    }
}

// The campaign gets other levels, and the old ones are freed once every window has heard of it.
static Window other;

static void edit_campaign(void) {
    static const Level *levels[2][2];
    static Campaign campaigns[2];
    static int turn;
    turn = !turn;
    for (int i = 0; i < 2; i++) {
        levels[turn][i] = level_copy(&games[1]->levels[12 + below(3)]);
    }
    campaigns[turn] = (Campaign){"1", "mine", levels[turn], 1 + below(2)};
    own_campaign = &campaigns[turn];
    for (int i = 0; i < 2; i++) {
        shell_levels_changed();
        switch_window(&other);
    }
    for (int i = 0; i < 2; i++) {
        memory_free(levels[!turn][i]);
    }
}

static void act(void) {
    static void (*const acts[])(void) = {play,
                                         play,
                                         play,
                                         play,
                                         play,
                                         play,
                                         pause_game,
                                         pause_game,
                                         leave,
                                         start_from_menus,
                                         start_from_outside,
                                         continue_game,
                                         continue_game,
                                         continue_game,
                                         drop_game,
                                         merge_or_export,
                                         edit_campaign};
    int chance = below(100);
    if (chance < 20) {
        switch_window(&other);
    } else if (chance < 24) {
        memory.room = memory.room == NO_LIMIT && below(2) ? memory_used() + below(600) : NO_LIMIT;
    } else if (chance < 27 && model.day < 30) {
        date_today.day = ++model.day + 1;
        memory.time += 86400;
    }
    bool is_killed = below(12) == 0;
    memory.changes_left = is_killed ? below(4) : NO_LIMIT;
    acts[below(COUNT(acts))]();
    memory.time += below(60);
    if (is_killed) {
        reopen_window();
    }
    memory.changes_left = NO_LIMIT;
}

static void walk(unsigned first_seed) {
    seed = first_seed;
    test_medium = first_seed % 2 ? &locking_medium : &lockless_medium;
    open_shell(NULL);
    date_today = (Date){2027, 1, 1};
    switch_window(&other);
    reopen_window();
    edit_campaign();
    for (int i = 0; i < ACTS; i++) {
        act();
        Window checker = {0};
        switch_window(&checker);
        reopen_window();
        check_games();
        check_tables();
        store_close();
        switch_window(&checker);
    }
    while (model.kept_count > 0) {
        free(model.kept[--model.kept_count].pads);
    }
    while (model.ended_count > 0) {
        free(model.ended[--model.ended_count].pads);
    }
    while (model.earned_count > 0) {
        memory_free(model.earned[--model.earned_count].setup.level);
    }
    while (archive.count > 0) {
        free(archive.texts[--archive.count].text);
    }
    memset(&model, 0, sizeof model);
}

TEST(all_that_was_made_is_still_there) {
    const char *wanted = getenv("WALKS");
    for (int i = 1; i <= (wanted != NULL ? strtol(wanted, NULL, 10) : WALKS); i++) {
        walk(i);
    }
    print_message("%d continued, %d finished, %d forked, %d merged, %d dropped, %d not saved\n",
                  seen.continued, seen.finished, seen.forked, seen.merged, seen.dropped,
                  seen.failed);
    assert_true(seen.continued > 50 && seen.finished > 20 && seen.forked > 3 && seen.merged > 10 &&
                seen.dropped > 10 && seen.failed > 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_that_was_made_is_still_there)};
    return cmocka_run_group_tests_name("walks", tests, NULL, NULL);
}
