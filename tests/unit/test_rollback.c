// Matches over simulated links: prediction, pace, drop-outs and returns.
#include "support/testing.h"

#include "net/roster.h"
#include "support/setups.h"
#include "support/simulated_room.h"

static Person *const people = simulated.people;

static void start(const char *game, uint8_t players, Weather weather) {
    static const char *const names[] = {"Ann", "Bob", "Cy", "Di"};
    Setup setup = setup_of(game, 1);
    memset(setup.players, PLAYER_NONE, MAX_SEATS);
    simulate_room(&setup, players, weather);
    for (uint8_t i = 0; i < players; i++) {
        person_enters(names[i]);
    }
    for (uint8_t i = 0; i < players; i++) {
        RUN_UNTIL(people[i].client.is_playing, 600);
        assert_int_equal(people[i].client.rollback.seat, i);
    }
}

static void mash(void) {
    for (int i = 0; i < simulated.count; i++) {
        people[i].mashes = true;
    }
}

static bool is_automatic(uint8_t seat) {
    return ROOM_SERVER->authority.seats[seat].is_automatic;
}

// As Ann is told.
static uint8_t absence_in(uint8_t seat) {
    return roster_seated(&people[0].client.roster, seat)->absence;
}

TEST(stormy_matches_end_alike_for_everybody) {
    for (uint32_t seed = 0; seed < 100; seed++) {
        play_stormy_match(seed);
    }
}

// What was predicted and thrown away must leave no trace: the match on screen is always the one
// that the final buttons give with no network, wherever the prediction was right.
TEST(the_log_alone_gives_the_same_match) {
    static Match straight;
    start("nibbles duel rules=2", 3, (Weather){130, 0, 0, 0});
    mash();
    finish_and_compare();
    const InputLog *log = server_log();
    match_start(&straight, &log->confirmed->setup);
    for (uint32_t frame = 0; frame < log->confirmed_frames; frame++) {
        Input input = {0};
        for (uint8_t seat = 0; seat < 3; seat++) {
            input.pressed[seat] = input_log_buttons(log, seat, frame).pressed;
        }
        match_frame(&straight, &input);
    }
    assert_memory_equal(&straight.state, &people[1].shown.state, setup_state_size(&straight.setup));
}

TEST(each_point_is_heard_once) {
    start("pong modern to=3", 2, (Weather){200, 60, 20, 10});
    mash();
    finish_and_compare();
    const uint16_t *score = people[0].shown.state.standing.score;
    assert_int_equal(people[0].points_heard, score[0] + score[1]);
    assert_int_equal(people[1].points_heard, score[0] + score[1]);
}

TEST(the_own_paddle_answers_at_once_at_a_round_trip_of_300_ms) {
    Point before;
    Point after;
    start("pong modern", 2, (Weather){150, 0, 0, 0});
    RUN_UNTIL(people[1].shown.phase == MATCH_RUNNING && people[1].client.rollback.now > 120, 600);
    const Match *shown = &people[1].shown;
    shown->setup.mode->locate(&shown->state, 1, &before);
    people[1].buttons.held = PAD_UP;
    pass_frames(1);
    shown->setup.mode->locate(&shown->state, 1, &after);
    assert_true(after.y < before.y);
}

TEST(a_prediction_that_holds_is_shown_step_by_step) {
    start("pong modern to=99", 2, (Weather){50, 0, 0, 0});
    pass_frames(200);
    int jumps = 0;
    for (int frame = 0; frame < 600; frame++) {
        pass_frames(1);
        jumps += people[0].shown.motion == MOTION_JUMPED;
    }
    assert_in_range(jumps, 0, 60);
}

// ## What is sent, and when
static size_t bytes_a_second(const Person *person) {
    size_t before = person->bytes;
    pass_frames(300);
    return (person->bytes - before) / 5;
}

TEST(little_is_sent_over_a_good_link_and_more_for_a_while_after_a_loss) {
    start("nibbles duel", 4, CLEAR_WEATHER);
    people[0].buttons.command = COMMAND_PAUSE;
    pass_frames(30);
    assert_in_range(bytes_a_second(&people[0]), 100, 320);
    people[0].is_cut_off = true;
    pass_frames(20);
    people[0].is_cut_off = false;
    assert_in_range(bytes_a_second(&people[0]), 800, 1600);
    assert_in_range(bytes_a_second(&people[1]), 100, 320);
    pass_frames(30 * 60);
    assert_in_range(bytes_a_second(&people[0]), 100, 320);
}

// In the simulation each way takes one frame.
TEST(presses_and_verdicts_never_wait_for_the_next_packet) {
    static const char *const games_played[] = {"nibbles duel", "pong doubles"};
    for (size_t i = 0; i < COUNT(games_played); i++) {
        const Rollback *rollback = &people[0].client.rollback;
        int verdicts = 0;
        start(games_played[i], 3, CLEAR_WEATHER);
        mash();
        pass_frames(60);
        for (int frame = 0; frame < 3000 && people[0].shown.phase < MATCH_ENDING; frame++) {
            pass_frames(1);
            const Rollback *other = &people[1].client.rollback;
            for (uint32_t unknown = rollback->log.known[1]; unknown + 3 < other->now; unknown++) {
                assert_false(input_log_is_surprise(&other->log, 1, unknown));
            }
            assert_in_range(rollback->now - rollback->shown_frames, 0, 5);
            verdicts += rollback->now > rollback->shown_frames;
        }
        assert_true(verdicts > 5);
    }
}

TEST(any_frames_number_travels) {
    static const uint32_t numbers[] = {0,    1,       63,        64,       65,
                                       8192, 1 << 21, INT32_MAX, 1U << 31, UINT32_MAX};
    static uint8_t bytes[MAX_PACKET_BYTES];
    for (size_t i = 0; i < COUNT(numbers) * COUNT(numbers); i++) {
        Packet sent = {PACKET_FRAMES, .frames = {.now = numbers[i % COUNT(numbers)],
                                                 .seat_count = 1,
                                                 .streams = {{numbers[i / COUNT(numbers)]}}}};
        Packet received;
        assert_true(packet_decode(&received, bytes, packet_encode(&sent, bytes)));
        assert_int_equal(received.frames.now, numbers[i % COUNT(numbers)]);
        assert_int_equal(received.frames.streams[0].first, numbers[i / COUNT(numbers)]);
    }
    Packet packet = {PACKET_FRAMES, 7, .frames = {9, 300, 1, {{299}}}};
    assert_int_equal(packet_encode(&packet, bytes), 8);
    assert_memory_equal(bytes, ((uint8_t[]){PACKET_FRAMES, 7, 9, 0xD8, 4, 1, 1, 0}), 8);
    assert_false(packet_decode(&packet, (uint8_t[]){PACKET_FRAMES, 7, 9, 0x80, 0, 0}, 6));
    assert_false(
        packet_decode(&packet, (uint8_t[]){PACKET_FRAMES, 7, 9, 255, 255, 255, 255, 16, 0}, 9));
}

// ## Pace and absence
TEST(clocks_fall_into_step_with_the_host) {
    start("pong modern to=99", 2, (Weather){80, 10, 5, 0});
    people[1].is_running = false;
    pass_frames(10);
    people[1].is_running = true;
    pass_frames(600);
    for (int i = 0; i < 2; i++) {
        assert_in_range(people[i].client.rollback.now + 3 - ROOM_SERVER->authority.now, 0, 6);
    }
    assert_true(ROOM_SERVER->authority.now > 600);
}

// The clock is moved on in steps, as a server's is, to a few seconds before its sign changes or it
// wraps.
TEST(a_match_is_played_across_the_clocks_wrapping) {
    for (uint32_t i = 0; i < 4; i++) {
        Setup setup = setup_of("pong modern to=2", i);
        memset(setup.players, PLAYER_NONE, MAX_SEATS);
        simulate_room(&setup, 2, CLEAR_WEATHER);
        uint32_t moment = (i % 2 == 0 ? INT32_MAX : UINT32_MAX) - (i < 2 ? 1000 : 5000);
        for (Clock *clock = &simulated.server.listener.clock; clock->now < moment - 100;
             pass_frames(1)) {
            clock->now += moment - 100 - clock->now < 1 << 30 ? moment - 100 - clock->now : 1 << 30;
        }
        person_enters("Ann");
        person_enters("Bob");
        mash();
        finish_and_compare();
        assert_true(people[0].tape.saves == 1 && authority_stand_ins(&ROOM_SERVER->authority) == 0);
        assert_in_range(member_of(&people[0])->round_trip, 1, 50);
    }
}

TEST(two_presses_of_pause_at_once_pause_and_all_know_who_did) {
    start("pong modern", 2, (Weather){100, 0, 0, 0});
    pass_frames(30);
    client_turn_away(&people[1].client, &people[1].shown);
    pass_frames(3);
    people[0].buttons.command = COMMAND_PAUSE;
    pass_frames(60);
    for (int i = 0; i < 2; i++) {
        const InputLog *log = &people[i].client.rollback.log;
        assert_int_equal(people[i].shown.phase, MATCH_PAUSED);
        assert_true(log->paused_by == 1 && log->pauser_is_away);
    }
}

TEST(a_guest_whose_game_differs_is_told_and_the_rest_play_on) {
    start("pong doubles to=2", 4, (Weather){50, 20, 20, 0});
    pass_frames(50);
    people[2].client.rollback.log.confirmed->state.standing.score[0]++;
    RUN_UNTIL(people[2].client.phase == CLIENT_ENDED, 120);
    EXPECT_TEXT(people[2].client.reason, "checksum mismatch");
    assert_int_equal(people[2].tape.saves, 1);
    finish_and_compare();
}

TEST(a_computer_takes_a_silent_seat_within_three_seconds_until_its_player_is_back) {
    start("pong doubles to=9", 4, (Weather){150, 20, 20, 0});
    pass_frames(200);
    people[3].is_cut_off = true;
    uint32_t known = server_log()->known[3];
    RUN_UNTIL(people[0].client.rollback.log.confirmed_frames > known + 30, 179);
    assert_true(is_automatic(3));
    RUN_UNTIL(absence_in(3) == CLOSED_SILENT, 120);
    people[3].is_cut_off = false;
    RUN_UNTIL(absence_in(3) == PRESENT && !is_automatic(3), 400);
    people[3].buttons.held = PAD_DOWN;
    RUN_UNTIL(server_log()->confirmed->pads[3] == PAD_DOWN, 120);
    finish_and_compare();
}

TEST(a_reload_and_a_new_window_each_take_the_seat_back_and_a_name_does_not) {
    start("pong doubles to=15", 4, CLEAR_WEATHER);
    pass_frames(600);
    person_reloads(&people[1]);
    people[2].is_running = false;
    people[2].is_cut_off = true;
    Person *stranger = person_enters("Cy");
    Person *again = person_opens_window(&people[2], "Cy");
    RUN_UNTIL(people[1].client.rollback.seat == 1 && again->client.rollback.seat == 2, 120);
    RUN_UNTIL(!is_automatic(1) && !is_automatic(2), 120);
    assert_int_equal(stranger->client.rollback.seat, NO_SEAT);
    assert_string_equal(client_entry(&again->client)->name, "Cy");
    assert_string_equal(client_entry(&stranger->client)->name, "Cy 2");
    finish_and_compare();
}

TEST(resume_is_not_lost_if_it_is_pressed_while_a_computer_still_stands_in) {
    start("pong doubles to=15", 4, (Weather){150, 0, 0, 0});
    people[0].buttons.command = COMMAND_PAUSE;
    pass_frames(100);
    person_reloads(&people[1]);
    RUN_UNTIL(people[1].client.is_playing && people[1].client.rollback.now > 100, 200);
    assert_true(is_automatic(1) && people[1].shown.phase == MATCH_PAUSED);
    people[1].buttons.command = COMMAND_RESUME;
    RUN_UNTIL(server_log()->confirmed->phase != MATCH_PAUSED, 120);
}

TEST(a_match_for_two_stays_paused_for_five_minutes) {
    start("pong modern to=99", 2, CLEAR_WEATHER);
    pass_frames(300);
    people[1].is_running = false;
    RUN_UNTIL(people[0].shown.phase == MATCH_PAUSED, 300);
    uint32_t steps = server_log()->steps;
    pass_time(PAUSE_HOLD - 10000);
    people[1].is_running = true;
    RUN_UNTIL(!is_automatic(1) && people[1].shown.phase == MATCH_PAUSED, 600);
    assert_true(server_log()->steps == steps && people[1].client.matches == 1);
    people[1].buttons.command = COMMAND_RESUME;
    RUN_UNTIL(server_log()->steps > steps + 100, 400);

    people[1].is_running = false;
    pass_time(PAUSE_HOLD + 10000);
    EXPECT_TEXT(people[0].client.roster.notice, "five minutes");
    assert_int_equal(people[0].tape.digest, simulated.tape.digest);
    assert_true(people[0].client.roster.phase == ROOM_LOBBY && people[0].client.matches == 1);
}

TEST(whoever_waits_may_end_the_match_or_let_a_computer_play_whose_win_is_its_own) {
    start("pong modern to=3", 2, CLEAR_WEATHER);
    client_request(&people[1].client, (Request){REQUEST_LOBBY});
    pass_frames(100);
    assert_true(people[1].client.is_playing);
    people[0].is_running = false;
    RUN_UNTIL(people[1].shown.phase == MATCH_PAUSED, 300);
    client_request(&people[1].client, (Request){REQUEST_LOBBY});
    RUN_UNTIL(!people[1].client.is_playing, 10);

    start("pong modern to=3", 2, CLEAR_WEATHER);
    people[1].is_running = false;
    RUN_UNTIL(people[0].shown.phase == MATCH_PAUSED, 300);
    people[0].buttons = (Buttons){PAD_UP, 0, COMMAND_RESUME};
    finish_and_compare();
    assert_int_equal(people[0].shown.state.standing.result, RESULT_P2);
    assert_true(member_of(&people[1])->record.played == 1 &&
                member_of(&people[1])->record.wins == 0);
    assert_int_equal(people[0].client.roster.computers[1].wins, 1);
}

TEST(a_hidden_tab_pauses_a_match_for_two_and_no_other) {
    start("pong modern to=99", 2, CLEAR_WEATHER);
    pass_frames(200);
    client_attend(&people[1].client, ATTENTION_HIDDEN);
    pass_time(200000);
    assert_true(people[0].client.is_playing && people[0].shown.phase == MATCH_PAUSED);
    assert_int_equal(absence_in(1), ABSENT_HIDDEN);
    client_attend(&people[1].client, ATTENTION_HERE);
    RUN_UNTIL(!is_automatic(1) && absence_in(1) == PRESENT, 120);
    assert_int_equal(people[1].shown.phase, MATCH_PAUSED);

    start("pong doubles to=99", 4, CLEAR_WEATHER);
    pass_frames(200);
    client_attend(&people[1].client, ATTENTION_HIDDEN);
    pass_frames(20);
    assert_true(is_automatic(1) && people[0].shown.phase != MATCH_PAUSED);
    assert_int_equal(absence_in(1), ABSENT_HIDDEN);
}

TEST(watchers_come_late_or_crawl_and_slow_nobody) {
    start("pong modern to=40", 2, CLEAR_WEATHER);
    mash();
    simulated.weather = (Weather){900, 400, 50, 0};
    Person *slow = person_connects("Slow", ROOM_CODE, false);
    slow->weather = CLEAR_WEATHER;
    pass_frames(30);
    slow->weather = simulated.weather;
    uint32_t before = server_log()->confirmed_frames;
    pass_frames(3000);
    assert_in_range(server_log()->confirmed_frames - before, 2995, 3005);
    slow->weather = simulated.weather = CLEAR_WEATHER;
    Person *late = person_enters("Late");
    RUN_UNTIL(late->client.rollback.now + 30 > server_log()->confirmed_frames, 60);
    finish_and_compare();
    assert_int_equal(late->tape.saves, 1);
}

// ## Programs
static int questions, programs_left;

static uint8_t slow_program(const Match *match, uint8_t seat) {
    assert_int_equal(seat, 1);
    assert_ptr_equal(match->seats[seat].context, &questions);
    if (++questions > 600) {
        return ANSWER_FORFEIT;
    }
    return questions % 3 != 0 ? ANSWER_PENDING : questions % 2 ? PAD_UP : PAD_DOWN;
}

static void seat_programs(void *context, Match *match) {
    (void)context;
    if (match != NULL) {
        match_seat(match, 1, slow_program, &questions);
    }
    programs_left += match == NULL;
}

TEST(a_program_plays_every_step_and_its_forfeit_reaches_everybody) {
    Setup setup = setup_of("pong modern to=99", 1);
    setup.players[1] = PLAYER_PROGRAM;
    simulated.hooks.seat_programs = seat_programs;
    simulate_room(&setup, 2, (Weather){40, 10, 10, 0});
    Person *person = person_enters("Ann");
    finish_and_compare();
    assert_int_equal(person->shown.state.standing.result, RESULT_P1);
    assert_int_equal(person->tape.steps, 200);
    for (uint32_t step = 0; step < 200; step++) {
        assert_int_equal(person->tape.replay.history[step].pads[1], step % 2 ? PAD_DOWN : PAD_UP);
    }
    assert_int_equal(programs_left, 1);
}

// A snake that a computer steers through the log must go where it would go at home.
TEST(computers_in_empty_seats_play_as_they_do_with_no_network) {
    static Match local;
    static AiState ais[MAX_SEATS];
    Setup setup = setup_of("nibbles duel rules=2 p1=normal p2=hard p3=easy", 5);
    simulate_room(&setup, 2, (Weather){60, 20, 20, 0});
    person_enters("Ann");
    finish_and_compare();
    match_start(&local, &setup);
    match_seat_computers(&local, ais);
    for (int step = 0; step < RECORDED_STEPS && match_ask(&local); step++) {
        match_step(&local);
    }
    assert_int_equal(setup.mode->checksum(&local.state),
                     setup.mode->checksum(&people[0].shown.state));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stormy_matches_end_alike_for_everybody),
        cmocka_unit_test(the_log_alone_gives_the_same_match),
        cmocka_unit_test(each_point_is_heard_once),
        cmocka_unit_test(the_own_paddle_answers_at_once_at_a_round_trip_of_300_ms),
        cmocka_unit_test(a_prediction_that_holds_is_shown_step_by_step),
        cmocka_unit_test(little_is_sent_over_a_good_link_and_more_for_a_while_after_a_loss),
        cmocka_unit_test(presses_and_verdicts_never_wait_for_the_next_packet),
        cmocka_unit_test(any_frames_number_travels),
        cmocka_unit_test(clocks_fall_into_step_with_the_host),
        cmocka_unit_test(a_match_is_played_across_the_clocks_wrapping),
        cmocka_unit_test(two_presses_of_pause_at_once_pause_and_all_know_who_did),
        cmocka_unit_test(a_guest_whose_game_differs_is_told_and_the_rest_play_on),
        cmocka_unit_test(
            a_computer_takes_a_silent_seat_within_three_seconds_until_its_player_is_back),
        cmocka_unit_test(a_reload_and_a_new_window_each_take_the_seat_back_and_a_name_does_not),
        cmocka_unit_test(resume_is_not_lost_if_it_is_pressed_while_a_computer_still_stands_in),
        cmocka_unit_test(a_match_for_two_stays_paused_for_five_minutes),
        cmocka_unit_test(
            whoever_waits_may_end_the_match_or_let_a_computer_play_whose_win_is_its_own),
        cmocka_unit_test(a_hidden_tab_pauses_a_match_for_two_and_no_other),
        cmocka_unit_test(watchers_come_late_or_crawl_and_slow_nobody),
        cmocka_unit_test(a_program_plays_every_step_and_its_forfeit_reaches_everybody),
        cmocka_unit_test(computers_in_empty_seats_play_as_they_do_with_no_network),
    };
    return cmocka_run_group_tests_name("rollback", tests, NULL, NULL);
}
