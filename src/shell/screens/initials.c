// Three letters for a high score, typed or dialled. Each change is stored at once.
#include "shell/outcome.h"
#include "shell/screens/screens.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
enum { LETTERS = sizeof alphabet - 1 };

static Initials *const entry = &shell.screens.initials;

static uint8_t find_letter(char letter) {
    uint8_t index = 0;
    while (index < LETTERS && alphabet[index] != letter) {
        index++;
    }
    return index;
}

static void dial(bool is_forward) {
    char *letter = &entry->letters[shell.view.caret];
    uint8_t index = (uint8_t)(find_letter(*letter) + (is_forward ? 1 : LETTERS - 1));
    *letter = alphabet[index < LETTERS ? index : index - LETTERS];
    entry->is_dialling = true;
}

// The first letter that is typed replaces all three.
static void type(char typed) {
    char letter = typed >= 'a' && typed <= 'z' ? (char)(typed - 'a' + 'A') : typed;
    if (typed == '\b') {
        entry->next = entry->is_fresh ? INITIALS - 1 : entry->next > 0 ? entry->next - 1 : 0;
        entry->letters[entry->next] = '-';
    } else if (entry->next < INITIALS && find_letter(letter) < LETTERS) {
        if (entry->is_fresh) {
            initials_copy(entry->letters, "---");
        }
        entry->letters[entry->next++] = letter;
    } else {
        return;
    }
    entry->is_fresh = false;
    entry->is_dialling = false;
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
    entry->next = caret;
    entry->is_fresh = false;
}

static void store_letters(void) {
    outcome_rename(entry->letters);
    initials_copy(shell.settings.initials, entry->letters);
    shell.has_unsaved_settings = true;
    screen_rewrite();
}

// For someone who dials, A means the next letter. For someone who types, it means done.
static bool press(uint8_t pressed, char typed) {
    bool is_on_last = shell.view.caret == INITIALS - 1;
    if ((pressed & PAD_START) || ((pressed & PAD_A) && (is_on_last || !entry->is_dialling))) {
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
    store_letters();
    return true;
}

static void write_menu(void) {
    result_write_standing();
    menu_line(LINE_PLAIN, shell.keeping.rank == 0 ? "A new record!" : "A high score!");
    menu_line(LINE_PLAIN, "Your initials:");
    menu_line(LINE_INITIALS, entry->letters);
    shell.view.caret = entry->next < INITIALS ? entry->next : INITIALS - 1;
}

void initials_open(void) {
    static const Screen screen = {
        .scene = SCENE_PLAY, .write = write_menu, .back = play_back, .press = press};
    initials_copy(entry->letters, shell.settings.initials);
    entry->next = 0;
    entry->is_fresh = true;
    entry->is_dialling = shell.port->has_pad_only;
    screen_overlay(&screen);
}

void initials_replace(const char *letters) {
    initials_copy(entry->letters, "---");
    for (entry->next = 0; *letters != '\0'; letters++) {
        type(*letters);
    }
    store_letters();
}
