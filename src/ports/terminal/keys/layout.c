#include "ports/terminal/keys/layout.h"

#include <wchar.h>
#include <wctype.h>

#include "ports/terminal/options.h"

// The four rows of each keyboard.
static const wchar_t *const layouts[LAYOUTS] = {
    [LAYOUT_QWERTY] = L"1234567890 qwertyuiop asdfghjkl; zxcvbnm,./",
    [LAYOUT_AZERTY] = L"&é\"'(-è_çà azertyuiop qsdfghjklm wxcvbn,;:!",
    [LAYOUT_QWERTZ] = L"1234567890 qwertzuiop asdfghjklö yxcvbnm,.-",
    [LAYOUT_DVORAK] = L"1234567890 ',.pyfgcrl aoeuidhtns ;qjkxbmwvz",
    [LAYOUT_COLEMAK] = L"1234567890 qwfpgjluy; arstdhneio zxcvbkm,./",
    [LAYOUT_CYRILLIC] = L"1234567890 йцукенгшщз фывапролдж ячсмитьбю.",
};

// What the kitty protocol has shown the layout to be, so that the hints name the right keys.
static uint16_t detected;

static uint16_t current_layout(void) {
    return option_value(TERMINAL_LAYOUT) != LAYOUT_QWERTY ? option_value(TERMINAL_LAYOUT)
                                                          : detected;
}

static Key translate(Key key, uint16_t from, uint16_t to) {
    const wchar_t *found = wcschr(layouts[from], (wchar_t)key);
    return found != NULL ? (Key)layouts[to][found - layouts[from]] : key;
}

Key key_lower_case(Key key) {
    return key < KEY_ARROW_UP ? (Key)towlower((wint_t)key) : key;
}

Key layout_place_of(TtyEvent event) {
    Key key = key_lower_case(event.key);
    if (event.place == 0) {
        // No Cyrillic letter means anything else, so that layout works without being chosen.
        return translate(key, key >= L'а' && key <= L'я' ? LAYOUT_CYRILLIC : current_layout(),
                         LAYOUT_QWERTY);
    }
    for (uint16_t layout = LAYOUT_AZERTY; layout < LAYOUT_CYRILLIC; layout++) {
        if (translate(key, detected, LAYOUT_QWERTY) != event.place &&
            translate(key, layout, LAYOUT_QWERTY) == event.place) {
            detected = layout;
        }
    }
    return event.place;
}

Key layout_key_at(Key place) {
    return translate(place, LAYOUT_QWERTY, current_layout());
}
