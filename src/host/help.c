#include <stdio.h>

#include "formats/names.h"
#include "host/command.h"

static const char commands[] =
    "Usage:\n"
    "  twobit                              open the menu\n"
    "  twobit GAME [options]               play\n"
    "  twobit host GAME [options] [--port N] [--bind ADDRESS] [--code WORD]\n"
    "  twobit join HOST[:PORT] --code WORD play over the network\n"
    "  twobit replay [--check] FILE        watch a replay, or check it\n"
    "  twobit scores                       print the high scores\n"
    "  twobit level FILE                   check a level file\n"
    "  twobit simulate GAME [options] [--games N]\n"
    "                                      let computer players play, and print CSV\n"
    "  twobit trace GAME [options]         classic rules: keys in, states out\n"
    "\n"
    "Options:\n"
    "  --classic        the original game; short for --mode classic\n"
    "  --mode NAME      without it, the menus' choice or the first to take the flags\n"
    "  --p1, --p2 WHO   human, easy, normal, hard or expert; --p2 none for one player\n"
    "  --size WxH       short for --width W --height H\n"
    "  --level N|FILE   start the campaign at level N, or play on a level file; with a flag\n"
    "                   that the campaign does not take, such as --speed or --p2, N is\n"
    "                   the field of an endless game or a duel\n"
    "  --seed N         the same seed gives the same game; without it, the clock's\n"
    "  --record FILE    write the game's replay\n"
    "  --help, --version\n";

static void print_options(const Option *options, uint8_t count) {
    for (const Option *option = options; count > 0; count--, option++) {
        char allowed[128];
        char usual[32];
        option_write_allowed(option, &WRITER_FOR(allowed));
        option_write(option, option->usual, &WRITER_FOR(usual));
        if (option->words == switch_words) {
            snprintf(allowed, sizeof allowed, "or --no-%s", option->name);
        }
        printf("  --%-14s %s (default %s)\n", option->name, allowed, usual);
    }
}

void print_help(const Port *port) {
    fputs(commands, stdout);
    printf("\nThe screen and the keys:\n");
    print_options(port->options, port->option_count);
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            const Mode *mode = (*game)->modes[i];
            printf("\n%s --mode %s, for %s", (*game)->name, mode->name,
                   mode->sides == SIDES ? "two" : "one");
            if (i == 0 && (*game)->alias != NULL) {
                printf(" (%s is another name for %s)", (*game)->alias, (*game)->name);
            }
            printf("\n");
            print_options(mode->options, mode->option_count);
        }
    }
    printf("\nArrows, WASD or hjkl steer; p pauses; Esc goes back to the menu; q quits.\n");
}
