// Two peers over a simulated link.
#include "support/testing.h"

#include "games/pong/modern.h"
#include "host/net/rollback.h"
#include "support/setups.h"

typedef struct {
    int delay, jitter; // in frames
    int loss, doubles; // in percent
} Weather;

typedef struct {
    int due;
    size_t length;
    uint8_t bytes[300];
} Parcel;

typedef struct {
    Rollback rollback;
    Play shown;
    Buttons buttons;
    Parcel inbox[64];
    int points_heard;
} Peer;

static Peer peers[SIDES];
static Weather weather;
static unsigned seed;
static int now;
static bool mashes;

static void start(const char *game, uint32_t game_seed, Weather new_weather) {
    Setup setup = setup_of(game, game_seed);
    weather = new_weather;
    seed = game_seed;
    now = 0;
    mashes = true;
    for (int side = 0; side < SIDES; side++) {
        memset(&peers[side], 0, sizeof *peers);
        rollback_start(&peers[side].rollback, &setup, side);
        play_start(&peers[side].shown, &setup, NULL);
    }
}

static void post(Peer *to, const Packet *packet) {
    static uint8_t bytes[MAX_PACKET_BYTES];
    Parcel *parcel = to->inbox;
    while (parcel->length > 0 && parcel < to->inbox + COUNT(to->inbox) - 1) {
        parcel++;
    }
    parcel->length = packet_encode(packet, bytes);
    parcel->due = now + weather.delay + rand_r(&seed) % (weather.jitter + 1);
    memcpy(parcel->bytes, bytes, parcel->length);
}

static void run_peer(int side) {
    Peer *peer = &peers[side];
    Packet packet;
    for (Parcel *parcel = peer->inbox; parcel < peer->inbox + COUNT(peer->inbox); parcel++) {
        if (parcel->length > 0 && parcel->due <= now) {
            assert_true(packet_decode(&packet, parcel->bytes, parcel->length));
            assert_true(rollback_receive(&peer->rollback, &packet.pads));
            parcel->length = 0;
        }
    }
    if (mashes && rand_r(&seed) % 7 == 0) {
        peer->buttons.held = peer->buttons.pressed = 1 << rand_r(&seed) % 5 & PAD_ARROWS;
    }
    peer->points_heard +=
        (rollback_frame(&peer->rollback, peer->buttons, &peer->shown) & EVENT_POINT) != 0;
    peer->buttons.pressed = 0;

    // No score or result is on screen before it is confirmed.
    const Standing *confirmed = &peer->rollback.confirmed.state.standing;
    assert_memory_equal(peer->shown.state.standing.score, confirmed->score,
                        sizeof confirmed->score);
    assert_int_equal(peer->shown.state.standing.result, confirmed->result);

    packet.kind = PACKET_PADS;
    rollback_send(&peer->rollback, &packet.pads);
    for (int copies = 1 + (rand_r(&seed) % 100 < weather.doubles); copies > 0; copies--) {
        if (rand_r(&seed) % 100 >= weather.loss) {
            post(&peers[!side], &packet);
        }
    }
}

static void run_frames(int frames) {
    for (; frames > 0; frames--, now++) {
        run_peer(0);
        run_peer(1);
    }
}

static bool is_in_phase(uint8_t phase) {
    return peers[0].rollback.confirmed.phase == phase && peers[1].rollback.confirmed.phase == phase;
}

static void play_to_the_end(void) {
    while (!is_in_phase(PLAY_OVER)) {
        run_frames(1);
        assert_true(now < 100000);
    }
    const Play *first = &peers[0].rollback.confirmed;
    assert_memory_equal(&first->state, &peers[1].rollback.confirmed.state,
                        first->setup.mode->state_size);
    assert_int_equal(peers[0].rollback.steps, peers[1].rollback.steps);
    assert_false(peers[0].rollback.has_desynced || peers[1].rollback.has_desynced);
}

TEST(a_thousand_matches_over_bad_links_never_desync) {
    for (uint32_t match = 0; match < 1000; match++) {
        int delay = match % 19; // up to 300 ms each way
        start(match % 4 ? "pong modern to=2 p2=human"
                        : "nibbles duel p2=human speed=9 width=10 height=8 length=5 walls=on",
              match, (Weather){delay, match % 7, 20, 10});
        play_to_the_end();
        assert_true(match % 4 == 0 ||
                    peers[0].points_heard == peers[0].shown.state.standing.score[0] +
                                                 peers[0].shown.state.standing.score[1]);
    }
}

// With the other side's buttons always late, each frame is a rollback. What was guessed and thrown
// away must leave no trace: the game must be the one that the same buttons give with no network.
static Play straight;
static uint32_t straight_frames;

static void compare_with_straight(const Play *confirmed) {
    const Rollback *rollback = &peers[0].rollback;
    Input input = {{0}, {0}, 0};
    for (int side = 0; side < SIDES; side++) {
        Buttons buttons = rollback->buttons[side][straight_frames % ROLLBACK_RING];
        input.held[side] = buttons.held & PAD_GAME_BUTTONS;
        input.pressed[side] = buttons.pressed;
    }
    straight_frames++;
    play_frame(&straight, &input);
    assert_memory_equal(&straight.state, &confirmed->state, confirmed->setup.mode->state_size);
}

TEST(rolling_back_at_every_step_gives_the_straight_game) {
    for (uint32_t match = 0; match < 6; match++) {
        start(match % 2 ? "pong modern to=3 p2=human" : "nibbles duel p2=human", match,
              (Weather){8, 0, 0, 0});
        play_start(&straight, &peers[0].shown.setup, NULL);
        straight_frames = 0;
        peers[0].rollback.on_confirmed = compare_with_straight;
        play_to_the_end();
        assert_true(peers[0].rollback.shown_frames > straight_frames + 4);
    }
}

TEST(the_own_paddle_answers_at_once_at_a_round_trip_of_150_ms) {
    start("pong modern p2=human", 1, (Weather){5, 0, 0, 0});
    mashes = false;
    run_frames(40);
    peers[1].buttons.held = PAD_UP;
    run_frames(1);
    assert_int_equal(((Pong *)&peers[1].shown.state)->paddles[1].y, PADDLE_MIDDLE - PADDLE_SPEED);
}

TEST(a_clock_that_is_ahead_falls_into_step) {
    start("pong modern to=99 p2=human", 1, (Weather){5, 0, 0, 0});
    for (; now < 20; now++) {
        run_peer(0);
    }
    run_frames(600);
    int gap = (int)peers[0].rollback.known[0] - (int)peers[1].rollback.known[1];
    assert_in_range(gap + 2, 0, 4);
    assert_true(peers[1].rollback.known[1] > 590);
}

TEST(two_presses_of_pause_at_once_pause) {
    start("pong modern p2=human", 1, (Weather){6, 0, 0, 0});
    mashes = false;
    run_frames(30);
    peers[0].buttons.pressed = PAD_START;
    run_frames(2);
    peers[1].buttons.pressed = PAD_START;
    run_frames(30);
    assert_true(is_in_phase(PLAY_PAUSED));
}

TEST(a_difference_is_noticed) {
    start("pong modern p2=human", 1, (Weather){6, 3, 20, 0});
    run_frames(50);
    ((Pong *)&peers[1].rollback.confirmed.state)->ball.speed++;
    run_frames(45);
    assert_true(peers[0].rollback.has_desynced && peers[1].rollback.has_desynced);
}

TEST(pads_that_cannot_be_are_refused) {
    const PadsPacket lies[] = {{.acknowledged = 1},
                               {.first = 1},
                               {.count = MOST_AHEAD + 1},
                               {.checked_frames = 16},
                               {.first = UINT32_MAX, .count = 2}};
    start("pong modern p2=human", 1, (Weather){0});
    for (size_t i = 0; i < COUNT(lies); i++) {
        assert_false(rollback_receive(&peers[0].rollback, &lies[i]));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_matches_over_bad_links_never_desync),
        cmocka_unit_test(rolling_back_at_every_step_gives_the_straight_game),
        cmocka_unit_test(the_own_paddle_answers_at_once_at_a_round_trip_of_150_ms),
        cmocka_unit_test(a_clock_that_is_ahead_falls_into_step),
        cmocka_unit_test(two_presses_of_pause_at_once_pause),
        cmocka_unit_test(a_difference_is_noticed),
        cmocka_unit_test(pads_that_cannot_be_are_refused),
    };
    return cmocka_run_group_tests_name("rollback", tests, NULL, NULL);
}
