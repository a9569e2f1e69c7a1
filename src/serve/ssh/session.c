#include "serve/ssh/session.h"

#include <errno.h>
#include <libssh/callbacks.h>
#include <libssh/server.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/crypto.h>
#include <openssl/hmac.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "posix/messages.h"
#include "posix/net/identity.h"
#include "serve/folder.h"

// A mouse in motion sends about 6,000 bytes a second.
enum { MAX_BYTES_A_SECOND = 32 * 1024, MAX_BURST_BYTES = 512 * 1024 };

#define CLOSING_TIME (2 * SECOND)

// libssh's callbacks are given far more than these need.
#define UNUSED __attribute__((unused))

static struct {
    ssh_bind host;
    uint32_t secret[SECRET_WORDS];
    char fingerprint[64];
} keys;

static Session session;

static struct {
    int socket;
    ssh_session session;
    ssh_channel channel;
    ssh_event event; // once keys have been exchanged
    bool has_offered_key, is_logged_in;
    struct ssh_counter_struct counter;
    Time drained_at; // when the leaky bucket of their bytes will be empty
    uint8_t typed[8192];
} ssh;

static void end(VisitEvent ending) {
    session.ending = session.ending != VISIT_NOTHING ? session.ending : ending;
}

// ## The server's keys
static bool make_host_key(const char *path) {
    ssh_key key = NULL;
    char *text = NULL;
    bool is_made = ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK &&
                   ssh_pki_export_privkey_base64(key, NULL, NULL, NULL, &text) == SSH_OK &&
                   file_replace(path, slice_of(text));
    ssh_string_free_char(text);
    ssh_key_free(key);
    return is_made;
}

static bool read_host_key(const char *path) {
    ssh_key key = NULL;
    uint8_t *hash = NULL;
    size_t length;
    if (ssh_pki_import_privkey_file(path, "", NULL, NULL, &key) != SSH_OK ||
        ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) != SSH_OK) {
        return false;
    }
    char *fingerprint = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length);
    write_text(&WRITER_FOR(keys.fingerprint), "%s", fingerprint != NULL ? fingerprint : "");
    ssh_string_free_char(fingerprint);
    ssh_clean_pubkey_hash(&hash);
    keys.host = ssh_bind_new();
    return ssh_bind_options_set(keys.host, SSH_BIND_OPTIONS_PROCESS_CONFIG, &(bool){false}) == 0 &&
           ssh_bind_options_set(keys.host, SSH_BIND_OPTIONS_IMPORT_KEY, key) == 0;
}

static bool is_missing(const char *path) {
    return access(path, F_OK) != 0 && errno == ENOENT;
}

// A damaged file is never replaced: that would make strangers of the server, or of every visitor.
void session_load_keys(void) {
    Path host_key = folder_path("ssh_host_key");
    Path secret = folder_path("ssh_secret");
    if ((is_missing(host_key.text) && !make_host_key(host_key.text)) ||
        (is_missing(secret.text) && !secret_make(secret.text, keys.secret))) {
        fatal(EXIT_FAILURE, "cannot keep ssh's keys in %s: %s", folder_path("").text,
              strerror(errno));
    }
    if (!read_host_key(host_key.text)) {
        fatal(EXIT_FAILURE, "%s cannot be read as a private key with no passphrase", host_key.text);
    }
    if (!secret_read(secret.text, keys.secret)) {
        fatal(EXIT_FAILURE, "%s cannot be read; restore it, or every key will be a new player",
              secret.text);
    }
}

void session_forget_keys(void) {
    ssh_bind_free(keys.host);
    keys.host = NULL;
    OPENSSL_cleanse(keys.secret, sizeof keys.secret);
}

const char *session_fingerprint(void) {
    return keys.fingerprint;
}

// ## Logging in
//
// Any user name will do: it is the code, which the server judges. "none", which every ssh tries
// first, is denied, so that one with a key goes on to offer it.
static void log_in(const char *user) {
    ssh.is_logged_in = true;
    write_text(&WRITER_FOR(session.user), "%S", slice_of(user));
    session_forget_keys();
}

// A public key is public, so it takes the server's secret to make a player's from it.
static bool derive_secret(ssh_key key) {
    uint8_t *hash = NULL;
    size_t length;
    uint8_t digest[EVP_MAX_MD_SIZE];
    uint32_t words[SECRET_WORDS];
    for (size_t i = 0; i < SECRET_WORDS; i++) {
        words[i] = htonl(keys.secret[i]); // the same on any machine
    }
    session.has_key = ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) == 0 &&
                      HMAC(EVP_sha256(), words, sizeof words, hash, length, digest, NULL) != NULL;
    if (session.has_key) {
        memcpy(session.secret, digest, SECRET_BYTES);
    }
    OPENSSL_cleanse(words, sizeof words);
    ssh_clean_pubkey_hash(&hash);
    return session.has_key;
}

// A certificate would be another player each time it was renewed. ssh offers its key as well.
static int judge_key(UNUSED ssh_session from, const char *user, ssh_key key, char signature,
                     UNUSED void *data) {
    const char *type = ssh_key_type_to_char(ssh_key_type(key));
    ssh.has_offered_key = true;
    if (ssh.is_logged_in || type == NULL || strstr(type, "-cert-") != NULL) {
        return SSH_AUTH_DENIED;
    }
    if (signature == SSH_PUBLICKEY_STATE_NONE) {
        return SSH_AUTH_SUCCESS; // it only asks whether to sign
    }
    if (signature != SSH_PUBLICKEY_STATE_VALID || !derive_secret(key)) {
        return SSH_AUTH_DENIED;
    }
    log_in(user);
    return SSH_AUTH_SUCCESS;
}

// Guests come by "keyboard-interactive", which ssh tries after its keys, and are asked nothing.
// Somebody who has mistyped a passphrase gets there too, and would lose all that they then played.
static bool admit_guest(ssh_message message) {
    if (ssh.has_offered_key) {
        ssh_string words = ssh_string_from_char(
            "twobit: your key was offered, but did not sign in. Try again, or play as a guest "
            "with ssh -o PubkeyAuthentication=no\n");
        ssh_send_issue_banner(ssh.session, words);
        ssh_string_free(words);
        ssh_set_auth_methods(ssh.session, SSH_AUTH_METHOD_PUBLICKEY);
        return false;
    }
    log_in(ssh_message_auth_user(message));
    ssh_message_auth_reply_success(message, false);
    return true;
}

// For what has no callback of its own. On 1, libssh refuses it.
static int judge_message(UNUSED ssh_session from, ssh_message message, UNUSED void *data) {
    int type = ssh_message_type(message);
    int subtype = ssh_message_subtype(message);
    session.asked_to_forward |= type == SSH_REQUEST_CHANNEL_OPEN || type == SSH_REQUEST_GLOBAL ||
                                (type == SSH_REQUEST_CHANNEL && subtype == SSH_CHANNEL_REQUEST_X11);
    return !(type == SSH_REQUEST_AUTH && subtype == SSH_AUTH_METHOD_INTERACTIVE &&
             !ssh.is_logged_in && admit_guest(message));
}

// ## The channel
static int resize(UNUSED ssh_session from, UNUSED ssh_channel on, int columns, int rows,
                  UNUSED int width, UNUSED int height, UNUSED void *data) {
    environment_set_size(&session.environment, columns, rows);
    session.was_resized = true;
    return SSH_OK;
}

static int give_terminal(UNUSED ssh_session from, UNUSED ssh_channel on, const char *type,
                         int columns, int rows, int width, int height, UNUSED void *data) {
    environment_set_type(&session.environment, type);
    return resize(from, on, columns, rows, width, height, data);
}

static int set_variable(UNUSED ssh_session from, UNUSED ssh_channel on, const char *name,
                        const char *value, UNUSED void *data) {
    return environment_set(&session.environment, name, value) ? SSH_OK : SSH_ERROR;
}

static int begin(UNUSED ssh_session from, UNUSED ssh_channel on, UNUSED void *data) {
    session.has_begun = session.environment.type[0] != '\0';
    end(session.has_begun ? VISIT_NOTHING : VISIT_HAS_NO_TERMINAL);
    return SSH_OK;
}

// The request is granted only so that ssh shows the words with which the visit then ends.
static int refuse_command(UNUSED ssh_session from, UNUSED ssh_channel on,
                          UNUSED const char *command, UNUSED void *data) {
    end(VISIT_ASKED_FOR_COMMAND);
    return SSH_OK;
}

// All is taken, so that libssh keeps none. Only a paste of many pages would lose its end.
static int take_bytes(UNUSED ssh_session from, UNUSED ssh_channel on, void *bytes, uint32_t count,
                      int is_error, UNUSED void *data) {
    uint32_t kept = is_error ? 0 : MIN(count, (uint32_t)sizeof ssh.typed - session.unread);
    memcpy(&ssh.typed[session.unread], bytes, kept);
    session.unread += kept;
    return (int)count;
}

static void hang_up(UNUSED ssh_session from, UNUSED ssh_channel on, UNUSED void *data) {
    end(VISIT_DROPPED);
}

static ssh_channel open_channel(ssh_session from, UNUSED void *data) {
    static struct ssh_channel_callbacks_struct callbacks = {
        .size = sizeof callbacks,
        .channel_pty_request_function = give_terminal,
        .channel_pty_window_change_function = resize,
        .channel_env_request_function = set_variable,
        .channel_shell_request_function = begin,
        .channel_exec_request_function = refuse_command,
        .channel_subsystem_request_function = refuse_command,
        .channel_data_function = take_bytes,
        .channel_eof_function = hang_up,
        .channel_close_function = hang_up};
    if (!ssh.is_logged_in || ssh.channel != NULL) {
        return NULL;
    }
    ssh.channel = ssh_channel_new(from);
    ssh_set_channel_callbacks(ssh.channel, &callbacks);
    return ssh.channel;
}

// ## The connection
static bool is_gone(void) {
    return (ssh_get_status(ssh.session) & (SSH_CLOSED | SSH_CLOSED_ERROR)) != 0;
}

static bool is_blocked(void) {
    return (ssh_get_status(ssh.session) & SSH_WRITE_PENDING) != 0;
}

static void count_bytes(void) {
    if (ssh.counter.in_bytes > 0) {
        Time now = session.heard_at = time_now();
        ssh.drained_at =
            MAX(ssh.drained_at, now) + (Time)ssh.counter.in_bytes * SECOND / MAX_BYTES_A_SECOND;
        ssh.counter.in_bytes = 0;
        if (ssh.drained_at - now > MAX_BURST_BYTES / MAX_BYTES_A_SECOND * SECOND) {
            end(VISIT_FLOODED);
        }
    }
}

static void take_in(void) {
    int result =
        ssh.event != NULL ? ssh_event_dopoll(ssh.event, 0) : ssh_handle_key_exchange(ssh.session);
    if (ssh.event == NULL && result == SSH_OK) {
        ssh.event = ssh_event_new();
        result = ssh_event_add_session(ssh.event, ssh.session);
    }
    if (result == SSH_ERROR || is_gone()) {
        end(VISIT_DROPPED);
    }
}

// Pictures are small, and compression would cost more memory than all the rest.
Session *session_open(int connection) {
    static struct ssh_server_callbacks_struct callbacks = {.size = sizeof callbacks,
                                                           .auth_pubkey_function = judge_key,
                                                           .channel_open_request_session_function =
                                                               open_channel};
    setsockopt(connection, IPPROTO_TCP, TCP_NODELAY, &(int){true}, sizeof(int));
    ssh.socket = connection;
    ssh.session = ssh_new();
    if (ssh_bind_accept_fd(keys.host, ssh.session, connection) != SSH_OK ||
        ssh_options_set(ssh.session, SSH_OPTIONS_COMPRESSION, "no") != SSH_OK) {
        fatal(EXIT_FAILURE, "out of memory");
    }
    ssh_set_blocking(ssh.session, false);
    ssh_set_counters(ssh.session, &ssh.counter, NULL);
    ssh_set_auth_methods(ssh.session, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    ssh_set_server_callbacks(ssh.session, &callbacks);
    ssh_set_message_callback(ssh.session, judge_message, NULL);
    take_in();
    return &session;
}

// While they take nothing in, nothing more of theirs is read, or its answers would pile up.
bool session_wait(Time until, int line) {
    Time left = MAX(until - time_now(), 0);
    struct pollfd polled[] = {{ssh.socket, is_blocked() ? POLLOUT : POLLIN, 0}, {line, 0, 0}};
    poll(polled, COUNT_OF(polled), (int)((left + MILLISECOND - 1) / MILLISECOND));
    if (polled[0].revents != 0) {
        take_in();
    }
    count_bytes();
    return polled[1].revents == 0;
}

uint32_t session_read(uint8_t *bytes, uint32_t capacity) {
    uint32_t count = MIN(session.unread, capacity);
    session.unread -= count;
    memcpy(bytes, ssh.typed, count);
    memmove(ssh.typed, &ssh.typed[count], session.unread);
    return count;
}

int32_t session_write(const char *bytes, uint32_t count) {
    return is_gone() ? -1 : is_blocked() ? 0 : ssh_channel_write(ssh.channel, bytes, count);
}

// When it may not block, libssh spends one call on taking the last answer.
void session_ask_for_life(void) {
    ssh_send_keepalive(ssh.session);
    ssh_send_keepalive(ssh.session);
}

// ssh is left to hang up, since it would take that from the server for a failure.
void session_close(const char *words, int status) {
    if (ssh.channel == NULL) {
        take_in(); // libssh writes only when it has just seen that it can
        ssh_session_set_disconnect_message(ssh.session, words);
        ssh_disconnect(ssh.session);
        return;
    }
    if (words[0] != '\0') {
        char line[MESSAGE_CAPACITY];
        Writer writer = WRITER_FOR(line);
        write_text(&writer, "%s%s\n", words, session.environment.type[0] != '\0' ? "\r" : "");
        (status == 0 ? ssh_channel_write : ssh_channel_write_stderr)(ssh.channel, line,
                                                                     (uint32_t)strlen(line));
    }
    ssh_channel_request_send_exit_status(ssh.channel, status);
    ssh_channel_close(ssh.channel);
    for (Time end_at = time_now() + CLOSING_TIME; !is_gone() && time_now() < end_at;) {
        session_wait(end_at, -1);
    }
}
