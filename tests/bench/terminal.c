// What playing costs in a terminal of 80x24, beside Debian's nsnake.
#include <limits.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "support/sandbox.h"

enum { STARTS = 101, SECONDS = 10, TURNS = 20 };

typedef struct {
    const char *name;
    const char *words[8];
    const char *first_frame; // text that comes late in it
    const char *to_play;
    const char *keys; // one of them is pressed every half second
} Subject;

static const Subject subjects[] = {
    {"nsnake", {"/usr/games/nsnake"}, "Quit", "\r", "BCBC"},
    {"twobit nibbles", {"twobit", "nibbles", "--seed", "1"}, "quit", "", "BCBC"},
    {"twobit nibbles, 40x34",
     {"twobit", "nibbles", "--size", "medium", "--seed", "1"},
     "quit",
     "",
     "BCBC"},
    {"twobit nibbles --classic",
     {"twobit", "nibbles", "--classic", "--seed", "1"},
     "quit",
     "",
     "BCBC"},
    {"twobit pong", {"twobit", "pong", "--p1", "hard", "--seed", "1"}, "quit", "", ""},
    {"twobit pong --classic", {"twobit", "pong", "--classic"}, "quit", "", "ABBA"},
};

static pid_t pid;
static int master;
static char output[1 << 20];
static size_t bytes, bursts;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

// Reads for so many milliseconds, or until this text has come. Returns how long it took.
static double watch(double duration, const char *text) {
    double start = now();
    double last = 0;
    bytes = bursts = 0;
    output[0] = '\0';
    while (now() < start + duration && (text == NULL || strstr(output, text) == NULL)) {
        if (poll(&(struct pollfd){master, POLLIN, 0}, 1, 1) > 0) {
            ssize_t count = read(master, output + bytes, sizeof output - 1 - bytes);
            EXPECT(count > 0, "the program has ended");
            bytes += count;
            output[bytes] = '\0';
            bursts += now() - last > 8;
            last = now();
        }
    }
    return now() - start;
}

static void press(const char *keys) {
    EXPECT(write(master, keys, strlen(keys)) >= 0, "cannot type");
}

static double start(const char *const *words, const char *first_frame) {
    double begun = now();
    pid = forkpty(&master, NULL, NULL, &(struct winsize){.ws_row = 24, .ws_col = 80});
    EXPECT(pid >= 0, "cannot start a process");
    if (pid == 0) {
        execvp(words[0], (char *const *)words);
        _exit(127);
    }
    watch(5000, first_frame);
    return now() - begun;
}

static void stop(void) {
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    close(master);
}

static double from_proc(const char *file, const char *label) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", pid, file);
    const char *found = strstr(contents(path, NULL), label);
    EXPECT(found != NULL, "no %s in %s", label, path);
    return strtod(found + strlen(label), NULL);
}

static int by_size(const void *first, const void *second) {
    return *(const double *)first < *(const double *)second ? -1 : 1;
}

static void measure(const Subject *subject, double *times) {
    qsort(times, STARTS, sizeof *times, by_size);
    start(subject->words, subject->first_frame);
    press(subject->to_play);
    watch(2000, NULL);
    double all_bytes = 0;
    double all_bursts = 0;
    double busy = -from_proc("schedstat", "");
    for (size_t turn = 0; turn < TURNS; turn++) {
        if (subject->keys[0] != '\0') {
            press((char[]){'\033', 'O', subject->keys[turn % 4], '\0'});
        }
        watch(SECONDS * 1e3 / TURNS, NULL);
        all_bytes += (double)bytes;
        all_bursts += (double)bursts;
    }
    busy += from_proc("schedstat", "");
    press("p");
    watch(1000, NULL);
    double wakings = -from_proc("status", "\nvoluntary_ctxt_switches:");
    watch(3000, NULL);
    wakings += from_proc("status", "\nvoluntary_ctxt_switches:");
    printf("%-25s %7.0f %8.1f %6.2f%% %7.0f %8.1f %9.0f %7.0f\n", subject->name,
           all_bytes / SECONDS, all_bytes / all_bursts, busy / SECONDS / 1e7,
           from_proc("status", "VmHWM:"), times[STARTS / 2], wakings / 3, (double)bytes / 3);
    stop();
}

// Only the player's paddle has this colour. It is not sent again before a serve, when nothing else
// moves, so only the median means anything.
static void measure_key_to_picture(void) {
    double times[STARTS];
    start((const char *const[]){"twobit", "pong", "--to", "99", "--paddle-keys", "tap", NULL},
          "quit");
    watch(2000, NULL);
    for (int i = 0; i < STARTS; i++) {
        watch(200 + i, NULL);
        press(i % 2 ? "w" : "s");
        times[i] = watch(200, "38;5;87m");
    }
    stop();
    qsort(times, STARTS, sizeof *times, by_size);
    printf("key press to picture in Pong: median %.1f ms\n", times[STARTS / 2]);
}

int main(void) {
    // The sandbox's own twobit is the sanitized one.
    char path[4 * PATH_MAX];
    EXPECT(realpath(BUILD, path) != NULL, "no %s", BUILD);
    sandbox_open(NULL);
    snprintf(path + strlen(path), sizeof path - strlen(path), ":%s", getenv("PATH"));
    setenv("PATH", path, true);
    printf("%-25s %7s %8s %7s %7s %8s %9s %7s\n%-25s %7s %8s %7s %7s %8s %9s %7s\n", "terminal",
           "bytes", "bytes an", "CPU in", "peak", "first", "paused:", "bytes", "", "a sec",
           "update", "play", "KiB", "frame ms", "wakes/s", "a sec");
    // The starts take turns, so that a busy moment falls on all alike.
    static double times[COUNT(subjects)][STARTS];
    for (size_t round = 0; round < STARTS; round++) {
        for (size_t i = 0; i < COUNT(subjects); i++) {
            times[i][round] = start(subjects[i].words, subjects[i].first_frame);
            stop();
        }
    }
    for (size_t i = 0; i < COUNT(subjects); i++) {
        measure(&subjects[i], times[i]);
    }
    measure_key_to_picture();
    return sandbox_close(NULL);
}
