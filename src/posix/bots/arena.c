// Each pair plays every seed twice, once from either side. Worker processes share the games out
// and report through one pipe, so the results do not depend on how many there are.
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "formats/names.h"
#include "posix/bots/bots.h"
#include "posix/bots/standings.h"
#include "posix/messages.h"
#include "posix/replay_files.h"
#include "posix/simulate.h"

enum { DEFAULT_GAMES = 100, MAX_GAMES_A_PAIR = 1000000, MAX_JOBS = 256, NOBODY = 0xFF };

static struct {
    Standings standings;
    Setup setup;
    uint32_t games_a_pair, game_count, move_time;
    bool has_bots;
    Path folder;
    pid_t parent;
} tournament;

// Short enough for a pipe to keep it in one piece.
typedef struct {
    uint8_t entrants[2];       // of each side
    uint8_t winner, forfeiter; // a side, or NOBODY
    bool is_kept;
    char message[480];
} Report;
_Static_assert(sizeof(Report) <= _POSIX_PIPE_BUF, "reports of two workers could mix");

static Report report;

// ## One game
static void note_forfeit(uint8_t seat, const char *message) {
    if (report.forfeiter == NOBODY) {
        report.forfeiter = seat & 1;
        write_text(&WRITER_FOR(report.message), "%s", message);
    }
}

// The games go round the pairs, two at a time.
static void choose_entrants(uint32_t game, Setup *setup) {
    uint32_t pair_count = tournament.game_count / tournament.games_a_pair;
    uint32_t pair = game / 2 % pair_count;
    uint8_t second = 1;
    while (pair >= second) {
        pair -= second++;
    }
    report.entrants[game & 1] = (uint8_t)pair;
    report.entrants[!(game & 1)] = second;
    setup->seed += game / 2 / pair_count;
    for (uint8_t seat = 0; seat < setup->mode->min_seats || seat < 2; seat++) {
        const Entrant *entrant = &tournament.standings.entrants[report.entrants[seat & 1]];
        setup->players[seat] = entrant->player;
        setup->names[seat] = program_in(entrant->name);
    }
}

// An entrant's number, and as much of its name as is safe in a file's.
static void write_label(uint8_t index, Writer *writer) {
    const char *name = tournament.standings.entrants[index].name;
    name = program_in(name) != NULL ? program_in(name) : name;
    name = strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name;
    write_text(writer, "%u-", index + 1U);
    for (size_t i = 0; i < 24 && name[i] != '\0'; i++) {
        write_text(writer, "%c", isalnum((uint8_t)name[i] < 0x80 ? name[i] : 0) ? name[i] : '_');
    }
}

static Replay recording;

static void keep_loss(const Setup *setup, uint8_t loser) {
    Path path;
    Writer writer = WRITER_FOR(path.text);
    write_text(&writer, "%s/", tournament.folder.text);
    write_label(report.entrants[loser], &writer);
    write_text(&writer, "-lost-to-");
    write_label(report.entrants[!loser], &writer);
    write_text(&writer, "-seed%u-as-%s.replay", setup->seed, seat_words[loser]);
    report.is_kept = replay_save(path.text, &recording);
    if (!report.is_kept) {
        fatal(EXIT_FAILURE, "cannot record to %s: %s", path.text, strerror(errno));
    }
}

static void play(uint32_t game) {
    static Match match;
    Setup setup = tournament.setup;
    report = (Report){.winner = NOBODY, .forfeiter = NOBODY};
    choose_entrants(game, &setup);
    bots_allow(&setup, tournament.move_time, BOTS_BLOCK);
    simulate_match(&match, &setup, &recording);
    uint8_t winner = result_winner(match.state.standing.result);
    if (winner == NO_SEAT) {
        return;
    }
    report.winner = winner;
    uint8_t loser = !winner;
    if (tournament.has_bots ? setup.players[loser] == PLAYER_PROGRAM
                            : report.entrants[loser] == 0) {
        keep_loss(&setup, loser);
    }
}

// ## Workers
static void exit_if_orphaned(int signal_number) {
    (void)signal_number;
    if (getppid() != tournament.parent) {
        _exit(EXIT_FAILURE);
    }
    alarm(1);
}

static _Noreturn void work(uint32_t worker, uint32_t workers, int reports) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit_if_orphaned, .sa_flags = SA_RESTART},
              NULL);
    alarm(1);
    bots_on_forfeit(note_forfeit);
    for (uint32_t game = worker; game < tournament.game_count; game += workers) {
        play(game);
        if (write(reports, &report, sizeof report) != sizeof report) {
            break;
        }
    }
    _exit(EXIT_SUCCESS);
}

static FILE *start_workers(uint32_t workers) {
    int ends[2];
    tournament.parent = getpid();
    bool has_worked = pipe(ends) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
    for (uint32_t worker = 0; has_worked && worker < workers; worker++) {
        pid_t pid = fork();
        if (pid == 0) {
            close(ends[0]);
            work(worker, workers, ends[1]);
        }
        has_worked = pid > 0;
    }
    FILE *reports = has_worked ? fdopen(ends[0], "rb") : NULL;
    if (reports == NULL) {
        fatal(EXIT_FAILURE, "cannot start the games: %s", strerror(errno));
    }
    close(ends[1]);
    return reports;
}

// Returns how many replays were kept. Of an entrant's forfeits, only the first is told.
static uint32_t gather(FILE *reports) {
    Standings *standings = &tournament.standings;
    uint32_t kept = 0;
    for (uint32_t done = 0; done < tournament.game_count; done++) {
        progress_show(done, tournament.game_count);
        if (fread(&report, sizeof report, 1, reports) != 1) {
            progress_hide();
            fatal(EXIT_FAILURE, "only %u of %u games were played", done, tournament.game_count);
        }
        if (report.forfeiter != NOBODY &&
            standings->entrants[report.entrants[report.forfeiter]].forfeits++ == 0) {
            progress_hide();
            warning("%s", report.message);
        }
        uint8_t first = report.winner == 1;
        standings_add(standings, report.entrants[first], report.entrants[!first],
                      report.winner == NOBODY);
        kept += report.is_kept;
    }
    progress_hide();
    fclose(reports);
    while (wait(NULL) > 0) {
    }
    return kept;
}

// ## The command
static void enter(const char *name) {
    Standings *standings = &tournament.standings;
    uint8_t player = command_player(NULL, name, false);
    if (player == PLAYER_HUMAN) {
        fatal(EXIT_USAGE,
              "the arena is for easy, normal, hard, expert, master and exec:COMMAND, not human");
    }
    if (standings->crosstable.count == MAX_ENTRANTS) {
        fatal(EXIT_USAGE, "the arena holds at most %d players", MAX_ENTRANTS);
    }
    tournament.has_bots |= player == PLAYER_PROGRAM;
    standings->entrants[standings->crosstable.count++] = (Entrant){.name = name, .player = player};
}

// One player alone meets all of the computer's.
static void read_entrants(const Command *command) {
    Command rules_only = *command;
    rules_only.flag_count = 0;
    for (const Flag *flag = command->flags; flag < &command->flags[command->flag_count]; flag++) {
        if (flag->name[0] == 'p' && isdigit((uint8_t)flag->name[1])) {
            if (flag->name[1] > '2') {
                fatal(EXIT_USAGE,
                      "the arena's games have two sides, so it takes no --%s; name each player "
                      "without a flag",
                      flag->name);
            }
            enter(flag->value);
        } else {
            rules_only.flags[rules_only.flag_count++] = *flag;
        }
    }
    for (int i = 0; i < command->player_count; i++) {
        enter(command->players[i]);
    }
    const Standings *standings = &tournament.standings;
    bool needs_rivals = standings->crosstable.count < 2;
    for (uint8_t player = PLAYER_EASY; needs_rivals && player <= PLAYER_EXPERT; player++) {
        if (standings->entrants[0].player != player) {
            enter(player_words[player]);
        }
    }
    command_setup(&rules_only, &tournament.setup);
    const Mode *mode = tournament.setup.mode;
    if (mode->max_seats < 2 || mode->level_name != NULL || mode->policy == NULL) {
        fatal(EXIT_USAGE, "the arena needs a mode for two rivals, which %s is not", mode->name);
    }
}

// Each run has a new one, such as "arena/pong-3".
static bool make_own_folder(void) {
    Path *folder = &tournament.folder;
    uint32_t number = 0;
    do {
        char name[64];
        write_text(&WRITER_FOR(name), "arena/%s-%u", tournament.setup.game->name, ++number);
        *folder = data_path(name);
        if (file_make_folders(folder->text) && mkdir(folder->text, 0700) == 0) {
            return true;
        }
    } while (errno == EEXIST);
    return false;
}

static bool use_folder(const char *path) {
    Path probe;
    snprintf(tournament.folder.text, sizeof tournament.folder.text, "%s", path);
    write_text(&WRITER_FOR(probe.text), "%s/loss.replay", path);
    errno = ENOENT;
    return path[0] != '\0' && file_make_folders(probe.text) && file_can_replace(probe.text);
}

// Where a system can say so, only those that this process may use.
static uint32_t count_cores(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (uint32_t)cores : 1;
}

int arena(const Command *command) {
    uint32_t workers = count_cores();
    uint32_t asked = DEFAULT_GAMES;
    command_number(command, "jobs", 1, MAX_JOBS, &workers);
    command_number(command, "games", 1, MAX_GAMES_A_PAIR, &asked);
    tournament.move_time = command_move_time(command);
    read_entrants(command);
    const char *given = command_flag(command, "record");
    if (given != NULL ? !use_folder(given) : !make_own_folder()) {
        fatal(EXIT_FAILURE, "cannot record to %s: %s; --record names another folder",
              tournament.folder.text, strerror(errno));
    }
    uint32_t count = tournament.standings.crosstable.count;
    tournament.games_a_pair = asked + asked % 2;
    tournament.game_count = count * (count - 1) / 2 * tournament.games_a_pair;

    uint32_t kept =
        gather(start_workers(workers < tournament.game_count ? workers : tournament.game_count));
    if (given == NULL && kept == 0) {
        rmdir(tournament.folder.text);
    }
    if (command_flag(command, "csv") != NULL) {
        standings_print_csv(&tournament.standings);
        return EXIT_SUCCESS;
    }
    const Setup *setup = &tournament.setup;
    printf("%s %s, rules %u: %u games a pair, from seed %u\n\n", setup->game->name,
           setup->mode->name, setup->mode->rules_version, tournament.games_a_pair, setup->seed);
    standings_print(&tournament.standings);
    if (kept > 0) {
        char folder[PATH_MAX];
        write_text(&WRITER_FOR(folder), "%S", slice_of(tournament.folder.text));
        printf("\nReplays of %u lost game%s are in %s\n", kept, kept == 1 ? "" : "s", folder);
    }
    return EXIT_SUCCESS;
}
