// The level formats: what is read, refused, warned of, and written back.
#include "support/testing.h"

#include "base/memory.h"
#include "formats/level_text.h"

static Level *level;
static LevelReport report;
static ParseError error;

static bool read_level(const char *text) {
    memory_free(level);
    level = level_read(slice_of(text), slice_of("file"), &report, &error);
    return level != NULL;
}

static void must_read(const char *text) {
    EXPECT(read_level(text), "line %u: %s", error.line, error.cause);
}

static const LevelFeature *feature_at(int x, int y) {
    for (int i = 0; i < level->feature_count; i++) {
        const LevelFeature *feature = &level->features[i];
        int width = feature->kind >= FEATURE_NO_SPAWN ? feature->a : 1;
        if (feature->y == y && x >= feature->x && x < feature->x + width) {
            return feature;
        }
    }
    return NULL;
}

static int kind_at(int x, int y) {
    return feature_at(x, y) != NULL ? feature_at(x, y)->kind : -1;
}

static void assert_warp(int x, int y, int to_x, int to_y) {
    assert_int_equal(kind_at(x, y), FEATURE_WARP);
    assert_int_equal(feature_at(x, y)->a, to_x);
    assert_int_equal(feature_at(x, y)->b, to_y);
}

static void assert_reads_back(void) {
    static char text[LEVEL_TEXT_CAPACITY];
    uint32_t sum = level_checksum(level);
    Writer writer = WRITER_FOR(text);
    level_write(level, &writer);
    assert_false(writer_overflowed(&writer));
    must_read(text);
    assert_int_equal(level_checksum(level), sum);
}

TEST(a_level_reads_alike_however_it_was_saved) {
    const char *forms[] = {
        "name = A;b #1\nstart\n\n  @    #\n\n   #\n\n\nend\n",
        "\xEF\xBB\xBF; hi\r\n\r\nNAME=A;b #1 \r\n START \r\n\r\n  @    #   \r\n \r\n   "
        "#\r\n\r\n\r\nEnd",
        "start\r\r  @    #\r\r   #\rend\r# comment\rauthor = x\rsize = 8 X 6\rname = A;b #1\r",
        "size = 8x6 ; roomy\nformat=1#old\nname = A;b #1\nstart # go\n; top\n.\n..@....# ; here\n\n"
        "...#\nend;done\n"};
    for (size_t i = 0; i < COUNT(forms); i++) {
        must_read(forms[i]);
        assert_string_equal(level->name, "A;b #1");
        assert_int_equal(level_checksum(level), 0xFE751C10); // as in release 1
        assert_int_equal(report.warning_count, 0);
    }
}

TEST(a_faulty_level_gets_its_line_and_cause) {
#define FORMAT_2 "format = 2\nsize = 9x9\n"
    const struct {
        const char *text, *cause;
        uint32_t line;
    } cases[] = {{"name = x\n", "no grid", 1},
                 {"start\n@\n", "no line \"end\"", 2},
                 {"start\n######\n######\n######\n######\n######\n######\nend\n", "no ground", 8},
                 {"start\n@ @\nend\n", "too many", 2},
                 {"start\n\t@\nend\n", "a tab", 2},
                 {"start\n#█\nend\n", "'█' (U+2588) in column 2", 2},
                 {"start\n#\xC2\xA0\nend\n", "no-break space", 2},
                 {"start\n@ *\nend\n", "needs a line \"format = 2\"", 2},
                 {"start\n@\nend\n", "least is 6x6", 3},
                 {"size = 200x9\n", "to 128x96", 1},
                 {"start\n?\nend\nformat = 3\n", "newer", 4},
                 {"size = 6x6\nstart\n@      #\nend\n", "larger than its size", 4},
                 {"size = 6x6\nstart\n###\n#@#\n###\nend\n", "walled in", 4},
                 {"size = 6x6\nstart\n###@\n#&#\n###\nend\n", "cut the second start off", 4},
                 {FORMAT_2 "start\n###1\n#4#\n###\nend\n", "cut the fourth start off", 5},
                 {FORMAT_2 "goal = 0\n", "goal must be a number from 1 to 9999", 3},
                 {FORMAT_2 "speed = 10\n", "from 1 to 9, or rising", 3},
                 {FORMAT_2 "walls = maybe\n", "on or off", 3},
                 {FORMAT_2 "headings = up up up up up\n", "up to four", 3},
                 {FORMAT_2 "power-ups = wings\n", "shrink, slow, pass and life", 3},
                 {FORMAT_2 "hint = 1234567890123456789012345678901234567\n", "limit of 36", 3},
                 {FORMAT_2 "hint = 123456789012345678901234567890123456\xB0\n", "limit of 36", 3},
                 {FORMAT_2 "start\n\n1 R\nend\n", "needs an exit 'r'", 5},
                 {FORMAT_2 "start\nRR R\n1  R\nend\n", "twin of the same shape", 4},
                 {FORMAT_2 "start\nR r r\nend\n", "one exit", 4}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(read_level(cases[i].text));
        EXPECT_TEXT(error.cause, cases[i].cause);
        EXPECT(error.line == cases[i].line, "%s: line %u", error.cause, error.line);
    }
    assert_null(level_read((Slice){"\x89PNG\r\n\x1A\n\0\0", 10}, slice_of(""), NULL, &error));
    EXPECT_TEXT(error.cause, "a PNG picture");
}

TEST(a_level_without_a_start_gets_one_in_its_largest_room) {
    must_read("start\n############\n#  #       #\n#  #       #\n#  #       #\n#  #       #\n"
              "############\nend\n");
    assert_int_equal(level->open_cells, 28);
    assert_true(level->start_x[0] == 4 && level->start_count == 4);
}

TEST(a_hint_holds_the_signs_of_a_comment_after_a_backslash) {
    must_read("format = 2\nsize = 6x6\nhint = Door \\#2\\; a\\b \\\\# ; a comment\nstart\nend\n");
    for (int reading = 0; reading < 2; reading++, assert_reads_back()) {
        assert_string_equal(level->hint, "Door #2; a\\b \\#");
    }
    must_read("format = 2\nsize = 6x6\nhint = # none\nstart\nend\n");
    assert_null(level->hint);
}

TEST(the_sample_of_format_2_says_all_that_it_did) {
    must_read(contents("tests/samples/level-2.nsnake", NULL));
    for (int reading = 0; reading < 2; reading++, assert_reads_back()) {
        assert_string_equal(level->name, "Vault #2");
        assert_string_equal(level->hint, "The key opens the vault");
        assert_true(level->goal == 12 && level->par == 45 && level->length == 4);
        assert_true(level->apples == 2 && level->speed == LEVEL_SPEED_RISING);
        assert_true(level->walls == LEVEL_WALLS_ON);
        assert_int_equal(level->power_ups, LEVEL_SHRINK | LEVEL_LIFE);
        assert_memory_equal(level->start_x, ((uint8_t[]){5, 13, 9, 4}), 4);
        assert_memory_equal(level->start_heading, ((uint8_t[]){2, 1, 3, 0}), 4);
        assert_warp(2, 1, 18, 10);
        assert_warp(17, 11, 1, 2);
        assert_warp(18, 1, 5, 8);
        const int kinds[][3] = {{1, 7, FEATURE_APPLE},    {15, 4, FEATURE_KEY},
                                {8, 6, FEATURE_DOOR},     {10, 3, FEATURE_SHRINK},
                                {13, 3, FEATURE_SLOW},    {4, 7, FEATURE_GHOST},
                                {7, 7, FEATURE_LIFE},     {17, 8, FEATURE_RANDOM_WARP},
                                {8, 5, FEATURE_NO_SPAWN}, {9, 5, -1}};
        for (size_t i = 0; i < COUNT(kinds); i++) {
            assert_int_equal(kind_at(kinds[i][0], kinds[i][1]), kinds[i][2]);
        }
        assert_int_equal(report.warning_count, 0);
        assert_int_equal(level_checksum(level), 0xCCB5ECDA);
    }
}

TEST(no_apple_falls_in_a_dead_end_a_pocket_or_behind_a_door) {
    must_read("format = 2\nstart\n"
              "##### #######\n"
              "#1         a#\n"
              "#           #\n"
              "#           #\n"
              "# ### ###AA##\n"
              "# #     #   #\n"
              "###     #   #\n"
              "##### #######\nend\n");
    assert_int_equal(kind_at(1, 4), FEATURE_NO_SPAWN);
    assert_int_equal(kind_at(1, 5), FEATURE_NO_SPAWN);
    assert_int_equal(kind_at(10, 6), FEATURE_NO_SPAWN);
    // The middle room has a second way out, but only over the edge.
    assert_int_equal(kind_at(3, 6), FEATURE_NO_SPAWN_IF_WALLED);
    assert_int_equal(kind_at(5, 4), FEATURE_NO_SPAWN_IF_WALLED);
    assert_int_equal(kind_at(5, 0), FEATURE_NO_SPAWN_IF_WALLED);
    assert_int_equal(kind_at(1, 3), -1);
}

TEST(the_checker_warns_with_a_line) {
    const struct {
        const char *text, *warning;
        uint32_t line;
    } cases[] = {
        {"size = 6x6\nsped = 3\nstart\n@\nend\n", "\"sped\" is unknown", 2},
        {"size = 6x6\nspeed = 3\nstart\n@\nend\n", "ignored without \"format = 2\"", 2},
        {"size = 6x6\nstart\n\n @#\nend\n", "start 1 faces a wall", 4},
        {"size = 8x6\nstart\n@\n ###\n # #\nend\n", "1 cell is a dead end, from column 3", 5},
        {"size = 8x6\nstart\n@\n ####\n #  #\n ####\nend\n", "2 cells of ground are unreach", 5},
        {"start\n######\n#@   #\n#    #\n\n#    #\n######\nend\n", "blank row opens a hole", 5},
        {FORMAT_2 "start\n1\n  B\nend\n", "no key 'b'", 5},
        {FORMAT_2 "start\n1\n  t\nend\n", "no warp 'T'", 5},
        {FORMAT_2 "apples = 0\ngoal = 2\nstart\n1  *\nend\n", "has only 1", 7}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        must_read(cases[i].text);
        EXPECT_TEXT(report.warnings[0].text, cases[i].warning);
        assert_int_equal(report.warnings[0].line, cases[i].line);
        assert_int_equal(report.warning_count, 1);
    }
}

// A field of our own in GNOME Nibbles' formats, from that format's ground, wall and two starts.
static const char *gnome_level(const char *const symbols[4], int rows) {
    static char text[66 * 93 * 3];
    const struct {
        int x, y;
        const char *symbol;
    } things[] = {{9, 3, symbols[2]}, {30, 8, symbols[3]}, {5, 20, "R"}, {70, 40, "R"},
                  {9, 50, "S"},       {44, 44, "s"},       {80, 9, "Q"}, {60, 60, "Z"}};
    char *end = text;
    for (int cell = 0; cell < rows * 92; cell++) {
        const char *symbol = symbols[cell < 92];
        for (size_t i = 0; i < COUNT(things); i++) {
            symbol = cell == things[i].y * 92 + things[i].x ? things[i].symbol : symbol;
        }
        end += sprintf(end, "%s%s", symbol, cell % 92 == 91 ? "\r\n" : "");
    }
    return text;
}

TEST(both_formats_of_gnome_nibbles_read_alike) {
    const char *const formats[][4] = {{"a", "c", "o", "n"}, {".", "━", "▼", "◀"}};
    uint32_t sum = 0;
    for (size_t i = 0; i < COUNT(formats); i++) {
        must_read(gnome_level(formats[i], 66));
        assert_true(level->columns == 92 && level->rows == 66 && report.walls == 92);
        assert_true(level->start_x[0] == 9 && level->start_y[0] == 3 && level->start_x[1] == 30);
        assert_true(level->start_heading[0] == 3 && level->start_heading[1] == 1);
        assert_warp(4, 19, 69, 39);
        assert_warp(70, 40, 5, 20);
        assert_warp(8, 50, 44, 44);
        assert_true(kind_at(79, 8) == FEATURE_RANDOM_WARP &&
                    kind_at(60, 60) == FEATURE_RANDOM_WARP);
        assert_true(i == 0 || level_checksum(level) == sum);
        sum = level_checksum(level);
        assert_reads_back();
        assert_false(read_level(gnome_level(formats[i], 65)));
        EXPECT_TEXT(error.cause, "66 rows");
    }
}

// Replays carry their levels as text, so any level must come back from its text unchanged.
TEST(random_levels_read_back_as_they_were) {
    unsigned seed = 1;
    int read = 0;
    for (int round = 0; round < 400; round++) {
        char grid[8][11];
        for (int y = 0; y < 8; y++) {
            for (int x = 0; x < 11; x++) {
                grid[y][x] = x == 10 ? '\n' : "      ......####,*aAQ~"[rand_r(&seed) % 22];
            }
        }
        for (const char *symbol = &"4321RRSs"[round % 5]; *symbol != '\0'; symbol++) {
            int cell = rand_r(&seed) % 80;
            grid[cell / 10][cell % 10] = *symbol;
        }
        char text[200];
        snprintf(text, sizeof text, "format = 2\nstart\n%.88send\n", (char *)grid);
        if (read_level(text)) {
            assert_reads_back();
            read++;
        }
    }
    assert_true(read > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_reads_alike_however_it_was_saved),
        cmocka_unit_test(a_faulty_level_gets_its_line_and_cause),
        cmocka_unit_test(a_level_without_a_start_gets_one_in_its_largest_room),
        cmocka_unit_test(a_hint_holds_the_signs_of_a_comment_after_a_backslash),
        cmocka_unit_test(the_sample_of_format_2_says_all_that_it_did),
        cmocka_unit_test(no_apple_falls_in_a_dead_end_a_pocket_or_behind_a_door),
        cmocka_unit_test(the_checker_warns_with_a_line),
        cmocka_unit_test(both_formats_of_gnome_nibbles_read_alike),
        cmocka_unit_test(random_levels_read_back_as_they_were),
    };
    return cmocka_run_group_tests_name("levels", tests, NULL, NULL);
}
