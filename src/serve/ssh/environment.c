#include "serve/ssh/environment.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/writer.h"

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

void environment_set_type(Environment *environment, const char *type) {
    size_t length = strspn(type, ALPHANUMERIC "+-._");
    bool is_name =
        strspn(type, ALPHANUMERIC) > 0 && type[length] == '\0' && length < sizeof environment->type;
    write_text(&WRITER_FOR(environment->type), "%s", is_name ? type : "xterm-256color");
}

void environment_set_size(Environment *environment, int columns, int rows) {
    environment->size.ws_col = (uint16_t)MIN((uint32_t)columns, MAX_VISITOR_COLUMNS);
    environment->size.ws_row = (uint16_t)MIN((uint32_t)rows, MAX_VISITOR_ROWS);
}

bool environment_set(Environment *environment, const char *name, const char *value) {
    uint8_t rank = strcmp(name, "LC_ALL") == 0     ? 3
                   : strcmp(name, "LC_CTYPE") == 0 ? 2
                                                   : strcmp(name, "LANG") == 0;
    if (rank > environment->locale_rank && value[0] != '\0') {
        environment->locale_rank = rank;
        environment->lacks_unicode =
            strcasestr(value, "UTF-8") == NULL && strcasestr(value, "UTF8") == NULL;
    }
    return rank > 0;
}

void environment_apply(const Environment *environment) {
    setenv("TERM", environment->type, true);
    setenv("LC_ALL", environment->lacks_unicode ? "C" : "C.UTF-8", true);
}
