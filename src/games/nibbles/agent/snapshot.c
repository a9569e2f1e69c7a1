// # Nibbles as bytes
//
// The order here is a stored format. What the setup decides, what only the view reads, and what can
// be counted again are left out.
#include "base/codec.h"
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

_Static_assert(STRIDE == 128 && OUTSIDE == 12288, "saved states hold path as these numbers");

static void transfer_count(Codec *codec, uint8_t *count) {
    codec_u8(codec, count, 0, UINT8_MAX);
}

// A cell of the field, or OUTSIDE.
static void transfer_index(Codec *codec, const Field *field, CellIndex *index) {
    codec_u16(codec, index, 0, OUTSIDE);
    codec_require(codec, *index == OUTSIDE ||
                             (X_OF(*index) < field->columns && Y_OF(*index) < field->rows));
}

// ## Cells
//
// Walls, warps and no-spawn ground stay as the level has them, and what it placed can only go.
static bool is_possible(const Nibbles *nibbles, CellIndex index, uint8_t cell, uint8_t at_start) {
    if (at_start == CELL_WALL || at_start == CELL_SEALED || IS_WARP(at_start)) {
        return cell == at_start;
    }
    if ((cell ^ at_start) & CELL_NO_SPAWN) {
        return false;
    }
    if ((cell & CELL_SNAKE) || CONTENT(cell) == CELL_FREE) {
        return true;
    }
    if (cell & CELL_NO_SPAWN) {
        return cell == at_start;
    }
    return cell == CELL_APPLE || (index == nibbles->bonus && nibbles->bonus_moves > 0);
}

static bool is_bonus(uint8_t cell) {
    return CLASS(cell) == CELL_BONUS && cell != CELL_KEY && cell <= CELL_LIFE;
}

// Returns how many cells the snakes cover.
static uint32_t transfer_cells(Nibbles *nibbles, Codec *codec) {
    Field *field = &nibbles->field;
    uint32_t covered = 0;
    nibbles->apples = 0;
    nibbles->fixed_apples = 0;
    field->free_cells = 0;
    for (uint8_t y = 0; y < field->rows; y++) {
        field->free_in_row[y] = 0;
        for (CellIndex index = INDEX_AT(0, y); index < INDEX_AT(field->columns, y); index++) {
            uint8_t *cell = &CELL(field, index);
            uint8_t at_start = *cell;
            codec_bytes(codec, cell, 1);
            codec_require(codec, is_possible(nibbles, index, *cell, at_start));
            covered += *cell >= CELL_SNAKE;
            if (*cell == CELL_FREE) {
                field_release(field, index);
            } else if (*cell == CELL_APPLE) {
                nibbles->apples++;
            } else if (*cell == (CELL_APPLE | CELL_NO_SPAWN)) {
                nibbles->fixed_apples++;
            }
        }
    }
    codec_require(codec, nibbles->bonus_moves == 0 || is_bonus(CELL(field, nibbles->bonus)));
    return covered;
}

// ## Snakes
//
// The body must lead from the tail to the head, through each jump in turn. A snake that moves no
// more may have begun one more jump.
static bool is_whole(const Field *field, const Snake *snake, bool moves_on) {
    uint8_t jumps = 0;
    CellIndex index = snake->tail;
    for (uint16_t left = snake->length; left > 0; left--) {
        if ((CELL(field, index) & (CELL_SNAKE | CELL_SEAT)) != snake->mark ||
            (index == snake->head) != (left == 1)) {
            return false;
        }
        if (jumps < snake->jump_count && snake->jumps[jumps].from == index) {
            jumps += (uint8_t)(left > 1 || !moves_on);
        }
        index = nibbles_along_body(field, snake, index);
    }
    if (snake->length == 0) {
        return snake->has_crashed && snake->head == OUTSIDE && snake->tail == OUTSIDE;
    }
    return jumps == snake->jump_count && !(CELL(field, snake->head) & CELL_WAY_OUT);
}

// Returns its length.
static uint16_t transfer_snake(const Nibbles *nibbles, Snake *snake, Codec *codec) {
    const Field *field = &nibbles->field;
    transfer_index(codec, field, &snake->head);
    transfer_index(codec, field, &snake->tail);
    codec_u16(codec, &snake->length, nibbles->snake_count > 2 ? 0 : 1, OUTSIDE);
    codec_u16(codec, &snake->growth, 0, INT16_MAX);
    codec_u8(codec, &snake->heading, 0, DIRECTIONS - 1);
    codec_flag(codec, &snake->has_crashed);
    transfer_count(codec, &snake->shrinkage);
    transfer_count(codec, &snake->ghost_moves);
    codec_flag(codec, &snake->has_shield);
    codec_u8(codec, &snake->jump_count, 0, MAX_JUMPS);
    for (uint8_t i = 0; i < snake->jump_count; i++) {
        transfer_index(codec, field, &snake->jumps[i].from);
        transfer_index(codec, field, &snake->jumps[i].to);
    }
    bool is_running = nibbles->standing.result == RESULT_UNFINISHED && !ROUND_IS_OVER(nibbles);
    if (codec_require(codec, !is_running || !snake->has_crashed || nibbles->snake_count > 2)) {
        codec_require(codec, is_whole(field, snake, is_running && !snake->has_crashed));
    }
    return snake->length;
}

// ## The game
//
// Each mode goes on only from the ends of a round that it knows.
static bool knows_round(const Nibbles *nibbles, bool has_lives) {
    switch (nibbles->round) {
    case ROUND_GOES_ON:
    case ROUND_NEW:
        return true;
    case ROUND_LOST:
        return has_lives;
    case ROUND_CLEARED:
        return nibbles->level > 0 && nibbles->level < CAMPAIGN_LEVELS;
    default:
        return nibbles->snake_count > 1;
    }
}

// Version 1's campaign goes through its levels in one match.
static void transfer_level(Nibbles *nibbles, Codec *codec) {
    uint8_t level = nibbles->level;
    codec_u8(codec, &level, level, level > 0 ? CAMPAIGN_LEVELS : 0);
    if (level != nibbles->level) {
        uint8_t frames = nibbles->standing.frames;
        nibbles_begin_level_v1(nibbles, level);
        nibbles->standing.frames = frames;
    }
}

static void transfer_modern(Nibbles *nibbles, Codec *codec) {
    bool has_lives = nibbles->lives > 0 || nibbles->level > 0;
    transfer_level(nibbles, codec);
    codec_u8(codec, &nibbles->round, 0, ROUND_P4);
    codec_require(codec, knows_round(nibbles, has_lives));
    codec_u8(codec, &nibbles->lives, 0, has_lives ? UINT8_MAX : 0);
    codec_random(codec, &nibbles->random);

    codec_u8(codec, &nibbles->frames_a_move, 1, INT8_MAX);
    transfer_count(codec, &nibbles->apples_since_speed_up);
    transfer_count(codec, &nibbles->slow_moves);
    transfer_count(codec, &nibbles->clock_frames);
    codec_u16(codec, &nibbles->seconds_left, 0, UINT16_MAX);

    codec_u16(codec, &nibbles->apples_to_go, 0, UINT16_MAX);
    transfer_index(codec, &nibbles->field, &nibbles->newest_apple);
    transfer_index(codec, &nibbles->field, &nibbles->bonus);
    transfer_count(codec, &nibbles->bonus_moves);
    transfer_count(codec, &nibbles->apples_since_bonus);
    codec_flag(codec, &nibbles->is_fruit_next);

    codec_u8(codec, &nibbles->first_start, 0, (uint8_t)(nibbles->snake_count - 1));
    transfer_count(codec, &nibbles->draws);
    codec_flag(codec, &nibbles->lost_a_life);

    uint32_t covered = transfer_cells(nibbles, codec);
    FOR_EACH_SNAKE(snake, nibbles) {
        covered -= transfer_snake(nibbles, snake, codec);
    }
    codec_require(codec, covered == 0);
}

static void transfer_place(Codec *codec, Place *place) {
    codec_u8(codec, &place->x, 0, CLASSIC_COLUMNS - 1);
    codec_u8(codec, &place->y, 0, CLASSIC_ROWS - 1);
}

// Its field wraps and its cells only count, so any moves and cells are safe.
static void transfer_classic(ClassicNibbles *classic, Codec *codec) {
    uint16_t length = classic->standing.score[0];
    bool is_over = classic->standing.result != RESULT_UNFINISHED;
    codec_require(codec, length > 0 && length < CLASSIC_LONGEST + is_over);
    codec_u32(codec, &classic->random);
    transfer_place(codec, &classic->head);
    transfer_place(codec, &classic->tail);
    transfer_place(codec, &classic->new_apple);
    codec_u8(codec, &classic->heading, 0, DIRECTIONS - 1);
    codec_u16(codec, &classic->body, 0, length);
    codec_u16(codec, &classic->oldest_move, 0, CLASSIC_LONGEST - 1);
    codec_bytes(codec, classic->moves, sizeof classic->moves);
    for (uint8_t y = 0; y < CLASSIC_ROWS; y++) {
        codec_bytes(codec, classic->cells[y], CLASSIC_COLUMNS);
    }
}

void nibbles_transfer(const Mode *mode, void *state, Codec *codec) {
    if (mode == &nibbles_classic) {
        transfer_classic(state, codec);
    } else {
        transfer_modern(state, codec);
    }
}
