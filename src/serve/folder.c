#include "serve/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "posix/messages.h"
#include "posix/net/address.h"

// Each is one of 80, so eight have 50 bits. At the listener's two guesses a second, that is
// millions of years.
enum { CODE_SYLLABLES = 8, CODE_FILE_LIMIT = 4096 };

static Path folder;

void folder_choose(const Command *command) {
    const char *given = command_flag(command, "data");
    if (given == NULL) {
        folder = data_path("serve");
    } else if (strlen(given) < sizeof folder.text / 2) {
        write_text(&WRITER_FOR(folder.text), "%s", given);
    }
    if (folder.text[0] == '\0') {
        fatal(EXIT_USAGE, "--data must name a folder for the server to keep its files in");
    }
}

Path folder_path(const char *name) {
    Path path;
    write_text(&WRITER_FOR(path.text), "%s/%s", folder.text, name);
    return path;
}

// A lock of this kind is not handed down, so a child that outlives a killed server holds up no
// other.
void folder_claim(void) {
    Path path = folder_path("lock");
    umask(S_IRWXG | S_IRWXO);
    int lock =
        file_make_folders(path.text) ? open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (lock < 0) {
        fatal(EXIT_FAILURE, "cannot keep data in %s: %s", folder.text, strerror(errno));
    }
    if (fcntl(lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
        fatal(EXIT_FAILURE, "another server is using %s; give this one its own with --data",
              folder.text);
    }
}

// ## The code
//
// "twobit code 1", and then the code.
bool code_file_read(Slice text, char code[CODE_CAPACITY], ParseError *error) {
    Reader reader;
    Slice line = {"", 0};
    Writer writer = WRITER_IN(code, CODE_CAPACITY);
    if (!reader_open(&reader, text, CODE_FILE_LIMIT, error) ||
        !reader_signature(&reader, "code", 1)) {
        return false;
    }
    reader_line(&reader, &line);
    write_text(&writer, "%S", line);
    return (line.length > 0 && !writer_overflowed(&writer) && code_is_valid(code)) ||
           reader_fail(&reader, "the code must be a word of 1 to 32 letters, digits or dashes");
}

void folder_code(char code[CODE_CAPACITY]) {
    Path path = folder_path("code");
    Slice text;
    ParseError error;
    if (file_read(path.text, CODE_FILE_LIMIT, &text, &error)) {
        bool is_read = code_file_read(text, code, &error);
        file_free(text);
        if (is_read) {
            return;
        }
    } else if (errno == ENOENT) {
        char made[64];
        code_make_up(code, CODE_SYLLABLES);
        write_text(&WRITER_FOR(made), "twobit code 1\n%s\n", code);
        if (file_replace(path.text, slice_of(made))) {
            return;
        }
        fatal(EXIT_FAILURE, "cannot keep a code in %s: %s", path.text, strerror(errno));
    }
    fatal(EXIT_FAILURE, "%s; remove the file to get a new code", describe_error(path.text, &error));
}
