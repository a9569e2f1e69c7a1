// The connection to a host, which outlasts any one room and is kept up behind every screen.
#include "base/reader.h"
#include "shell/menu.h"
#include "shell/online/screens.h"
#include "shell/outcome.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "store/medium.h"

Online online;
static Client *const client = &online.client;

void online_use(const Network *network) {
    online.network = network;
}

// ## News
enum { TROUBLE_NONE, TROUBLE_SILENCE, TROUBLE_NO_LINK, TROUBLE_HELD_BACK, TROUBLE_STOPPED };

static uint8_t trouble(void) {
    if (client->has_server_stopped) {
        return TROUBLE_STOPPED;
    }
    if (client->phase == CLIENT_CONNECTING) {
        return client->is_held_back ? TROUBLE_HELD_BACK
               : client->settings.has_hall && !client_is_server_responsive(client) ? TROUBLE_NO_LINK
                                                                                   : TROUBLE_NONE;
    }
    return client_is_server_responsive(client) ? TROUBLE_NONE
           : client_is_reconnecting(client)    ? TROUBLE_NO_LINK
                                               : TROUBLE_SILENCE;
}

const char *online_trouble(void) {
    bool is_server = client->settings.has_hall;
    switch (trouble()) {
    case TROUBLE_SILENCE:
        return is_server ? "No word from the server: waiting" : "No word from the host: waiting";
    case TROUBLE_NO_LINK:
        return is_server ? "No word from the server: dialling again"
                         : "No word from the host: dialling again";
    case TROUBLE_STOPPED:
        return "The server has stopped: waiting for it to come back";
    case TROUBLE_HELD_BACK:
        return "Too many wrong codes have been tried: waiting to try again";
    default:
        return NULL;
    }
}

bool online_has_news(void) {
    uint32_t news = client->rosters + client->halls + client->profiles + online.answers;
    bool has_news = news != online.news || trouble() != online.trouble;
    online.news = news;
    online.trouble = trouble();
    return has_news;
}

// ## Connecting
static void save_replay(void *context) {
    (void)context;
    store_save_replay(true);
}

Recorder online_recorder(void) {
    return (Recorder){store_recording(), save_replay, NULL};
}

static void hear(const Packet *answer) {
    uint8_t tag = answer->query.tag;
    online.answers++;
    (tag < ENTRY_TAGS ? tables_hear : tag < TAG_BEFORE ? entries_hear : rating_hear)(answer);
}

static void connect(void) {
    const JoinSettings *joining = &online.joining;
    online.matches = online.welcomes = 0;
    rating_forget();
    online.awaits_profile = false;
    client_connect(client,
                   &(ClientSettings){joining->transport, joining->code, joining->name,
                                     joining->identity, !joining->only_watches, online_recorder(),
                                     joining->role, .has_hall = joining->has_hall, .hear = hear},
                   online.network->milliseconds());
}

void online_revive(void) {
    if (client->phase == CLIENT_ENDED) {
        online.joining.name = NULL; // or a player who was removed would be back unasked
        online.joining.is_name_given = false;
        connect();
        client_leave_room(client);
    }
}

void online_enter(const JoinSettings *joining) {
    screen_leave(); // which saves any recording
    online.joining = *joining;
    online.has_host = true;
    online.is_from_form = false;
    entries_forget();
    connect();
    online_show_room();
}

void online_disconnect(void) {
    if (!online.has_host) {
        return;
    }
    online.has_host = false;
    client_leave(client);
    if (online.network->disconnect != NULL) {
        online.network->disconnect(client->has_failed ? client->reason : NULL,
                                   client->rosters > 0 || client->profiles > 0);
    }
}

// ## A server with a hall
//
// A port that knows only this server has played all its games here, so all belong in its tables.
static void note_welcome(void) {
    Slice code;
    char kept[CODE_CAPACITY] = "";
    online.welcomes = client->welcomes;
    online.joining.has_hall = true;
    slice_split(slice_of(online.joining.code), '.', &code, &(Slice){0});
    write_text(&WRITER_FOR(kept), "%S", code);
    if (online.network->remember_code != NULL) {
        online.network->remember_code(kept);
    }
    if (online.network->knows_host) {
        entries_offer_all();
    }
}

void online_service_client(void) {
    client_service(client, online.network->milliseconds());
    online.awaits_profile &= client->is_welcomed;
    if (online.welcomes != client->welcomes && !profile_lacks_name(&client->profile)) {
        note_welcome();
    }
    rating_service();
    if (entries_service() && shell.screen == &result_screen) {
        screen_rewrite();
    }
}

bool online_keep_up(void) {
    if (!online.has_host || online.is_on) {
        return false;
    }
    bool is_looking = hall_is_shown(NULL);
    client_attend(client, online.attention == ATTENTION_HERE && !is_looking ? ATTENTION_BUSY
                                                                            : online.attention);
    online_service_client();
    if (client->rosters > 0 && !is_looking && client->phase != CLIENT_ENDED) {
        client_leave_room(client); // the player has turned to something else meanwhile
    }
    return client->phase != CLIENT_ENDED;
}

static void write_button(void) {
    if (online.has_host || online.expects_hall) {
        menu_button("Online", hall_choose, 0);
    }
}

// Where all play is on this server, the local tables take the start of that name.
static bool fill_in_initials(void) {
    char start[INITIALS + 1] = "";
    char initials[INITIALS + 1];
    write_text(&WRITER_FOR(start), "%s", client->name);
    bool is_known = online.has_host && online.network->knows_host && client->profile.player != 0 &&
                    setup_seats_of(&shell.match.setup, PLAYER_HUMAN) == 1 &&
                    initials_read(slice_of(start), initials);
    if (is_known) {
        outcome_rename(initials);
    }
    return is_known;
}

const ServerHooks online_hooks = {write_button, hall_go_back, entries_enter_game, fill_in_initials,
                                  entries_write_latest};
