// # A game as bytes
//
// The setup as text, then what has changed since the start, the built-in players, any recording,
// and a checksum. Loading starts the setup as usual and then reads the rest over it.
#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "formats/level_text.h"
#include "formats/setup_text.h"
#include "ports/library/handle.h"

static const char signature[] = "twobit state ";
enum { SNAPSHOT_VERSION = 1, SIGNATURE_SIZE = sizeof signature - 1, CHECKSUM_SIZE = 4 };

static uint32_t checksum_of(const uint8_t *bytes, size_t count) {
    uint32_t sum = CHECKSUM_START;
    for (size_t done = 0, part; done < count; done += part) {
        part = count - done < UINT16_MAX ? count - done : UINT16_MAX;
        sum = checksum_bytes(sum, &bytes[done], (uint16_t)part);
    }
    return sum;
}

// ## What is saved and loaded alike
static void transfer_state(const Twobit *game, GameState *state, Codec *codec) {
    Standing *standing = &state->standing;
    codec_u8(codec, &standing->frames, 1, UINT8_MAX);
    codec_u8(codec, &standing->result, 0, RESULT_COUNT - 1);
    codec_u16(codec, &standing->record, 0, UINT16_MAX);
    codec_u8(codec, &standing->stars, 0, MAX_STARS);
    for (uint8_t side = 0; side < TWOBIT_MAX_SEATS; side++) {
        codec_u16(codec, &standing->score[side], 0, UINT16_MAX);
    }
    game->environment->transfer(game->match->setup.mode, state, codec);
}

// A small memory goes along, and is safe with any bytes. A large one is only a plan, which its
// player makes again. So does a player whose memory has changed its size since.
typedef struct {
    Random random;
    uint8_t size;
    uint8_t memory[UINT8_MAX];
} SavedAi;

static void transfer_ai(SavedAi *ai, Codec *codec) {
    codec_random(codec, &ai->random);
    codec_u8(codec, &ai->size, 0, UINT8_MAX);
    codec_bytes(codec, ai->memory, ai->size);
}

typedef struct {
    uint32_t seed, steps;
    bool is_reseeded, is_recorded;
    uint8_t thinking;
} Progress;

static void transfer_progress(Progress *progress, Codec *codec) {
    codec_u32(codec, &progress->seed);
    codec_u32(codec, &progress->steps);
    codec_flag(codec, &progress->is_reseeded);
    codec_flag(codec, &progress->is_recorded);
    codec_u8(codec, &progress->thinking, 0, (1 << TWOBIT_MAX_SEATS) - 1);
}

static uint32_t recorded_steps(uint32_t steps) {
    return steps < REPLAY_MAX_STEPS ? steps : REPLAY_MAX_STEPS;
}

// ## Saving
static void save_text(Codec *codec, char *text, uint32_t length) {
    codec_u32(codec, &length);
    codec_bytes(codec, text, length);
}

static void save_setup(const Setup *setup, Codec *codec) {
    char text[LEVEL_TEXT_CAPACITY];
    Writer writer = WRITER_FOR(text);
    write_text(&writer, "%s%u\n", signature, SNAPSHOT_VERSION);
    codec_bytes(codec, text, writer.length);

    writer = WRITER_FOR(text);
    write_text(&writer, "%s mode=%s rules=%u", setup->game->name, setup->mode->name,
               setup->mode->rules_version);
    options_write(setup, &writer);
    for (uint8_t seat = 0; seat < setup_seats(setup); seat++) {
        write_text(&writer, " %s=%s", seat_words[seat], player_words[setup->players[seat]]);
    }
    save_text(codec, text, writer.length);

    writer = WRITER_FOR(text);
    if (setup->level != NULL) {
        level_write(setup->level, &writer);
    }
    save_text(codec, text, writer.length);
}

static void save_ai(const AiState *ai, const Mode *mode, Codec *codec) {
    SavedAi saved = {.random = ai->random, .size = mode->memory_size};
    memcpy(saved.memory, ai->memory, saved.size);
    transfer_ai(&saved, codec);
}

int32_t twobit_save(const Twobit *game, uint8_t *bytes, size_t capacity) {
    if (game == NULL || (bytes == NULL && capacity > 0)) {
        return TWOBIT_ERROR_ARGUMENT;
    }
    const Setup *setup = &game->match->setup;
    Codec codec = {.capacity = capacity};
    codec.output = bytes;
    save_setup(setup, &codec);
    transfer_progress(
        &(Progress){setup->seed, game->steps, game->is_reseeded, game->is_recorded, game->thinking},
        &codec);
    GameState state; // a codec writes to its members, and another thread may be reading the game
    memcpy(&state, &game->match->state, setup_state_size(setup));
    transfer_state(game, &state, &codec);
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (game->thinking >> seat & 1) {
            save_ai(game->ais[seat], setup->mode, &codec);
        }
    }
    if (game->is_recorded) {
        codec_bytes(&codec, game->replay.history, game->replay.steps * sizeof(StepPads));
    }
    uint32_t sum = codec.position <= capacity ? checksum_of(bytes, codec.position) : 0;
    codec_u32(&codec, &sum);
    return (int32_t)codec.position;
}

// ## Loading
static int32_t refuse(Writer *why, const char *cause) {
    write_text(why, "%s", cause);
    return TWOBIT_ERROR_FORMAT;
}

static int32_t refuse_as_damaged(Writer *why) {
    return refuse(why, "the saved state is damaged or cut");
}

// Leaves the codec between the signature's line and the checksum.
static int32_t open_snapshot(Codec *codec, Writer *why) {
    Slice text = {(const char *)codec->input,
                  codec->capacity < 32 ? (uint32_t)codec->capacity : 32};
    Slice line;
    Slice rest;
    uint32_t version;
    if (!slice_starts_with(text, signature) || !slice_split(text, '\n', &line, &rest) ||
        !slice_number(slice_after(line, SIGNATURE_SIZE), 10, &version) || version == 0) {
        return refuse(why, "these bytes are no saved state of twobit");
    }
    if (version > SNAPSHOT_VERSION) {
        return refuse(why, "the saved state is from a newer twobit");
    }
    uint32_t sum = 0;
    size_t end = codec->capacity - CHECKSUM_SIZE;
    codec->position = end;
    codec_u32(codec, &sum);
    *codec = (Codec){.input = codec->input, .capacity = end, .position = line.length + 1};
    return sum == checksum_of(codec->input, end) ? TWOBIT_OK : refuse_as_damaged(why);
}

static Slice load_text(Codec *codec) {
    uint32_t length = 0;
    codec_u32(codec, &length);
    if (codec->has_failed || !codec_require(codec, length <= codec->capacity - codec->position)) {
        return slice_of("");
    }
    codec->position += length;
    return (Slice){(const char *)&codec->input[codec->position - length], length};
}

static int32_t load_setup(Twobit **game, Progress *progress, Codec *codec, Writer *why) {
    Slice options = load_text(codec);
    Slice name = slice_take_word(&options);
    Slice level_text = load_text(codec);
    transfer_progress(progress, codec);
    if (codec->has_failed) {
        return refuse_as_damaged(why);
    }
    SharedLevel *level = NULL;
    Setup setup;
    int32_t error = TWOBIT_OK;
    if (level_text.length > 0) {
        error = shared_level_read(&level, level_text, slice_of("level"), why);
    }
    if (error == TWOBIT_OK) {
        error = setup_from_text(&setup, name, options, shared_level_get(level), why);
    }
    if (error == TWOBIT_OK) {
        setup.seed = setup.mode->is_daily ? setup.seed : progress->seed;
        *game = handle_create(&setup, level);
        error = *game != NULL ? TWOBIT_OK : report_error(why, TWOBIT_ERROR_MEMORY);
    }
    shared_level_release(level);
    return error == TWOBIT_OK || error == TWOBIT_ERROR_MEMORY ? error : TWOBIT_ERROR_FORMAT;
}

// These two return false if there is no memory.
static bool load_ai(Twobit *game, uint8_t seat, Codec *codec) {
    SavedAi saved = {0};
    transfer_ai(&saved, codec);
    AiState *ai = handle_ai(game, seat);
    if (ai != NULL) {
        bool fits = saved.size == game->match->setup.mode->memory_size;
        ai->random = saved.random;
        memcpy(ai->memory, saved.memory, fits ? saved.size : 0);
    }
    return ai != NULL;
}

static bool load_recording(Twobit *game, uint32_t steps, Codec *codec) {
    if (codec->has_failed ||
        !codec_require(codec, steps * sizeof(StepPads) == codec->capacity - codec->position)) {
        return true;
    }
    if (twobit_record(game) != TWOBIT_OK || !handle_reserve_steps(game, steps)) {
        return false;
    }
    uint8_t *pads = (uint8_t *)game->replay.history;
    codec_bytes(codec, pads, steps * sizeof(StepPads));
    for (size_t i = 0; i < steps * sizeof(StepPads); i++) {
        codec_require(codec, pads[i] <= PAD_GAME_BUTTONS);
    }
    game->replay.steps = steps;
    return true;
}

static int32_t load_play(Twobit *game, const Progress *progress, Codec *codec, Writer *why) {
    bool has_memory = true;
    transfer_state(game, &game->match->state, codec);
    game->match->setup.seed = progress->seed;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        has_memory &= !(progress->thinking >> seat & 1) || load_ai(game, seat, codec);
    }
    if (progress->is_recorded) {
        has_memory &= load_recording(game, recorded_steps(progress->steps), codec);
    }
    game->steps = progress->steps;
    game->is_reseeded = progress->is_reseeded;
    if (!has_memory) {
        return report_error(why, TWOBIT_ERROR_MEMORY);
    }
    return codec_require(codec, codec->position == codec->capacity) ? TWOBIT_OK
                                                                    : refuse_as_damaged(why);
}

int32_t twobit_load(Twobit **game, const uint8_t *bytes, size_t count, TwobitMessage *message) {
    Writer why = message_writer(message);
    if (game == NULL || bytes == NULL) {
        return report_error(&why, TWOBIT_ERROR_ARGUMENT);
    }
    Codec codec = {.input = bytes, .capacity = count};
    Progress progress = {0};
    Twobit *made = NULL;
    int32_t error = open_snapshot(&codec, &why);
    if (error == TWOBIT_OK) {
        error = load_setup(&made, &progress, &codec, &why);
    }
    if (error == TWOBIT_OK) {
        error = load_play(made, &progress, &codec, &why);
    }
    if (error == TWOBIT_OK) {
        *game = made;
    } else {
        twobit_free(made);
    }
    return error;
}
