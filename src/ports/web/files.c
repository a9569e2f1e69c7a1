// The page puts a file's name in the shared room, and the file's bytes straight after it.
#include "ports/web/files.h"

#include "formats/replay.h"
#include "ports/web/page.h"
#include "ports/web/replays.h"
#include "ports/web/room.h"
#include "shell/shell.h"

enum { MAX_OPENED_LEVELS = 100 };

// One more, to read the next file into.
static LevelFile levels[MAX_OPENED_LEVELS + 1];
static uint8_t level_count;

const Level *files_level(uint8_t index) {
    return index < level_count ? &levels[index].level : NULL;
}

// ## Levels
static bool set_up(Setup *setup, uint8_t game_index, uint8_t mode_index) {
    const Game *game = games[game_index];
    setup_defaults(setup, game, game->modes[mode_index]);
    shell_recall(setup);
    return setup->mode->takes_level;
}

// The mode that the menus have chosen if it takes a level, and else the first that does.
static bool set_up_for_level(Setup *setup) {
    for (uint8_t game = 0; games[game] != NULL; game++) {
        if (set_up(setup, game, (uint8_t)shell_settings.games[game].mode)) {
            return true;
        }
        for (uint8_t mode = 0; mode < games[game]->mode_count; mode++) {
            if (set_up(setup, game, mode)) {
                return true;
            }
        }
    }
    return false;
}

static uint8_t first_alike(const Level *level) {
    uint32_t sum = level_checksum(level);
    uint8_t index = 0;
    while (level_checksum(&levels[index].level) != sum ||
           !slice_is(slice_of(levels[index].name), level->name)) {
        index++;
    }
    return index;
}

static bool play_level(Slice name, Slice text, Fault *fault) {
    Reader whole_file = {.fault = fault};
    Setup setup;
    if (!set_up_for_level(&setup)) {
        return reader_fail(&whole_file, "this is no replay, and no game here takes a level");
    }
    if (!level_read(&levels[level_count], text, name, fault)) {
        return false;
    }
    uint8_t index = first_alike(&levels[level_count].level);
    if (index == MAX_OPENED_LEVELS) {
        return reader_fail(&whole_file, "%u levels are open already; reload the page to close them",
                           MAX_OPENED_LEVELS);
    }
    level_count += index == level_count;
    setup.level = &levels[index].level;
    shell_play(&setup, false);
    return true;
}

// ## Telling the two apart
typedef struct {
    Slice stem, text;
    bool is_replay;
} File;

static File file_in_room(uint32_t name_length, uint32_t length) {
    Slice name = room_text(name_length);
    File file = {.text = {name.at + name_length, length}};
    Slice ending;
    slice_split(name, '.', &file.stem, &ending);
    Reader reader;
    Slice line;
    file.is_replay = slice_is(ending, "replay") ||
                     (reader_open(&reader, file.text, REPLAY_FILE_LIMIT, &(Fault){0}) &&
                      reader_line(&reader, &line) && slice_is(slice_take_word(&line), "twobit"));
    return file;
}

// Judges by the file's beginning, so that one that is too large need never be read.
uint32_t web_file_limit(uint32_t name_length, uint32_t length) {
    return file_in_room(name_length, length).is_replay ? REPLAY_FILE_LIMIT : LEVEL_FILE_LIMIT;
}

// Returns why the file cannot be opened, or an empty text.
const char *web_open_file(uint32_t name_length, uint32_t length) {
    Fault fault;
    static char why[sizeof fault.cause + 32];
    File file = file_in_room(name_length, length);
    if (file.is_replay ? replays_watch(file.text, &fault)
                       : play_level(file.stem, file.text, &fault)) {
        return "";
    }
    Writer writer = WRITER_FOR(why);
    if (fault.line > 0) {
        write_text(&writer, "line %u: ", fault.line);
    }
    write_text(&writer, "%s", fault.cause);
    return why;
}
