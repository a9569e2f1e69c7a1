// Takes screenshots of both cartridges, into the folder that is named.
#include "cartridge/twin.h"

static const char *folder;

static void shoot(Console *console, const char *name, int model) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s-%s.png", folder, model == GAME_BOY ? "grey" : "color", name);
    console_screenshot(console, path);
}

static Console *shoot_game(const char *name, const char *words, uint32_t frames, int model) {
    Setup setup = setup_of(words, 3);
    Console *console = console_open(setup.game->name, model, 1, NULL);
    start_on(console, &setup);
    console_wait(console, frames);
    shoot(console, name, model);
    return console;
}

static void shoot_menus(const char *game, int model) {
    char name[32];
    Console *console = console_open(game, model, 1, NULL);
    snprintf(name, sizeof name, "%s-title", game);
    shoot(console, name, model);
    choose(console, "Options");
    snprintf(name, sizeof name, "%s-options", game);
    shoot(console, name, model);
    console_close(console);
}

int main(int argc, char **argv) {
    folder = argc > 1 ? argv[1] : ".";
    for (int model = 0; model < MODELS; model++) {
        shoot_menus("pong", model);
        shoot_menus("nibbles", model);
        console_close(shoot_game("pong-classic", "pong classic", 200, model));
        console_close(shoot_game("pong-serve", "pong modern", 5, model));
        console_close(shoot_game("pong", "pong modern p1=hard p2=hard", 6000, model));
        console_close(shoot_game("level", "nibbles campaign level=9", 5, model));
        console_close(shoot_game("campaign", "nibbles campaign level=4 p1=expert", 2500, model));
        console_close(shoot_game("duel", "nibbles duel p1=expert p2=expert", 1500, model));
        console_close(shoot_game(
            "initials", "nibbles endless width=24 height=17 walls=on apples=60", 300, model));
        Console *console = shoot_game("classic", "nibbles classic length=30 apples=20", 400, model);
        console_press(console, PAD_START);
        shoot(console, "paused", model);
        console_close(console);
    }
    return 0;
}
