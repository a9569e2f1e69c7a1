// A link as a QR code.
#ifndef PORTS_TERMINAL_DRAW_QR_CODE_H
#define PORTS_TERMINAL_DRAW_QR_CODE_H

#include "ports/terminal/tty/box.h"

// Its size in characters, at 0, 0; empty if this terminal cannot draw one.
Box qr_code_size(const char *link);

void qr_code_draw(const char *link, int32_t x, int32_t y);

#endif
