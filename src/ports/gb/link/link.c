// Both consoles run the same game in lockstep, and only pads travel. A pad is used two frames after
// it was read, by when it has arrived; if it has not, the game waits.
//
// They begin by exchanging offers. From then on each pad's Select is a bit of the game's checksum.
#include "ports/gb/link/link.h"

#include <string.h>

#include "base/checksum.h"
#include "ports/gb/hardware.h"
#include "ports/gb/rules_key.h"
#include "shell/shell.h"

enum { DELAY = 2, CHECK_BIT = PAD_SELECT };

enum { LINK_VERSION = 3 };

// In frames. A newcomer listens first, so whoever has waited drives, and is player 1.
enum { FIRST_LISTEN = 20, LONGEST_SILENCE = 20, INTRODUCTION = 80, FAREWELL = 3 };

enum { PHASE_GREETING, PHASE_INTRODUCTION, PHASE_PLAYING };

// Both send one. The rules and the seed of player 1 hold. Older cartridges read 22 bytes before
// they compare the first four, so it must be no shorter than that for them to see the difference.
typedef struct {
    uint32_t game; // a checksum of its name and LINK_VERSION
    RulesKey rules;
    uint32_t seed;
} Offer;

_Static_assert(sizeof(Offer) + DELAY + 1 <= CABLE_RING, "an offer must fit the cable's ring");

static struct {
    uint8_t phase, wait, silence;
    Random random;
    Offer ours, theirs;
    uint8_t received; // bytes of their offer
    Setup setup;

    uint8_t delayed[DELAY]; // our pads on their way
    uint8_t unsent_presses;
    uint8_t last_pads[MAX_SEATS];
    Input input;
    bool has_diverged;
    uint16_t checksum; // rotates by a bit a frame
} link;

static Driver driver;

// ## Playing
static void give_pad(uint8_t seat, uint8_t pad) {
    link.input.held[seat] = pad;
    link.input.pressed[seat] = pad & (uint8_t) ~(link.last_pads[seat] | CHECK_BIT);
    link.last_pads[seat] = pad & PAD_GAME_BUTTONS;
}

static uint8_t next_check_bit(void) {
    bool is_set = link.checksum & 1;
    link.checksum >>= 1;
    if (is_set) {
        link.checksum |= 0x8000;
    }
    return is_set ? CHECK_BIT : 0;
}

// The mode's own checksum would take Pong more than a frame. A state's layout is a format of the
// saves, so its bytes will do.
static uint16_t checksum_of(const Match *match) {
    uint16_t sums = QUICK_CHECKSUM_START;
    const uint8_t *bytes = match->state.bytes;
    uint16_t left = match->setup.mode->state_size;
    for (; left > UINT8_MAX; left -= UINT8_MAX, bytes += UINT8_MAX) {
        sums = quick_checksum_add(bytes, sums, UINT8_MAX);
    }
    return quick_checksum_add(bytes, sums, (uint8_t)left);
}

// That of a field takes frames, so it waits for a moment at which play stands still anyway.
static Events run_frame(Match *match) {
    uint8_t phase = match->phase;
    link.input.intent =
        any_pad(link.input.pressed) & PAD_START ? match_intent_of_start(match) : INTENT_NONE;
    Events events = match_frame(match, &link.input);
    if ((events & (EVENT_POINT | EVENT_OVER)) ||
        (phase != MATCH_PAUSED && match->phase == MATCH_PAUSED)) {
        link.checksum ^= checksum_of(match);
    }
    return events;
}

// Start is sent for one frame a press. A tap that falls in a wait is sent after it.
static Events frame(Match *match, const Input *input) {
    uint8_t theirs = 0;
    link.unsent_presses |= input->pressed[0] | (input->intent != INTENT_NONE ? PAD_START : 0);
    if (!cable_take(&theirs)) {
        match->motion = MOTION_NONE;
        return 0;
    }
    uint8_t ours =
        (input->held[0] & PAD_GAME_BUTTONS) | (link.unsent_presses & (uint8_t)~CHECK_BIT);
    ours |= next_check_bit();
    link.unsent_presses = 0;
    cable_send(ours);
    if ((theirs ^ link.delayed[0]) & CHECK_BIT) {
        link.has_diverged = true;
    }
    give_pad(driver.seat, link.delayed[0]);
    give_pad(driver.seat ^ 1, theirs);
    link.delayed[0] = link.delayed[1];
    link.delayed[1] = ours;
    return run_frame(match);
}

static void leave(void) {
    cable.is_leaving = true;
    for (uint8_t left = FAREWELL; left > 0 && cable.state == CABLE_JOINED; left--) {
        wait_for_frame();
    }
    cable_stop(CABLE_OFF);
}

static void end(const char *reason) {
    leave();
    shell_notice("Link ended", reason);
}

static void begin_match(void) {
    driver.frame = frame;
    driver.leave = leave;
    link.phase = PHASE_PLAYING;
    shell_drive(&link.setup, &driver);
}

// ## Meeting
static bool is_for_two(const Mode *mode) {
    return mode->min_seats <= 2 && mode->max_seats >= 2 && mode->level_name == NULL;
}

const Mode *link_mode(void) {
    const Game *game = games[0];
    for (uint8_t i = 0; i < game->mode_count; i++) {
        if (is_for_two(game->modes[i])) {
            return game->modes[i];
        }
    }
    return NULL;
}

static void seek(void) {
    link.received = 0;
    cable_seek();
    for (uint8_t i = 0; i < sizeof link.ours; i++) {
        cable_send(((const uint8_t *)&link.ours)[i]);
    }
}

static const char *seat_two_people(void) {
    link.setup.players[0] = link.setup.players[1] = PLAYER_HUMAN;
    return setup_validate(&link.setup);
}

void link_open(const Setup *chosen, uint32_t seed) {
    const char *name = games[0]->name;
    memset(&link, 0, sizeof link);
    link.setup = *chosen;
    if (!is_for_two(chosen->mode)) {
        setup_defaults(&link.setup, games[0], link_mode());
        settings_recall(&link.setup);
    }
    const char *reason = seat_two_people();
    if (reason != NULL) {
        shell_notice("Cannot start", reason);
        return;
    }
    link.ours.game = checksum_bytes(LINK_VERSION, (const uint8_t *)name, (uint8_t)strlen(name));
    link.ours.seed = chosen->seed != 0 ? chosen->seed : seed;
    rules_key_of(&link.setup, &link.ours.rules);
    link.wait = FIRST_LISTEN;
    random_seed(&link.random, seed);
    shell_notice("Link", "\nNo answer yet.\n\nJoin the cable, and choose Link in the same game on "
                         "the other console.\n\n");
    seek();
}

// The other console gets the rest of our offer first, to come to the same end.
static void refuse(void) {
    for (uint8_t left = LONGEST_SILENCE; left > 0 && cable.state == CABLE_JOINED; left--) {
        wait_for_frame();
    }
    end("\nThe other cartridge has another game or version.\n\n");
}

// The first frames are played with no button down, since their pads were never read.
static void introduce(void) {
    driver.seat = cable.drives_clock ? 0 : 1;
    const Offer *first = driver.seat == 0 ? &link.ours : &link.theirs;
    if (!rules_key_apply(&first->rules, &link.setup) || seat_two_people() != NULL) {
        refuse();
        return;
    }
    link.setup.seed = first->seed;
    for (uint8_t i = 0; i < DELAY; i++) {
        cable_send(0);
    }
    link.phase = PHASE_INTRODUCTION;
    link.wait = INTRODUCTION;
    shell_notice("Linked",
                 driver.seat == 0 ? "\nYou are player 1.\n\n" : "\nYou are player 2.\n\n");
}

// Two calls can cross, and leave one console thinking that it is joined. It just tries again.
static void greet(void) {
    while (link.received < sizeof link.theirs &&
           cable_take((uint8_t *)&link.theirs + link.received)) {
        link.received++;
    }
    if (cable.state == CABLE_SEEKING) {
        if (link.wait-- == 0) {
            link.wait = (uint8_t)(1 + random_below(&link.random, 8));
            cable_call();
        }
    } else if (link.received >= sizeof link.theirs.game && link.theirs.game != link.ours.game) {
        refuse();
    } else if (link.received == sizeof link.theirs) {
        introduce();
    } else if (cable.state != CABLE_JOINED) {
        seek();
    }
}

// A console that does not drive the clock hears nothing at all of a pulled cable.
static void watch_for_silence(void) {
    link.silence = cable.has_received || cable.state != CABLE_JOINED ? 0 : link.silence + 1;
    cable.has_received = false;
    if (link.silence > LONGEST_SILENCE) {
        cable_stop(CABLE_BROKEN);
    }
}

void link_service(void) {
    watch_for_silence();
    if (link.phase != PHASE_PLAYING && !shell_shows_notice()) {
        leave(); // the player has gone back
    } else if (link.phase == PHASE_GREETING) {
        greet();
    } else if (link.has_diverged) {
        for (uint8_t left = FAREWELL; left > 0; left--) {
            wait_for_frame(); // for the other console to find out too
        }
        end("\nThe two games no longer agree.\n\n");
    } else if (cable.state == CABLE_LEFT) {
        end("\nThe other player has left.\n\n");
    } else if (cable.state == CABLE_BROKEN) {
        end("\nThe link is lost. Check the cable and the other console.\n\n");
    } else if (link.phase == PHASE_INTRODUCTION && link.wait-- == 0) {
        begin_match();
    }
}
