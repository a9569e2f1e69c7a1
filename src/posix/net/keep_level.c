#include "posix/net/keep_level.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "formats/level_text.h"
#include "posix/files.h"

// The host chose the level's name, so only its letters and digits reach the file's. The checksum
// keeps two levels of one name apart.
static void write_file_name(const Level *level, Writer *writer) {
    for (size_t i = 0; level->name[i] != '\0' && i < 32; i++) {
        unsigned char c = (unsigned char)level->name[i];
        if (c < 0x80 && isalnum(c)) {
            write_text(writer, "%c", tolower(c));
        }
    }
    write_text(writer, "%s%x.nsnake", writer->length > 0 ? "-" : "", level_checksum(level));
}

const char *keep_level(const Level *level) {
    static char text[LEVEL_TEXT_CAPACITY];
    static char words[160];
    char file_name[64];
    char in_folder[80];
    write_file_name(level, &WRITER_FOR(file_name));
    snprintf(in_folder, sizeof in_folder, "levels/%s", file_name);
    Path path = data_path(in_folder);
    Writer writer = WRITER_FOR(text);
    level_write(level, &writer);
    if (access(path.text, F_OK) == 0 ||
        (file_make_folders(path.text) && file_replace(path.text, writer_text(&writer)))) {
        snprintf(words, sizeof words, "Kept as %s", file_name);
    } else {
        snprintf(words, sizeof words, "Cannot keep it: %s", strerror(errno));
    }
    return words;
}
