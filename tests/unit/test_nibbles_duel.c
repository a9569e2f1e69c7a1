// The duel of two to four snakes: version 3, and where it differs, version 2.
#include "unit/nibbles_game.h"

#include "support/sparring.h"

static const char *const rivals[] = {"", "", "p2=normal", "p2=normal p3=normal",
                                     "p2=normal p3=normal p4=normal"};

static void start_duel(int snakes, const char *options, uint32_t seed) {
    char words[128];
    snprintf(words, sizeof words, "nibbles duel p1=normal %s %s", rivals[snakes], options);
    start(words, seed);
}

// `make bench-nibbles` plays the default field, with every skill.
TEST(no_seat_of_four_is_favoured) {
    int wins[MAX_SEATS] = {0};
    int matches = 0;
    start_duel(4, "width=8 height=6 length=4 walls=on", 0);
    for (setup.seed = 0; setup.seed < 1000; setup.seed++) {
        game_start(&state, &setup);
        for (uint8_t seat = 0; seat < MAX_SEATS && setup.seed == 0; seat++) {
            ai_start(&ais[seat], &setup, seat);
        }
        play_until(EVENT_OVER);
        uint8_t winner = result_winner(state.standing.result);
        if (winner != NO_SEAT) {
            assert_int_equal(state.standing.score[winner], ROUNDS_TO_WIN);
            wins[winner]++;
            matches++;
        }
    }
    assert_true(matches > 900);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        assert_in_range(wins[seat] * 100, 21 * matches, 29 * matches);
    }
}

// Counts moves by a search of its own, round walls and over edges.
static void measure_from(CellIndex start, int *moves) {
    static CellIndex queue[OUTSIDE];
    memset(moves, 0, (OUTSIDE + 1) * sizeof *moves);
    queue[0] = start;
    for (int done = 0, count = 1; done < count; done++) {
        for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
            CellIndex next = field_step(field, queue[done], direction);
            if (!IS_SOLID(CELL(field, next)) && moves[next] == 0) {
                moves[next] = moves[queue[done]] + 1;
                queue[count++] = next;
            }
        }
    }
}

TEST(every_snake_starts_with_as_much_food_as_near) {
    static int moves[MAX_SEATS][OUTSIDE + 1];
    const char *fields[] = {"", "width=40 height=34 apples=8 length=12", "walls=on apples=1",
                            "field=6 apples=8", "field=22"};
    for (uint32_t seed = 0; seed < 150; seed++) {
        int snakes = 2 + (int)seed % 3;
        start_duel(snakes, fields[seed % COUNT(fields)], seed);
        int apples[MAX_SEATS] = {0};
        int walks[MAX_SEATS] = {0};
        for (int seat = 0; seat < snakes; seat++) {
            measure_from(snake[seat].head, moves[seat]);
        }
        for (CellIndex index = 0; index < OUTSIDE; index++) {
            int nearest = 0;
            for (int seat = 1; seat < snakes; seat++) {
                nearest = moves[seat][index] < moves[nearest][index] ? seat : nearest;
            }
            bool is_apple = X_OF(index) < field->columns && CELL(field, index) == CELL_APPLE;
            apples[nearest] += is_apple;
            walks[nearest] += is_apple ? moves[nearest][index] : 0;
        }
        for (int seat = 0; seat < snakes; seat++) {
            EXPECT(apples[seat] > 0 && apples[seat] == apples[0] && walks[seat] == walks[0],
                   "seed %u, seat %d", seed, seat);
        }
    }
}

TEST(apples_placed_to_even_the_shares_are_not_replaced) {
    start_duel(3, "apples=1", 1);
    assert_int_equal(nibbles->apples, 3);
    for (int meal = 0; meal < 4; meal++) {
        play_until(EVENT_EAT);
    }
    assert_int_equal(cells_of(CELL_APPLE), 1);
}

TEST(a_wreck_crumbles_while_the_others_play_on) {
    start_level("nibbles duel p3=easy",
                "format = 2\nlength = 6\napples = 0\nheadings = right right right\n"
                "start\n......1.#...\n.\n......2\n.\n......3\n.\nend\n",
                1);
    Snake *wreck = snake;
    while (Y_OF(wreck->head) != 0) {
        wreck++;
    }
    assert_int_equal(steer("--") & (EVENT_CRASH | EVENT_POINT), EVENT_CRASH);
    assert_true(wreck->has_crashed && wreck->length > 0);
    assert_int_equal(steer("---") & (EVENT_CRASH | EVENT_POINT), 0);
    assert_int_equal(cells_of(CELL_SNAKE), 12);
    assert_false(nibbles_locate(&state, SEAT_OF(wreck), &(Point){0, 0}));
}

TEST(a_spare_life_takes_a_rival_through_one_obstacle) {
    start_level("nibbles duel",
                "format = 2\nlength = 2\napples = 0\nheadings = right right\n"
                "start\n.1+#..#.\n.\n.2+#..#.\n.\n.\n.\nend\n",
                1);
    assert_false(steer("---") & EVENT_CRASH);
    assert_true(steer("-") & EVENT_CRASH);
}

// Snakes that go straight on, on a field that wraps, would never meet.
TEST(in_version_2_sudden_death_ends_a_round_that_drags_on) {
    start("nibbles duel rules=2 apples=1", 1);
    clear_apples();
    int frames = 0;
    while (frames < 10000 && !(step(0, 0) & EVENT_POINT)) {
        frames += state.standing.frames;
        assert_true(nibbles->seconds_left == 0 || snake->length == 5);
    }
    assert_in_range(frames, 60 * 60, 63 * 60);
}

// ## Length
TEST(at_time_0_the_longest_wins_and_equals_draw) {
    static View view;
    const char *messages[] = {"Time! Round to P1", "Time! Round to P2", "Time! Round drawn"};
    for (int longer = 0; longer < 3; longer++) {
        start("nibbles duel apples=1", 1);
        clear_apples();
        snake[longer].growth = 1;
        int frames = 0;
        Events events;
        do {
            frames += state.standing.frames;
            events = step(0, 0);
        } while (!(events & EVENT_POINT));
        assert_false(events & EVENT_CRASH);
        assert_in_range(frames, 60 * 60, 60 * 60 + 8);
        nibbles_show(&state, &view);
        assert_string_equal(view.message.chars, messages[longer]);
        Stat lead = {STAT_LEAD, longer < 2 ? longer : NO_SEAT, longer < 2};
        assert_memory_equal(&view.stats[3], &lead, sizeof lead);
    }
}

// The first two snakes meet in the fourth move: in one cell, or face to face. The third is far off.
static void start_meeting(const char *words, bool is_face_to_face) {
    char text[256];
    snprintf(text, sizeof text,
             "format = 2\nlength = 3\napples = 0\nheadings = right left right\n"
             "start\n...1......%s2...\n.\n.\n...3\n.\n.\nend\n",
             is_face_to_face ? "" : ".");
    uint32_t seed = 0;
    do {
        start_level(words, text, seed++);
    } while (nibbles->first_start != 0);
}

TEST(the_longer_snake_survives_a_meeting_of_heads_in_version_3_only) {
    for (int i = 0; i < 12; i++) {
        int longer = i % 3; // 2 for neither
        bool is_new = i / 3 % 2;
        start_meeting(is_new ? "nibbles duel" : "nibbles duel rules=2", i / 6);
        snake[longer].growth = 1;
        assert_false(steer("---") & EVENT_CRASH);
        assert_true(steer("-") & EVENT_POINT);
        assert_int_equal(nibbles->round, is_new && longer < 2 ? ROUND_P1 + longer : ROUND_DRAWN);
    }
}

TEST(the_winner_of_a_meeting_plays_on_among_three) {
    for (int i = 0; i < 4; i++) {
        Snake *winner = &snake[i % 2];
        Snake *loser = &snake[!(i % 2)];
        start_meeting("nibbles duel p3=easy", i / 2);
        winner->growth = 1;
        assert_int_equal(steer("----") & (EVENT_CRASH | EVENT_POINT), EVENT_CRASH);
        assert_true(loser->has_crashed && !winner->has_crashed);
        assert_int_equal(winner->head, winner->aim);
        assert_int_equal(cells_of(CELL_SNAKE), 4 + 3 + loser->length);
        assert_false(steer("---") & EVENT_CRASH);
    }
}

TEST(a_shrink_takes_from_the_rivals_in_version_3_only) {
    for (int is_new = 0; is_new < 2; is_new++) {
        start_level(is_new ? "nibbles duel" : "nibbles duel rules=2",
                    "format = 2\nlength = 4\napples = 0\nheadings = right right\n"
                    "start\n...1-......\n.\n...2\n.\n.\n.\nend\n",
                    1);
        int taker = nibbles->first_start;
        steer("---");
        assert_int_equal(snake[taker].length, is_new ? 4 : 2);
        assert_int_equal(snake[!taker].length, is_new ? 2 : 4);
    }
}

TEST(a_computer_player_risks_a_meeting_only_if_it_is_longer) {
    for (int is_longer = 0; is_longer < 2; is_longer++) {
        start_meeting("nibbles duel p1=hard", false);
        snake->growth = is_longer;
        steer("---");
        CELL(field, snake->head + 1) = CELL_APPLE | CELL_NO_SPAWN;
        assert_int_equal(nibbles_policy(&state, &ais[0]) == PAD_RIGHT, is_longer);
    }
}

// `make bench-nibbles` plays more matches, with a deeper search.
TEST(seeking_apples_beats_shunning_them) {
    assert_in_range(seeker_wins(setup_of("nibbles duel", 1), 1, 10), 7, 10);
}

TEST(each_round_finds_the_level_as_it_was) {
    start_duel(2, "field=17", 1);
    int doors = cells_of(CELL_DOOR | CELL_NO_SPAWN);
    int apples = nibbles->fixed_apples;
    CellIndex first_start = snake->head;
    play_until(EVENT_POWER);
    assert_true(cells_of(CELL_DOOR | CELL_NO_SPAWN) < doors);
    play_until(EVENT_READY);
    assert_int_equal(cells_of(CELL_DOOR | CELL_NO_SPAWN), doors);
    assert_int_equal(cells_of(CELL_APPLE | CELL_NO_SPAWN), apples);
    assert_int_equal(snake[1].head, first_start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_seat_of_four_is_favoured),
        cmocka_unit_test(every_snake_starts_with_as_much_food_as_near),
        cmocka_unit_test(apples_placed_to_even_the_shares_are_not_replaced),
        cmocka_unit_test(a_wreck_crumbles_while_the_others_play_on),
        cmocka_unit_test(a_spare_life_takes_a_rival_through_one_obstacle),
        cmocka_unit_test(in_version_2_sudden_death_ends_a_round_that_drags_on),
        cmocka_unit_test(at_time_0_the_longest_wins_and_equals_draw),
        cmocka_unit_test(the_longer_snake_survives_a_meeting_of_heads_in_version_3_only),
        cmocka_unit_test(the_winner_of_a_meeting_plays_on_among_three),
        cmocka_unit_test(a_shrink_takes_from_the_rivals_in_version_3_only),
        cmocka_unit_test(a_computer_player_risks_a_meeting_only_if_it_is_longer),
        cmocka_unit_test(seeking_apples_beats_shunning_them),
        cmocka_unit_test(each_round_finds_the_level_as_it_was),
    };
    return cmocka_run_group_tests_name("Nibbles, several snakes", tests, NULL, NULL);
}
