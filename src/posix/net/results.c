#include "posix/net/results.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "base/reader.h"
#include "posix/messages.h"

#define COLUMNS "time,game,mode,seed,seat,name,player,score,result"

static const char *name_in(const Setup *setup, uint8_t seat) {
    return setup->names[seat] != NULL ? setup->names[seat] : "Computer";
}

static const char *outcome_of(const Match *match, uint8_t seat) {
    uint8_t winner = result_winner(match->state.standing.result);
    return winner == NO_SEAT ? "draw" : winner == SIDE_OF(match->setup.mode, seat) ? "won" : "lost";
}

static uint16_t score_of(const Match *match, uint8_t seat) {
    return match->state.standing.score[SIDE_OF(match->setup.mode, seat)];
}

void result_write_line(const Match *match, uint8_t stand_ins, Writer *writer) {
    const Setup *setup = &match->setup;
    write_text(writer, "%s %s:", setup->game->title, setup->mode->name);
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        write_text(writer, "%s %s%S %u (%s)", seat > 0 ? "," : "",
                   stand_ins >> seat & 1 ? "a computer for " : "", slice_of(name_in(setup, seat)),
                   score_of(match, seat), outcome_of(match, seat));
    }
}

// ## The file
//
// A spreadsheet may have saved it since, with a BOM, or with no line break at its end.
const char *results_check(const char *path) {
    char first[128] = "";
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return "it is not a regular file";
    }
    FILE *file = fopen(path, "a+");
    if (file == NULL) {
        return strerror(errno);
    }
    rewind(file);
    bool is_empty = fgets(first, sizeof first, file) == NULL;
    const char *columns = first + (strncmp(first, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    bool is_ours =
        is_empty ||
        slice_is(slice_trim((Slice){columns, (uint32_t)strcspn(columns, "\r\n")}), COLUMNS);
    bool lacks_break = !is_empty && fseek(file, -1, SEEK_END) == 0 && fgetc(file) != '\n';
    if (is_ours && fseek(file, 0, SEEK_END) == 0) {
        fputs(is_empty ? COLUMNS "\n" : lacks_break ? "\n" : "", file);
    }
    if (fclose(file) != 0) {
        return strerror(errno);
    }
    return is_ours ? NULL : "it holds something else";
}

const char *results_add(const char *path, const Match *match, uint8_t stand_ins) {
    const Setup *setup = &match->setup;
    const char *refusal = results_check(path);
    FILE *file = refusal == NULL ? fopen(path, "a") : NULL;
    if (file == NULL) {
        return refusal != NULL ? refusal : strerror(errno);
    }
    char now[32];
    struct tm utc;
    strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &utc));
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        fprintf(file, "%s,%s,%s,%lu,%u,", now, setup->game->name, setup->mode->name,
                (unsigned long)setup->seed, seat + 1U);
        print_csv_text(file, name_in(setup, seat));
        fprintf(file, ",%s,%u,%s\n",
                stand_ins >> seat & 1 ? "stand-in" : player_words[setup->players[seat]],
                score_of(match, seat), outcome_of(match, seat));
    }
    return fclose(file) == 0 ? NULL : strerror(errno);
}
