// Players, tables and ratings, in a real SQLite file.
#include "support/testing.h"

#include "base/reader.h"
#include "net/shared_tables.h"
#include "serve/registry/players.h"
#include "serve/registry/tables.h"
#include "store/score_text.h"
#include "support/registry.h"
#include "support/sandbox.h"
#include "support/setups.h"

enum { ANN = 1, BOB, CY };

static Database *const database = &desk.database;

static const Ranking *enter(uint8_t device, const char *replay) {
    return &ask_as(device, (Query){QUERY_ENTRY}, replay)->ranking;
}

static const Ranking *table(uint8_t device, const char *words, uint32_t first_row) {
    char name[TABLE_NAME_CAPACITY];
    Setup setup = setup_of(words, 0);
    scores_write_table_name(&setup, &WRITER_FOR(name));
    return &ask_as(device, (Query){QUERY_TABLE, .offset = first_row}, name)->ranking;
}

static const char *replaced(const char *text, const char *old, const char *new) {
    static char changed[MAX_ENTRY_BYTES];
    const char *at = strstr(text, old);
    EXPECT(at != NULL, "no \"%s\" in:\n%s", old, text);
    sprintf(changed, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
    return changed;
}

static void open_with_ann_and_bob(void) {
    open_desk(":memory:");
    register_as(ANN, "Ann");
    register_as(BOB, "Bob");
}

// ## Players
TEST(a_name_stays_text_and_is_one_player_s) {
    static const char *const names[] = {"'; DROP TABLE players; --", "<b>&amp;", "%s%n", "Zoë",
                                        "Анна"};
    static const char *const refused[][2] = {{"ann", "called ann already"},
                                             {"  Ann ", "already"},
                                             {"Guest", "kept for"},
                                             {"guest 12", "kept for"},
                                             {"Computer", "kept"},
                                             {"Ann (bot)", "brackets"},
                                             {" ", "Type the name"},
                                             {"\u200B \u3164", "Type the name"},
                                             {"An\u200Bn\u00A0", "already"},
                                             {"\u0410nn", "cannot mix"},
                                             {"You", "kept"},
                                             {"аННА", "already"},
                                             {"ZOË", "already"},
                                             {"Zoe\u0308", "already"},
                                             {"Ａｎｎ", "already"},
                                             {"𝐀𝐧𝐧\u2800", "already"},
                                             {"Cy （bot）", "brackets"},
                                             {"ｇｕｅｓｔ", "kept"},
                                             {"123456789012345678901234567890123", "too long"}};
    open_with_ann_and_bob();
    for (size_t i = 0; i < COUNT(names); i++) {
        register_as(10 + i, names[i]);
        assert_string_equal(ask_as(10 + i, (Query){QUERY_LINK_CODE}, "")->profile.name, names[i]);
    }
    for (size_t i = 0; i < COUNT(refused); i++) {
        const Profile *profile = &ask_as(BOB, (Query){QUERY_NAME}, refused[i][0])->profile;
        EXPECT_TEXT(profile->refusal, refused[i][1]);
        assert_string_equal(profile->name, "Bob");
    }
    assert_string_equal(ask_as(CY, (Query){QUERY_NAME}, "a\033[2J   b")->profile.name, "a?[2J b");
    assert_int_equal(register_as(ANN, "ANN"), 1);
}

TEST(secrets_are_stored_hashed) {
    size_t length;
    open_desk(at_home("file"));
    register_as('s', "Ann");
    desk_close(&desk);
    memset(&desk, 0, sizeof desk);
    const char *bytes = contents(at_home("file"), &length);
    assert_non_null(memmem(bytes, length, "Ann", 3));
    assert_null(memmem(bytes, length, "ssssssss", 8));
}

TEST(a_code_joins_a_device_to_a_player_once_and_loses_nothing) {
    char code[LINK_CODE_LENGTH + 2];
    open_with_ann_and_bob();
    register_as(CY, "Cy");
    uint32_t endless = enter(BOB, replay_scoring("nibbles endless", 1, 100))->own_score;
    enter(ANN, replay_scoring("nibbles endless", 1, 50));
    enter(BOB, replay_scoring("nibbles adventure", 1, 10));
    uint32_t level = enter(ANN, replay_scoring("nibbles adventure", 1, 30))->own_score;
    enter(BOB, replay_scoring("nibbles adventure level=2", 1, 10));
    static const Encounter encounters[] = {{0, ANN, CY}, {0, BOB, CY}, {0, CY, BOB}, {0, ANN, BOB}};
    for (size_t i = 0; i < COUNT(encounters); i++) {
        ratings_record(database, &encounters[i]);
    }
    const char *made = ask_as(ANN, (Query){QUERY_LINK_CODE}, "")->profile.link_code;
    sprintf(code, "%.4s-%s", made, &made[4]);
    assert_memory_equal(ask_as(ANN, (Query){QUERY_LINK_CODE}, "")->profile.link_code, code, 4);
    EXPECT_TEXT(ask_as(ANN, (Query){QUERY_LINK}, code)->profile.refusal, "your own code");
    EXPECT_TEXT(ask_as(BOB, (Query){QUERY_LINK}, "abcdefgh")->profile.refusal, "wrong");
    assert_string_equal(ask_as(BOB, (Query){QUERY_LINK}, code)->profile.name, "Ann");
    EXPECT_TEXT(ask_as(CY, (Query){QUERY_LINK}, code)->profile.refusal, "used");

    assert_int_equal(table(ANN, "nibbles endless", 0)->own_score, endless);
    assert_int_equal(table(ANN, "nibbles endless", 0)->count, 1);
    assert_int_equal(table(BOB, "nibbles adventure", 0)->own_score, level);
    assert_int_equal(table(ANN, "nibbles adventure level=2", 0)->own_rank, 1);
    const Ranking *ratings = &ask_as(BOB, (Query){QUERY_RATINGS}, "pong")->ranking;
    assert_true(ratings->count == 2 && ratings->own_rank == 1 && ratings->rows[0].played == 3);

    sprintf(code, "%s", ask_as(ANN, (Query){QUERY_LINK_CODE}, "")->profile.link_code);
    sql(database, "UPDATE link_codes SET made_at = datetime('now', '-11 minutes')", "");
    EXPECT_TEXT(ask_as(9, (Query){QUERY_LINK}, code)->profile.refusal, "too old");
    sprintf(code, "%s", ask_as(ANN, (Query){QUERY_LINK_CODE}, "")->profile.link_code);
    assert_int_equal(ask_as(9, (Query){QUERY_LINK}, code)->profile.player, ANN);
}

TEST(at_the_limit_only_a_player_with_nothing_makes_way) {
    open_with_ann_and_bob();
    enter(ANN, replay_scoring("nibbles endless", 1, 10));
    sql(database, "UPDATE players SET seen_on = '2001-01-0' || id", "");
    sql(database,
        "WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
        "INSERT INTO players SELECT i, i, 0, date(), i FROM n",
        "n", (uint32_t)MAX_PLAYERS);
    register_as(CY, "Cy");
    assert_int_equal(ask_as(ANN, (Query){QUERY_LINK_CODE}, "")->profile.player, ANN);
    assert_int_equal(ask_as(BOB, (Query){QUERY_LINK_CODE}, "")->profile.player, 0);
}

static void forget(const uint8_t *hash) {
    assert_non_null(hash);
    function_called();
}

TEST(a_player_who_is_removed_leaves_nothing_and_cannot_bring_it_back) {
    uint32_t entries;
    open_with_ann_and_bob();
    const char *text = replay_scoring("nibbles endless", 1, 30);
    enter(ANN, text);
    ratings_record(database, &(Encounter){0, ANN, BOB});
    expect_function_call(forget);
    assert_true(players_remove(database, "ann", &entries, forget) && entries == 1);
    ratings_record(database, &(Encounter){0, ANN, BOB});
    assert_int_equal(ask_as(BOB, (Query){QUERY_RATINGS}, "pong")->ranking.count, 0);
    assert_int_equal(register_as(ANN, "Ann"), 3);
    EXPECT_TEXT(enter(ANN, text)->refusal, "has removed this game");
    assert_int_equal(table(BOB, "nibbles endless", 0)->count, 0);
}

// ## Tables
TEST(each_level_the_day_and_default_endless_play_have_a_table) {
    static const char *const shared[] = {"nibbles endless", "nibbles adventure level=12",
                                         "nibbles campaign level=3", "pong ladder level=8",
                                         "nibbles daily year=2030 month=2 day=3"};
    static const char *const others[] = {"nibbles endless speed=1",
                                         "nibbles endless rules=1",
                                         "nibbles endless length=9",
                                         "nibbles classic",
                                         "nibbles duel",
                                         "pong modern",
                                         "nibbles campaign rules=1"};
    for (size_t i = 0; i < COUNT(shared); i++) {
        Setup setup = setup_of(shared[i], 5);
        setup.players[0] = PLAYER_HUMAN;
        EXPECT(has_shared_table(&setup), "%s", shared[i]);
        setup.level = &setup.game->levels[0];
        assert_true(setup.game->level_count == 0 || !has_shared_table(&setup));
        setup.level = NULL;
        setup.players[0] = PLAYER_EXPERT;
        assert_false(has_shared_table(&setup));
    }
    for (size_t i = 0; i < COUNT(others); i++) {
        Setup setup = setup_of(others[i], 5);
        setup.players[0] = PLAYER_HUMAN;
        EXPECT(!has_shared_table(&setup), "%s", others[i]);
    }
}

TEST(a_score_is_what_the_replay_plays_to_and_nothing_else) {
    open_with_ann_and_bob();
    const char *text = replay_scoring("nibbles endless", 7, 100);
    EXPECT_TEXT(enter(ANN, replaced(text, "seed 7", "seed 8"))->refusal, "cannot play it");
    EXPECT_TEXT(enter(ANN, replaced(text, "players human", "players program"))->refusal,
                "no table");
    EXPECT_TEXT(enter(ANN, replaced(text, "\nend", "\npads 600000U\nend"))->refusal,
                "500000 steps");
    EXPECT_TEXT(enter(ANN, "Ann 9999")->refusal, "cannot play it");
    EXPECT_TEXT(enter(CY, text)->refusal, "with a name");
    assert_int_equal(table(ANN, "nibbles endless", 0)->count, 0);

    uint32_t entry =
        enter(ANN, replaced(text, "seed 7", "name p1 Rude\n; words\r\nSEED 7"))->rows[0].entry;
    const Packet *part = ask_as(BOB, (Query){QUERY_REPLAY, 0, entry, 0}, "");
    assert_true(slice_is(part->text, text) && part->length == strlen(text));
    assert_int_equal(ask_as(BOB, (Query){QUERY_REPLAY, 0, entry, UINT32_MAX}, "")->text.length, 0);
    EXPECT_TEXT(ask_as(BOB, (Query){QUERY_REPLAY, 0, entry + 1}, "")->ranking.refusal, "no longer");
    EXPECT_TEXT(enter(ANN, replay_scoring("nibbles endless speed=1", 7, 200))->refusal, "no table");
    EXPECT_TEXT(enter(BOB, replay_scoring("nibbles endless", 7, 0))->refusal, "no score");
}

TEST(a_table_has_each_player_s_best_and_of_equals_the_first) {
    uint32_t best[25] = {0};
    unsigned seed = 1;
    open_desk(":memory:");
    for (int game = 0; game < 120; game++) {
        char name[8];
        uint8_t device = rand_r(&seed) % COUNT(best);
        sprintf(name, "%u", device);
        register_as(device, name);
        uint32_t score =
            enter(device, replay_scoring("nibbles endless", 1, 1 + rand_r(&seed) % 90))->own_score;
        assert_true(score >= best[device] && score > 0);
        best[device] = score;
    }
    RankingRow before = {.score = UINT32_MAX};
    uint32_t count = table(0, "nibbles endless", 0)->count;
    assert_int_equal(count, sql(database, "SELECT count(*) FROM players", ""));
    for (uint32_t rank = 0; rank < count; rank++) {
        RankingRow row = table(0, "nibbles endless", rank / 10 * 10)->rows[rank % 10];
        uint8_t device = strtol(row.name, NULL, 10);
        assert_true(row.score < before.score ||
                    (row.score == before.score && row.entry > before.entry));
        assert_int_equal(row.score, best[device]);
        assert_int_equal(table(device, "nibbles endless", 0)->own_rank, rank + 1);
        before = row;
    }
}

TEST(a_day_is_open_while_it_is_that_day_anywhere_and_can_be_read_for_good) {
    static const char words[] = "nibbles daily year=2030 month=1 day=1";
    const time_t midnight = 1893456000;
    static const int hours[][2] = {{-15, 0}, {-14, 1}, {12, 1}, {36, 1}, {37, 0}};
    open_with_ann_and_bob();
    for (size_t i = 0; i < COUNT(hours); i++) {
        Ranking ranking = {0};
        tables_enter(database, ANN, slice_of(replay_scoring(words, 0, 10)),
                     midnight + (time_t)hours[i][0] * 3600, &ranking);
        assert_int_equal(ranking.own_rank, hours[i][1]);
        assert_int_equal(strstr(ranking.refusal, "only on its day") == NULL, hours[i][1]);
    }
    assert_int_equal(table(BOB, words, 0)->count, 1);
    assert_int_equal(table(BOB, "nibbles daily year=2030 month=1 day=2", 0)->count, 0);
}

TEST(only_so_many_of_a_player_s_games_are_checked) {
    open_with_ann_and_bob();
    const char *text = replay_scoring("nibbles endless", 7, 10);
    for (int i = 0; i < MAX_ENTRIES_AN_HOUR; i++) {
        assert_string_equal(enter(ANN, text)->refusal, "");
    }
    EXPECT_TEXT(enter(ANN, text)->refusal, "at most 300");
    assert_string_equal(enter(BOB, text)->refusal, "");
}

// ## The file
TEST(version_1_opens_whole) {
    assert_int_equal(run("sqlite3 file <$ROOT/tests/samples/server/1.sql")->status, 0);
    open_desk(at_home("file"));
    const Ranking *ranking = table(ANN, "nibbles endless rules=2", 0);
    assert_true(ranking->count == 2 && ranking->own_rank == 2);
    assert_string_equal(ranking->rows[0].name, "Bob");
    uint32_t score = ranking->rows[0].score;
    const Packet *part = ask_as(ANN, (Query){QUERY_REPLAY, 0, ranking->rows[0].entry}, "");
    ReplayFile file = {0};
    static GameState state;
    assert_true(replay_read(&file, &state, part->text, &(ParseError){0}));
    assert_int_equal(state.standing.record, score);
    replay_file_free(&file);
    assert_int_equal(ask_as(ANN, (Query){QUERY_RATINGS}, "pong")->ranking.own_rank, 1);
    assert_int_equal(enter(ANN, replay_scoring("nibbles endless", 3, 90))->own_rank, 1);
}

TEST(a_file_that_is_newer_or_not_ours_is_left_as_it_is) {
    static const char *const cases[][2] = {
        {"(cat $ROOT/tests/samples/server/1.sql; echo 'PRAGMA user_version = 2;') | sqlite3 file",
         "newer twobit"},
        {"sqlite3 file 'CREATE TABLE recipes (x)'", "not twobit's"},
        {"seq 1000 >file", "not a database"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Database other;
        assert_int_equal(run("rm -f file; %s; cp file copy", cases[i][0])->status, 0);
        assert_false(database_open(&other, at_home("file"), true));
        database_close(&other);
        EXPECT_TEXT(other.failure, cases[i][1]);
        assert_int_equal(run("cmp file copy")->status, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(a_name_stays_text_and_is_one_player_s),
        IN_SANDBOX(secrets_are_stored_hashed),
        IN_SANDBOX(a_code_joins_a_device_to_a_player_once_and_loses_nothing),
        IN_SANDBOX(at_the_limit_only_a_player_with_nothing_makes_way),
        IN_SANDBOX(a_player_who_is_removed_leaves_nothing_and_cannot_bring_it_back),
        IN_SANDBOX(each_level_the_day_and_default_endless_play_have_a_table),
        IN_SANDBOX(a_score_is_what_the_replay_plays_to_and_nothing_else),
        IN_SANDBOX(a_table_has_each_player_s_best_and_of_equals_the_first),
        IN_SANDBOX(a_day_is_open_while_it_is_that_day_anywhere_and_can_be_read_for_good),
        IN_SANDBOX(only_so_many_of_a_player_s_games_are_checked),
        IN_SANDBOX(version_1_opens_whole),
        IN_SANDBOX(a_file_that_is_newer_or_not_ours_is_left_as_it_is),
    };
    return cmocka_run_group_tests_name("registry", tests, NULL, NULL);
}
