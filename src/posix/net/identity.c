#include "posix/net/identity.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __APPLE__
#include <sys/random.h>
#endif

#include "posix/files.h"
#include "posix/messages.h"

enum { SECRET_WORDS = SECRET_BYTES / 4, SECRET_FILE_LIMIT = 4096 };

uint32_t random_number(void) {
    uint32_t number;
    if (getentropy(&number, sizeof number) != 0) {
        fatal(EXIT_FAILURE, "the system has no random numbers");
    }
    return number;
}

// ## The file
//
// "twobit secret 1", and then four lines of eight hex digits.
static bool read_secret(const char *path, uint32_t secret[SECRET_WORDS]) {
    Slice text;
    ParseError error;
    Reader reader;
    if (!file_read(path, SECRET_FILE_LIMIT, &text, &error)) {
        return false;
    }
    bool is_whole = reader_open(&reader, text, SECRET_FILE_LIMIT, &error) &&
                    reader_signature(&reader, "secret", 1);
    for (uint8_t i = 0; i < SECRET_WORDS && is_whole; i++) {
        Slice line;
        is_whole = reader_line(&reader, &line) && slice_number(line, 16, &secret[i]);
    }
    file_free(text);
    return is_whole;
}

static void make_secret(const char *path, uint32_t secret[SECRET_WORDS]) {
    char text[64];
    Writer writer = WRITER_FOR(text);
    write_text(&writer, "twobit secret 1\n");
    for (uint8_t i = 0; i < SECRET_WORDS; i++) {
        secret[i] = random_number();
        write_text(&writer, "%x\n", secret[i]);
    }
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    file_replace(path, writer_text(&writer)); // or else it lasts for this run
    umask(mask);
}

// ## Identities
Identity identity_for_host(const char *host) {
    uint32_t secret[SECRET_WORDS];
    Path path = data_path("secret");
    int lock = file_lock(path.text);
    if (!read_secret(path.text, secret)) {
        make_secret(path.text, secret);
    }
    file_unlock(lock);

    char text[512];
    uint8_t digest[20];
    Writer writer = WRITER_FOR(text);
    write_text(&writer, "%x%x%x%x %s\n", secret[0], secret[1], secret[2], secret[3], host);
    lws_SHA1((const uint8_t *)text, strlen(text), digest);
    Identity identity = {.window = random_number()};
    memcpy(identity.secret, digest, SECRET_BYTES);
    return identity;
}

Identity identity_for_one_run(void) {
    Identity identity = {0};
    for (uint8_t i = 0; i < SECRET_BYTES; i++) {
        identity.secret[i] = (uint8_t)random_number();
    }
    return identity;
}
