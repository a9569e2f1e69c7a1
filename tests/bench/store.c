// How the store keeps up with years of play. It uses the terminal's files, in a home of its own.
#include <time.h>

#include "posix/clock.h"
#include "posix/files.h"
#include "posix/storage.h"
#include "shell/shell.h"
#include "store/medium.h"
#include "support/sandbox.h"
#include "support/setups.h"

static Port *port;
static double began;

// In milliseconds: the time that the game's own thread works or waits for, if the machine is idle.
static double clock_now(void) {
    struct timespec now;
    clock_gettime(getenv("CPU_TIME") != NULL ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void report(const char *work, double milliseconds) {
    printf("  %-58s %8.1f ms\n", work, milliseconds);
}

static void open_afresh(void) {
    storage_close();
    memset(&shell, 0, sizeof shell);
    port = storage_port();
    settings_reset(port);
    began = clock_now();
}

static void write_years(int days) {
    Writer text = GROWING_WRITER;
    write_text(&text, "twobit scores 2\n");
    for (int day = days - 1; day >= 0; day--) {
        time_t then = time(NULL) - day * 86400L;
        struct tm date;
        localtime_r(&then, &date);
        write_text(&text, "\ntable nibbles daily rules=2 year=%u month=%u day=%u\n",
                   date.tm_year + 1900, date.tm_mon + 1, date.tm_mday);
        for (int row = 0; row < TABLE_ROWS; row++) {
            write_text(&text, "score ABC %u %x %x\n", 1500 - row, day * 5 + row + 1,
                       0x80000000 + day * 5 + row);
        }
    }
    write_text(&text, "\nend\n");
    put_file(DATA "scores.txt", text.bytes);
    printf("store: %d daily games, %u KB of scores\n", days, text.length / 1000);
    free(text.bytes);
}

static void time_titles(void) {
    open_afresh();
    shell.settings.games[1].mode = mode_index_of(games[1], setup_of("nibbles daily", 0).mode);
    shell_open(port);
    shell_choose(1);
    report("start, and the daily title", clock_now() - began);
    began = clock_now();
    shell_close();
    report("the daily title again", clock_now() - began);

    const Level *levels[99];
    for (size_t i = 0; i < COUNT(levels); i++) {
        levels[i] = &games[1]->levels[i % games[1]->level_count];
    }
    Plan plan = {setup_of("nibbles adventure", 0), &(Campaign){"1", "long", levels, COUNT(levels)}};
    began = clock_now();
    progress_catch_up(&plan);
    report("the furthest level of a campaign of 99", clock_now() - began);
}

// The longest of the frames in which it saves.
static void time_saves(const char *work, uint32_t steps) {
    shell_play(&(Plan){setup_of("pong classic", 0)});
    for (uint32_t step = 0; step < steps; step++) {
        shell.match.pads[0] = step / 7 % 3 * PAD_UP;
        match_step(&shell.match);
    }
    store_recording_text(); // as the saves so far would have
    double longest = 0;
    for (int frame = 0; frame < 5 * 480; frame++) {
        bool is_due = shell.keeping.unsaved_frames == 479;
        if (is_due) {
            store_unfinished_count(); // waits for the disk, as eight seconds of play would
        }
        began = clock_now();
        shell_frame(&(Input){0});
        longest = is_due && clock_now() - began > longest ? clock_now() - began : longest;
    }
    report(work, longest);
    shell_close();
}

static void time_result(void) {
    Setup setup = setup_of("pong modern", 0);
    began = clock_now();
    store_add_outcome(&setup, &(Outcome){.score = {"ABC", 9, 1}});
    report("storing a result, with the wait for the disk", clock_now() - began);
}

static void time_continue(int minutes) {
    static AiState ai;
    Setup setup = setup_of("nibbles duel size=128x96 p2=expert p3=expert p4=expert", 1);
    shell_play(&(Plan){setup, .seed_is_fixed = true});
    setup.players[0] = PLAYER_EXPERT;
    ai_start(&ai, &setup, 0);
    Match *match = &shell.match;
    int frames = 0;
    for (; frames < minutes * 3584 && match->state.standing.result == RESULT_UNFINISHED; frames++) {
        uint8_t pad = match->phase == MATCH_RUNNING && match->wait == 1
                          ? setup.mode->policy(&match->state, &ai)
                          : 0;
        shell_frame(&(Input){.pressed = {pad}});
    }
    shell_close();
    open_afresh();
    shell_open(port);
    const char *reason = shell_continue(store_unfinished_at(0)->id);
    printf("store: %d s into a 128x96 duel with three experts\n", frames / 60);
    report(reason == NULL ? "start, and Continue" : reason, clock_now() - began);
    shell_close();
}

static void time_recording(int count) {
    run("rm -rf replays; mkdir replays");
    Time start = time_now();
    run("$ROOT/" BUILD
        "/twobit simulate pong --to 1 --games %d --seed 1 --record replays >/dev/null",
        count);
    printf("store: simulate --record FOLDER, %d games: %.1f s\n", count,
           (double)(time_now() - start) / SECOND);
}

int main(void) {
    sandbox_open(NULL);
    for (int days = 1095; days <= 10950; days *= 10) {
        write_years(days);
        time_titles();
        time_saves("the save in play, in a new game", 0);
        time_saves("the same, an hour into a game", 215000);
        time_saves("the same, ten hours in", 2150000);
        time_result();
    }
    time_continue(5);
    time_recording(2000);
    time_recording(8000);
    storage_close();
    return sandbox_close(NULL);
}
