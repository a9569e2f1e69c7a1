// Writes one JSON object at a time, for the page. A name is NULL for a value in an array.
#ifndef PORTS_WEB_JSON_H
#define PORTS_WEB_JSON_H

#include "base/writer.h"

void json_begin(void);
const char *json_end(void); // the text holds until the next `json_begin`

void json_open(const char *name, char bracket);
void json_close(char bracket);

void json_text(const char *name, const char *text); // with real stars, and a line break for a tab
void json_number(const char *name, uint32_t number);
void json_flag(const char *name, bool flag);

#endif
