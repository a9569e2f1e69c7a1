// What a bot is told of Nibbles.
#include "unit/nibbles_game.h"

// The facts as text, like JSON without its quotes and commas.
static char told[1 << 16];

static void add(const char *name, const char *text) {
    size_t length = strlen(told);
    snprintf(told + length, sizeof told - length, "%s%s%s ", name ? name : "", name ? "=" : "",
             text);
}

static void open_group(__attribute__((unused)) Visitor *visitor, const char *name, bool is_list) {
    add(name, is_list ? "[" : "{");
}

static void close_group(__attribute__((unused)) Visitor *visitor, bool is_list) {
    add(NULL, is_list ? "]" : "}");
}

static void add_number(__attribute__((unused)) Visitor *visitor, const char *name, int32_t value) {
    char text[16];
    snprintf(text, sizeof text, "%d", value);
    add(name, text);
}

static void add_word(__attribute__((unused)) Visitor *visitor, const char *name,
                     const char *value) {
    add(name, value);
}

static const char *observe(void) {
    told[0] = '\0';
    nibbles_observer.describe(setup.mode, &state,
                              &(Visitor){open_group, close_group, add_number, add_word});
    return told;
}

TEST(a_bot_is_told_all_that_is_on_the_field) {
    start_level("nibbles adventure",
                "format = 2\nlength = 3\npar = 9\nstart\n*..#..\n..@R.r\n.\nbB%Q\n.\n.\nend\n", 1);
    steer("-");
    assert_string_equal(observe(),
                        "width=6 height=6 wraps=1 snakes=[ { body=[ [ 5 1 ] [ 2 1 ] [ 1 1 ] ] "
                        "heading=R alive=1 lives=3 score=0 growth=0 shrinkage=0 ghost=0 } ] "
                        "apples=[ [ 0 0 ] ] walls=[ [ 3 0 ] ] "
                        "items=[ { kind=key at=[ 0 3 ] lock=1 } { kind=door at=[ 1 3 ] lock=1 } "
                        "{ kind=ghost at=[ 2 3 ] } ] "
                        "warps=[ { at=[ 3 1 ] to=[ 5 1 ] } { at=[ 3 3 ] } ] goal=1 seconds=9 "
                        "moves_left=67 round=0 round_over=0 sudden_death=0 ");
}

TEST(nothing_that_it_is_told_foretells_chance) {
    static char before[sizeof told];
    start("nibbles duel p3=easy p4=easy power-ups=on", 1);
    snprintf(before, sizeof before, "%s", observe());
    random_seed(&nibbles->random, 2);
    assert_string_equal(observe(), before);
}

TEST(a_classic_snake_is_told_from_its_head_too) {
    setup = setup_of("nibbles classic", 1);
    game_start(&state, &setup);
    EXPECT_TEXT(observe(), "body=[ [ 30 20 ] ] heading=R");
    steer("-U");
    EXPECT_TEXT(observe(),
                "body=[ [ 31 19 ] [ 31 20 ] ] heading=U alive=1 lives=1 score=5 growth=3");
}

static int told_number(const char *name) {
    const char *member = strstr(observe(), name);
    assert_non_null(member);
    return (int)strtol(member + strlen(name), NULL, 10);
}

// Each keeps to its own row, and eats nothing.
TEST(the_moves_left_run_out_with_the_clock) {
    const char *duels[] = {"nibbles duel speed=1", "nibbles duel speed=7", "nibbles duel rules=2"};
    for (size_t i = 0; i < 2 * COUNT(duels); i++) {
        start(duels[i / 2], 1);
        clear_apples();
        nibbles->first_apples = 0;
        nibbles->slow_moves = i % 2 ? 50 : 0;
        for (int left = told_number("moves_left="); left > 0; left--) {
            assert_int_equal(told_number("moves_left="), left);
            EXPECT_TEXT(told, "round=1 round_over=0 sudden_death=0");
            assert_true(nibbles->seconds_left > 0);
            step(0, 0);
        }
        if (LENGTH_COUNTS(nibbles)) {
            EXPECT_TEXT(observe(), "seconds=0 moves_left=0 round=1 round_over=1 sudden_death=0");
            step(0, 0);
            EXPECT_TEXT(observe(), "round=2 round_over=0");
        } else {
            EXPECT_TEXT(observe(), "seconds=0 moves_left=0 round=1 round_over=0 sudden_death=1");
            assert_int_equal(told_number("growth="), field->columns * field->rows - snake->length);
        }
    }
}

// The field before the move leaves no doubt. Two that met as equals share a clause.
static bool has_cause(const Text *text, const Nibbles *before, int seat) {
    char clause[64];
    CellIndex aim = nibbles->snakes[seat].aim;
    uint8_t cell = CELL(&before->field, aim);
    int owner = (cell & CELL_SEAT) >> SEAT_SHIFT;
    const Snake *owners = &before->snakes[owner];
    bool is_open =
        !IS_SOLID(cell) || (aim != OUTSIDE && owners->tail == aim && owners->growth == 0);
    for (int other = 0; other < before->snake_count; other++) {
        CellIndex rivals = nibbles->snakes[other].aim;
        bool is_facing = aim != OUTSIDE && rivals == before->snakes[seat].head &&
                         aim == before->snakes[other].head;
        if (other != seat && ((rivals == aim && is_open) || is_facing)) {
            snprintf(clause, sizeof clause, "P%d lost head-on to P%d", seat + 1, other + 1);
            bool has_lost = strstr(text->chars, clause) != NULL;
            snprintf(clause, sizeof clause, "P%d and P%d met head-on",
                     1 + (seat < other ? seat : other), 1 + (seat < other ? other : seat));
            return has_lost || strstr(text->chars, clause) != NULL;
        }
    }
    snprintf(clause, sizeof clause,
             aim == OUTSIDE  ? "P%d hit the edge"
             : owner == seat ? "P%d hit itself"
                             : "P%d hit P%d's body",
             seat + 1, owner + 1);
    return strstr(text->chars, clause) != NULL;
}

TEST(each_crash_of_snakes_that_steer_at_random_has_its_cause) {
    static GameState copy;
    const Nibbles *before = (Nibbles *)&copy;
    int crashes = 0;
    Random random;
    random_seed(&random, 1);
    for (uint32_t seed = 0; seed < 200; seed++) {
        start(seed % 2 ? "nibbles duel p3=easy p4=easy width=12 height=12 length=5 walls=on"
                       : "nibbles duel p3=easy width=12 height=12 length=5",
              seed);
        while (!IS_OVER) {
            uint8_t pads[MAX_SEATS];
            for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
                pads[seat] = ARROW(random_below(&random, 8)) & PAD_ARROWS;
            }
            memcpy(&copy, &state, setup_state_size(&setup));
            bool has_crash = setup.mode->step(&state, pads) & EVENT_CRASH;
            Text text = {0};
            nibbles_observer.explain_crashes(setup.mode, &state, &text);
            assert_int_equal(text.length > 0, has_crash);
            for (uint8_t seat = 0; has_crash && seat < nibbles->snake_count; seat++) {
                if (nibbles->snakes[seat].has_crashed && !before->snakes[seat].has_crashed) {
                    EXPECT(has_cause(&text, before, seat), "seed %u: %s", seed, text.chars);
                    crashes++;
                }
            }
        }
    }
    assert_true(crashes > 2000);
}

TEST(a_crash_is_put_in_words) {
    const char *cases[][2] = {
        {"@#....", "P1 hit a wall"}, {"@B...b", "P1 hit a door"}, {"@.....", "P1 hit the edge"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char level[128];
        snprintf(level, sizeof level,
                 "format = 2\nwalls = on\nlength = 1\nstart\n.\n%s\n.\n.\n.\n.\nend\n",
                 cases[i][0]);
        start_level("nibbles endless", level, 1);
        for (int move = 0; move < 9 && !(step(PAD_RIGHT, 0) & EVENT_CRASH); move++) {
        }
        Text text = {0};
        nibbles_observer.explain_crashes(setup.mode, &state, &text);
        assert_string_equal(text.chars, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_is_told_all_that_is_on_the_field),
        cmocka_unit_test(nothing_that_it_is_told_foretells_chance),
        cmocka_unit_test(a_classic_snake_is_told_from_its_head_too),
        cmocka_unit_test(the_moves_left_run_out_with_the_clock),
        cmocka_unit_test(each_crash_of_snakes_that_steer_at_random_has_its_cause),
        cmocka_unit_test(a_crash_is_put_in_words),
    };
    return cmocka_run_group_tests_name("Nibbles, observed", tests, NULL, NULL);
}
