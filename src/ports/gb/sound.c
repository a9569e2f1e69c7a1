#include "ports/gb/sound.h"

#include "core/art.h"
#include "ports/gb/hardware.h"
#include "shell/shell.h"

// Each channel has five registers, in this order.
enum { SWEEP, DUTY, ENVELOPE, PITCH_LOW, PITCH_HIGH, REGISTERS };
enum { FIRST_SQUARE = 0, SECOND_SQUARE = 1, NOISE = 3 };
enum { POWER = 0x80, TRIGGER = 0x80, SILENT = 0x08 }; // silent with the DAC on, which spares a click

// An effect borrows the channel of the bass.
enum { MELODY, BASS, EFFECT, PLAYERS };

typedef struct {
    const Voice *voice; // NULL if it has nothing to play
    const Note *next;
    uint8_t frames_left;
} Player;

static Player players[PLAYERS];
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

static void play_note(uint8_t channel, const Voice *voice, uint8_t pitch) {
    volatile uint8_t *registers = AT(0xFF10) + (uint8_t)(channel * REGISTERS);
    uint16_t setting = 0;
    uint8_t envelope = SILENT;
    if (pitch != PITCH_REST) {
        envelope = (uint8_t)(voice->volume << 4 | voice->decay);
        setting = channel == NOISE ? (uint8_t)((PITCH_HIGHEST - pitch) / 8 << 4 | 4)
                                   : 2048 - period_of(pitch);
        registers[DUTY] = (uint8_t)(voice->wave << 6);
    }
    registers[ENVELOPE] = envelope;
    registers[PITCH_LOW] = (uint8_t)setting;
    registers[PITCH_HIGH] = (uint8_t)(setting >> 8) | TRIGGER;
}

static void start(uint8_t index, const Voice *voice) {
    Player *player = &players[index];
    player->voice = voice;
    player->next = voice->notes;
    player->frames_left = 1;
    sound_is_playing = true;
}

static uint8_t channel_of(uint8_t index) {
    if (players[index].voice->wave == WAVE_NOISE) {
        return NOISE;
    }
    return index == MELODY ? FIRST_SQUARE : SECOND_SQUARE;
}

static void stop(uint8_t index) {
    if (players[index].voice != NULL) {
        play_note(channel_of(index), NULL, PITCH_REST);
        players[index].voice = NULL;
    }
}

static void next_note(uint8_t index) {
    Player *player = &players[index];
    if (player->next->frames == 0 && index == EFFECT) {
        stop(EFFECT);
        sound_is_playing = players[MELODY].voice != NULL;
        return;
    }
    const Note *note = player->next->frames > 0 ? player->next : player->voice->notes;
    if (index != BASS || players[EFFECT].voice == NULL) {
        play_note(channel_of(index), player->voice, note->pitch);
    }
    player->frames_left = note->frames;
    player->next = note + 1;
}

void sound_frame(void) {
    Player *player = players;
    for (uint8_t index = 0; index < PLAYERS; index++, player++) {
        if (player->voice != NULL && --player->frames_left == 0) {
            next_note(index);
        }
    }
}

static void follow_scene(bool is_on) {
    if (is_on) {
        NR52 = POWER;
        NR50 = 0x77; // full volume
        NR51 = 0xFF; // every channel on both sides
    }
    if (!is_on || shell_view.scene != SCENE_TITLE) {
        stop(MELODY);
        stop(BASS);
        sound_is_playing = players[EFFECT].voice != NULL;
    } else if (players[MELODY].voice == NULL) {
        start(MELODY, &shell_view.game->art->tune[MELODY]);
        start(BASS, &shell_view.game->art->tune[BASS]);
    }
}

void sound_follow_view(void) {
    bool is_on = shell_settings.port[OPTION_SOUND] != 0;
    if (shell_view.changed & CHANGED_LINES) {
        follow_scene(is_on);
    }
    if (is_on && (shell_view.changed & CHANGED_SOUND)) {
        stop(EFFECT);
        start(EFFECT, &sounds[shell_view.sound]);
    }
}
