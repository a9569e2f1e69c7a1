// The call in progress, and which screen it needs: the lobby, the match, or the reason for its end.
#include "shell/online/online.h"

#include "shell/menu.h"
#include "shell/online/screens.h"
#include "shell/screen.h"

Online online;

static struct {
    bool shows_match;
    bool is_switching;       // between two online screens
    bool has_left_result;    // for the lobby
    uint32_t matches, token; // the last that were acted on
} shown;

void online_use(const Network *network) {
    online.network = network;
}

// ## Ending
void online_leave(void) {
    Guest *guest = &online.guest;
    if (shown.is_switching || !online.is_on) {
        return;
    }
    online.is_on = false;
    guest_leave(guest);
    if (online.network->hang_up != NULL) {
        online.network->hang_up(guest->has_failed ? guest->reason : NULL,
                                guest->rosters > 0 || guest->matches > 0);
    }
}

// ## From screen to screen
static void switch_to(bool is_match) {
    shown.is_switching = true;
    shown.shows_match = is_match;
    (is_match ? online_match_open : lobby_open)();
    shown.is_switching = false;
}

void online_enter(const Call *call) {
    const Storage *storage = shell.port->storage;
    screen_leave(); // which ends any other call, and saves any recording
    online.call = *call;
    online.is_on = true;
    text_set(&online.level_words, "");
    shown.matches = 0;
    shown.token = call->token;
    guest_call(&online.guest,
               &(GuestSettings){call->transport,
                                call->code,
                                call->name,
                                call->token,
                                !call->only_watches,
                                {storage->recording, storage->save_replay}},
               online.network->milliseconds());
    switch_to(false);
}

static void service(void) {
    Guest *guest = &online.guest;
    guest_service(guest, online.network->milliseconds());
    if (guest->settings.token != shown.token && online.network->remember != NULL) {
        online.network->remember(guest->settings.token, guest->name);
    }
    shown.token = guest->settings.token;
}

void online_service(void) {
    if (online.is_on) {
        service();
    }
    if (online.is_on && shown.shows_match && shown.matches == online.guest.matches) {
        guest_stay_away(&online.guest, shell_match());
    }
}

static bool needs_match(const Guest *guest) {
    bool has_result = guest->matches > 0 && timeline_is_over(&guest->rollback.timeline) &&
                      (guest->roster.phase == ROOM_PLAYING || guest->roster.phase == ROOM_OVER);
    return guest->is_playing || (has_result && !shown.has_left_result);
}

bool online_follow(void) {
    const Guest *guest = &online.guest;
    service();
    if (guest->phase == GUEST_ENDED) {
        char sentence[sizeof guest->reason];
        write_text(&WRITER_FOR(sentence), "%c%s", guest->reason[0] - 'a' + 'A', &guest->reason[1]);
        shell_notice(guest->matches > 0 ? "The match is over" : "No match", sentence);
        return false;
    }
    bool is_new = guest->matches != shown.matches;
    if (is_new) {
        shown.matches = guest->matches;
        shown.has_left_result = false;
        text_set(&online.level_words, "");
    }
    bool is_match = needs_match(guest);
    if (is_match != shown.shows_match || (is_match && is_new)) {
        shown.has_left_result |= shown.shows_match && !is_match;
        switch_to(is_match);
        return false;
    }
    return true;
}

// ## Buttons that the lobby and the match share
bool online_leads(void) {
    const Guest *guest = &online.guest;
    return guest->rosters > 0 && guest->roster.you == guest->roster.leader;
}

void online_choose_lobby(uint8_t index) {
    (void)index;
    shown.has_left_result = true;
    if (online_leads()) {
        guest_request(&online.guest, REQUEST_LOBBY, 0);
    }
}

static void keep_level(uint8_t index) {
    (void)index;
    text_set(&online.level_words, online.network->keep_level(guest_setup(&online.guest)->level));
    screen_rewrite();
}

// Whoever has an invitation is the host, and has the level already.
void online_write_keep_level(void) {
    if (online.level_words.length > 0) {
        menu_line(LINE_PLAIN, online.level_words.chars);
    } else if (online.guest.matches > 0 && guest_setup(&online.guest)->level != NULL &&
               online.network->keep_level != NULL && online.call.invitation == NULL) {
        menu_button("Keep this level", keep_level, 0);
    }
}
