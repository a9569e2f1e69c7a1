// Unfinished games. Each is a text of its own, and no window overwrites one that it has not read.
#include "base/memory.h"
#include "match/playback.h"
#include "store/state.h"
#include "store/suspended_text.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static UnfinishedGames *const unfinished = &store.games;

// Reads the replay too, into `store.loaded`.
static bool read_whole(Slice text, Suspended *game, ParseError *error) {
    if (!suspended_read(text, game, error) || store_read_replay(game->replay, error) == NULL) {
        return false;
    }
    if (setup_seats_of(&store.loaded->replay.setup, PLAYER_PROGRAM) != 0) {
        *error = (ParseError){.cause = "a game with a bot cannot be continued"};
        return false;
    }
    return true;
}

// ## The list
void unfinished_forget(void) {
    for (uint32_t i = 0; i < unfinished->count; i++) {
        memory_free(unfinished->list[i]);
    }
    memory_free(unfinished->list);
    unfinished->list = NULL;
    unfinished->count = unfinished->capacity = 0;
    unfinished->is_read = false;
}

static const ListedGame *listed_with_id(uint32_t id) {
    for (uint32_t i = 0; i < unfinished->count; i++) {
        if (unfinished->list[i]->unfinished.id == id) {
            return unfinished->list[i];
        }
    }
    return NULL;
}

static void set_text(Text *text, Slice words) {
    write_text(&WRITER_FOR(text->chars), "%S", words);
    text->length = (uint8_t)slice_of(text->chars).length;
}

// Version 1 says nothing of itself, so its game is played through.
static bool describe(const Suspended *game, Unfinished *entry, ParseError *error) {
    static ReplayFile file;
    static GameState state;
    Setup *setup = &file.replay.setup;
    bool says_nothing = game->about.length == 0;
    bool is_read = says_nothing ? replay_read(&file, &state, game->replay, error)
                                : replay_read_rules(setup, game->replay, error);
    if (is_read) {
        *entry = (Unfinished){.id = game->id, .game = setup->game};
        entry->mode = setup->game->modes[mode_index_of(setup->game, setup->mode)];
        set_text(&entry->about, game->about);
        set_text(&entry->score, game->score);
    }
    if (is_read && says_nothing) {
        plan_describe(&(Plan){.setup = *setup}, &entry->about);
        standing_describe(setup, &state.standing, &entry->score);
    }
    replay_file_free(&file);
    return is_read;
}

static void append(const Unfinished *entry, uint32_t time, Slice key) {
    if (unfinished->count == unfinished->capacity) {
        uint32_t capacity = 2 * unfinished->capacity + 16;
        void *list = memory_resize((void *)unfinished->list, capacity * sizeof(ListedGame *));
        if (list == NULL) {
            return;
        }
        unfinished->list = (ListedGame **)list;
        unfinished->capacity = capacity;
    }
    ListedGame *listed = memory_resize(NULL, sizeof *listed + key.length + 1);
    if (listed != NULL) {
        *listed = (ListedGame){*entry, time};
        __builtin_memcpy(listed->key, key.at, key.length + 1);
        unfinished->list[unfinished->count++] = listed;
        unfinished->latest_time = time > unfinished->latest_time ? time : unfinished->latest_time;
    }
}

static const char *key_of(uint32_t id) {
    static char key[sizeof SUSPENDED_PREFIX "12345678"];
    write_text(&WRITER_FOR(key), SUSPENDED_PREFIX "%x", id);
    return key;
}

// A game that is not under its own id, as none of version 1 is, may share that id with another.
static void list_text(const char *key, uint32_t time) {
    Slice text = {0};
    Suspended game;
    Unfinished entry;
    ParseError error;
    MediumStatus status = store.medium->read(key, REPLAY_FILE_LIMIT, &text, &error);
    if (status == MEDIUM_DONE && suspended_read(text, &game, &error) &&
        describe(&game, &entry, &error)) {
        while (!strings_equal(key, key_of(game.id)) &&
               (listed_with_id(entry.id) != NULL || store_has(key_of(entry.id)))) {
            entry.id++;
        }
        append(&entry, game.time != 0 ? game.time : time, slice_of(key));
    } else if (status != MEDIUM_MISSING) {
        store.medium->warn("an unfinished game cannot be read, and is left as it is", key, &error);
    }
    memory_free(text.at);
}

// Shell's sort, the latest first.
static void sort_by_time(ListedGame **list, uint32_t count) {
    for (uint32_t gap = count / 2; gap > 0; gap /= 2) {
        for (uint32_t i = gap; i < count; i++) {
            ListedGame *moved = list[i];
            uint32_t place = i;
            for (; place >= gap && list[place - gap]->time < moved->time; place -= gap) {
                list[place] = list[place - gap];
            }
            list[place] = moved;
        }
    }
}

uint32_t store_unfinished_count(void) {
    if (!unfinished->is_read) {
        unfinished->is_read = true;
        unfinished->stamp = store.medium->stamp(SUSPENDED_PREFIX);
        store.medium->list(SUSPENDED_PREFIX, list_text);
        sort_by_time(unfinished->list, unfinished->count);
    }
    return unfinished->count;
}

const Unfinished *store_unfinished_at(uint32_t index) {
    return index < store_unfinished_count() ? &unfinished->list[index]->unfinished : NULL;
}

void store_write_age(uint32_t index, Text *text) {
    uint32_t time = unfinished->list[index]->time;
    uint32_t now = store.medium->now();
    uint32_t age = now > time ? now - time : 0;
    if (time == 0 || age < MINUTE) {
        text_add(text, time == 0 ? "some time ago" : "just now");
        return;
    }
    uint32_t count = age / (age < HOUR ? MINUTE : age < DAY ? HOUR : DAY);
    text_add_long(text, count);
    text_add(text, age < HOUR ? " minute" : age < DAY ? " hour" : " day");
    text_add(text, count == 1 ? " ago" : "s ago");
}

bool store_latest(const Game *game, const Mode *mode, Unfinished *latest) {
    (void)mode;
    const Unfinished *entry;
    for (uint32_t i = 0; (entry = store_unfinished_at(i)) != NULL; i++) {
        if (game == NULL || entry->game == game) {
            *latest = *entry;
            return true;
        }
    }
    return false;
}

bool store_would_replace(const Mode *mode, Unfinished *replaced) {
    (void)mode;
    (void)replaced;
    return false;
}

// ## Saving
static uint32_t unused_id(const Setup *setup, uint32_t id) {
    Table table;
    store_read_table(setup, &table);
    do {
        id = (id * UINT32_C(1664525) + store.chance + UINT32_C(1013904223)) | UINT32_C(0x80000000);
    } while (store_has(key_of(id)) || table_row_of(&table, id) < TABLE_ROWS);
    return id;
}

// Whether the game's text is as this window last left it: not played on, ended or dropped
// elsewhere.
static bool is_still_ours(Claim *claim) {
    Slice text = {0};
    Suspended game;
    ParseError error;
    bool is_there =
        claim->key[0] != '\0' &&
        store.medium->read(claim->key, REPLAY_FILE_LIMIT, &text, &error) == MEDIUM_DONE &&
        suspended_read(text, &game, &error);
    uint32_t sum = is_there ? scores_text_sum(game.replay) : 0;
    memory_free(text.at);
    if (is_there && sum == claim->written_sum) {
        claim->seen_sum = sum;
        claim->seen_steps = claim->written_steps;
    }
    return sum == claim->seen_sum;
}

static void part_ways(Plan *plan) {
    plan->game_id = unused_id(&plan->setup, plan->game_id);
    unfinished->playing = (Claim){0};
}

void store_claim(Plan *plan) {
    if (!is_still_ours(&unfinished->playing)) {
        part_ways(plan);
    }
}

// The clock may have been set back, or be another machine's, but what is saved last is the latest.
static uint32_t next_time(void) {
    uint32_t now = store.medium->now();
    return unfinished->latest_time =
               now > unfinished->latest_time ? now : unfinished->latest_time + 1;
}

static bool write_game(const Suspended *game, bool may_lag, const char *problem) {
    char key[KEY_CAPACITY];
    write_text(&WRITER_FOR(key), "%s", key_of(game->id));
    Writer writer = GROWING_WRITER;
    suspended_write(game, &writer);
    bool is_whole = game->replay.length > 0 && !writer_overflowed(&writer);
    bool is_stored =
        store_write(key, is_whole ? writer_text(&writer) : (Slice){0}, may_lag, problem);
    memory_free(writer.bytes);
    unfinished_forget();
    return is_stored;
}

static bool save(Plan *plan, const Match *match, bool may_lag) {
    Claim *claim = &unfinished->playing;
    if (!strings_equal(claim->key, key_of(plan->game_id)) && store_has(key_of(plan->game_id))) {
        plan->game_id = unused_id(&plan->setup, plan->game_id);
    }
    Text about = {0};
    Text score = {0};
    plan_describe(plan, &about);
    standing_describe(&match->setup, &match->state.standing, &score);
    Slice campaign = slice_of(plan->campaign != NULL ? plan->campaign->id : "");
    slice_split(campaign, '\n', &campaign, &(Slice){0});
    Suspended game = {plan->game_id, next_time(), slice_of(about.chars), slice_of(score.chars),
                      campaign,      plan->place, plan->is_practice,     store_recording_text()};

    // One that lies under another key leaves it only once it is safe under its own.
    bool moves = claim->key[0] != '\0' && !strings_equal(claim->key, key_of(game.id));
    may_lag = may_lag && !moves;
    bool is_stored = write_game(&game, may_lag, "cannot save the game");
    if (moves && !is_stored) {
        store.medium->remove(key_of(game.id));
        return false;
    }
    if (moves) {
        store.medium->remove(claim->key);
    }
    write_text(&WRITER_FOR(claim->key), "%s", key_of(game.id));
    claim->written_sum = scores_text_sum(game.replay);
    claim->written_steps = store.recording.steps;
    if (is_stored && !may_lag) {
        claim->seen_sum = claim->written_sum;
        claim->seen_steps = claim->written_steps;
    }
    return is_stored && !store.recording.is_cut;
}

// If another window has taken the game over, this one has something to add only if it has moved on.
bool store_suspend(Plan *plan, const Match *match, bool is_in_play) {
    store_lock(true);
    bool is_ours = is_still_ours(&unfinished->playing);
    bool has_moved_on = store.recording.steps != unfinished->playing.seen_steps;
    if (!is_ours && has_moved_on) {
        part_ways(plan);
    }
    bool is_safe = (!is_ours && !has_moved_on) || save(plan, match, is_in_play);
    store_lock(false);
    return is_safe;
}

static void remove_if_ours(Claim *claim) {
    if (is_still_ours(claim) && claim->seen_sum != 0) {
        store.medium->remove(claim->key);
        unfinished_forget();
    }
    *claim = (Claim){0};
}

void store_finish(const Plan *plan) {
    (void)plan;
    store_lock(true);
    remove_if_ours(&unfinished->playing);
    store_lock(false);
}

// ## Loading
//
// The place of a level in a campaign, where it was if it is there twice; or 0.
static uint8_t place_in(const Campaign *campaign, const Level *level, uint32_t stored_place) {
    uint8_t found = 0;
    for (uint8_t i = 0; i < campaign->level_count; i++) {
        const Level *other = campaign->levels[i];
        if ((found == 0 || i + 1U == stored_place) && strings_equal(other->name, level->name) &&
            level_checksum(other) == level_checksum(level)) {
            found = i + 1;
        }
    }
    return found;
}

// Version 1 names no campaign, and so belongs to the first that has its very level.
static void find_campaign(const Suspended *game, const Shelf *shelf, Plan *plan) {
    const Level *level = plan->setup.level;
    Writer id = GROWING_WRITER;
    write_slice(&id, game->campaign);
    const Campaign *campaign = id.bytes != NULL ? shelf_campaign_with_id(shelf, id.bytes) : NULL;
    memory_free(id.bytes);
    if (campaign != NULL) {
        uint8_t place = place_in(campaign, level, game->place);
        bool is_within = game->place >= 1 && game->place <= campaign->level_count;
        plan->place = place > 0 ? place : is_within ? (uint8_t)game->place : campaign->level_count;
        plan->campaign = campaign;
    }
    for (uint8_t i = 0; game->about.length == 0 && plan->campaign == NULL &&
                        (campaign = shelf_campaign_at(shelf, i)) != NULL;
         i++) {
        plan->place = place_in(campaign, level, 0);
        plan->campaign = plan->place > 0 ? campaign : NULL;
    }
}

const char *store_load(uint32_t id, const Shelf *shelf, Plan *plan) {
    static ParseError error;
    store_refresh();
    store_unfinished_count();
    const ListedGame *listed = listed_with_id(id);
    Slice text = {0};
    MediumStatus status = listed != NULL
                              ? store.medium->read(listed->key, REPLAY_FILE_LIMIT, &text, &error)
                              : MEDIUM_MISSING;
    Suspended game;
    bool is_read = status == MEDIUM_DONE && read_whole(text, &game, &error);
    if (is_read) {
        const Replay *replay = &store.loaded->replay;
        *plan = (Plan){.setup = replay->setup, .game_id = game.id, .is_practice = game.is_practice};
        __builtin_memset((void *)plan->setup.names, 0, sizeof plan->setup.names);
        if (IS_CAMPAIGN(plan->setup.mode) && plan->setup.level != NULL) {
            find_campaign(&game, shelf, plan);
        }
        unfinished->loaded =
            (Claim){.seen_sum = scores_text_sum(game.replay), .seen_steps = replay->steps};
        write_text(&WRITER_FOR(unfinished->loaded.key), "%s", listed->key);
    }
    memory_free(text.at);
    return is_read                    ? NULL
           : status == MEDIUM_MISSING ? "It has been finished or dropped in another window."
                                      : error.cause;
}

// A score that is ahead of this game is that of a copy that went further, and it stays.
void store_restore(Plan *plan, Match *match) {
    playback_restore(&store.loaded->replay, match);
    unfinished->playing = unfinished->loaded;
    store_recording_text(); // now, so that the first save has little to do
    Table table;
    store_read_table(&match->setup, &table);
    uint8_t row = table_row_of(&table, plan->game_id);
    if (row < TABLE_ROWS && table.scores[row].points > match->state.standing.record) {
        plan->game_id = unused_id(&match->setup, plan->game_id);
    }
}

// ## Dropping
static void enter_loaded_score(const Plan *plan, const char *initials) {
    Outcome outcome = {
        .score = {.points = store.loaded_state.standing.record, .game_id = plan->game_id},
        .is_practice = plan->is_practice};
    initials_copy(outcome.score.initials, initials);
    Table table;
    store_read_table(&plan->setup, &table);
    if (table_is_behind(&table, &outcome.score)) {
        Writer replay = GROWING_WRITER;
        replay_write(&store.loaded->replay, &store.loaded_state, &replay);
        scores_add_outcome(&plan->setup, &outcome, writer_text(&replay));
        memory_free(replay.bytes);
    }
}

void store_drop(uint32_t id, const char *initials) {
    Plan plan;
    store_lock(true);
    if (store_load(id, &(Shelf){0}, &plan) == NULL) {
        enter_loaded_score(&plan, initials);
    }
    store_unfinished_count();
    const ListedGame *listed = listed_with_id(id);
    if (listed != NULL) {
        store.medium->remove(listed->key);
        unfinished_forget();
    }
    store_lock(false);
}

// ## Merging
//
// Whether one replay is another, or a start of it.
static bool leads_to(const Replay *start, const Replay *whole) {
    char first[TABLE_NAME_CAPACITY];
    char second[TABLE_NAME_CAPACITY];
    scores_write_table_name(&start->setup, &WRITER_FOR(first));
    scores_write_table_name(&whole->setup, &WRITER_FOR(second));
    bool is_alike = strings_equal(first, second) && start->setup.seed == whole->setup.seed &&
                    start->steps <= whole->steps;
    for (uint32_t step = 0; is_alike && step < start->steps; step++) {
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            is_alike &= start->history[step].pads[seat] == whole->history[step].pads[seat];
        }
    }
    return is_alike;
}

// How a game of an export stands to the one under a key.
typedef enum { RELATION_FREE, RELATION_HELD, RELATION_LATER, RELATION_OTHER } Relation;

static Relation relation_to(const char *key, const Replay *replay) {
    Slice text = {0};
    Suspended own;
    ParseError error;
    MediumStatus status = store.medium->read(key, REPLAY_FILE_LIMIT, &text, &error);
    bool is_read = status == MEDIUM_DONE && read_whole(text, &own, &error);
    memory_free(text.at);
    if (!is_read) {
        return status == MEDIUM_MISSING ? RELATION_FREE : RELATION_OTHER;
    }
    return leads_to(replay, &store.loaded->replay)   ? RELATION_HELD
           : leads_to(&store.loaded->replay, replay) ? RELATION_LATER
                                                     : RELATION_OTHER;
}

// If its id is another game's, it takes one that follows from its text, and so is found again.
bool unfinished_merge(const char *key, Slice text, MergeResult *result) {
    Suspended game;
    if (!read_whole(text, &game, &(ParseError){0})) {
        return false;
    }
    ReplayFile *file = store.loaded;
    store.loaded = NULL;
    uint32_t other_id = scores_text_sum(game.replay) | UINT32_C(0x80000000);
    Relation under_id = relation_to(key_of(game.id), &file->replay);
    Relation under_other = relation_to(key_of(other_id), &file->replay);
    if (under_id != RELATION_HELD && under_other != RELATION_HELD &&
        relation_to(key, &file->replay) != RELATION_HELD) {
        if (under_id == RELATION_OTHER) {
            game.id =
                under_other != RELATION_OTHER ? other_id : unused_id(&file->replay.setup, other_id);
        }
        *result = write_game(&game, false, NULL) ? MERGE_ADDED : MERGE_UNSTORED;
    }
    replay_file_free(file);
    memory_free(file);
    return true;
}
