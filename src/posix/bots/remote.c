// To the server this is a player like any other, who sends buttons for every frame. The bot is
// shown the match as a player's screen would have it, and its answers become those buttons.
#include "posix/bots/remote.h"

#include <stdlib.h>
#include <string.h>

#include "formats/names.h"
#include "net/roster.h"
#include "posix/net/headless.h"
#include "posix/net/loop.h"
#include "posix/net/results.h"
#include "posix/replay_files.h"

enum { FORFEITS_TO_GIVE_UP = 3, LINE_CAPACITY = 4 * NOTICE_CAPACITY };
#define FRAME_TIME (FRAME_MICROSECONDS * INT64_C(1000))
#define LONGEST_LAG (MAX_PREDICTION * FRAME_TIME)

// When frames are caught up in a row, a quick bot should still have a say in each.
#define TIME_BETWEEN_FRAMES (2 * MILLISECOND)

static Client client;
static Bot bot;
static Match shown;
static Replay recording;

// What has been acted on.
static struct {
    uint32_t rosters, halls, matches;
    bool is_cut_off;
    char notice[NOTICE_CAPACITY];
    uint32_t forfeits; // in a row
} known;

// The match that is on.
static struct Play {
    bool is_on;
    Time next_frame;
    uint32_t next_question; // the first step that the bot has not been asked about
    uint32_t timely_answers;
    uint8_t answer;
} play;

static void say(const char *format, ...) {
    char line[LINE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    write_text_from(&WRITER_FOR(line), format, arguments);
    va_end(arguments);
    headless_log(NULL, line);
}

// ## Steps
//
// The picture stops short of a predicted crash or point, while the frames go on.
static bool is_shown_now(void) {
    return client.rollback.shown_frames == client.rollback.now && shown.phase <= MATCH_COUNTDOWN &&
           shown.state.standing.result == RESULT_UNFINISHED;
}

static bool is_question_open(void) {
    return bot.step == client.rollback.shown_steps && is_shown_now();
}

// A rival's last turn may still be on its way. Where a step lasts several frames, it is worth up to
// half of them to tell the bot the truth and not a prediction.
static void ask_if_due(void) {
    uint32_t step = client.rollback.shown_steps;
    bool is_settled =
        client.rollback.log.steps >= step ||
        (shown.phase == MATCH_RUNNING && shown.wait <= (shown.state.standing.frames + 1) / 2);
    if (!bot.is_thinking && step >= play.next_question && is_shown_now() && is_settled) {
        bot_ask(&bot, &shown, step);
        play.next_question = step + 1;
        play.answer = shown.setup.mode->control == CONTROL_HOLD ? play.answer : 0;
    }
}

static void listen_for(Time patience) {
    if (bot.is_thinking && bot.forfeit[0] == '\0') {
        uint8_t pad = bot_answer(&bot, shown.setup.mode, patience);
        if (pad == ANSWER_FORFEIT) {
            warning("%s", bot.forfeit);
        } else if (pad != ANSWER_PENDING) {
            play.answer = pad;
            play.timely_answers += is_question_open();
        }
    }
}

// The server pauses a match for two when a player drops out, and the one who comes back resumes it.
static bool should_resume(void) {
    const InputLog *log = &client.rollback.log;
    for (uint8_t seat = 0; seat < shown.seat_count; seat++) {
        const RosterEntry *entry = roster_seated(&client.roster, seat);
        if (entry != NULL && entry->absence != PRESENT) {
            return false;
        }
    }
    return log->confirmed->phase == MATCH_PAUSED && shown.phase == MATCH_PAUSED &&
           log->paused_by == bot.seat;
}

// A paddle's key stays down until the next answer, however late that is. A turn is for its own step
// alone, and is pressed all through it, since a pause forgets turns.
static Buttons next_buttons(void) {
    uint8_t command = should_resume()          ? COMMAND_RESUME
                      : bot.forfeit[0] != '\0' ? COMMAND_FORFEIT
                                               : COMMAND_NONE;
    if (shown.setup.mode->control == CONTROL_HOLD) {
        return (Buttons){.held = play.answer, .command = command};
    }
    uint8_t pad = is_question_open() ? play.answer : 0;
    return (Buttons){pad & (PAD_A | PAD_B), pad & PAD_ARROWS, command};
}

static void run_frames(void) {
    bool is_seated = client.rollback.seat != NO_SEAT;
    Time now = time_now();
    play.next_frame = now - play.next_frame > LONGEST_LAG ? now : play.next_frame;
    listen_for(0);
    while (play.next_frame <= now) {
        play.next_frame += FRAME_TIME;
        client_frame(&client, &shown, is_seated ? next_buttons() : (Buttons){0});
        if (is_seated) {
            ask_if_due();
        }
        Time left = play.next_frame - time_now();
        listen_for(left > TIME_BETWEEN_FRAMES ? left : TIME_BETWEEN_FRAMES);
    }
}

// ## Matches
static void save_replay(void *context) {
    static GameState state;
    (void)context;
    if (client.rollback.seat != NO_SEAT) {
        Writer text = GROWING_WRITER;
        replay_write(&recording, &state, &text);
        recording_save_copy(writer_text(&text), recording.steps > 0);
        free(text.bytes);
    }
}

static void begin_match(void) {
    const Setup *setup = client_setup(&client);
    play = (struct Play){.is_on = true, .next_frame = time_now()};
    bot.seat = client.rollback.seat;
    match_start(&shown, setup);
    say(bot.seat != NO_SEAT ? "%s %s begins, with the bot as %s"
                            : "%s %s begins, and the bot waits its turn",
        setup->game->title, setup->mode->name, seat_words[bot.seat % MAX_SEATS]);
}

// The next program starts at once, so that it is ready when its match begins.
static void end_match(bool is_still_known) {
    const InputLog *log = &client.rollback.log;
    char line[LINE_CAPACITY] = "The match was broken off";
    play.is_on = false;
    if (is_still_known && log->confirmed->state.standing.result != RESULT_UNFINISHED) {
        result_write_line(log->confirmed, 0, &WRITER_FOR(line));
    }
    say("%s", line);
    if (bot.seat == NO_SEAT) {
        return;
    }
    if (is_still_known && bot.answers > 1) {
        snprintf(line, sizeof line, "The bot was in time for %u of %u steps, at %.2f ms a move",
                 play.timely_answers < log->steps ? play.timely_answers : log->steps, log->steps,
                 (double)bot.thinking_time / (bot.answers - 1) / MILLISECOND);
        say("%s", line);
    }
    known.forfeits = bot.forfeit[0] != '\0' ? known.forfeits + 1 : 0;
    bot_start(&bot, NO_SEAT);
}

static void follow_matches(void) {
    bool is_new = client.matches != known.matches;
    if (play.is_on && (is_new || !client.is_playing)) {
        end_match(!is_new);
    }
    if (is_new && client.is_playing) {
        begin_match();
    }
    known.matches = client.matches;
    if (play.is_on) {
        run_frames();
    }
}

// ## The room and the hall
//
// A bot leads only where no person is. The first match starts by itself.
static bool should_call_match(void) {
    const Roster *roster = &client.roster;
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        const RosterEntry *entry = roster_seated(roster, seat);
        if (entry != NULL ? entry->absence != PRESENT : roster->computers[seat].name[0] == '\0') {
            return false;
        }
    }
    return roster->leader == roster->you && roster->phase != ROOM_PLAYING && !roster->is_called &&
           client.matches > 0 && client.settings.queue == 0;
}

static void pass_on(const char *notice) {
    if (strcmp(notice, known.notice) != 0) {
        write_text(&WRITER_FOR(known.notice), "%s", notice);
        say("%s", notice);
    }
}

static void hear_rating(const Packet *answer) {
    const Ranking *ranking = &answer->ranking;
    if (answer->kind == PACKET_RANKING && ranking->own_rank > 0) {
        say("Rated %u, in place %u of %u bots", ranking->own_score, ranking->own_rank,
            ranking->count);
    }
}

// These return NULL, or why there is no use in staying.
static const char *follow_room(void) {
    if (client.settings.queue > 0 && client.profiles == 0) {
        return "that is one room, which has no queue: leave out --queue, which is for twobit serve";
    }
    if (known.rosters == 0) {
        say("In a room for %s, as %s", client.roster.title, client_entry(&client)->name);
    }
    pass_on(client.roster.notice);
    if (should_call_match()) {
        client_request(&client, (Request){.kind = REQUEST_START});
    }
    return NULL;
}

static const char *follow_hall(void) {
    if (client.settings.queue == 0) {
        pass_on(client.hall.notice);
        return known.rosters > 0 ? "the bot is no longer in its room, so it leaves"
                                 : "the bot is in no room of this server: give a room's link or "
                                   "code, or --queue GAME";
    }
    const Game *game = games[client.settings.queue - 1];
    if (known.halls == 0 || known.rosters > 0) {
        say("In the queue for %s, as %s", game->title, client.name);
        client_ask(&client, (Query){.kind = QUERY_RATINGS, .value = true}, slice_of(game->name));
    }
    return NULL;
}

static const char *follow_server(void) {
    const char *trouble = NULL;
    if (client.rosters == 0 && client.halls != known.halls) {
        trouble = follow_hall();
    } else if (client.rosters > 0 && client.rosters != known.rosters) {
        trouble = follow_room();
    }
    known.rosters = client.rosters;
    known.halls = client.halls;
    bool is_cut_off = client.phase == CLIENT_ADMITTED && client_is_reconnecting(&client);
    if (is_cut_off != known.is_cut_off && client.phase != CLIENT_ENDED) {
        say(is_cut_off ? "The connection is down; dialling again" : "Connected again");
    }
    known.is_cut_off = is_cut_off;
    return trouble;
}

static const char *follow_bot(void) {
    if (known.forfeits >= FORFEITS_TO_GIVE_UP) {
        return "the bot has forfeited three matches in a row, so it leaves";
    }
    return bot.seat == NO_SEAT && !bot_is_ready(&bot) ? bot.forfeit : NULL;
}

// ## The command
static uint8_t queue_of(const Command *command) {
    const char *name = command_flag(command, "queue");
    const Game *game = name != NULL ? find_game(slice_of(name)) : NULL;
    if (name != NULL && game == NULL) {
        char names[128];
        games_write_names(&WRITER_FOR(names));
        fatal(EXIT_USAGE, "--queue must be %s, not \"%s\"", names, excerpt(name));
    }
    return game != NULL ? (uint8_t)(game_index_of(game) + 1) : 0;
}

void remote_check_flags(const Command *command) {
    const char *given = command_flag(command, "bot");
    bot.command = program_in(given) != NULL ? program_in(given) : given;
    if (bot.command == NULL || slice_trim(slice_of(bot.command)).length == 0) {
        fatal(EXIT_USAGE, "--bot must give the command that runs the bot");
    }
    if (command_flag(command, "watch") != NULL) {
        fatal(EXIT_USAGE, "a bot comes to play, so --watch does not go with --bot");
    }
    queue_of(command);
    bot.times = command_bot_times(command);
    bot_name_by_command(&bot);
    if (command_flag(command, "record") != NULL) {
        recording_copy_to(command_flag(command, "record"));
    }
}

int remote_run(const Command *command, ClientSettings settings) {
    settings.wants_seat = true;
    settings.role = ROLE_BOT;
    settings.queue = queue_of(command);
    settings.hear = hear_rating;
    if (command_flag(command, "record") != NULL) {
        settings.recorder = (Recorder){&recording, save_replay, NULL};
    }
    loop_open();
    bot_start(&bot, NO_SEAT);
    client_connect(&client, &settings, (uint32_t)clock_milliseconds());
    const char *trouble = NULL;
    int ending = 0;
    while (trouble == NULL && ending == 0 && client.phase != CLIENT_ENDED) {
        bool is_soon =
            client.phase == CLIENT_CONNECTING || (client.rosters > 0 && client.roster.is_called);
        ending = loop_sleep(!play.is_on && !is_soon);
        client_service(&client, (uint32_t)clock_milliseconds());
        follow_matches();
        trouble = follow_server();
        trouble = trouble != NULL ? trouble : follow_bot();
    }
    trouble = client.has_failed ? client.reason : trouble;
    if (client.profile.refusal[0] != '\0' && client.profile.player == 0) {
        warning("%s; give another with --name. A bot's own name is known only by the address that "
                "it first came by",
                client.profile.refusal);
    } else if (trouble != NULL) {
        warning("%s", trouble);
    } else if (client.phase == CLIENT_ENDED) {
        say("Leaving: %s", client.reason);
    }
    client_leave(&client);
    client_free(&client);
    bot_stop(&bot);
    return ending != 0                                 ? 128 + ending
           : trouble != NULL || recording_has_failed() ? EXIT_FAILURE
                                                       : EXIT_SUCCESS;
}
