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

enum { SECRET_FILE_LIMIT = 4096 };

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
bool secret_read(const char *path, uint32_t secret[SECRET_WORDS]) {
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

bool secret_make(const char *path, uint32_t secret[SECRET_WORDS]) {
    char text[64];
    Writer writer = WRITER_FOR(text);
    write_text(&writer, "twobit secret 1\n");
    for (uint8_t i = 0; i < SECRET_WORDS; i++) {
        secret[i] = random_number();
        write_text(&writer, "%x\n", secret[i]);
    }
    mode_t mask = umask(S_IRWXG | S_IRWXO);
    bool is_kept = file_replace(path, writer_text(&writer));
    umask(mask);
    return is_kept;
}

// ## Identities
Identity identity_for_host(const char *host) {
    uint32_t secret[SECRET_WORDS];
    Path path = data_path("secret");
    int lock = file_lock(path.text);
    if (!secret_read(path.text, secret)) {
        secret_make(path.text, secret); // or else it lasts for this run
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

Identity identity_of_bot(const Identity *author, const char *name) {
    uint8_t bytes[SECRET_BYTES + NAME_CAPACITY] = {0};
    uint8_t digest[20];
    memcpy(bytes, author->secret, SECRET_BYTES);
    write_text(&WRITER_IN((char *)bytes + SECRET_BYTES, NAME_CAPACITY), "%S",
               slice_trim(slice_of(name)));
    lws_SHA1(bytes, SECRET_BYTES + strlen((char *)bytes + SECRET_BYTES), digest);
    Identity identity = {.window = 1};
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
