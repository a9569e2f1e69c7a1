// The numbers of the games go into one pipe, from which each worker takes the next when it is free.
// Each reports through a pipe of its own, and a report that comes early waits for its turn.
#include "posix/arena/jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "posix/bots/bots.h"
#include "posix/files.h"
#include "posix/simulate.h"

// So many games may be begun past one that is slow. Their numbers fit any pipe.
enum { WINDOW = 1024, POLL_MILLISECONDS = 100 };

static struct {
    const Tournament *tournament;
    pid_t parent, pids[MAX_JOBS];
    struct pollfd reports[MAX_JOBS];
    uint32_t count;
    int numbers[2];
    uint32_t next, offered; // games
    Report *early[WINDOW];
} workers;

Slice report_text(const Report *report, int text) {
    const char *start = report->texts;
    for (int i = 0; i < text; i++) {
        start += report->lengths[i];
    }
    return (Slice){start, report->lengths[text]};
}

static bool read_whole(int file, void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = read(file, (char *)bytes + done, size - done);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

// ## One game
static uint8_t seat_entrants(const Pairing *pairing, Setup *setup) {
    const Tournament *tournament = workers.tournament;
    uint8_t seats = tournament->sides == 1 ? 1 : setup_seats(setup);
    setup->seed = pairing->seed;
    for (uint8_t seat = 0; seat < seats; seat++) {
        const Entrant *entrant =
            &tournament->entrants[pairing->entrants[SIDE_OF(setup->mode, seat)]];
        setup->players[seat] = entrant->player;
        setup->names[seat] = program_in(entrant->word);
    }
    bots_allow(setup, tournament->times, BOTS_BLOCK_SILENTLY);
    for (uint8_t seat = 0; seat < seats; seat++) {
        const Entrant *entrant =
            &tournament->entrants[pairing->entrants[SIDE_OF(setup->mode, seat)]];
        if (entrant->is_named) {
            write_text(&WRITER_FOR(bot_in_seat(seat)->name), "%s", entrant->name);
        }
    }
    return seats;
}

static GameResult result_of(const Match *match, uint8_t seats) {
    const Standing *standing = &match->state.standing;
    uint8_t sides = workers.tournament->sides;
    uint8_t winner = standing->result == RESULT_WON ? 0 : result_winner(standing->result);
    GameResult result = {.winner = winner < sides ? winner : NO_SEAT};
    for (uint8_t seat = 0; seat < seats; seat++) {
        uint8_t side = SIDE_OF(match->setup.mode, seat);
        const Bot *bot = bot_in_seat(seat);
        result.sides[side].score = sides == 1 ? standing->record : standing->score[side];
        if (match->setup.players[seat] != PLAYER_PROGRAM) {
            continue;
        }
        Time microseconds = result.sides[side].microseconds + bot->thinking_time / 1000;
        result.sides[side].microseconds =
            microseconds < UINT32_MAX ? (uint32_t)microseconds : UINT32_MAX;
        result.sides[side].moves += bot->answers - (bot->answers > 0);
        result.sides[side].has_forfeited |= bot->forfeit[0] != '\0';
    }
    return result;
}

// In a team, a side has two bots.
static void write_from_bots(const Setup *setup, uint8_t side, bool wants_errors, Writer *texts) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        const Bot *bot = bot_in_seat(seat);
        if (setup->players[seat] != PLAYER_PROGRAM || SIDE_OF(setup->mode, seat) != side) {
            continue;
        }
        if (wants_errors) {
            write_slice(texts, child_errors(&bot->child));
        } else if (bot->forfeit[0] != '\0') {
            write_text(texts, "%s", bot->forfeit);
            return;
        }
    }
}

// Alone, a bot may circle for ever and at no risk. Eight times round its field are enough to tell.
static uint32_t patience_for(const Setup *setup) {
    static GameState state;
    View view = {0};
    game_start(&state, setup);
    setup->mode->show(&state, &view);
    const Mode *mode = setup->mode;
    bool may_circle =
        setup_seats(setup) == 1 && mode->control == CONTROL_TURN && mode->policy != NULL;
    return may_circle && view.columns > 0 ? 8U * view.columns * view.rows : STALLED_STEPS;
}

static void play(Report *report, Writer *texts) {
    static Match match;
    static Replay recording;
    const Tournament *tournament = workers.tournament;
    Pairing pairing = tournament_pairing(tournament, report->game);
    Setup setup = tournament->setup;
    uint8_t seats = seat_entrants(&pairing, &setup);
    uint32_t patience = patience_for(&setup);
    simulate_match_within(patience, &match, &setup, &recording);
    report->stalled_steps = match.state.standing.result == RESULT_UNFINISHED ? patience : 0;
    report->result = result_of(&match, seats);
    uint8_t losers = 0;
    for (uint8_t side = 0; side < tournament->sides; side++) {
        losers |=
            (uint8_t)(tournament_keeps_loss(tournament, &pairing, &report->result, side) << side);
    }
    for (int text = 0; text < REPORT_TEXTS && losers != 0; text++) {
        uint32_t start = texts->length;
        uint8_t side = (uint8_t)(text - TEXT_FORFEIT) % MAX_SEATS;
        if (text == TEXT_REPLAY) {
            replay_write(&recording, &match.state, texts);
        } else if (losers >> side & 1) {
            write_from_bots(&setup, side, text >= TEXT_ERRORS, texts);
        }
        report->lengths[text] = texts->length - start;
    }
}

// ## A worker
static void exit_if_orphaned(int signal_number) {
    (void)signal_number;
    if (getppid() != workers.parent) {
        _exit(EXIT_FAILURE);
    }
    alarm(1);
}

// A signal to the whole group is the parent's to act on.
static _Noreturn void work(FILE *reports) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit_if_orphaned, .sa_flags = SA_RESTART},
              NULL);
    alarm(1);
    Writer texts = GROWING_WRITER;
    for (uint32_t game; reports != NULL && read_whole(workers.numbers[0], &game, sizeof game);) {
        Report report = {.game = game};
        texts.length = 0;
        write_text(&texts, "");
        play(&report, &texts);
        if (writer_overflowed(&texts) || fwrite(&report, sizeof report, 1, reports) != 1 ||
            fwrite(texts.bytes, 1, texts.length, reports) != texts.length || fflush(reports) != 0) {
            break;
        }
    }
    _exit(EXIT_SUCCESS);
}

// ## The parent
//
// Linux can limit a process to some of the cores, and a container to a share of their time.
uint32_t count_usable_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : cores;
    char line[64] = "";
    FILE *limit = fopen("/sys/fs/cgroup/cpu.max", "r");
    if (limit != NULL) {
        char *rest = line;
        long quota = fgets(line, sizeof line, limit) != NULL ? strtol(line, &rest, 10) : 0;
        long period = strtol(rest, NULL, 10);
        long share = quota > 0 && period > 0 ? (quota + period - 1) / period : cores;
        cores = share < cores ? share : cores;
        fclose(limit);
    }
#endif
    return cores < 1 ? 1 : cores > MAX_JOBS ? MAX_JOBS : (uint32_t)cores;
}

static _Noreturn void give_up(const char *cause) {
    jobs_stop();
    progress_hide();
    fatal(EXIT_FAILURE, "cannot go on after %u games: %s", workers.next, cause);
}

static void open_pipe(int ends[2]) {
    if (pipe(ends) != 0) {
        give_up(strerror(errno));
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
}

void jobs_start(const Tournament *tournament, uint32_t first_game, uint32_t jobs) {
    workers.tournament = tournament;
    workers.parent = getpid();
    workers.next = workers.offered = first_game;
    open_pipe(workers.numbers);
    while (workers.count < jobs && first_game + workers.count < tournament_games(tournament)) {
        int ends[2];
        open_pipe(ends);
        pid_t pid = fork();
        if (pid == 0) {
            close(workers.numbers[1]);
            work(fdopen(ends[1], "wb"));
        }
        if (pid < 0) {
            give_up(strerror(errno));
        }
        close(ends[1]);
        workers.reports[workers.count] = (struct pollfd){ends[0], POLLIN, 0};
        workers.pids[workers.count++] = pid;
    }
}

static void offer_games(void) {
    uint32_t end = tournament_games(workers.tournament);
    while (workers.offered < end && workers.offered < workers.next + WINDOW &&
           write(workers.numbers[1], &workers.offered, sizeof workers.offered) > 0) {
        workers.offered++;
    }
}

static void receive(int file) {
    Report start;
    size_t size = 0;
    bool is_whole = read_whole(file, &start, sizeof start);
    for (int i = 0; is_whole && i < REPORT_TEXTS; i++) {
        size += start.lengths[i];
    }
    Report *report = allocate(sizeof start + size);
    if (!is_whole || !read_whole(file, report->texts, size)) {
        give_up("a process that plays them has died");
    }
    *report = start;
    workers.early[start.game % WINDOW] = report;
}

Report *jobs_next(void) {
    Report **place = &workers.early[workers.next % WINDOW];
    offer_games();
    if (*place == NULL && poll(workers.reports, workers.count, POLL_MILLISECONDS) > 0) {
        for (uint32_t i = 0; i < workers.count; i++) {
            if (workers.reports[i].revents != 0) {
                receive(workers.reports[i].fd);
            }
        }
    }
    Report *report = *place;
    *place = NULL;
    workers.next += report != NULL;
    return report;
}

// Each bot's watchdog ends it in turn.
void jobs_stop(void) {
    while (workers.count > 0) {
        pid_t pid = workers.pids[--workers.count];
        kill(pid, SIGKILL);
        while (waitpid(pid, NULL, 0) < 0 && errno == EINTR) {
        }
    }
}
