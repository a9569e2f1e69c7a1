// `twobit arena`. Reports come in the order of their games, and each goes to the losses, the
// journal and the standings, until those are final or a signal stops the run.
#include <ctype.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "formats/names.h"
#include "posix/arena/jobs.h"
#include "posix/arena/journal.h"
#include "posix/arena/tables.h"
#include "posix/simulate.h"

enum { DEFAULT_KEPT_LOSSES = 100, LABEL_LENGTH = 24 };
#define TIME_BETWEEN_PICTURES (250 * MILLISECOND)

static Tournament tournament;
static Standings standings = {.tournament = &tournament};
static Journal journal;
static uint32_t most_kept = DEFAULT_KEPT_LOSSES; // of each entrant
static volatile sig_atomic_t stopping_signal;

static _Noreturn void fail_to_write(const char *path) {
    const char *cause = strerror(errno);
    jobs_stop();
    tables_hide_live();
    fatal(EXIT_FAILURE, "cannot record to %s: %s; --resume goes on from here", path, cause);
}

// ## Losses
//
// An entrant's number, and as much of its name as is safe in a file's.
static void write_label(uint8_t index, Writer *writer) {
    const Entrant *entrant = &tournament.entrants[index];
    const char *name = entrant->name;
    name = program_in(name) != NULL ? program_in(name) : name;
    name = !entrant->is_named && strrchr(name, '/') != NULL ? strrchr(name, '/') + 1 : name;
    write_text(writer, "%u-", index + 1U);
    for (size_t i = 0; i < LABEL_LENGTH && name[i] != '\0'; i++) {
        write_text(writer, "%c", isalnum((uint8_t)name[i] < 0x80 ? name[i] : 0) ? name[i] : '_');
    }
}

static void save(const Report *report, const Pairing *pairing, uint8_t side, const char *ending,
                 Slice text) {
    Path path;
    Writer writer = WRITER_FOR(path.text);
    journal_write_prefix(&journal, &writer);
    write_label(pairing->entrants[side], &writer);
    if (tournament.sides == 1) {
        write_text(&writer, "-scored-%u-seed%u", report->result.sides[0].score, pairing->seed);
    } else {
        uint8_t winner = report->result.winner;
        write_text(&writer, winner != NO_SEAT ? "-lost-to-" : "-forfeited");
        if (winner != NO_SEAT) {
            write_label(pairing->entrants[winner], &writer);
        }
        write_text(&writer, "-seed%u-as-%s", pairing->seed, seat_words[side]);
        write_text(&writer, tournament.sides > 2 ? "-game%u" : "", report->game + 1);
    }
    write_text(&writer, ".%s", ending);
    if (!file_replace(path.text, text)) {
        fail_to_write(path.text);
    }
}

// Of an entrant's forfeits, only the first is told here.
static void keep_loss(const Report *report, const Pairing *pairing, uint8_t side) {
    const Tally *tally = &standings.tallies[pairing->entrants[side]];
    Slice forfeit = report_text(report, TEXT_FORFEIT + side);
    if (forfeit.length > 0 && tally->forfeits == 0) {
        tables_hide_live();
        warning("%.*s", (int)forfeit.length, forfeit.at);
    }
    if (tally->notable_losses >= most_kept) {
        return;
    }
    save(report, pairing, side, "replay", report_text(report, TEXT_REPLAY));
    Writer errors = GROWING_WRITER;
    write_slice(&errors, report_text(report, TEXT_ERRORS + side));
    write_text(&errors, forfeit.length > 0 ? "twobit: %S\n" : "", forfeit);
    if (errors.length > 0) {
        save(report, pairing, side, "log", writer_text(&errors));
    }
    free(errors.bytes);
}

static void print_losses(void) {
    uint32_t all = 0;
    uint32_t kept = 0;
    for (uint8_t i = 0; i < tournament.count; i++) {
        uint32_t losses = standings.tallies[i].notable_losses;
        all += losses;
        kept += losses < most_kept ? losses : most_kept;
    }
    char line[MESSAGE_CAPACITY + sizeof(Path)];
    Writer writer = WRITER_FOR(line);
    write_text(&writer, "Replays of %u", kept);
    write_text(&writer, kept < all ? " of the %u" : "", all);
    write_text(&writer, " lost game%s are in %S", all == 1 ? "" : "s",
               slice_of(journal.folder.text));
    if (kept > 0) {
        printf("\n%s\n", line);
    }
}

// ## The run
static void note_signal(int signal_number) {
    stopping_signal = signal_number;
}

static void take(const Report *report) {
    Pairing pairing = tournament_pairing(&tournament, report->game);
    static bool has_told_of_cut;
    if (report->stalled_steps > 0 && tournament.sides == 1 && !has_told_of_cut) {
        has_told_of_cut = true;
        tables_hide_live();
        warning("%s did not end its game on seed %u, which was cut off after %u steps; others may "
                "be too",
                tournament.entrants[pairing.entrants[0]].name, pairing.seed, report->stalled_steps);
    }
    for (uint8_t side = 0; side < tournament.sides; side++) {
        if (tournament_keeps_loss(&tournament, &pairing, &report->result, side)) {
            keep_loss(report, &pairing, side);
        }
    }
    if (!journal_add(&journal, report->game, tournament.sides, &report->result)) {
        fail_to_write(journal.path.text);
    }
    standings_add(&standings, &report->result);
}

static void run(uint32_t jobs) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_signal}, NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = note_signal}, NULL);
    jobs_start(&tournament, standings.games, jobs);
    for (Time next_picture = 0; !standings_are_final(&standings) && stopping_signal == 0;) {
        if (time_now() >= next_picture) {
            tables_show_live(&standings);
            next_picture = time_now() + TIME_BETWEEN_PICTURES;
        }
        Report *report = jobs_next();
        if (report != NULL) {
            take(report);
            free(report);
        }
    }
    jobs_stop();
    tables_hide_live();
}

int arena(const Command *command) {
    const char *folder = command_flag(command, "record");
    uint32_t jobs = count_usable_cores();
    command_number(command, "jobs", 1, MAX_JOBS, &jobs);
    command_number(command, "keep", 0, UINT32_MAX, &most_kept);
    tournament_read(&tournament, command);
    if (command_flag(command, "resume") != NULL) {
        journal_resume(&journal, &tournament, command_flag(command, "seed") != NULL, folder,
                       &standings);
        warning("going on after the %u games in %s", standings.games, journal.path.text);
    } else {
        journal_begin(&journal, &tournament, folder);
    }
    run(jobs);
    if (command_flag(command, "csv") != NULL) {
        tables_print_csv(&standings);
    } else {
        tables_print(&standings);
        print_losses();
    }
    if (standings_are_final(&standings)) {
        return EXIT_SUCCESS;
    }
    fflush(stdout);
    warning("stopped after %u games; the same command with --resume goes on", standings.games);
    return 128 + stopping_signal;
}
