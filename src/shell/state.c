#include "shell/state.h"

Shell shell;

HOT void shell_sound(uint8_t sound) {
    shell.view.sound = sound;
    shell.view.effect_count = 0;
    shell.changes |= CHANGED_EVENTS;
}

void shell_set_note(const char *note) {
    if (!strings_equal(shell.view.note.chars, note)) {
        text_set(&shell.view.note, note);
        shell.changes |= CHANGED_LINES;
    }
}
