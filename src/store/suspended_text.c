#include "store/suspended_text.h"

#include "formats/replay.h"

enum { SUSPENDED_VERSION = 2 };

void suspended_write(const Suspended *game, Writer *writer) {
    write_text(writer, "twobit suspended %u\nid %x\ntime %u\nabout %S\nscore %S\n",
               SUSPENDED_VERSION, game->id, game->time, game->about, game->score);
    if (game->campaign.length > 0) {
        write_text(writer, "campaign %u ", game->place);
        write_slice(writer, game->campaign);
        write_text(writer, "\n");
    }
    write_text(writer, game->is_practice ? "practice\n" : "");
    write_slice(writer, game->replay);
}

static bool read_line(Slice whole, Suspended *game) {
    Slice words = slice_uncommented(whole);
    Slice key = slice_take_word(&words);
    Slice free_text = slice_trim(slice_after(whole, key.length));
    if (slice_is(key, "about")) {
        game->about = free_text;
    } else if (slice_is(key, "score")) {
        game->score = slice_trim(words);
    } else if (slice_is(key, "practice")) {
        game->is_practice = true;
    } else if (slice_is(key, "campaign") &&
               slice_number(slice_take_word(&free_text), 10, &game->place)) {
        game->campaign = slice_trim(free_text);
    } else {
        return slice_is(key, "id")
                   ? slice_number(slice_trim(words), 16, &game->id)
                   : slice_is(key, "time") && slice_number(slice_trim(words), 10, &game->time);
    }
    return true;
}

bool suspended_read(Slice text, Suspended *game, ParseError *error) {
    Reader reader;
    *game = (Suspended){0};
    if (!reader_open(&reader, text, REPLAY_FILE_LIMIT, error) ||
        !reader_signature(&reader, "suspended", SUSPENDED_VERSION)) {
        return false;
    }
    game->replay = reader.rest;
    for (Slice line; reader_line_with_comment(&reader, &line); game->replay = reader.rest) {
        if (slice_starts_with(line, "twobit")) {
            return game->id != 0 || reader_fail(&reader, "the game has no id");
        }
        if (!read_line(line, game)) {
            return reader_fail(&reader, "the game is damaged: \"%S\" does not belong here",
                               slice_start(line));
        }
    }
    return reader_fail(&reader, "the game is cut short: it has no replay");
}
