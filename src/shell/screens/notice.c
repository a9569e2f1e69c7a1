// A page of text. It is written once, since its caller's text need not last.
#include "shell/menu.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"

static void write_nothing(void) {}

static const Screen screen = {.scene = SCENE_PAGE, .write = write_nothing, .back = title_open};

void shell_notice(const char *heading, const char *text) {
    screen_show(&screen);
    menu_line(LINE_HEADING, heading);
    menu_paragraphs(text);
    menu_button("Back", title_choose, 0);
    menu_place_cursor();
}

bool shell_shows_notice(void) {
    return screen_current() == &screen;
}
