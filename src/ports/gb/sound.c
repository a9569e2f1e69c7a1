#include "ports/gb/sound.h"

#include "core/art.h"
#include "ports/gb/hardware.h"
#include "shell/shell.h"

// Each channel has five registers, in this order.
enum { SWEEP, DUTY, ENVELOPE, PITCH_LOW, PITCH_HIGH, REGISTERS };
enum { FIRST_SQUARE = 0, SECOND_SQUARE = 1, NOISE = 3 };
#define CHANNEL(number) AT(0xFF10 + (number)*REGISTERS)
enum {
    POWER = 0x80,
    TRIGGER = 0x80,
    SILENT = 0x08
}; // silent with the DAC on, which spares a click

// An effect borrows the channel of the bass.
enum { MELODY, BASS, EFFECT, PLAYERS };

// Arrays rather than structs, which would cost a multiplication at each look.
static const Voice *voices[PLAYERS];
static const Note *next_notes[PLAYERS];
static uint8_t frames_left[PLAYERS]; // 0 if it has nothing to play
bool sound_is_playing;

// 131,072 divided by each frequency of the lowest octave. An octave up halves it.
static uint16_t period_of(uint8_t pitch) {
    static const uint16_t periods[12] = {2004, 1891, 1785, 1685, 1591, 1501,
                                         1417, 1337, 1262, 1192, 1125, 1062};
    uint8_t octave = 0;
    for (pitch -= PITCH_LOWEST; pitch >= 12; pitch -= 12) {
        octave++;
    }
    return periods[pitch] >> octave;
}

static volatile uint8_t *registers_of(uint8_t player) {
    if (voices[player]->wave == WAVE_NOISE) {
        return CHANNEL(NOISE);
    }
    return player == MELODY ? CHANNEL(FIRST_SQUARE) : CHANNEL(SECOND_SQUARE);
}

static void silence(volatile uint8_t *registers) {
    registers[ENVELOPE] = SILENT;
    registers[PITCH_HIGH] = TRIGGER;
}

static void set_voice(volatile uint8_t *registers, const Voice *voice) {
    registers[DUTY] = (uint8_t)(voice->wave << 6);
    registers[ENVELOPE] = (uint8_t)(voice->volume << 4 | voice->decay);
}

static void trigger(volatile uint8_t *registers, uint16_t setting) {
    registers[PITCH_LOW] = (uint8_t)setting;
    registers[PITCH_HIGH] = (uint8_t)(setting >> 8) | TRIGGER;
}

static void play_note(uint8_t player, uint8_t pitch) {
    volatile uint8_t *registers = registers_of(player);
    if (pitch == PITCH_REST) {
        silence(registers);
        return;
    }
    set_voice(registers, voices[player]);
    trigger(registers, registers == CHANNEL(NOISE)
                           ? (uint8_t)((uint8_t)(PITCH_HIGHEST - pitch) / 8 << 4 | 4)
                           : 2048 - period_of(pitch));
}

static void start(uint8_t player, const Voice *voice) {
    voices[player] = voice;
    next_notes[player] = voice->notes;
    frames_left[player] = 1;
    sound_is_playing = true;
}

static void stop(uint8_t player) {
    if (frames_left[player] > 0) {
        silence(registers_of(player));
        frames_left[player] = 0;
    }
}

// At its end a tune begins again, and an effect falls silent.
static void next_note(uint8_t player) {
    const Note *note = next_notes[player];
    if (note->frames == 0) {
        if (player == EFFECT) {
            silence(registers_of(EFFECT));
            sound_is_playing = frames_left[MELODY] > 0;
            return;
        }
        note = voices[player]->notes;
    }
    frames_left[player] = note->frames;
    next_notes[player] = note + 1;
    if (player != BASS || frames_left[EFFECT] == 0) {
        play_note(player, note->pitch);
    }
}

void sound_frame(void) {
    if (frames_left[EFFECT] > 0 && --frames_left[EFFECT] == 0) {
        next_note(EFFECT);
    }
    for (uint8_t player = MELODY; frames_left[MELODY] > 0 && player <= BASS; player++) {
        if (--frames_left[player] == 0) {
            next_note(player);
        }
    }
}

static void follow_scene(bool is_on) {
    if (is_on) {
        NR52 = POWER;
        NR50 = 0x77; // full volume
        NR51 = 0xFF; // every channel on both sides
    }
    if (!is_on || shell.view.scene != SCENE_TITLE) {
        stop(MELODY);
        stop(BASS);
        sound_is_playing = frames_left[EFFECT] > 0;
    } else if (frames_left[MELODY] == 0) {
        start(MELODY, &shell.view.game->art->tune[MELODY]);
        start(BASS, &shell.view.game->art->tune[BASS]);
    }
}

void sound_follow_view(void) {
    bool is_on = shell.settings.port[OPTION_SOUND] != 0;
    if (shell.view.changed & CHANGED_LINES) {
        follow_scene(is_on);
    }
    if (is_on && (shell.view.changed & CHANGED_EVENTS)) {
        stop(EFFECT);
        start(EFFECT, &sounds[shell.view.sound]);
    }
}
