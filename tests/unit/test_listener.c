// The listener's limits, over a transport whose events the test makes up.
#include "base/reader.h"
#include "net/listener.h"
#include "support/testing.h"

enum { STILL_OPEN = 0xFF };
#define LONG_CODE "badokumirasetovu"

static Listener listener;
static LinkEvent next_event;
static bool has_event;
static uint8_t closed_with[SERVE_LINKS];

static bool poll_next(Transport *self, LinkEvent *event) {
    (void)self;
    bool had_event = has_event;
    *event = next_event;
    has_event = false;
    return had_event;
}

static void note_closing(Transport *self, uint16_t link, uint8_t reason) {
    (void)self;
    closed_with[link] = reason;
}

static void admit(void *context, Connection *from, Packet *packet) {
    (void)context;
    (void)packet;
    from->is_admitted = true;
}

static void lose(void *context, Connection *lost, uint8_t reason) {
    (void)context;
    (void)lost;
    (void)reason;
}

static void service_after(uint32_t milliseconds) {
    listener.clock.now += milliseconds;
    listener_service(&listener, &(ListenerHandlers){NULL, admit, lose});
}

static void happen(LinkEvent event) {
    next_event = event;
    has_event = true;
    service_after(0);
}

static void open_link(uint16_t link, uint64_t source) {
    closed_with[link] = STILL_OPEN;
    happen((LinkEvent){LINK_OPENED, link, .source = source});
}

static void speak(uint16_t link) {
    static const uint8_t echo[] = {PACKET_ECHO, 0, 0, 0, 0};
    happen((LinkEvent){LINK_PACKET, link, .bytes = echo, .length = sizeof echo});
}

static uint8_t guess(uint64_t source, const char *code) {
    return listener_judge_code(&listener, &(Connection){.source = source}, slice_of(code), false);
}

// The clock is brought to `now` a day at a time.
static void open_listener(const char *code, uint16_t capacity, uint32_t now) {
    static Transport transport = {.poll = poll_next, .close = note_closing};
    enum { DAY = 24 * 3600 * 1000 };
    listener_close_all(&listener, CLOSED_LEFT);
    listener_open(&listener, code, 0);
    assert_true(listener_add(&listener, &transport, capacity));
    for (; now > DAY; now -= DAY) {
        service_after(DAY);
    }
    service_after(now);
}

// Moments just before the clock's sign would change, and just before it wraps round.
static const uint32_t moments[] = {0, INT32_MAX - 1000, INT32_MAX + 5000U, UINT32_MAX - 1000,
                                   UINT32_MAX - 10};

TEST(wrong_codes_cost_the_same_at_any_time) {
    for (size_t i = 0; i < COUNT(moments); i++) {
        open_listener("abc", HOST_LINKS, moments[i]);
        for (int tries = 0; tries < 3; tries++) {
            assert_int_equal(guess(7, "wrong"), CLOSED_WRONG_CODE);
        }
        assert_int_equal(guess(8, "abc"), CLOSED_NO_REASON);
        service_after(1900);
        assert_int_equal(guess(7, "abc"), CLOSED_TOO_MANY_GUESSES);
        service_after(200);
        for (int hours = 0; hours < 100 * 24; hours++) {
            assert_int_equal(guess(7, "abc"), CLOSED_NO_REASON);
            service_after(3600 * 1000);
        }
    }
}

TEST(floods_silence_and_waiting_are_judged_the_same_at_any_time) {
    for (size_t i = 0; i < COUNT(moments); i++) {
        open_listener("abc", HOST_LINKS, moments[i]);
        for (int link = 0; link < HOST_LINKS / 2 + 1; link++) {
            open_link(link, 7);
            service_after(1);
        }
        assert_int_equal(closed_with[0], CLOSED_SILENT);
        speak(1);
        for (int packets = 0; packets < MAX_PACKET_BURST + 10; packets++) {
            speak(2);
        }
        assert_int_equal(closed_with[2], CLOSED_FLOOD);
        for (int packets = 0; packets < 1200; packets++) {
            assert_true(packets > 400 || closed_with[3] == STILL_OPEN);
            speak(1);
            service_after(10);
        }
        assert_int_equal(closed_with[3], CLOSED_SILENT);
        assert_int_equal(closed_with[1], STILL_OPEN);
        service_after(SILENCE_FATAL + 100);
        assert_int_equal(closed_with[1], CLOSED_SILENT);
    }
}

TEST(strangers_cannot_keep_others_from_a_server_with_a_long_code) {
    open_listener(LONG_CODE, SERVE_LINKS, 0);
    for (int tries = 0; tries < 1000; tries++) {
        guess(100 + tries / 4, "wrong");
        guess(LOCAL_SOURCE, "wrong");
    }
    assert_int_equal(guess(100 + 999 / 4, LONG_CODE), CLOSED_TOO_MANY_GUESSES);
    assert_int_equal(guess(7, LONG_CODE), CLOSED_NO_REASON);
    assert_int_equal(guess(LOCAL_SOURCE, LONG_CODE), CLOSED_NO_REASON);
    open_listener(NULL, SERVE_LINKS, 0);
    assert_int_equal(guess(7, ""), CLOSED_NO_REASON);
}

TEST(one_address_has_only_so_many_connections_unless_it_is_this_machines) {
    open_listener(LONG_CODE, SERVE_LINKS, 0);
    for (int link = 0; link < SERVE_LINKS; link++) {
        open_link(link, link <= MAX_CONNECTIONS_A_SOURCE ? 7 : LOCAL_SOURCE);
        speak(link);
        assert_int_equal(closed_with[link],
                         link == MAX_CONNECTIONS_A_SOURCE ? CLOSED_CROWDED : STILL_OPEN);
    }
    happen((LinkEvent){LINK_CLOSED, 0});
    listener.links[0].connections[0].owner = &listener;
    open_link(0, 7);
    assert_int_equal(closed_with[0], STILL_OPEN);
    assert_null(listener.links[0].connections[0].owner);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_codes_cost_the_same_at_any_time),
        cmocka_unit_test(floods_silence_and_waiting_are_judged_the_same_at_any_time),
        cmocka_unit_test(strangers_cannot_keep_others_from_a_server_with_a_long_code),
        cmocka_unit_test(one_address_has_only_so_many_connections_unless_it_is_this_machines),
    };
    return cmocka_run_group_tests_name("listener", tests, NULL, NULL);
}
