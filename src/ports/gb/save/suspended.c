// Unfinished games in the battery RAM, one for each mode. store/store.h says what these do. A
// game's id in the menus is its mode's place.
#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/save/battery.h"
#include "ports/gb/save/records.h"
#include "shell/outcome.h"

_Static_assert(STATE_CAPACITY + MAX_SEATS * sizeof(AiState) <= AREA_BYTES,
               "a game must fit an area");

static StoredGame *const stored = &record.as.game;

static void begin(const Mode *mode) {
    record_begin(RECORD_SUSPENDED);
    stored->rules.mode = mode_tag(mode);
}

static uint16_t area_length(void) {
    return stored->state_size + MAX_SEATS * stored->ai_size;
}

// ## Saving, a piece at a time
//
// The game goes to a free area, and its record to a free slot. Until the last piece the old ones
// stand, so a save may be cut short or given up at any point. Only the copy must be made between
// two steps; if it is overtaken, it begins again.
enum { SURVEY, FIND_SLOT, DESCRIBE, COPY_PLAYERS, COPY_STATE, SUM, WRITE, COMMIT, SAVED };

static struct {
    uint8_t piece;
    uint8_t next_slot, used_areas; // of the survey
    uint8_t old_slot, old_area, new_slot;
    uint16_t done; // bytes of the copy or the sum
} save;

static void begin_save(void) {
    save.piece = SURVEY;
    save.next_slot = save.used_areas = 0;
    save.old_slot = SLOTS;
}

static void survey(void) {
    uint8_t slot = record_load_next(save.next_slot, SAVE_VERSION, RECORD_SUSPENDED);
    if (slot == SLOTS) {
        save.piece++;
        return;
    }
    save.next_slot = slot + 1;
    save.used_areas |= (uint8_t)(1 << stored->area);
    if (stored->rules.mode == mode_tag(shell.match.setup.mode)) {
        save.old_slot = slot;
        save.old_area = stored->area;
    }
}

static void describe(void) {
    const Setup *setup = &shell.match.setup;
    record_begin(RECORD_SUSPENDED);
    rules_key_of(setup, &stored->rules);
    memcpy(stored->players, setup->players, MAX_SEATS);
    stored->seed = setup->seed;
    stored->game_id = shell.plan.game_id;
    stored->state_size = setup->mode->state_size;
    stored->ai_size = (uint16_t)ai_size(setup->mode);
    for (uint8_t used = save.used_areas; used & 1; used >>= 1) {
        stored->area++;
    }
}

// With them goes the end of the state, that fills no block.
static void copy_players(void) {
    uint8_t *at = records_open_area(stored->area);
    save.done = stored->state_size & (uint16_t)-BLOCK_BYTES;
    memcpy(at + save.done, shell.match.state.bytes + save.done, stored->state_size % BLOCK_BYTES);
    at += stored->state_size;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++, at += stored->ai_size) {
        stored->pads[seat] = shell.match.pads[seat];
        if (IS_COMPUTER(stored->players[seat])) {
            memcpy(at, shell.match.seats[seat].context, stored->ai_size);
        }
    }
    stored->undecided = shell.match.undecided;
    records_close();
}

// Work must be over so many lines of the screen after the frame began.
enum { HALF_A_FRAME_OF_LINES = 68, A_FRAME_OF_LINES = 144, NO_HURRY = 0 };
static uint8_t deadline;

static uint8_t lines_left(void) {
    uint8_t gone = LY - FIRST_LINE;
    gone = gone < LINES ? gone : gone + LINES;
    return deadline == NO_HURRY ? UINT8_MAX : frame_is_due || gone > deadline ? 0 : deadline - gone;
}

// From the end, as many blocks as there is time for. 11/32 is near enough to a third.
static void copy_state(void) {
    uint8_t *area = records_open_area(stored->area);
    uint8_t count = (uint8_t)(lines_left() * 11U / 32);
    uint8_t left = (uint8_t)(save.done / BLOCK_BYTES);
    count = count < left ? count : left;
    if (count > 0) {
        save.done -= count * BLOCK_BYTES;
        bytes_copy_blocks(area + save.done, shell.match.state.bytes + save.done, count);
    }
    records_close();
    save.piece += save.done == 0;
}

// Returns the sums with those of the area's next few bytes.
static uint16_t add_to_sums(const uint8_t *area, uint16_t sums) {
    uint16_t left = area_length() - save.done;
    uint8_t count = left < 128 ? (uint8_t)left : 128;
    save.done += count;
    return quick_checksum_add(area + (save.done - count), sums, count);
}

static void sum(void) {
    const uint8_t *area = records_open_area(stored->area);
    uint16_t sums = save.done == 0 ? QUICK_CHECKSUM_START : stored->area_checksum;
    stored->area_checksum = add_to_sums(area, sums);
    records_close();
    save.piece += save.done == area_length();
}

// What the save takes the place of is free for the next.
static void commit(void) {
    uint8_t old_slot = save.old_slot;
    uint8_t old_area = save.old_area;
    record_commit(save.new_slot, old_slot);
    save.old_slot = save.new_slot;
    save.old_area = stored->area;
    save.new_slot = old_slot;
    stored->area = old_area;
}

// Returns false if there is no room.
static bool save_piece(void) {
    switch (save.piece) {
    case SURVEY:
        survey();
        return true;
    case FIND_SLOT:
        save.new_slot = records_free_slot();
        break;
    case DESCRIBE:
        describe();
        if (save.new_slot == SLOTS || stored->area >= AREAS) {
            return false;
        }
        break;
    case COPY_PLAYERS:
        copy_players();
        save.piece += save.done == 0; // a game that steps in every frame has a small state
        break;
    case COPY_STATE:
        copy_state();
        return true;
    case SUM:
        sum();
        return true;
    case WRITE:
        record_write(save.new_slot);
        break;
    default:
        commit();
    }
    save.piece++;
    return true;
}

// A cartridge's one match is the shell's.
bool store_suspend(Plan *plan, const Match *match, bool is_in_play) {
    (void)plan;
    (void)match;
    (void)is_in_play;
    deadline = NO_HURRY;
    for (begin_save(); save.piece != SAVED && save_piece();) {
    }
    return save.piece == SAVED;
}

// ## In play
//
// A save keeps to the first half of each frame, unless it has been kept waiting. The copy begins
// just after a step. If the next keeps overtaking it, it takes whole frames, and comes before
// drawing. At two frames a move even that may not do, and then one move lasts a third frame.
enum { FRAMES_A_SAVE = 200, FRAMES_A_RETRY = 80, FRAMES_A_LOOK = 30, PATIENCE = 16 };
uint8_t battery_frames_to_save;
bool battery_is_urgent;
static uint8_t frames_waited, frames_spent; // for the next piece, and on the whole save
static uint8_t gentle_tries;                // of the copy

static uint8_t lines_for_piece(void) {
    static const uint8_t lines[] = {24, 12, 30, 22, 8, 20, 24, 16};
    return lines[save.piece] + (save.piece <= FIND_SLOT ? records_end / 2 : 0);
}

static void begin_save_in_play(void) {
    frames_waited = frames_spent = 0;
    gentle_tries = shell.match.state.standing.frames > 4 ? 3 : 1;
    if (record_is_kept && save.new_slot < SLOTS && stored->area < AREAS) {
        save.piece = COPY_PLAYERS;
    } else {
        begin_save();
    }
}

static bool may_begin_copy(void) {
    if (shell.match.phase != MATCH_RUNNING) {
        return true;
    }
    return gentle_tries == 0 ? battery_is_urgent && shell.match.motion != MOTION_NONE
                             : shell.match.wait + 2 >= shell.match.state.standing.frames;
}

// Returns how many frames to wait.
static uint8_t save_some(void) {
    if (!shell.keeping.is_open || shell.match.phase == MATCH_PAUSED ||
        !outcome_is_worth_keeping() || (!record_is_kept && !outcome_counts(&shell.plan))) {
        record_is_kept = false;
        return FRAMES_A_LOOK;
    }
    if (!record_is_kept || save.piece == SAVED) {
        begin_save_in_play();
    } else if (save.piece == COPY_STATE && shell.match.motion != MOTION_NONE) {
        save.piece = COPY_PLAYERS;
        gentle_tries -= gentle_tries > 0;
        return battery_is_urgent ? FRAMES_A_RETRY : 1;
    }
    frames_spent += frames_spent < FRAMES_A_SAVE / 2;
    frames_waited += frames_waited <= PATIENCE;
    deadline =
        battery_is_urgent || frames_waited > PATIENCE ? A_FRAME_OF_LINES : HALF_A_FRAME_OF_LINES;
    while (save.piece != SAVED && lines_left() > lines_for_piece() &&
           (save.piece != COPY_PLAYERS || may_begin_copy())) {
        if (!save_piece()) {
            return FRAMES_A_SAVE;
        }
        frames_waited = frames_waited > PATIENCE ? frames_waited : 0;
    }
    if (battery_is_urgent && save.piece == COPY_STATE && shell.match.wait == 1 &&
        shell.match.state.standing.frames == 2) {
        shell.match.wait++;
    }
    record_is_kept = true;
    return save.piece == SAVED ? FRAMES_A_SAVE - frames_spent : 1;
}

void battery_save_some(void) {
    battery_frames_to_save = save_some();
    battery_is_urgent = battery_frames_to_save == 1 && gentle_tries == 0 &&
                        (save.piece == COPY_STATE || (save.piece == COPY_PLAYERS &&
                                                      !battery_is_urgent && shell.match.wait == 1));
}

// ## Continuing
static bool find(const Mode *mode) {
    begin(mode);
    return record_load();
}

// One that was too short to be kept leaves the one before it.
void store_finish(const Plan *plan) {
    if (find(plan->setup.mode) && stored->game_id == plan->game_id) {
        record_erase();
    }
}

bool store_latest(const Game *game, const Mode *mode, Unfinished *unfinished) {
    (void)game;
    for (uint8_t i = 0; !find(mode); i++) {
        if (i == games[0]->mode_count) {
            return false;
        }
        mode = games[0]->modes[i];
    }
    unfinished->id = mode_index_of(games[0], mode);
    unfinished->game = games[0];
    unfinished->mode = mode;
    return true;
}

// Returns whether this cartridge can play it.
static bool read_plan(Plan *plan) {
    memset(plan, 0, sizeof *plan);
    Setup *setup = &plan->setup;
    if (!rules_key_apply(&stored->rules, setup) || stored->state_size != setup->mode->state_size) {
        return false;
    }
    memcpy(setup->players, stored->players, MAX_SEATS);
    setup->seed = stored->seed;
    plan->game_id = stored->game_id;
    return true;
}

bool store_would_replace(const Mode *mode, Unfinished *unfinished) {
    Plan plan;
    if (!find(mode)) {
        return false;
    }
    unfinished->id = mode_index_of(games[0], mode);
    text_set(&unfinished->about, "");
    text_set(&unfinished->score, "");
    if (read_plan(&plan) && stored->area < AREAS) {
        plan_describe(&plan, &unfinished->about);
        standing_describe(&plan.setup, (const Standing *)records_open_area(stored->area),
                          &unfinished->score);
        records_close();
    }
    return true;
}

static bool is_area_whole(void) {
    const uint8_t *area = records_open_area(stored->area);
    uint16_t sums = QUICK_CHECKSUM_START;
    for (save.done = 0; save.done < area_length();) {
        sums = add_to_sums(area, sums);
    }
    records_close();
    return sums == stored->area_checksum;
}

const char *store_load(uint32_t id, const Shelf *shelf, Plan *plan) {
    (void)shelf;
    if (!find(games[0]->modes[(uint8_t)id])) {
        return "The game is gone.";
    }
    if (!read_plan(plan)) {
        return "A later release saved this game.";
    }
    bool is_whole = stored->area < AREAS && area_length() <= AREA_BYTES && is_area_whole();
    return is_whole ? setup_validate(&plan->setup) : "The saved game is damaged.";
}

// A computer player whose state has changed since simply takes the game over afresh.
void store_restore(Plan *plan, Match *match) {
    (void)plan;
    const Mode *mode = match->setup.mode;
    find(mode);
    const uint8_t *at = records_open_area(stored->area);
    memcpy(&match->state, at, stored->state_size);
    at += stored->state_size;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++, at += stored->ai_size) {
        if (IS_COMPUTER(stored->players[seat]) && stored->ai_size == ai_size(mode)) {
            memcpy(match->seats[seat].context, at, stored->ai_size);
        }
    }
    records_close();
    memcpy(match->pads, stored->pads, MAX_SEATS);
    match->undecided = stored->undecided & match->sourced;
}
