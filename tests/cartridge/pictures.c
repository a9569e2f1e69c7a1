// Takes screenshots of the cartridges, into the folder that is named. `game-boy.png` has the best.
#include <png.h>

#include "cartridge/twin.h"

enum { ZOOM = 2, GAP = 4, COLUMNS = 4, WIDTH = COLUMNS * (160 * ZOOM + GAP) + GAP, MAX_ROWS = 6 };
enum { ROW_HEIGHT = 144 * ZOOM + GAP };

static uint32_t sheet[MAX_ROWS * ROW_HEIGHT + GAP][WIDTH];
static int shots;

static Console *shoot(Console *console) {
    const uint32_t *pixels = console_pixels(console);
    for (int y = 0; y < 144 * ZOOM; y++) {
        for (int x = 0; x < 160 * ZOOM; x++) {
            sheet[shots / COLUMNS * ROW_HEIGHT + GAP + y]
                 [shots % COLUMNS * (160 * ZOOM + GAP) + GAP + x] =
                     pixels[y / ZOOM * 160 + x / ZOOM] | 0xFF000000;
        }
    }
    shots++;
    return console;
}

static void save_png(const char *folder, const char *name, const void *pixels, int width,
                     int height) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s.png", folder, name);
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

static void save_sheet(const char *folder, const char *name) {
    save_png(folder, name, sheet, WIDTH, (shots + COLUMNS - 1) / COLUMNS * ROW_HEIGHT + GAP);
    memset(sheet, 0, sizeof sheet);
    shots = 0;
}

static Console *title(const char *game, int model) {
    static Console *console;
    if (console != NULL) {
        console_close(console);
    }
    return console = console_open(game, model, 1, NULL);
}

static Console *game(const char *words, uint32_t frames, int model) {
    Setup setup = setup_of(words, 3);
    Console *console = title(setup.game->name, model);
    start_on(console, &setup);
    console_wait(console, frames);
    return console;
}

static void shoot_menus(int model) {
    shoot(title("pong", model));
    Console *console = shoot(title("nibbles", model));
    choose(console, "Options");
    shoot(console);
    console = title("nibbles", model);
    choose(console, "Mode");
    choose(console, "Level");
    shoot(console);
    console = shoot(game("nibbles endless rules=2 walls=on apples=60", 280, model));
    for (int i = 0; i < 3; i++) {
        console_wait(console, 60);
        console_press(console, PAD_A);
    }
    shoot(console);
    choose(console, "Scores");
    shoot(console);
    console = game("pong modern", 420, model);
    console_press(console, PAD_START);
    shoot(console);
    choose(console, "Menu");
    shoot(console);
    console_press(console, PAD_START);
    shoot(console);
    console = title("pong", model);
    choose(console, "Link");
    shoot(console);
    console = title("bricks", model);
    console_press(console, PAD_START);
    console_wait(console, 300);
    shoot(console);
}

static void shoot_games(int model) {
    shoot(game("pong classic", 200, model));
    shoot(game("pong modern", 5, model));
    shoot(game("pong ladder level=8 p1=expert", 400, model));
    shoot(game("nibbles endless rules=2", 5, model));
    shoot(game("nibbles adventure level=12", 5, model));
    shoot(game("nibbles adventure level=9 p1=expert", 900, model));
    shoot(game("nibbles duel p1=expert p2=expert power-ups=on", 1100, model));
    shoot(game("nibbles endless rules=2 width=12 height=10 walls=on", 190, model));
    shoot(game("nibbles campaign rules=2 level=9", 5, model));
    shoot(game("nibbles duel rules=1 p1=expert p2=expert", 1500, model));
    shoot(game("nibbles classic length=30 apples=20", 400, model));
    shoot(game("nibbles endless rules=2 p1=expert width=16 height=13", 4000, model));
}

static void save_super(const char *folder) {
    static uint32_t pixels[2 * SUPER_HEIGHT][3 * SUPER_WIDTH];
    const char *games[] = {"pong",
                           "pong modern p1=expert",
                           "nibbles classic length=30 apples=20",
                           "nibbles",
                           "nibbles adventure level=12 p1=expert",
                           "nibbles duel p1=expert p2=expert"};
    for (size_t i = 0; i < COUNT(games); i++) {
        const uint32_t *shot = console_super_pixels(
            i % 3 == 0 ? title(games[i], SUPER_GAME_BOY) : game(games[i], 700, SUPER_GAME_BOY));
        for (int at = 0; at < SUPER_WIDTH * SUPER_HEIGHT; at++) {
            pixels[i / 3 * SUPER_HEIGHT + at / SUPER_WIDTH]
                  [i % 3 * SUPER_WIDTH + at % SUPER_WIDTH] = shot[at] | 0xFF000000;
        }
    }
    save_png(folder, "super", pixels, 3 * SUPER_WIDTH, 2 * SUPER_HEIGHT);
}

static void shoot_best(void) {
    shoot(title("pong", GAME_BOY_COLOR));
    shoot(game("pong ladder level=8 p1=expert", 400, GAME_BOY_COLOR));
    shoot(title("nibbles", GAME_BOY_COLOR));
    shoot(game("nibbles adventure level=12 p1=expert", 700, GAME_BOY_COLOR));
    shoot(game("pong classic", 200, GAME_BOY));
    shoot(game("nibbles adventure level=5", 5, GAME_BOY));
    shoot(game("nibbles duel p1=expert p2=expert", 1100, GAME_BOY));
    shoot(game("nibbles duel p1=expert p2=expert", 1100, GAME_BOY_COLOR));
}

int main(int argc, char **argv) {
    const char *folder = argc > 1 ? argv[1] : ".";
    for (int model = 0; model < MODELS; model++) {
        shoot_games(model);
        save_sheet(folder, model == GAME_BOY ? "games-grey" : "games-color");
        shoot_menus(model);
        save_sheet(folder, model == GAME_BOY ? "menus-grey" : "menus-color");
    }
    save_super(folder);
    shoot_best();
    save_sheet(folder, "game-boy");
    return 0;
}
