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
                        "warps=[ { at=[ 3 1 ] to=[ 5 1 ] } { at=[ 3 3 ] } ] goal=1 seconds=9 ");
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_is_told_all_that_is_on_the_field),
        cmocka_unit_test(nothing_that_it_is_told_foretells_chance),
        cmocka_unit_test(a_classic_snake_is_told_from_its_head_too),
    };
    return cmocka_run_group_tests_name("Nibbles, observed", tests, NULL, NULL);
}
