#include <stdio.h>
#include <string.h>

#include "base/reader.h"
#include "formats/names.h"
#include "posix/command.h"

static const char commands[] =
    "Usage:\n"
    "  twobit                              open the menu\n"
    "  twobit GAME [options]               play\n"
    "  twobit continue [GAME|ID] [--list]  go on with a game that you left, or list them\n"
    "  twobit host GAME [options]          invite terminals and browsers to a match\n"
    "  twobit join HOST[:PORT] --code WORD join one; its link will do too\n"
    "  twobit serve [options]              run an arcade of many rooms\n"
    "  twobit replay [--check] FILE        watch a replay, or check it\n"
    "  twobit replay --json FILE           print each step as a bot is told it\n"
    "  twobit scores                       print the high scores\n"
    "  twobit level FILE|FOLDER            check levels\n"
    "  twobit level NAME --print           write a built-in level, to start from\n"
    "  twobit simulate GAME [options] [--games N]\n"
    "                                      let computers and bots play, and print CSV\n"
    "  twobit arena GAME [options] [NAME=]WHO... [--games N] [--jobs N] [--csv]\n"
    "                                      play each against each, and print ratings\n"
    "  twobit trace GAME [options]         classic rules: keys in, states out\n"
    "\n"
    "Options:\n"
    "  --classic        the original game; short for --mode classic\n"
    "  --mode NAME      without it, the menus' choice or the first to take the flags\n"
    "  --rules N        a version of the mode's rules; without it, the newest\n"
    "  --p1 ... --p4 WHO\n"
    "                   human, easy, normal, hard, expert, master, none, or 'exec:COMMAND'\n"
    "  --move-time MS   how long a bot may take for a move (default 1000)\n"
    "  --start-time MS  how much longer for its first move (default 5000)\n"
    "  --daily [YYYY-MM-DD]\n"
    "                   the game of the day, the same for everybody\n"
    "  --size WxH|NAME  short for --width W --height H\n"
    "  --level N        start the campaign at level N. With a flag that it does not\n"
    "                   take, such as --speed or --p2, play on that level's field\n"
    "  --level NAME|FILE|FOLDER\n"
    "                   play on a level, or a folder of them as a campaign\n"
    "  --seed N         the same seed gives the same game; without it, the clock's\n"
    "  --record FILE    write the game's replay; simulate and arena take a folder\n"
    "  --help, --version\n"
    "\n"
    "The arena:\n"
    "  --players N      arena: 3 or 4 for a free-for-all, 1 to rank by score\n"
    "  --sprt ELO0,ELO1 play two until it is clear which is the first one's lead\n"
    "  --keep N         how many losses to keep for each bot (default 100)\n"
    "  --resume         go on with the latest run of this same command\n"
    "\n"
    "The network:\n"
    "  --players N      host: start when N have come, up to 20 (default 2)\n"
    "  --order ORDER    host: who plays next: rotate, winner-stays or league\n"
    "  --results FILE   host: add each result to this CSV file\n"
    "  --headless       host: use no terminal, and take no seat\n"
    "  --port N, --bind ADDRESS\n"
    "                   where to listen (default 2648, on every address)\n"
    "  --url URL        the link to show, behind a proxy\n"
    "  --trust-proxy ADDRESS\n"
    "                   believe what that proxy says of a guest's address\n"
    "  --code WORD      what admits a guest; without it, host and serve make one up\n"
    "  --public         serve: ask for no code\n"
    "  --ssh-port N     serve: take ssh on this port, and not 2222; or off\n"
    "  --user NAME      serve: as root, become this user, without which there is no ssh\n"
    "  --remove NAME    serve: take a player and their entries off the server\n"
    "  --data FOLDER    serve: where it keeps its code, keys and tables\n"
    "  --name NAME      what the others call you\n"
    "  --bot COMMAND    join: seat this bot, and use no terminal\n"
    "  --queue GAME     join: have the bot play whoever on a server wants one\n"
    "  --watch          take no seat\n";

static void print_options(const Option *options, uint8_t count) {
    for (const Option *option = options; count > 0; count--, option++) {
        char allowed[128];
        char initial[32];
        option_write_allowed(option, &WRITER_FOR(allowed));
        option_write(option, option->default_value, &WRITER_FOR(initial));
        if (option->words == switch_words) {
            snprintf(allowed, sizeof allowed, "or --no-%s", option->name);
        }
        printf("  --%-14s %s (default %s)\n", option->name, allowed, initial);
    }
}

static void print_mode(const Game *game, const Mode *mode) {
    static const char *const counts[] = {"", "one", "two", "three", "four"};
    printf("\n%s --mode %s, for %s", game->name, mode->name,
           counts[mode->level_name != NULL ? 1 : mode->min_seats]);
    if (mode->max_seats > mode->min_seats) {
        printf(" to %s", counts[mode->max_seats]);
    }
    printf(", rules %u", mode->rules_version);
    if (mode == game->modes[0] && game->alias != NULL) {
        printf(" (%s is another name for %s)", game->alias, game->name);
    }
    printf("\n");
    print_options(mode->options, mode->is_daily ? 0 : mode->option_count);
    for (uint8_t i = 0; i < mode->size_count; i++) {
        const NamedSize *size = &mode->sizes[i];
        printf("%s%s (%ux%u)%s", i == 0 ? "  --size           " : "", size->name, size->width,
               size->height, i + 1 < mode->size_count ? ", " : " or WxH\n");
    }
}

// An entry is an indented line, with those under it that are indented further.
static bool is_entry_for(Slice entry, Verb verb) {
    Slice word = slice_take_word(&entry);
    if (slice_is(word, "twobit")) {
        return command_verb(slice_take_word(&entry)) == verb;
    }
    slice_split(word, ',', &word, &(Slice){0});
    return command_takes(verb, slice_after(word, strlen("--")));
}

static void print_entries_for(Verb verb) {
    bool is_wanted = false;
    for (const char *line = commands; *line != '\0'; line = strchr(line, '\n') + 1) {
        Slice text = {line, (uint32_t)strcspn(line, "\n")};
        size_t indent = strspn(line, " ");
        is_wanted = indent == 2 ? is_entry_for(text, verb) : indent > 2 && is_wanted;
        if (is_wanted) {
            printf("%.*s\n", (int)text.length, line);
        }
    }
    printf("\ntwobit --help lists the other commands, and the games' and the screen's options.\n");
}

void print_help(const Port *port, Verb verb) {
    if (verb != VERB_COUNT) {
        print_entries_for(verb);
        return;
    }
    fputs(commands, stdout);
    printf("\nThe screen and the keys:\n");
    print_options(port->options, port->option_count);
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            print_mode(*game, (*game)->modes[i]);
        }
    }
    printf("\nArrows, WASD or hjkl steer; p pauses; Esc goes back to the menu; q quits.\n");
}
