// Where the C meets the page's JavaScript. `machine.js` is the other side of this header.
#ifndef PORTS_WEB_PAGE_H
#define PORTS_WEB_PAGE_H

#include "core/art.h"

#define EXPORT(name) __attribute__((export_name(name)))
#define IMPORT(name) __attribute__((import_module("page"), import_name(name)))

// ## What the page provides
IMPORT("seed") uint32_t page_seed(void);
IMPORT("warn") void page_warn(const char *text);

// Its storage holds texts under keys.
enum { KEY_CAPACITY = 128, NOT_STORED = -1 };

// Copies a text into the shared room, and returns its length.
IMPORT("read") int32_t page_read(const char *key);

// A text that cannot be stored can still be read back until the page is closed. A dispensable one
// is not given the last of the room.
IMPORT("write")
bool page_write(const char *key, const char *text, uint32_t length, bool is_dispensable);
IMPORT("remove") void page_remove(const char *key);
IMPORT("setAside") bool page_set_aside(const char *key);

// Counts the keys with a prefix. `page_listed_key` then gives them in order.
IMPORT("list") uint32_t page_list(const char *prefix);
IMPORT("listedKey") void page_listed_key(uint32_t index, char *key, uint32_t capacity);

// ## What the page calls
//
// port.c
EXPORT("open") void web_open(uint32_t unix_time, uint32_t chance);
EXPORT("frame")
uint8_t web_frame(uint8_t held1, uint8_t held2, uint8_t pressed1, uint8_t pressed2, char typed);
EXPORT("pause") void web_pause(void);
EXPORT("back") void web_back(void);
EXPORT("pointAt") void web_point_at(uint8_t line);
EXPORT("postponeDemo") void web_postpone_demo(void);
EXPORT("padTowards") uint8_t web_pad_towards(uint8_t half, uint8_t y);
EXPORT("hide") void web_hide(void);
EXPORT("close") void web_close(void);
EXPORT("switchSound") void web_switch_sound(void);
EXPORT("effectVoice") const Voice *web_effect_voice(void);
EXPORT("tuneVoice") const Voice *web_tune_voice(uint8_t index);

// paint.c and describe.c
EXPORT("paint") const void *web_paint(void);
EXPORT("describe") const char *web_describe(void);
EXPORT("inspect") const char *web_inspect(void);

// room.c and files.c
EXPORT("roomFor") char *web_room_for(uint32_t size);
EXPORT("fileLimit") uint32_t web_file_limit(uint32_t name_length, uint32_t length);
EXPORT("openFile") const char *web_open_file(uint32_t name_length, uint32_t length);

#endif
