// The title screen's Host and Join.
#include "shell/menu.h"
#include "shell/online/online.h"
#include "shell/online/screens.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"

static Text address, code, problem;

void online_host(const Setup *setup) {
    Call call = {0};
    const char *reason = online.network->host(setup, &call);
    if (reason == NULL) {
        online_enter(&call);
    } else {
        shell_notice("Cannot host", reason);
    }
}

static void join(uint8_t index) {
    (void)index;
    Call call = {0};
    const char *reason = online.network->join(address.chars, code.chars, &call);
    if (reason == NULL) {
        online_enter(&call);
    } else {
        text_set(&problem, reason);
        screen_rewrite();
    }
}

static void write_form(void) {
    menu_line(LINE_HEADING, "Join");
    menu_line(LINE_PLAIN, "Type the address and the code that the host shows");
    menu_field("Address", &address);
    menu_field("Code", &code);
    menu_button("Join", join, 0);
    menu_button("Back", title_choose, 0);
    menu_paragraphs(problem.chars);
}

void online_join(const Setup *setup) {
    (void)setup;
    static const Screen screen = {.scene = SCENE_PAGE, .write = write_form, .back = title_open};
    text_set(&problem, "");
    screen_show(&screen);
}
