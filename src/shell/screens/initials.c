// Three letters for a high score, typed or dialled. They can be changed until the screen is left.
#include "shell/menu.h"
#include "shell/outcome.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "shell/settings.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
enum { LETTERS = sizeof alphabet - 1 };

static char initials[INITIALS + 1];
static uint8_t next;  // where the next typed letter goes: up to INITIALS
static bool is_fresh; // nothing has been changed yet
static bool is_dialling;

static uint8_t find_letter(char letter) {
    uint8_t index = 0;
    while (index < LETTERS && alphabet[index] != letter) {
        index++;
    }
    return index;
}

static void dial(bool is_forward) {
    char *letter = &initials[shell.view.caret];
    uint8_t index = (uint8_t)(find_letter(*letter) + (is_forward ? 1 : LETTERS - 1));
    *letter = alphabet[index < LETTERS ? index : index - LETTERS];
    is_dialling = true;
}

// The first letter that is typed replaces all three.
static void type(char typed) {
    char letter = typed >= 'a' && typed <= 'z' ? (char)(typed - 'a' + 'A') : typed;
    if (typed == '\b') {
        next = is_fresh ? INITIALS - 1 : next > 0 ? next - 1 : 0;
        initials[next] = '-';
    } else if (next < INITIALS && find_letter(letter) < LETTERS) {
        if (is_fresh) {
            initials_copy(initials, "---");
        }
        initials[next++] = letter;
    } else {
        return;
    }
    is_fresh = false;
    is_dialling = false;
}

static void use_pad(uint8_t pressed) {
    uint8_t caret = shell.view.caret;
    if (pressed & (PAD_UP | PAD_DOWN)) {
        dial(pressed & PAD_UP);
    } else if ((pressed & (PAD_RIGHT | PAD_A)) && caret < INITIALS - 1) {
        caret++;
    } else if ((pressed & (PAD_LEFT | PAD_B)) && caret > 0) {
        caret--;
    }
    next = caret;
    is_fresh = false;
}

// For someone who dials, A means the next letter. For someone who types, it means done.
static bool press(uint8_t pressed, char typed) {
    bool is_on_last = shell.view.caret == INITIALS - 1;
    if ((pressed & PAD_START) || ((pressed & PAD_A) && (is_on_last || !is_dialling))) {
        shell_sound(SOUND_CHOOSE);
        result_open();
        return true;
    }
    if (typed != 0) {
        type(typed);
    } else {
        use_pad(pressed);
    }
    shell_sound(SOUND_MOVE);
    screen_rewrite();
    return true;
}

static void write_menu(void) {
    result_write_standing();
    menu_line(LINE_PLAIN, outcome_rank() == 0 ? "A new record!" : "A high score!");
    menu_line(LINE_PLAIN, "Your initials:");
    menu_line(LINE_INITIALS, initials);
    shell.view.caret = next < INITIALS ? next : INITIALS - 1;
}

static void leave(void) {
    outcome_rename(initials);
    initials_copy(shell.settings.initials, initials);
    screen_settings_changed();
}

void initials_open(void) {
    static const Screen screen = {.scene = SCENE_PLAY,
                                  .write = write_menu,
                                  .back = title_open,
                                  .press = press,
                                  .leave = leave};
    initials_copy(initials, shell.settings.initials);
    next = 0;
    is_fresh = true;
    is_dialling = shell.port->has_pad_only;
    screen_overlay(&screen);
}

void initials_replace(const char *letters) {
    initials_copy(initials, "---");
    for (next = 0; *letters != '\0'; letters++) {
        type(*letters);
    }
    screen_rewrite();
}
