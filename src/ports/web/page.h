// Where the C meets the page's JavaScript. `machine.js` is the other side of this header.
#ifndef PORTS_WEB_PAGE_H
#define PORTS_WEB_PAGE_H

#include "core/art.h"

#define EXPORT(name) __attribute__((export_name(name)))
#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))

// The page's own settings, in `shell.settings.port`.
enum { OPTION_SOUND, OPTION_LOOK, OPTION_GHOST };

// ## What the page provides
IMPORT("seed") uint32_t page_seed(void);
IMPORT("today") uint32_t page_today(void); // in the digits YYYYMMDD
IMPORT("warn") void page_warn(const char *text);
IMPORT("now") uint32_t page_now(void); // in Unix time

// Its storage holds texts under keys. `page_read` returns a text's length, and `page_copy_read`
// then copies it. One that cannot be stored can still be read back until the page is closed.
enum { NOT_STORED = -1 };
enum { WRITE_STORED, WRITE_FULL, WRITE_BLOCKED };
IMPORT("read") int32_t page_read(const char *key);
IMPORT("copyRead") void page_copy_read(char *bytes);
IMPORT("write") uint8_t page_write(const char *key, const char *text, uint32_t length);
IMPORT("stamp") uint32_t page_stamp(const char *prefix);
IMPORT("remove") void page_remove(const char *key);
IMPORT("setAside") bool page_set_aside(const char *key);

// Counts the keys with a prefix. `page_listed_key` then gives them in order.
IMPORT("list") uint32_t page_list(const char *prefix);
IMPORT("listedKey") void page_listed_key(uint32_t index, char *key, uint32_t capacity);

// A WebSocket to the host. `page_poll` returns a packet's length, one of these, or else the code
// that the socket has closed with, negated.
enum { SOCKET_QUIET = -1, SOCKET_OPENED = -2 };
IMPORT("connect") void page_connect(void);
IMPORT("poll") int32_t page_poll(uint8_t *packet, uint32_t capacity);
IMPORT("send") void page_send(const uint8_t *packet, uint32_t length, bool is_reliable);
IMPORT("disconnect") void page_disconnect(uint32_t code);
IMPORT("milliseconds") uint32_t page_milliseconds(void);
IMPORT("identify") uint32_t page_identify(const char *code, uint8_t *secret); // returns the window
IMPORT("keeps_secret") bool page_keeps_secret(void);
IMPORT("remember") void page_remember(const char *name);
IMPORT("remember_code") void page_remember_code(const char *code);
IMPORT("keepLevel") bool page_keep_level(const char *text);

// ## What the page calls
//
// The page puts the texts that it passes in the shared buffer, each with a zero after it. A result
// that is a text is JSON, unless it is `why`: the reason for a refusal, or NULL.
//
// heap.c
EXPORT("reserve") char *web_reserve(uint32_t size);

// port.c. Each of `held` and `pressed` has a byte for each seat.
EXPORT("open") void web_open(uint32_t chance);
EXPORT("reopen") void web_reopen(void);
EXPORT("frame") uint8_t web_frame(uint32_t held, uint32_t pressed);
EXPORT("pause") void web_pause(void);
EXPORT("skipRound") void web_skip_round(bool is_back);
EXPORT("back") void web_back(void);
EXPORT("hide") void web_hide(void);
EXPORT("close") void web_close(void);
EXPORT("postponeDemo") void web_postpone_demo(void);
EXPORT("padTowards") uint8_t web_pad_towards(uint8_t seat, int16_t x, int16_t y);
EXPORT("pointAt") void web_point_at(uint8_t line);
EXPORT("choose") void web_choose(uint8_t line);
EXPORT("setChoice") void web_set_choice(uint8_t line, uint32_t value);
EXPORT("setText") void web_set_text(uint8_t line, const char *text);
EXPORT("switchOption") void web_switch_option(uint8_t option);
EXPORT("playDaily") const char *web_play_daily(const char *date); // why
EXPORT("isReplay") bool web_is_replay(const char *text, uint32_t length);
EXPORT("watch") const char *web_watch(const char *text, uint32_t length); // why
EXPORT("challenge") void web_challenge(void);
EXPORT("replayOnScreen") const char *web_replay_on_screen(void); // its text, or NULL
EXPORT("merge") uint8_t web_merge(const char *text, uint32_t length, const char *key);
EXPORT("effectVoice") const Voice *web_effect_voice(void);
EXPORT("tuneVoice") const Voice *web_tune_voice(uint8_t index);

// describe.c
EXPORT("describe") const char *web_describe(void);
EXPORT("inspect") const char *web_inspect(void);
EXPORT("picture") const char *web_picture(void);
EXPORT("gameBoyPicture") const uint32_t *web_game_boy_picture(void);

// preview.c
EXPORT("cardPicture") const char *web_card_picture(uint8_t line, uint32_t value);
EXPORT("attractFrame") uint8_t web_attract_frame(bool moves);
EXPORT("attractPicture") const char *web_attract_picture(void);

// network.c
EXPORT("join") void web_join(const char *code, const char *name, bool has_joined, bool has_hall);
EXPORT("service") void web_service(uint8_t attention);

// levels.c. `name` is for a level that has none, and for its campaign. The levels that are listed
// take the place of the last ones when the listing is finished. One in no campaign has the id "".
EXPORT("readLevel") const char *web_read_level(const char *text, uint32_t length, const char *name);
EXPORT("listLevel")
bool web_list_level(const char *text, uint32_t length, const char *name, const char *campaign_id);
EXPORT("finishListing") void web_finish_listing(void);
EXPORT("playLevel") // why
const char *web_play_level(const char *text, uint32_t length, const char *name, bool is_trial);
EXPORT("playCampaign") const char *web_play_campaign(const char *id); // why

#endif
