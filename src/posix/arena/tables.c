#include "posix/arena/tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct {
    uint8_t entrant;
    const char *name;
    const Tally *tally;
    Rating rating;
} Row;

static int compare_rows(const void *first, const void *second) {
    const Row *a = first;
    const Row *b = second;
    double lead = a->rating.elo - b->rating.elo;
    return lead > 1e-3 ? -1 : lead < -1e-3 ? 1 : a->entrant - b->entrant;
}

static void rank(const Standings *standings, Row *rows) {
    const Tournament *tournament = standings->tournament;
    Rating ratings[MAX_ENTRANTS];
    standings_rate(standings, ratings);
    for (uint8_t i = 0; i < tournament->count; i++) {
        rows[i] = (Row){i, tournament->entrants[i].name, &standings->tallies[i], ratings[i]};
    }
    qsort(rows, tournament->count, sizeof *rows, compare_rows);
}

// ## For people
static void print_row(FILE *file, const Row *row, bool is_solo) {
    const Tally *tally = row->tally;
    double middle = row->rating.elo;
    double margin = row->rating.margin;
    if (!is_solo) {
        fprintf(file, "%6.0f  %5.0f to %4.0f  %5u  %5u  %5u", middle, middle - margin,
                middle + margin, tally->wins, tally->draws, tally->losses);
    } else {
        fprintf(file, "%7.1f  ", middle);
        if (isfinite(margin)) {
            fprintf(file, "%7.1f to %7.1f", middle - margin, middle + margin);
        } else {
            fprintf(file, "%18s", "-");
        }
        fprintf(file, "  %5u  %5u  %5u", tally->worst_score, tally->best_score, tally->wins);
    }
    fprintf(file, "  %8u  ", tally->forfeits);
    if (tally->moves > 0) {
        fprintf(file, "%7.2f", tally->microseconds / tally->moves / 1000);
    } else {
        fprintf(file, "%7s", "-");
    }
    fprintf(file, "  %s\n", row->name);
}

// Of the columns before the names.
static const char *headings(const Tournament *tournament) {
    return tournament->sides == 1
               ? "rank    score        95% interval  worst   best    won  forfeits  ms/move  "
               : "rank  rating   95% interval    won  drawn   lost  forfeits  ms/move  ";
}

static void print_ranks(FILE *file, const Tournament *tournament, const Row *rows) {
    fprintf(file, "%splayer\n", headings(tournament));
    for (uint8_t i = 0; i < tournament->count; i++) {
        fprintf(file, "%4d  ", i + 1);
        print_row(file, &rows[i], tournament->sides == 1);
    }
}

static void print_crosstable(const Standings *standings, const Row *rows) {
    const Tournament *tournament = standings->tournament;
    static const char *const titles[] = {"Seeds on which it scored more", "Points taken",
                                         "Games in which it finished ahead"};
    int width =
        snprintf(NULL, 0, "  %u.5", standings->games / tournament->groups + tournament->sides);
    printf("\n%s, against each rank:\nrank",
           titles[tournament->sides < 3 ? tournament->sides - 1 : 2]);
    for (uint8_t i = 0; i < tournament->count; i++) {
        printf("%*d", width, i + 1);
    }
    for (uint8_t i = 0; i < tournament->count; i++) {
        printf("\n%4d", i + 1);
        for (uint8_t j = 0; j < tournament->count; j++) {
            if (i == j) {
                printf("%*s", width, "-");
            } else {
                printf("%*.10g", width, standings->points[rows[i].entrant][rows[j].entrant]);
            }
        }
    }
    printf("\n");
}

// Takes three lines.
static void print_test(FILE *file, const Standings *standings) {
    const uint32_t *pairs = standings->pairs;
    fprintf(file, "\nPairs with 0, 0.5, 1, 1.5 and 2 points for the first named: %u %u %u %u %u\n",
            pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
    fprintf(file, "Log-likelihood ratio %.2f, to decide at %.2f or %.2f\n",
            fabs(standings->ratio) < 0.005 ? 0 : standings->ratio, -SPRT_BOUND, SPRT_BOUND);
}

static void print_verdict(const Standings *standings) {
    const Tournament *tournament = standings->tournament;
    const Sprt *sprt = &tournament->sprt;
    bool is_better = standings->ratio > 0;
    if (!standings_have_verdict(standings)) {
        printf("Undecided between a lead of %g Elo and one of %g\n", sprt->elo0, sprt->elo1);
        return;
    }
    printf("H%d accepted: the lead of %s is %s than %g Elo\n", is_better,
           tournament->entrants[0].name, is_better ? "more" : "less",
           is_better ? sprt->elo0 : sprt->elo1);
}

void tables_print(const Standings *standings) {
    static const char *const groups[] = {"each", "a pair", "for each three", "for each four"};
    const Tournament *tournament = standings->tournament;
    const Setup *setup = &tournament->setup;
    Row rows[MAX_ENTRANTS];
    rank(standings, rows);
    printf("%s %s, rules %u: ", setup->game->name, setup->mode->name, setup->mode->rules_version);
    if (tournament->has_sprt) {
        printf("%u games", standings->games);
    } else if (standings->games < tournament_games(tournament)) {
        printf("%u of %u games", standings->games, tournament_games(tournament));
    } else {
        uint32_t each = standings->games / tournament->groups;
        printf("%u game%s %s", each, each == 1 ? "" : "s", groups[tournament->sides - 1]);
    }
    printf(", from seed %u\n\n", setup->seed);
    print_ranks(stdout, tournament, rows);
    if (tournament->has_sprt) {
        print_test(stdout, standings);
        print_verdict(standings);
    } else if (tournament->count > 1) {
        print_crosstable(standings, rows);
    }
}

// ## For programs
void tables_print_csv(const Standings *standings) {
    const Tournament *tournament = standings->tournament;
    Row rows[MAX_ENTRANTS];
    rank(standings, rows);
    printf("player,%s,forfeits%s\n",
           tournament->sides == 1 ? "score,low,high,worst,best,won"
                                  : "rating,low,high,won,drawn,lost",
           tournament->has_sprt ? ",llr,accepted" : "");
    for (const Row *row = rows; row < &rows[tournament->count]; row++) {
        const Tally *tally = row->tally;
        double middle = row->rating.elo;
        double margin = row->rating.margin;
        print_csv_text(stdout, row->name);
        if (tournament->sides > 1) {
            printf(",%.0f,%.0f,%.0f,%u,%u,%u", middle, middle - margin, middle + margin,
                   tally->wins, tally->draws, tally->losses);
        } else {
            printf(isfinite(margin) ? ",%.1f,%.1f,%.1f" : ",%.1f,,", middle, middle - margin,
                   middle + margin);
            printf(",%u,%u,%u", tally->worst_score, tally->best_score, tally->wins);
        }
        printf(",%u", tally->forfeits);
        if (tournament->has_sprt) {
            printf(",%.2f,%s", standings->ratio,
                   !standings_have_verdict(standings) ? ""
                   : standings->ratio > 0             ? "H1"
                                                      : "H0");
        }
        printf("\n");
    }
}

// ## While it runs
//
// The cursor waits under the table, and goes back up to draw it again. So no line may wrap, and the
// table must fit the window.
static int live_lines;

// Commands begin alike, so it is the end of a name that is kept.
static const char *end_of(const char *name, int columns) {
    while (*name != '\0' && ((int)strlen(name) > columns || TEXT_CONTINUES_CHARACTER(*name))) {
        name++;
    }
    return name;
}

void tables_hide_live(void) {
    progress_hide();
    if (live_lines > 0) {
        fprintf(stderr, "\r\033[%dA\033[J", live_lines);
        live_lines = 0;
    }
}

void tables_show_live(const Standings *standings) {
    const Tournament *tournament = standings->tournament;
    const char *terminal = getenv("TERM");
    int lines = 1 + tournament->count + (tournament->has_sprt ? 3 : 0);
    struct winsize window;
    char *text = NULL;
    size_t length = 0;
    bool fits = terminal != NULL && strcmp(terminal, "dumb") != 0 &&
                ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_row > lines &&
                tcgetpgrp(STDERR_FILENO) == getpgrp();
    FILE *picture = fits ? open_memstream(&text, &length) : NULL;
    if (picture != NULL) {
        Row rows[MAX_ENTRANTS];
        rank(standings, rows);
        for (uint8_t i = 0; i < tournament->count; i++) {
            rows[i].name = end_of(rows[i].name, window.ws_col - (int)strlen(headings(tournament)));
        }
        print_ranks(picture, tournament, rows);
        if (tournament->has_sprt) {
            print_test(picture, standings);
        }
        fclose(picture);
        tables_hide_live();
        fprintf(stderr, "\033[?7l%s\033[?7h", text);
        free(text);
        live_lines = lines;
    }
    if (!tournament->has_sprt) {
        progress_show(standings->games, tournament_games(tournament));
    }
}
