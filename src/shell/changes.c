#include "shell/changes.h"

View shell_view;
uint8_t shell_changes;

void shell_sound(uint8_t sound) {
    shell_view.sound = sound;
    shell_view.effect_count = 0;
    shell_changes |= CHANGED_EVENTS;
}

void shell_set_note(const char *note) {
    if (!strings_equal(shell_view.note.chars, note)) {
        text_set(&shell_view.note, note);
        shell_changes |= CHANGED_LINES;
    }
}
