// From keys and the mouse to the shell's input.
#ifndef PORTS_TERMINAL_INPUT_INPUT_H
#define PORTS_TERMINAL_INPUT_INPUT_H

#include "base/text.h"
#include "core/pad.h"
#include "ports/terminal/terminal.h"

// ## controls.c
//
// Events wait in a queue, so that keys that come together keep their order.
void controls_add(TtyEvent event);

// The input for the next frame.
Input controls_next_frame(void);

// Whether the next frames would get no input.
bool controls_are_idle(void);

// Lets go of every key.
void controls_release(void);

// Which buttons of a pad are down. Most terminals report no releases, so for them it is a guess,
// made from the presses and their repeats.
typedef enum {
    HOLD_UNTIL_RELEASE,
    HOLD_BRIEFLY,
    HOLD_UNTIL_NEXT, // a latch
} HoldStyle;

void held_press(Held *held, uint8_t button, HoldStyle style);
void held_release(Held *held, uint8_t button);

// The buttons for this frame. `to_target` has the arrows that lead towards the ball.
uint8_t held_next_frame(Held *held, uint8_t to_target);

// ## keys.c
//
// Which key does what. The controls and the hints both ask.

// Gives an action, such as "p1-up", a list of keys, such as "w, k". On a mistake it changes
// nothing and returns false, and `why` says what is allowed.
bool bindings_set(const char *action, const char *keys, char *why, size_t why_size);

// What a key does while so many sets are in use: see `keyboard_sets`.
Action bindings_action(TtyEvent event, uint8_t sets);

// The first key of an action; and a set's arrows, as "WASD" or "arrows" if they are those.
Text bindings_key_name(Action action, uint8_t sets);
Text bindings_arrows_name(uint8_t set, uint8_t sets);

// The default keys go by their place, so that WASD is the same four keys everywhere. A place is
// named by the character that it has on a US keyboard.
Key layout_place_of(TtyEvent event);

bool keyboard_is_shared(void);

// How many sets of keys steer just now: 0 in a menu, 1 for a person alone, who may use any.
uint8_t keyboard_sets(void);

// The seat that a set of keys steers: its own, or else the nearest that has a person. A person
// alone has pad 0, whatever their seat.
uint8_t keyboard_seat_of(uint8_t set);
uint8_t keyboard_pad_of(uint8_t set);

// The name of the keys that steer a seat; empty if nobody here does.
Text keyboard_keys_of(uint8_t seat);

// Whether an arrow stays down until the next one, for want of releases.
bool keyboard_latches(void);

// ## mouse.c
//
// The mouse: it works the menus, leads a paddle, and turns a snake.

// Returns the action of a hint that was clicked, or ACTION_NONE.
Action mouse_take(TtyEvent event, Input *input);

// In each frame of a game with held buttons, adds those that lead a sprite to the pointer.
void mouse_lead(Input *input);

// The keys have taken over.
void mouse_let_go(void);

// Asks the terminal for the reports that are of use just now.
void mouse_track(void);

#endif
