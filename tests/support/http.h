// A bare client of HTTP and WebSocket, for the server at `host_port`.
#ifndef TESTS_SUPPORT_HTTP_H
#define TESTS_SUPPORT_HTTP_H

#include "support/hosting.h"

// Skips a test if the programs were built with no page.
void need_page(void);

int try_to_connect(uint16_t port); // or -1
bool is_listening(uint16_t port);

// Reads until the answer has this text in it or, if that is NULL, until the server closes.
void read_answer(int handle, const char *until);
extern char answer[1 << 21];
extern size_t answer_length;

// A first line is like "GET /". `request` returns the whole answer.
int send_request(const char *first_line, const char *headers);
const char *request(const char *first_line);

// With one more header, unless its value is NULL. These read the answer's headers.
int open_websocket_with(const char *name, const char *value);
int open_websocket(const char *origin);

void assert_closed_with(int handle, int reason);

// Says hello with a wrong code.
void assert_guess_gets(const char *forwarded_for, int reason);

#endif
