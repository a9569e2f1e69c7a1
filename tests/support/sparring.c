#include "support/sparring.h"

#include <string.h>

#include "games/nibbles/modern.h"

enum { WON = 100000, CELL_OF_LENGTH = 40, MOVE_TO_APPLE = 4 };

typedef struct {
    const Setup *setup;
    uint8_t seat;
    bool seeks;
} Player;

static int evaluate(const Player *player, const Nibbles *nibbles) {
    static CellIndex queue[OUTSIDE];
    static int16_t moves[OUTSIDE]; // from 1 at the nearer head, and negative if that is the rival's
    const Field *field = &nibbles->field;
    const Snake *own = &nibbles->snakes[player->seat];
    const Snake *rival = &nibbles->snakes[!player->seat];
    memset(moves, 0, INDEX_AT(0, field->rows) * sizeof *moves);
    moves[queue[0] = rival->head] = -1;
    moves[queue[1] = own->head] = 1;
    int territory = 0;
    int to_apple = field->columns + field->rows;
    for (int done = 0, count = 2; done < count; done++) {
        int so_far = moves[queue[done]];
        int sign = so_far > 0 ? 1 : -1;
        territory += sign;
        if (sign > 0 && so_far < to_apple && IS_APPLE(CELL(field, queue[done]))) {
            to_apple = so_far;
        }
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            CellIndex next = field_neighbor(field, queue[done], direction);
            if (!IS_SOLID(CELL(field, next)) && moves[next] == 0) {
                moves[queue[count++] = next] = (int16_t)(so_far + sign);
            }
        }
    }
    int length = own->length * CELL_OF_LENGTH;
    return territory + (player->seeks ? length - to_apple * MOVE_TO_APPLE : -length);
}

// Minimax, in which the rival is taken to know the player's move.
// NOLINTNEXTLINE(misc-no-recursion): as deep as `depth`
static int search(const Player *player, const GameState *state, int depth, uint8_t *best_arrow) {
    const Nibbles *nibbles = (const Nibbles *)state;
    uint8_t seat = player->seat;
    int best = -2 * WON;
    for (int mine = 0; mine < DIRECTIONS; mine++) {
        int worst = mine == OPPOSITE(nibbles->snakes[seat].heading) ? best : 2 * WON;
        for (int theirs = 0; theirs < DIRECTIONS && worst > best; theirs++) {
            if (theirs == OPPOSITE(nibbles->snakes[!seat].heading)) {
                continue;
            }
            GameState next;
            uint8_t pads[MAX_SEATS] = {0};
            pads[seat] = ARROW(mine);
            pads[!seat] = ARROW(theirs);
            memcpy(&next, state, setup_state_size(player->setup));
            int value;
            if (player->setup->mode->step(&next, pads) & EVENT_POINT) {
                bool has_won = next.standing.score[seat] > state->standing.score[seat];
                bool has_lost = next.standing.score[!seat] > state->standing.score[!seat];
                value = has_won ? WON + depth : has_lost ? -WON - depth : -WON / 2;
            } else {
                value = depth > 1 ? search(player, &next, depth - 1, &(uint8_t){0})
                                  : evaluate(player, (const Nibbles *)&next);
            }
            worst = value < worst ? value : worst;
        }
        if (worst > best) {
            best = worst;
            *best_arrow = ARROW(mine);
        }
    }
    return best;
}

uint8_t seeker_pad(const Setup *setup, const GameState *state, uint8_t seat, int depth) {
    uint8_t pad = 0;
    search(&(Player){setup, seat, true}, state, depth, &pad);
    return pad;
}

int seeker_wins(Setup setup, int depth, int matches) {
    static GameState state;
    int wins = 0;
    for (int match = 0; match < matches; match++, setup.seed++) {
        uint8_t seeker = match % 2;
        game_start(&state, &setup);
        while (state.standing.result == RESULT_UNFINISHED) {
            uint8_t pads[MAX_SEATS] = {0};
            for (uint8_t seat = 0; seat < 2; seat++) {
                search(&(Player){&setup, seat, seat == seeker}, &state, depth, &pads[seat]);
            }
            setup.mode->step(&state, pads);
        }
        wins += result_winner(state.standing.result) == seeker;
    }
    return wins;
}
