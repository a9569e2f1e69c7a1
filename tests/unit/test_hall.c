// A server of many rooms, with its clients and the real registry, on simulated time.
#include "support/testing.h"

#include "base/reader.h"
#include "net/hall.h"
#include "net/matchmaking.h"
#include "net/queries.h"
#include "net/roster.h"
#include "posix/net/queue.h"
#include "support/registry.h"
#include "support/simulated_room.h"

enum { PONG, NIBBLES };

static Directory *const directory = &simulated.server.directory;
static Queue answers;
static Ranking heard;
static int rankings;
static char log_text[1 << 16];

// ## The server
static bool ask(void *context, const Question *question, Slice text) {
    (void)context;
    Packet answer;
    uint8_t bytes[4 + MAX_PACKET_BYTES];
    desk_answer(&desk, question, text, &answer);
    memcpy(bytes, &question->user, 4);
    queue_add(&answers, bytes, 4 + packet_encode(&answer, &bytes[4]));
    return true;
}

static void record(void *context, const Encounter *encounter) {
    (void)context;
    ratings_record(&desk.database, encounter);
    assert_string_equal(desk.database.failure, "");
}

static void deliver(void) {
    for (QueuedPacket *queued; (queued = queue_take(&answers)) != NULL; free(queued)) {
        Packet answer;
        uint32_t user;
        memcpy(&user, queued->bytes, 4);
        assert_true(packet_decode(&answer, &queued->bytes[4], queued->length - 4));
        server_answer(&simulated.server, user, &answer);
    }
}

static uint32_t chance(void) {
    return (uint32_t)rand_r(&simulated.seed) >> 4;
}

static void write_link(void *context, const char *word, RoomLink *link) {
    (void)context;
    sprintf(link->text, ROOM_CODE ".%s", word);
}

static void note(void *context, const char *line) {
    (void)context;
    size_t length = strlen(log_text);
    snprintf(&log_text[length], sizeof log_text - length, "%s\n", line);
}

static void open_hall(unsigned seed) {
    simulate_hall(&(HallSettings){NULL, chance, write_link, note, {NULL, ask, record}}, seed);
    simulated.before_service = deliver;
    queue_clear(&answers);
    open_desk(":memory:");
    log_text[0] = '\0';
}

// ## People
static void hear(const Packet *answer) {
    heard = answer->ranking;
    rankings++;
}

static Person *connects(const char *name, const char *code, uint8_t role, uint8_t queue) {
    Person *person = person_connects(name, code, true);
    person->client.settings.role = role;
    person->client.settings.queue = queue;
    person->client.settings.hear = hear;
    pass_frames(15);
    return person;
}

static Person *comes(const char *name) {
    return connects(name, ROOM_CODE, ROLE_PLAYER, 0);
}

static void requests(Person *person, uint8_t kind, uint32_t value, uint8_t index) {
    client_request(&person->client, (Request){kind, value, index});
    pass_frames(15);
}

static void asks(Person *person, Query query, const char *text) {
    client_ask(&person->client, query, slice_of(text));
    pass_frames(5);
}

static bool is_in_room(const Person *person) {
    return person->client.rosters > 0;
}

static const char *name_in_room(const Person *person) {
    return client_entry(&person->client)->name;
}

static void finish(Person *person) {
    RUN_UNTIL(person->client.is_playing, 1000);
    RUN_UNTIL(!person->client.is_playing, RECORDED_STEPS);
    pass_frames(15);
}

static const Ranking *ratings(Person *person, const char *game, bool of_bots) {
    desk.pools[0][of_bots].holds_until = desk.pools[1][of_bots].holds_until = 0;
    asks(person, (Query){QUERY_RATINGS, 0, of_bots}, game);
    return &heard;
}

// ## Quick match
TEST(two_who_ask_for_the_same_game_meet_and_are_rated) {
    open_hall(1);
    Person *ann = comes("Ann");
    Person *bob = comes("Bob");
    Person *cy = comes("Cy");
    requests(ann, REQUEST_QUICK_MATCH, PONG, 0);
    requests(cy, REQUEST_QUICK_MATCH, NIBBLES, 0);
    requests(bob, REQUEST_QUICK_MATCH, PONG, 0);
    assert_int_equal(directory->room_count, 2);
    client_leave_room(&cy->client);
    ann->mashes = true;
    finish(ann);
    assert_string_equal(client_setup(&ann->client)->names[1], "Bob");
    assert_int_equal(ann->tape.digest, bob->tape.digest);
    bool has_ann_won = ann->shown.state.standing.result == RESULT_P1;
    assert_int_equal(ratings(cy, "pong", false)->count, 2);
    assert_string_equal(heard.rows[0].name, has_ann_won ? "Ann" : "Bob");
    assert_true(heard.rows[0].score > 1500 && heard.rows[1].score < 1500);
    assert_int_equal(ratings(cy, "nibbles", false)->count, 0);
    assert_int_equal(ratings(cy, "pong", true)->count, 0);

    requests(ann, REQUEST_START, 0, 0);
    assert_true(roster_find(&bob->client.roster, ann->client.roster.you)->has_agreed);
    assert_false(bob->client.roster.is_called);
    requests(bob, REQUEST_START, 0, 0);
    assert_true(bob->client.roster.is_called);
}

TEST(a_computer_steps_in_after_ten_seconds_and_that_is_not_rated) {
    open_hall(2);
    Person *ann = comes("Ann");
    requests(ann, REQUEST_QUICK_MATCH, NIBBLES, 0);
    pass_time(QUICK_MATCH_WAIT - 1000);
    assert_false(ann->client.roster.is_called);
    pass_time(1500);
    assert_true(ann->client.roster.countdown > 0);
    finish(ann);
    assert_int_equal(client_setup(&ann->client)->players[1], PLAYER_NORMAL);
    assert_int_equal(ratings(ann, "nibbles", false)->count, 0);

    Person *bob = comes("Bob");
    requests(bob, REQUEST_ENTER, directory->rooms->number, false);
    client_leave_room(&ann->client);
    pass_time(6000);
    EXPECT_TEXT(bob->client.hall.notice, "players of that match have left");
    assert_int_equal(directory->room_count, 0);
}

TEST(nobody_is_matched_with_a_sleeping_phone_or_kept_waiting_for_one) {
    open_hall(3);
    Person *ann = comes("Ann");
    Person *bob = comes("Bob");
    Person *cy = comes("Cy");
    requests(ann, REQUEST_QUICK_MATCH, PONG, 0);
    client_attend(&ann->client, ATTENTION_HIDDEN);
    pass_frames(10);
    requests(bob, REQUEST_QUICK_MATCH, PONG, 0);
    requests(cy, REQUEST_QUICK_MATCH, PONG, 0);
    assert_int_equal(bob->client.roster.entry_count, 2);
    bob->is_running = false;
    RUN_UNTIL(cy->client.is_playing, 60 * 25);
    assert_int_equal(setup_seats_of(client_setup(&cy->client), PLAYER_NORMAL), 1);
    assert_false(is_in_room(ann));
    EXPECT_TEXT(ann->client.hall.notice, "You were away");
}

TEST(whoever_leaves_while_behind_has_lost) {
    for (int is_behind = 0; is_behind <= 1; is_behind++) {
        open_hall(4);
        Person *people[] = {comes("Ann"), comes("Bob")};
        requests(people[0], REQUEST_QUICK_MATCH, PONG, 0);
        requests(people[1], REQUEST_QUICK_MATCH, PONG, 0);
        RUN_UNTIL(people[0]->client.is_playing, 1000);
        people[0]->mashes = true;
        const uint16_t *score = server_log()->confirmed->state.standing.score;
        RUN_UNTIL(score[0] != score[1], 10000);
        int leaver = (score[1] < score[0]) == is_behind;
        client_leave_room(&people[leaver]->client);
        pass_frames(10);
        assert_int_equal(client_entry(&people[!leaver]->client)->record.wins, is_behind);
        assert_int_equal(people[!leaver]->client.roster.entries[1].has_quit, is_behind);
        assert_int_equal(ratings(people[leaver], "pong", false)->own_rank, is_behind ? 2 : 0);
    }
}

TEST(so_has_whoever_is_waited_for_in_vain) {
    for (uint8_t role = ROLE_PLAYER; role <= ROLE_BOT; role += ROLE_BOT) {
        open_hall(4);
        uint8_t queue = role == ROLE_BOT ? 1 + PONG : 0;
        Person *people[] = {connects("A", ROOM_CODE, role, queue),
                            connects("B", ROOM_CODE, role, queue)};
        requests(people[0], REQUEST_QUICK_MATCH, PONG, 0);
        requests(people[1], REQUEST_QUICK_MATCH, PONG, 0);
        RUN_UNTIL(people[0]->client.is_playing, 1000);
        const uint16_t *score = server_log()->confirmed->state.standing.score;
        RUN_UNTIL(score[0] != score[1], 10000);
        bool is_first_behind = (people[0]->client.rollback.seat == 1) == (score[1] < score[0]);
        Person *stayer = people[is_first_behind];
        people[!is_first_behind]->is_running = false;
        pass_frames((QUITTING_TIME + 6000) * 60 / 1000);
        assert_int_equal(stayer->client.is_playing, role == ROLE_PLAYER);
        assert_true(role == ROLE_BOT || stayer->client.roster.has_waited_out);
        client_leave_room(&stayer->client);
        pass_frames(10);
        assert_int_equal(ratings(stayer, "pong", role == ROLE_BOT)->own_rank, 1);
    }
}

// ## Rooms
TEST(a_listed_room_is_for_everybody_and_an_unlisted_one_for_its_link) {
    open_hall(5);
    Person *ann = comes("Ann");
    Person *bob = comes("Bob");
    Person *cy = comes("Cy");
    requests(ann, REQUEST_NEW_ROOM, 256 * 3, true);
    requests(bob, REQUEST_NEW_ROOM, 256 * 3, false);
    pass_time(1200);
    assert_int_equal(ann->client.roster.players, 3);
    assert_int_equal(cy->client.hall.room_count, 1);
    assert_string_equal(cy->client.hall.listings[0].leader, "Ann");
    uint32_t number = cy->client.hall.listings[0].number;
    requests(cy, REQUEST_ENTER, number + 1, true);
    assert_false(is_in_room(cy));
    requests(cy, REQUEST_ENTER, number, false);
    assert_false(client_entry(&cy->client)->wants_seat);
    client_leave_room(&cy->client);
    pass_frames(10);
    requests(cy, REQUEST_ENTER, number, true);
    assert_true(client_entry(&cy->client)->wants_seat);

    Person *di = connects("Di", bob->client.link.text, ROLE_PLAYER, 0);
    assert_string_equal(di->client.link.text, bob->client.link.text);
    assert_int_equal(bob->client.roster.entry_count, 2);
    Person *late = connects("Ed", ROOM_CODE ".aaaaaaaa", ROLE_PLAYER, 0);
    EXPECT_TEXT(late->client.hall.notice, "no such room");
    char word[CODE_CAPACITY];
    sprintf(word, "wrong%s", strchr(bob->client.link.text, '.'));
    EXPECT_TEXT(connects("Flo", word, ROLE_PLAYER, 0)->client.reason, "wrong code");
    assert_null(strstr(log_text, ROOM_CODE));
    assert_null(strstr(log_text, strchr(word, '.') + 1));
}

TEST(a_room_waits_for_those_who_did_not_say_goodbye_and_then_goes) {
    open_hall(6);
    Person *ann = comes("Ann");
    requests(ann, REQUEST_NEW_ROOM, 256 * 2, true);
    client_leave_room(&ann->client);
    pass_frames(20);
    assert_int_equal(directory->room_count, 0);

    requests(ann, REQUEST_NEW_ROOM, 256 * 2, true);
    ann->is_running = false;
    pass_time(EMPTY_ROOM_HOLD / 2);
    person_reloads(ann);
    pass_frames(20);
    assert_true(is_in_room(ann));
    ann->is_running = false;
    pass_time(EMPTY_ROOM_HOLD + 2 * SILENCE_FATAL);
    assert_int_equal(directory->room_count + directory->user_count, 0);
    ann->is_running = true;
    pass_time(3000);
    assert_string_equal(ann->client.hall.notice, "Your room has ended");
}

TEST(a_window_in_the_hall_never_takes_the_seat_of_another) {
    open_hall(7);
    Person *first = comes("Ann");
    requests(first, REQUEST_NEW_ROOM, 256 * 2, true);
    Person *second = person_connects("Ann", ROOM_CODE, true);
    second->client.settings.identity = first->client.settings.identity;
    second->client.settings.identity.window = 2;
    pass_frames(15);
    client_attend(&first->client, ATTENTION_HIDDEN);
    second->is_cut_off = true;
    pass_time(2 * SILENCE_FATAL);
    second->is_cut_off = false;
    pass_time(5000);
    assert_true(second->client.is_welcomed && !is_in_room(second) && is_in_room(first));
}

TEST(someone_who_is_removed_from_a_room_stays_on_the_server) {
    open_hall(8);
    Person *ann = comes("Ann");
    requests(ann, REQUEST_NEW_ROOM, 256 * 4, true);
    Person *bob = connects("Bob", ann->client.link.text, ROLE_PLAYER, 0);
    requests(ann, REQUEST_REMOVE, bob->client.roster.you, 0);
    EXPECT_TEXT(bob->client.hall.notice, "The leader has removed you");
    requests(bob, REQUEST_ENTER, directory->rooms->number, true);
    EXPECT_TEXT(bob->client.hall.notice, "You were removed from that room");
}

TEST(an_idle_hall_says_little_and_lets_go_after_an_hour) {
    open_hall(9);
    Person *ann = comes("Ann");
    Person *bot = connects("Hal", ROOM_CODE, ROLE_BOT, 1 + PONG);
    pass_time(2000);
    size_t bytes = ann->bytes;
    pass_time(IDLE_LIMIT - 10000);
    assert_in_range((ann->bytes - bytes) / (IDLE_LIMIT / 1000), 1, 12);
    assert_int_equal(ann->client.phase, CLIENT_ADMITTED);
    pass_time(10000);
    EXPECT_TEXT(ann->client.reason, "for an hour");
    assert_int_equal(bot->client.phase, CLIENT_ADMITTED);
}

TEST(a_match_that_would_never_end_is_stopped) {
    open_hall(14);
    Person *ann = comes("Ann");
    requests(ann, REQUEST_NEW_ROOM, 256 * 2, true);
    requests(ann, REQUEST_START, 0, 0);
    RUN_UNTIL(ann->client.is_playing, 1000);
    assert_int_equal(ROOM_SERVER->settings.max_minutes, MAX_MATCH_MINUTES);
    ROOM_SERVER->settings.max_minutes = 1;
    ann->buttons.command = COMMAND_PAUSE;
    pass_frames(3500);
    assert_true(ann->client.is_playing);
    pass_frames(150);
    assert_false(ann->client.is_playing);
    EXPECT_TEXT(ann->client.roster.notice, "stopped at the limit");
}

// ## Names
TEST(a_name_is_its_player_s_in_every_room) {
    open_hall(10);
    Person *ann = comes("Ann");
    requests(ann, REQUEST_NEW_ROOM, 256 * 8, true);
    const char *link = ann->client.link.text;
    Person *other = connects("ANN", link, ROLE_PLAYER, 0);
    assert_true(profile_lacks_name(&other->client.profile) && !is_in_room(other));
    requests(other, REQUEST_QUICK_MATCH, PONG, 0);
    assert_false(is_in_room(other));
    asks(other, (Query){QUERY_NAME}, "Bob");
    pass_frames(10);
    assert_string_equal(name_in_room(other), "Bob");
    client_rename(&other->client, "Cy");
    asks(other, (Query){QUERY_NAME}, "Ann");
    pass_frames(10);
    assert_string_equal(name_in_room(other), "Bob");
    asks(other, (Query){QUERY_NAME}, "Rob");
    pass_frames(10);
    assert_string_equal(name_in_room(other), "Rob");
    assert_string_equal(name_in_room(connects("Ann", link, ROLE_GUEST, 0)), "Ann (guest)");
    assert_string_equal(name_in_room(connects("", link, ROLE_GUEST, 0)), "Guest 4");
    assert_string_equal(name_in_room(connects("Hal", link, ROLE_BOT, 0)), "Hal (bot)");
    EXPECT_TEXT(connects("Ann", link, ROLE_BOT, 0)->client.reason, "cannot have that name");

    server_erase_player(&simulated.server, other->client.profile.player);
    pass_frames(10);
    EXPECT_TEXT(other->client.reason, "has removed this player");
}

TEST(a_seat_cannot_be_taken_back_in_another_role) {
    open_hall(15);
    Person *ann = comes("Ann");
    Person *mal = comes("Mal");
    requests(ann, REQUEST_NEW_ROOM, 256 * 4, true);
    requests(mal, REQUEST_ENTER, directory->rooms->number, true);
    mal->client.settings.role = ROLE_GUEST;
    person_reloads(mal);
    pass_frames(30);
    assert_false(is_in_room(mal));
    assert_true(member_of(mal)->player != 0 && member_of(mal)->role == ROLE_PLAYER);

    Person *guest = connects("Gus", ann->client.link.text, ROLE_GUEST, 0);
    asks(guest, (Query){QUERY_NAME}, "(x)");
    pass_frames(10);
    assert_string_equal(name_in_room(guest), "Gus (guest)");
}

TEST(a_new_name_and_a_merge_reach_all_of_a_player_s_windows) {
    open_hall(16);
    Person *ann = comes("Ann");
    Person *bob = comes("Bob");
    Person *other = person_connects("", ROOM_CODE, true);
    other->client.settings.identity = bob->client.settings.identity;
    other->client.settings.identity.window = 2;
    pass_frames(15);
    requests(other, REQUEST_NEW_ROOM, 256 * 2, true);
    pass_time(1200);
    assert_int_equal(ann->client.hall.people, 2);
    asks(bob, (Query){QUERY_NAME}, "Rob");
    pass_frames(10);
    assert_string_equal(name_in_room(other), "Rob");
    asks(ann, (Query){QUERY_LINK_CODE}, "");
    asks(bob, (Query){QUERY_LINK}, ann->client.profile.link_code);
    pass_frames(10);
    assert_string_equal(other->client.profile.name, "Ann");
    assert_int_equal(member_of(other)->player, ann->client.profile.player);
    client_leave(&other->client);
    pass_time(1200);
    assert_int_equal(ann->client.hall.people, 1);
}

TEST(a_quick_match_is_not_for_others_to_change_or_to_take_turns_in) {
    open_hall(17);
    Person *ann = comes("Ann");
    Person *bob = comes("Bob");
    Person *cy = comes("Cy");
    requests(ann, REQUEST_QUICK_MATCH, PONG, 0);
    requests(cy, REQUEST_ENTER, directory->rooms->number, false);
    assert_false(is_in_room(cy));
    requests(bob, REQUEST_QUICK_MATCH, PONG, 0);
    requests(ann, REQUEST_REMOVE, bob->client.roster.you, 0);
    RUN_UNTIL(bob->client.is_playing, 1000);
    pass_frames(15);
    requests(cy, REQUEST_ENTER, directory->rooms->number, true);
    requests(cy, REQUEST_PLAY, true, 0);
    assert_false(client_entry(&cy->client)->wants_seat);
}

// ## Entries
static void sends(Person *person, const char *text, uint32_t claimed_length) {
    for (uint32_t at = 0; at < strlen(text); at += ENTRY_PART_BYTES) {
        Slice part = {&text[at], strnlen(&text[at], ENTRY_PART_BYTES)};
        client_ask(&person->client, (Query){QUERY_ENTRY, 1, claimed_length, at}, part);
        pass_frames(1);
    }
    pass_frames(5);
}

TEST(an_entry_comes_in_parts_and_within_limits) {
    open_hall(11);
    Person *ann = comes("Ann");
    static char text[3 * ENTRY_PART_BYTES];
    sprintf(text, "%s;%2000s", replay_scoring("nibbles endless", 1, 150), "");
    rankings = 0;
    sends(ann, text, MAX_ENTRY_BYTES + 1);
    EXPECT_TEXT(heard.refusal, "256 KiB");
    sends(ann, text, strlen(text) + 1);
    pass_time(ENTRY_TIME + 500);
    EXPECT_TEXT(heard.refusal, "more than a minute");
    sends(ann, text, strlen(text));
    assert_true(rankings == 3 && heard.own_rank == 1 && heard.own_score >= 150);
    assert_int_equal(directory->users->entry_length, 0);
    for (int i = 0; i <= MAX_OPEN_QUESTIONS; i++) {
        client_ask(&ann->client, (Query){QUERY_TABLE}, slice_of("x"));
    }
    pass_frames(5);
    EXPECT_TEXT(ann->client.reason, "sent too much");
}

TEST(one_address_cannot_take_all_the_room_for_entries) {
    open_hall(18);
    rankings = 0;
    for (int i = 0; i < 18; i++) {
        Person *person = person_connects("", ROOM_CODE, true);
        person->client.settings.hear = hear;
        pass_frames(10);
        directory->users->connection->source = i < 17 ? 1000 : 2000;
        asks(person, (Query){QUERY_ENTRY, 0, MAX_ENTRY_BYTES}, "x");
        assert_int_equal(rankings, i >= 16);
    }
    assert_string_equal(heard.refusal, SERVER_IS_BUSY);
}

// ## Bots
static Person *bot_queues(const char *name) {
    Person *bot = connects(name, ROOM_CODE, ROLE_BOT, 1 + NIBBLES);
    bot->mashes = true;
    return bot;
}

TEST(queued_bots_all_come_to_meet_and_have_ratings_of_their_own) {
    open_hall(12);
    bot_queues("A");
    bot_queues("B");
    bot_queues("C");
    bot_queues("D");
    Person *other = connects("Paddler", ROOM_CODE, ROLE_BOT, 1 + PONG);
    const char *pairs =
        "SELECT count(DISTINCT min(player, rival) * 10 + max(player, rival)) FROM meetings";
    for (int rounds = 0; sql(&desk.database, pairs, "") < 6; rounds++) {
        assert_true(rounds < 100);
        pass_frames(600);
    }
    assert_int_equal(other->client.matches, 0);
    Person *ann = comes("Ann");
    assert_int_equal(ann->client.hall.bots[NIBBLES], 4);
    assert_int_equal(ratings(ann, "nibbles", true)->count, 4);
    assert_int_equal(ratings(ann, "nibbles", false)->count, 0);
}

TEST(a_bot_that_is_run_again_takes_its_own_place_in_that_queue_alone) {
    open_hall(19);
    Person *runs[3];
    for (int i = 0; i < 3; i++) {
        runs[i] = person_connects("A", ROOM_CODE, true);
        runs[i]->client.settings.identity = runs[0]->client.settings.identity;
        runs[i]->client.settings.role = ROLE_BOT;
        runs[i]->client.settings.queue = 1 + (i == 1 ? PONG : NIBBLES);
        pass_frames(15);
    }
    EXPECT_TEXT(runs[0]->client.reason, "joined again");
    assert_true(runs[1]->client.is_welcomed && runs[2]->client.is_welcomed);
}

TEST(a_person_gets_a_bot_when_it_has_no_new_rival_and_may_keep_it) {
    open_hall(13);
    Person *ann = comes("Ann");
    Person *first = bot_queues("A");
    bot_queues("B");
    requests(ann, REQUEST_BOT_MATCH, NIBBLES, 0);
    assert_int_equal(ann->client.roster.entry_count, 1);
    finish(first);
    finish(ann);
    EXPECT_TEXT(client_setup(&ann->client)->names[1], "(bot)");
    assert_int_equal(client_setup(&ann->client)->players[1], PLAYER_PROGRAM);
    requests(ann, REQUEST_START, 0, 0);
    finish(ann);
    EXPECT_TEXT(client_setup(&ann->client)->names[1], "(bot)");
    assert_int_equal(ratings(ann, "nibbles", true)->rows[0].played, 1);
    assert_int_equal(ratings(ann, "nibbles", false)->count, 0);
    uint32_t matches = first->client.matches;
    pass_time(REMATCH_WAIT + 2 * COUNTDOWN_TIME);
    assert_int_equal(first->client.matches, matches + 1);
}

// ## Anything at all
static void act(Person *person) {
    uint32_t rooms = directory->last_room + 1;
    switch (chance() % 12) {
    case 0:
        person_reloads(person);
        break;
    case 1:
        person->is_cut_off = !person->is_cut_off && chance() % 3 == 0;
        break;
    case 2:
        client_attend(&person->client, chance() % 3 == 0 ? ATTENTION_HIDDEN : ATTENTION_HERE);
        break;
    case 3:
    case 4:
        client_leave_room(&person->client);
        break;
    case 5:
        client_request(&person->client, (Request){REQUEST_NEW_ROOM, chance() % 1300, chance() % 2});
        break;
    case 6:
    case 7:
        client_request(&person->client,
                       (Request){REQUEST_ENTER, rooms - chance() % 4, chance() % 2});
        break;
    case 8:
        client_request(&person->client,
                       (Request){REQUEST_QUICK_MATCH + chance() % 2, chance() % 3});
        break;
    default:
        client_request(&person->client, (Request){chance() % REQUESTS, chance() % 5, chance() % 2});
    }
}

// Whatever has happened, each client ends up where the server has it, and nothing is left behind.
TEST(clients_and_the_server_agree_on_who_is_where) {
    static const char *const names[] = {"A", "B", "C", "D", "E", "F", "G"};
    for (unsigned seed = 0; seed < 25; seed++) {
        open_hall(seed);
        simulated.weather = (Weather){10 + seed % 3 * 60, 20, 5, 2};
        for (int i = 0; i < 7; i++) {
            connects(names[i], ROOM_CODE, i < 5 ? ROLE_PLAYER : ROLE_BOT, i < 5 ? 0 : 1);
        }
        for (int step = 0; step < 150; step++) {
            act(&simulated.people[chance() % 5]);
            pass_time(chance() % 4 == 0 ? chance() % 4000 : chance() % 200);
        }
        for (Person *person = simulated.people; person < simulated.people + 7; person++) {
            person->is_cut_off = false;
            person->weather = CLEAR_WEATHER;
            if (person->client.phase == CLIENT_ENDED) {
                EXPECT_TEXT(person->client.reason, "no host answers");
                person_reloads(person);
            }
        }
        pass_time(3 * SILENCE_FATAL);
        assert_int_equal(directory->user_count, 7);
        FOR_EACH_USER_OF(directory) {
            const Person *person = person_on(user->connection);
            EXPECT(user->hello.role == ROLE_BOT || (user->room != NULL) == is_in_room(person),
                   "with seed %u", seed);
        }
        for (int i = 0; i < 7; i++) {
            client_leave(&simulated.people[i].client);
        }
        pass_time(EMPTY_ROOM_HOLD + 1000);
        assert_int_equal(directory->user_count + directory->room_count, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_who_ask_for_the_same_game_meet_and_are_rated),
        cmocka_unit_test(a_computer_steps_in_after_ten_seconds_and_that_is_not_rated),
        cmocka_unit_test(nobody_is_matched_with_a_sleeping_phone_or_kept_waiting_for_one),
        cmocka_unit_test(whoever_leaves_while_behind_has_lost),
        cmocka_unit_test(so_has_whoever_is_waited_for_in_vain),
        cmocka_unit_test(a_listed_room_is_for_everybody_and_an_unlisted_one_for_its_link),
        cmocka_unit_test(a_room_waits_for_those_who_did_not_say_goodbye_and_then_goes),
        cmocka_unit_test(a_window_in_the_hall_never_takes_the_seat_of_another),
        cmocka_unit_test(someone_who_is_removed_from_a_room_stays_on_the_server),
        cmocka_unit_test(an_idle_hall_says_little_and_lets_go_after_an_hour),
        cmocka_unit_test(a_match_that_would_never_end_is_stopped),
        cmocka_unit_test(a_name_is_its_player_s_in_every_room),
        cmocka_unit_test(a_seat_cannot_be_taken_back_in_another_role),
        cmocka_unit_test(a_new_name_and_a_merge_reach_all_of_a_player_s_windows),
        cmocka_unit_test(a_quick_match_is_not_for_others_to_change_or_to_take_turns_in),
        cmocka_unit_test(an_entry_comes_in_parts_and_within_limits),
        cmocka_unit_test(one_address_cannot_take_all_the_room_for_entries),
        cmocka_unit_test(queued_bots_all_come_to_meet_and_have_ratings_of_their_own),
        cmocka_unit_test(a_bot_that_is_run_again_takes_its_own_place_in_that_queue_alone),
        cmocka_unit_test(a_person_gets_a_bot_when_it_has_no_new_rival_and_may_keep_it),
        cmocka_unit_test(clients_and_the_server_agree_on_who_is_where),
    };
    return cmocka_run_group_tests_name("hall", tests, NULL, NULL);
}
