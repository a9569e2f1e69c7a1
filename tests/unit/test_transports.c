// A server's transports on loopback, against the program's own clients.
#include <arpa/inet.h>
#include <unistd.h>

#include "posix/net/udp.h"
#include "posix/net/web_server.h"
#include "support/http.h"

static uint8_t bytes[MAX_PACKET_BYTES];
static LinkEvent event;

// Keeps `other` going too, if there is one. Packets are passed over.
static void await_event(Transport *transport, LinkEventKind kind, Transport *other) {
    for (int64_t deadline = milliseconds() + 15000;; usleep(500)) {
        EXPECT(milliseconds() < deadline, "no event of kind %d", kind);
        while (transport->poll(transport, &event)) {
            if (event.kind == kind) {
                return;
            }
            assert_int_equal(event.kind, LINK_PACKET);
        }
        if (other != NULL) {
            other->poll(other, &(LinkEvent){0});
        }
    }
}

static void open_web(WebServer *web, uint16_t capacity) {
    SocketAddress address = {.v4 = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}}};
    assert_true(web_server_open(web, tcp_listen(&address), (WebSettings){capacity}));
    host_port = ntohs(address.v4.sin_port);
}

TEST(links_are_numbered_past_255_and_one_too_many_is_told_so) {
    enum { CAPACITY = 260 };
    static WebServer web;
    int handles[CAPACITY];
    open_web(&web, CAPACITY);
    for (int link = 0; link < CAPACITY; link++) {
        handles[link] = open_websocket(NULL);
        await_event(&web.sockets.transport, LINK_OPENED, NULL);
        assert_int_equal(event.link, link);
    }
    Transport *server = &web.sockets.transport;
    server->send(server, CAPACITY - 1, (const uint8_t *)"last", 4, RELIABLE);
    server->flush(server);
    read_answer(handles[CAPACITY - 1], "last");

    static WebSockets client;
    assert_true(websockets_open(&client, websocket_callback,
                                &(Address){"127.0.0.1", host_port, .path = "/"}, HOST_LINKS) &&
                websockets_start(&client));
    client.transport.connect(&client.transport);
    await_event(&client.transport, LINK_OPENED, NULL);
    await_event(&client.transport, LINK_CLOSED, NULL);
    assert_int_equal(event.reason, CLOSED_BUSY);
    websockets_shut(&client, 0);
    for (int link = 0; link < CAPACITY; link++) {
        close(handles[link]);
        await_event(server, LINK_CLOSED, NULL);
        assert_int_equal(event.link, link);
    }
    web_server_shut(&web, 0);
}

TEST(a_websocket_that_is_not_read_is_closed_before_it_takes_much_memory) {
    static WebServer web;
    Transport *server = &web.sockets.transport;
    open_web(&web, HOST_LINKS);
    int handle = open_websocket(NULL);
    await_event(server, LINK_OPENED, NULL);
    for (int sent = 0; !server->poll(server, &event); sent++) {
        assert_in_range(sent, 0, 100);
        server->send(server, 0, bytes, sizeof bytes, RELIABLE);
        server->flush(server);
        usleep(1000);
    }
    assert_int_equal(event.kind, LINK_CLOSED);
    close(handle);
    web_server_shut(&web, 0);
}

TEST(a_websocket_that_was_blocked_delivers_all_in_order_and_then_its_reason) {
    enum { PACKETS = 7, FRAME = 4 + MAX_PACKET_BYTES };
    static WebServer web;
    Transport *server = &web.sockets.transport;
    open_web(&web, HOST_LINKS);
    int handle = open_websocket(NULL);
    await_event(server, LINK_OPENED, NULL);
    setsockopt(lws_get_socket_fd(web.sockets.links[0].connection), SOL_SOCKET, SO_SNDBUF, &(int){1},
               sizeof(int));
    for (int sent = 0; sent < PACKETS; sent++) {
        memset(bytes, 'a' + sent, sizeof bytes);
        server->send(server, 0, bytes, sizeof bytes, RELIABLE);
    }
    server->close(server, 0, CLOSED_STOPPED);
    server->flush(server);
    read_answer(handle, NULL);
    assert_int_equal(answer_length, PACKETS * FRAME + 4);
    for (size_t at = 0; at < answer_length - 4; at++) {
        assert_true(at % FRAME < 4 || answer[at] == 'a' + at / FRAME);
    }
    assert_int_equal((uint8_t)answer[answer_length - 1],
                     (WEBSOCKET_REASONS + CLOSED_STOPPED) & 0xFF);
    web_server_shut(&web, 0);
}

TEST(udp_carries_any_amount_but_keeps_little_for_a_peer_that_acknowledges_nothing) {
    Udp server;
    Udp client;
    assert_true(udp_listen(&server, htonl(INADDR_LOOPBACK), 0, HOST_LINKS));
    assert_true(
        udp_prepare_to_connect(&client, htonl(INADDR_LOOPBACK), server.socket->address.port));
    client.transport.connect(&client.transport);
    await_event(&server.transport, LINK_OPENED, &client.transport);
    for (int sent = 0; sent < 20; sent++) {
        server.transport.send(&server.transport, 0, bytes, sizeof bytes, RELIABLE);
        await_event(&client.transport, LINK_PACKET, &server.transport);
    }
    for (int sent = 0; sent < 100; sent++) {
        server.transport.send(&server.transport, 0, bytes, sizeof bytes, RELIABLE);
        assert_in_range(server.links[0].waiting, 0, MAX_WAITING_BYTES);
    }
    await_event(&client.transport, LINK_CLOSED, &server.transport);
    udp_shut(&client, 0);
    udp_shut(&server, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(links_are_numbered_past_255_and_one_too_many_is_told_so),
        cmocka_unit_test(a_websocket_that_is_not_read_is_closed_before_it_takes_much_memory),
        cmocka_unit_test(a_websocket_that_was_blocked_delivers_all_in_order_and_then_its_reason),
        cmocka_unit_test(
            udp_carries_any_amount_but_keeps_little_for_a_peer_that_acknowledges_nothing),
    };
    return cmocka_run_group_tests_name("transports", tests, NULL, NULL);
}
