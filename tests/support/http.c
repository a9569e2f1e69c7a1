#include "support/http.h"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include "net/packet.h"

void need_page(void) {
    const char *page = getenv("PAGE");
    if (page != NULL && strcmp(page, "no") == 0) {
        skip();
    }
}

int try_to_connect(uint16_t port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    int handle = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(handle, (struct sockaddr *)&address, sizeof address) != 0) {
        close(handle);
        return -1;
    }
    return handle;
}

bool is_listening(uint16_t port) {
    int handle = try_to_connect(port);
    return handle >= 0 && close(handle) == 0;
}

char answer[1 << 21];
size_t answer_length;

void read_answer(int handle, const char *until) {
    int64_t deadline = milliseconds() + 15000;
    answer_length = 0;
    answer[0] = '\0';
    while (until == NULL || strstr(answer, until) == NULL) {
        EXPECT(milliseconds() < deadline, "the connection stays open after:\n%.500s", answer);
        if (poll(&(struct pollfd){handle, POLLIN, 0}, 1, 0) == 0) {
            pass(2);
            continue;
        }
        ssize_t count = read(handle, answer + answer_length, sizeof answer - 1 - answer_length);
        if (count <= 0) {
            close(handle);
            return;
        }
        answer_length += count;
        answer[answer_length] = '\0';
    }
}

int send_request(const char *first_line, const char *headers) {
    char text[20000];
    int handle = try_to_connect(host_port);
    int length = snprintf(text, sizeof text, "%s HTTP/1.1\r\nHost: 127.0.0.1:%u\r\n%s\r\n",
                          first_line, host_port, headers);
    assert_int_equal(send(handle, text, length, MSG_NOSIGNAL), length);
    return handle;
}

const char *request(const char *first_line) {
    read_answer(send_request(first_line, ""), NULL);
    return answer;
}

int open_websocket_with(const char *name, const char *value) {
    char headers[18000];
    snprintf(headers, sizeof headers,
             "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
             "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Protocol: twobit\r\n"
             "%s%s%s",
             value ? name : "", value ? value : "", value ? "\r\n" : "");
    int handle = send_request("GET /", headers);
    read_answer(handle, "\r\n\r\n");
    return handle;
}

int open_websocket(const char *origin) {
    return open_websocket_with("Origin: ", origin);
}

void assert_closed_with(int handle, int reason) {
    read_answer(handle, NULL);
    int code = WEBSOCKET_REASONS + reason;
    assert_int_equal(answer_length, 4);
    assert_memory_equal(answer, ((uint8_t[]){0x88, 2, code >> 8, code & 0xFF}), 4);
}

void assert_guess_gets(const char *forwarded_for, int reason) {
    uint8_t frame[6 + MAX_PACKET_BYTES] = {0x82};
    Packet packet = {PACKET_HELLO, .text = {""}, .hello = {PROTOCOL_VERSION, .code = "wrong"}};
    uint32_t length = packet_encode(&packet, &frame[6]);
    frame[1] = 0x80 | length;
    int handle = open_websocket_with("X-Forwarded-For: ", forwarded_for);
    send(handle, frame, 6 + length, MSG_NOSIGNAL);
    assert_closed_with(handle, reason);
}
