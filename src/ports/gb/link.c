// Both consoles run the same game in lockstep, and only pads travel. A pad is used two frames after
// it was read, by when it has arrived; if it has not, the game waits.
#include "ports/gb/link.h"

#include <string.h>

#include "core/checksum.h"
#include "ports/gb/cable.h"
#include "ports/gb/hardware.h"
#include "ports/gb/terms.h"
#include "shell/shell.h"

enum { LINK_VERSION = 1, DELAY = 2 };

// In frames. A newcomer listens first, so whoever has waited drives, and is player 1.
enum { FIRST_LISTEN = 20, LONGEST_SILENCE = 20, INTRODUCTION = 80, FAREWELL = 3 };

enum { STAGE_SEEKING, STAGE_GREETING, STAGE_INTRODUCING, STAGE_PLAYING };

// Both send one. The terms and the seed of player 1's hold.
typedef struct {
    uint32_t rules; // a checksum of what must be the same on both cartridges
    Terms terms;
    uint32_t seed;
} Greeting;

_Static_assert(sizeof(Greeting) + DELAY + 1 <= CABLE_RING, "a greeting must fit the cable's ring");

static struct {
    uint8_t stage, wait, silence;
    Random luck;
    Greeting ours, theirs;
    uint8_t heard; // bytes of their greeting
    Setup setup;

    uint8_t delayed[DELAY]; // our pads on their way
    uint8_t unsent_presses;
    uint8_t last_pads[SIDES];
    Input input;
} link;

static Driver driver;

// ## Playing
static void give_pad(uint8_t side, uint8_t pad) {
    link.input.held[side] = pad;
    link.input.pressed[side] = pad & (uint8_t)~link.last_pads[side];
    link.last_pads[side] = pad & PAD_GAME_BUTTONS;
}

// Start is sent for one frame a press. A tap that falls in a wait is sent after it.
static uint8_t frame(Play *play, const Input *input) {
    uint8_t theirs;
    link.unsent_presses |= input->pressed[0];
    if (!cable_take(&theirs)) {
        play->motion = PLAY_STILL;
        return 0;
    }
    uint8_t ours = (input->held[0] & PAD_GAME_BUTTONS) | link.unsent_presses;
    link.unsent_presses = 0;
    cable_send(ours);
    give_pad(driver.side, link.delayed[0]);
    give_pad(driver.side ^ 1, theirs);
    link.delayed[0] = link.delayed[1];
    link.delayed[1] = ours;
    return play_frame(play, &link.input);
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
    driver.has_menus = true;
    link.stage = STAGE_PLAYING;
    for (uint8_t i = 0; i < DELAY; i++) {
        cable_send(0);
    }
    shell_drive(&link.setup, &driver);
}

// ## Meeting
uint8_t link_mode(void) {
    const Game *game = games[0];
    for (uint8_t mode = 0; mode < game->mode_count; mode++) {
        if (game->modes[mode]->sides == SIDES) {
            return mode;
        }
    }
    return MAX_MODES;
}

static void seek(void) {
    link.stage = STAGE_SEEKING;
    link.heard = 0;
    cable_seek();
    for (uint8_t i = 0; i < sizeof link.ours; i++) {
        cable_send(((const uint8_t *)&link.ours)[i]);
    }
}

void link_open(const Setup *chosen, uint32_t luck) {
    const Game *game = games[0];
    Terms *terms = &link.ours.terms;
    memset(&link, 0, sizeof link);
    terms_of(chosen, terms);
    if (chosen->mode->sides != SIDES) {
        terms->mode = link_mode();
        terms->level = 0;
        memcpy(terms->values, shell_settings.games[0].modes[terms->mode].values,
               sizeof terms->values);
    }
    if (!terms_apply(terms, &link.setup)) {
        shell_notice("Cannot start", setup_settle(&link.setup));
        return;
    }
    uint32_t versions = (uint16_t)(LINK_VERSION << 8 | link.setup.mode->rules_version);
    link.ours.rules =
        checksum_bytes(versions, (const uint8_t *)game->name, (uint8_t)strlen(game->name));
    link.ours.seed = chosen->seed != 0 ? chosen->seed : luck;
    link.wait = FIRST_LISTEN;
    random_seed(&link.luck, luck);
    shell_notice("Link", "\nNo answer yet.\n\nJoin the cable, and choose Link in the same game on "
                         "the other console.\n\n");
    seek();
}

static void introduce(void) {
    const Greeting *first = cable.drives_clock ? &link.ours : &link.theirs;
    if (link.theirs.rules != link.ours.rules || !terms_apply(&first->terms, &link.setup)) {
        // Ours was as long as theirs, and is on its way.
        wait_for_frame();
        end("\nThe other cartridge has another game or version.\n\n");
        return;
    }
    link.setup.seed = first->seed;
    link.stage = STAGE_INTRODUCING;
    link.wait = INTRODUCTION;
    driver.side = cable.drives_clock ? 0 : 1;
    shell_notice("Linked", driver.side == 0 ? "\nYou are player 1, on the left.\n\n"
                                            : "\nYou are player 2, on the right.\n\n");
}

// Two calls can cross, and leave one console thinking that it is joined. It just tries again.
static void meet(void) {
    if (cable.state == CABLE_SEEKING) {
        if (link.wait-- == 0) {
            link.wait = (uint8_t)(1 + random_below(&link.luck, 8));
            cable_call();
        }
        return;
    }
    link.stage = STAGE_GREETING;
    while (link.heard < sizeof link.theirs && cable_take((uint8_t *)&link.theirs + link.heard)) {
        link.heard++;
    }
    if (link.heard == sizeof link.theirs) {
        introduce();
    } else if (cable.state != CABLE_JOINED) {
        seek();
    }
}

// A console that does not drive the clock hears nothing at all of a pulled cable.
static void watch_for_silence(void) {
    link.silence = cable.has_heard || cable.state != CABLE_JOINED ? 0 : link.silence + 1;
    cable.has_heard = false;
    if (link.silence > LONGEST_SILENCE) {
        cable_stop(CABLE_BROKEN);
    }
}

void link_tend(void) {
    watch_for_silence();
    if (link.stage != STAGE_PLAYING && !shell_shows_notice()) {
        leave(); // the player has gone back
    } else if (link.stage <= STAGE_GREETING) {
        meet();
    } else if (cable.state == CABLE_LEFT) {
        end("\nThe other player has left.\n\n");
    } else if (cable.state == CABLE_BROKEN) {
        end("\nThe link is lost. Check the cable and the other console.\n\n");
    } else if (link.stage == STAGE_INTRODUCING && --link.wait == 0) {
        begin_match();
    }
}
