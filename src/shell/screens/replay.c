// The replay viewer: buttons for a playback, and a note of where it stands. A cartridge has none.
#include "formats/observation.h"
#include "shell/ghost.h"
#include "shell/match_view.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"
#include "store/medium.h"

enum { SKIP_FRAMES = 300 };

static Playback *const playback = &shell.screens.playback;

// A crash is told of until its round is over.
static void note_crashes(Events events) {
    const Match *match = playback->match;
    if (events & EVENT_READY) {
        text_set(&shell.screens.crashes, "");
    } else if (events & (EVENT_CRASH | EVENT_POINT | EVENT_OVER)) {
        observation_add_crashes(&match->setup, &match->state, &shell.screens.crashes);
    }
}

static bool is_at_end(void) {
    return playback->step == playback->replay->steps ||
           playback->match->state.standing.result != RESULT_UNFINISHED;
}

static void write_note(void) {
    static const char *const speeds[] = {"1/4", "1/2", "1", "2", "4", "8", "16"};
    Text note;
    text_set(&note, "Replay: step ");
    text_add_long(&note, playback->step);
    text_add(&note, " of ");
    text_add_long(&note, playback->replay->steps);
    if (is_at_end()) {
        text_add(&note, ", the end (");
        text_add(&note, result_words[playback->match->state.standing.result]);
        text_add(&note, playback->replay->forfeit_result != 0 ? ", by a forfeit)" : ")");
    } else if (playback->match->phase == MATCH_PAUSED) {
        text_add(&note, ", paused");
    } else {
        text_add(&note, ", speed ");
        text_add(&note, speeds[playback->speed]);
        text_add(&note, "x");
    }
    text_add(&note, ". Round ");
    text_add_number(&note, playback->round);
    text_add(&note, shell.screens.crashes.length > 0 ? ": " : "");
    text_add(&note, shell.screens.crashes.chars);
    shell_set_note(note.chars);
}

static void seek(bool is_back) {
    if (playback->match->phase != MATCH_PAUSED) {
        playback_skip(playback, is_back ? -SKIP_FRAMES : SKIP_FRAMES);
    } else if (!is_back || playback->step > 0) {
        playback_seek(playback, is_back ? playback->step - 1 : playback->step + 1);
    }
}

static void press(uint8_t pressed, uint8_t intent) {
    bool is_paused = playback->match->phase == MATCH_PAUSED;
    if (intent != INTENT_NONE || (pressed & PAD_A)) {
        match_enter(playback->match, is_paused ? MATCH_RUNNING : MATCH_PAUSED);
        if (is_paused && is_at_end()) {
            playback_seek(playback, 0);
        }
    } else if (pressed & (PAD_LEFT | PAD_RIGHT)) {
        seek(pressed & PAD_LEFT);
    } else if ((pressed & PAD_UP) && playback->speed < PLAYBACK_TOP_SPEED) {
        playback->speed++;
    } else if ((pressed & PAD_DOWN) && playback->speed > 0) {
        playback->speed--;
    }
}

static Events frame(Match *match, const Input *input) {
    Events events = 0;
    match->motion = MOTION_NONE;
    press(input->pressed[0], input->intent);
    if (match->phase != MATCH_PAUSED && match->motion == MOTION_NONE) {
        events = playback_frame(playback);
    }
    if (is_at_end()) {
        match_enter(match, MATCH_PAUSED);
    }
    write_note();
    return events;
}

static void leave(void) {
    playback->replay = NULL;
}

// A high score's replay leads back to its page of scores.
static void back(void) {
    const Screen *list = shell.screens.opened_from;
    if (list != NULL && list->lists_replays) {
        screen_show(list);
    } else {
        title_open();
    }
}

void shell_watch(const Replay *replay) {
    static const Driver driver = {
        .frame = frame, .leave = leave, .seat = NO_SEAT, .is_replay = true, .back = back};
    shell.screens.opened_from = shell.screen;
    Match *match = shell_drive(&replay->setup, &driver);
    playback_start(playback, replay, match);
    playback_seek(playback, replay->steps);
    shell.view.best = match->state.standing.record;
    shell.view.best_label = "To beat";
    playback_seek(playback, 0);
    playback->listener = note_crashes;
    note_crashes(EVENT_READY);
    write_note();
}

void shell_skip_round(bool is_back) {
    if (playback->replay != NULL) {
        playback_skip_round(playback, is_back);
        match_view_update(0);
        write_note();
    }
}

const Replay *shell_watched_replay(void) {
    return playback->replay;
}

// ## Stored replays
static void watch_or_refuse(const Replay *replay, const ParseError *error) {
    if (replay != NULL) {
        shell_watch(replay);
    } else {
        shell_notice("No replay", error->cause);
    }
}

void shell_watch_last(const Setup *setup) {
    (void)setup;
    ParseError error;
    watch_or_refuse(store_last_replay(&error), &error);
}

void shell_watch_score(const TableOrder *order, uint16_t table_index, uint8_t rank) {
    ParseError error;
    watch_or_refuse(store_score_replay(order, table_index, rank, &error), &error);
}

// ## Trying to beat it
//
// The player takes the first person's seat, and computers those of any other people and programs.
void shell_challenge(void) {
    if (playback->replay == NULL) {
        return;
    }
    Plan plan = {.setup = playback->replay->setup, .seed_is_fixed = true, .is_challenge = true};
    Setup *setup = &plan.setup;
    uint8_t people = setup_seats_of(setup, PLAYER_HUMAN);
    uint8_t own_seat = 0;
    while (people != 0 && !(people >> own_seat & 1)) {
        own_seat++;
    }
    for (uint8_t seat = 0; seat < setup_seats(setup); seat++) {
        if (seat == own_seat || !IS_COMPUTER(setup->players[seat])) {
            setup->players[seat] = seat == own_seat ? PLAYER_HUMAN : PLAYER_NORMAL;
        }
        setup->names[seat] = NULL;
    }
    ghost_challenge(playback->replay);
    shell_play(&plan);
}
