// Whole evenings over simulated links: whose seat is whose, whose turn it is, and the standings.
#include "support/testing.h"

#include "net/turns.h"
#include "support/setups.h"
#include "support/simulated_room.h"

static Person *const people = simulated.people;

// ## What should be so
//
// The test keeps its own books, by arrival.
typedef struct {
    bool is_known, was_in_line, was_seated;
    Identity identity;
    uint32_t waiting_since;
    Record record;
    int meetings[MAX_MEMBERS];
} Ledger;

static Ledger ledgers[4096];
static int matches, computer_wins, stand_in_matches;

static void note_result(void *context, const Match *match, uint8_t stand_ins) {
    (void)context;
    matches++;
    stand_in_matches += stand_ins != 0;
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        const Member *member = room_seated(ROOM, seat);
        const Mode *mode = match->setup.mode;
        bool has_won = SIDE_OF(mode, seat) == result_winner(match->state.standing.result);
        bool is_computers = member == NULL || (stand_ins >> seat & 1);
        computer_wins += has_won && is_computers;
        if (member == NULL) {
            continue;
        }
        Ledger *ledger = &ledgers[member->arrival];
        ledger->record.played++;
        ledger->record.wins += has_won && !is_computers;
        ledger->waiting_since = simulated.now;
        ledger->was_seated = false;
        for (uint8_t other = 0; other < match->seat_count; other++) {
            if (SIDE_OF(mode, other) != SIDE_OF(mode, seat) && room_seated(ROOM, other) != NULL) {
                ledger->meetings[room_seated(ROOM, other) - ROOM->members]++;
            }
        }
    }
}

static void check_identity(const Member *member) {
    const Connection *connection = ROOM_SERVER->peers[member - ROOM->members].connection;
    const Identity *first = &ledgers[member->arrival].identity;
    assert_true(same_device(&member->identity, first));
    assert_true(connection == NULL ||
                same_device(&person_on(connection)->client.settings.identity, first));
    for (const Member *other = ROOM->members; other < member; other++) {
        assert_true(other->arrival == 0 ||
                    (strcasecmp(other->name, member->name) != 0 &&
                     (member->seat == NO_SEAT || other->seat != member->seat)));
    }
}

static void check_seat_on_screen(const Person *person) {
    const Client *client = &person->client;
    if (ROOM->phase == ROOM_PLAYING && client->is_playing && client->match == ROOM_SERVER->match &&
        client->rollback.seat != NO_SEAT) {
        assert_true(same_device(&room_seated(ROOM, client->rollback.seat)->identity,
                                &client->settings.identity));
    }
}

static void check_turn(const Member *seated) {
    FOR_EACH_MEMBER_OF(ROOM) {
        const Ledger *ledger = &ledgers[member->arrival];
        EXPECT(member->seat != NO_SEAT || !ledger->was_in_line || !turns_is_in_line(member) ||
                   ledger->waiting_since >= ledgers[seated->arrival].waiting_since,
               "with seed %u, %s is passed over for %s", ROOM->first.seed, member->name,
               seated->name);
    }
}

static void check_room(void) {
    FOR_EACH_MEMBER_OF(ROOM) {
        Ledger *ledger = &ledgers[member->arrival];
        if (!ledger->is_known) {
            *ledger = (Ledger){true, .identity = member->identity, .waiting_since = simulated.now};
        }
        check_identity(member);
        assert_memory_equal(&member->record, &ledger->record, sizeof(Record));
    }
    FOR_EACH_MEMBER_OF(ROOM) {
        const Ledger *ledger = &ledgers[member->arrival];
        if (ROOM->order == ORDER_ROTATE && member->seat != NO_SEAT && !ledger->was_seated) {
            check_turn(member);
        }
        // Only leaving, a long absence, or having played gives a seat up.
        assert_true(ROOM->order == ORDER_LEAGUE || !ledger->was_seated || member->seat != NO_SEAT ||
                    !turns_is_in_line(member));
    }
    FOR_EACH_MEMBER_OF(ROOM) {
        ledgers[member->arrival].was_seated = member->seat != NO_SEAT;
        ledgers[member->arrival].was_in_line = turns_is_in_line(member);
    }
    for (int i = 0; i < simulated.count; i++) {
        check_seat_on_screen(&people[i]);
    }
    const uint16_t *wins = ROOM->computer_wins;
    assert_int_equal(wins[0] + wins[1] + wins[2] + wins[3], computer_wins);
}

// ## An evening
static void open_room(const char *game, uint32_t seed, uint8_t players, uint8_t order) {
    Setup setup = setup_of(game, seed);
    memset(setup.players, PLAYER_NONE, MAX_SEATS);
    memset(ledgers, 0, sizeof ledgers);
    matches = computer_wins = 0;
    simulated.hooks.report = note_result;
    simulate_room(&setup, players, CLEAR_WEATHER);
    turns_set_order(ROOM, order);
}

// Whoever is awake asks for the next match, and plays on if a match has paused.
static void tick(void) {
    pass_time(100);
    check_room();
    for (Person *person = people; person < people + simulated.count; person++) {
        Client *client = &person->client;
        if (!person->is_running || client->attention != ATTENTION_HERE ||
            rand_r(&simulated.seed) % 20 != 0) {
            continue;
        }
        if (client->is_playing) {
            person->buttons.command = COMMAND_RESUME;
        } else if (!client->roster.is_called && ROOM->champion == 0) {
            client_request(client, (Request){REQUEST_START});
        }
    }
}

static void wake(Person *person) {
    person->is_running = true;
    client_attend(&person->client, ATTENTION_HERE);
    if (person->client.phase == CLIENT_ENDED) {
        person_reloads(person);
    }
}

static void disturb(Person *person) {
    switch (rand_r(&simulated.seed) % 12) {
    case 0:
        client_leave(&person->client);
        break;
    case 1:
        person->client.settings.identity.window += 100; // scans the code again
        // fall through
    case 2:
        person_reloads(person);
        break;
    case 3:
        person->is_running = false;
        break;
    case 4:
        client_attend(&person->client, 1 + rand_r(&simulated.seed) % 2);
        break;
    default:
        wake(person);
    }
}

static void spend_evening(uint32_t seed) {
    static const char *const games[] = {"pong modern to=1", "pong doubles to=1"};
    static const char *const names[] = {"Ann", "ann", "Ann 2", "", "Guest 3", "Bob"};
    int count = 3 + (int)(seed * 5 % 18);
    open_room(games[seed % 2], seed, 2, seed % 5 < 3 ? ORDER_ROTATE : seed % 5 - 2);
    for (int ticks = 0; ticks < 5000; ticks++) {
        if (simulated.count < count && rand_r(&simulated.seed) % 30 == 0) {
            Person *person = person_connects(names[rand_r(&simulated.seed) % 6], ROOM_CODE, true);
            person->mashes = true;
            if (simulated.count % 5 == 0) {
                person->client.settings.identity = people[0].client.settings.identity;
                person->client.settings.identity.window = simulated.count;
            }
        }
        if (simulated.count > 0 && rand_r(&simulated.seed) % (400 / count) == 0) {
            disturb(&people[rand_r(&simulated.seed) % simulated.count]);
        }
        tick();
    }
}

TEST(through_comings_and_goings_seats_and_turns_and_standings_hold) {
    const char *asked = getenv("EVENINGS");
    uint32_t evenings = asked != NULL ? strtoul(asked, NULL, 10) : 18;
    int all_matches = 0;
    for (uint32_t seed = 0; seed < evenings; seed++) {
        spend_evening(seed);
        all_matches += matches;

        // When all are back, the room goes on, and all of them are told the same.
        ROOM->champion = 0;
        for (int before = matches, ticks = 0; matches == before; ticks++) {
            EXPECT(ticks < 5000, "with seed %u, no match ends", seed);
            for (int i = 0; i < simulated.count && ticks % 50 == 0; i++) {
                wake(&people[i]);
            }
            tick();
        }
        pass_time(200);
        FOR_EACH_MEMBER_OF(ROOM) {
            const Connection *connection = ROOM_SERVER->peers[member - ROOM->members].connection;
            if (member->absence == PRESENT && ROOM->order != ORDER_LEAGUE &&
                person_on(connection)->client.rosters > 0) {
                assert_memory_equal(&client_entry(&person_on(connection)->client)->record,
                                    &member->record, sizeof(Record));
            }
        }
    }
    print_message("%d matches, %d of them with stand-ins\n", all_matches, stand_in_matches);
    assert_true(all_matches > 3 * (int)evenings && stand_in_matches > 0);
}

// ## The orders
static void gather(const char *game, uint8_t count, uint8_t order) {
    open_room(game, count, count, order);
    for (int i = 0; i < count; i++) {
        person_connects("", ROOM_CODE, true)->mashes = true;
    }
    pass_frames(20);
}

static void play_one(void) {
    for (int before = matches, ticks = 0; matches == before; ticks++) {
        EXPECT(ticks < 5000, "no match ends");
        tick();
    }
}

TEST(by_rotation_all_play_as_often) {
    gather("pong modern to=1", 7, ORDER_ROTATE);
    while (matches < 7) {
        play_one();
    }
    FOR_EACH_MEMBER_OF(ROOM) {
        assert_int_equal(member->record.played, 2);
    }
}

TEST(the_winner_stays_and_the_loser_goes_to_the_back) {
    gather("pong modern to=1", 4, ORDER_WINNER_STAYS);
    while (matches < 6) {
        play_one();
        uint8_t winner = result_winner(server_log()->confirmed->state.standing.result);
        assert_int_equal(room_seated(ROOM, winner)->last_seat, winner);
        assert_int_equal(room_seated(ROOM, 1 - winner)->last_seat, NO_SEAT);
    }
}

static bool have_all_met(uint8_t count) {
    for (uint8_t place = 0; place < count; place++) {
        for (uint8_t other = 0; other < place; other++) {
            if (ledgers[ROOM->members[place].arrival].meetings[other] == 0) {
                return false;
            }
        }
    }
    return true;
}

TEST(in_a_league_all_meet_all_evenly_and_one_is_champion) {
    static const struct {
        const char *game;
        uint8_t count;
        int most_matches;
    } leagues[] = {{"pong modern to=1", 8, 28},
                   {"pong modern to=1", 3, 3},
                   {"pong doubles to=1", 4, 2},
                   {"pong doubles to=1", 8, 10},
                   {"nibbles duel rules=2 speed=9", 8, 8},
                   {"nibbles duel rules=2 speed=9", 11, 16}};
    for (size_t i = 0; i < COUNT(leagues); i++) {
        gather(leagues[i].game, leagues[i].count, ORDER_LEAGUE);
        while (!have_all_met(leagues[i].count)) {
            assert_int_equal(ROOM->champion, 0);
            play_one();
        }
        assert_in_range(matches, 1, leagues[i].most_matches);
        FOR_EACH_MEMBER_OF(ROOM) {
            assert_in_range(member->record.played - ROOM->members[0].record.played + 1, 0, 2);
        }
        while (ROOM->champion == 0) {
            assert_in_range(matches, 1, leagues[i].most_matches + 12);
            play_one();
        }
        const Member *champion = room_find_arrival(ROOM, ROOM->champion);
        FOR_EACH_MEMBER_OF(ROOM) {
            assert_true(member == champion || turns_compare(ROOM, champion, member) > 0);
        }
    }
}

TEST(a_league_waits_for_a_sleeper_whose_matches_are_all_that_is_left) {
    gather("pong modern to=1", 3, ORDER_LEAGUE);
    people[2].is_running = false;
    play_one();
    pass_time(2 * SEAT_HOLD);
    assert_true(ROOM->champion == 0 && member_of(&people[2])->seat != NO_SEAT);
    client_request(&people[0].client, (Request){REQUEST_REMOVE, member_of(&people[2])->arrival});
    pass_frames(10);
    assert_int_not_equal(ROOM->champion, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(through_comings_and_goings_seats_and_turns_and_standings_hold),
        cmocka_unit_test(by_rotation_all_play_as_often),
        cmocka_unit_test(the_winner_stays_and_the_loser_goes_to_the_back),
        cmocka_unit_test(in_a_league_all_meet_all_evenly_and_one_is_champion),
        cmocka_unit_test(a_league_waits_for_a_sleeper_whose_matches_are_all_that_is_left),
    };
    return cmocka_run_group_tests_name("turns", tests, NULL, NULL);
}
