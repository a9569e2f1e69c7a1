#include "games/nibbles/ai/search/trial.h"

#include "core/bytes.h"

enum { NEVER = UINT16_MAX };

// ## Moving
static void stamp(Trial *trial, Spot spot, uint16_t opens_at) {
    trial->trail[opens_at] = spot;
    trial->opens_at[spot] = opens_at;
    if (trial->streets.exits[spot][EXIT_AWAY] == OUTSIDE) {
        trial->rim_opens_at = opens_at;
    }
}

void trial_start(Trial *trial, const Field *field, const Snake *snake) {
    bytes_clear(trial->opens_at, SPOT(0, field->rows) * sizeof *trial->opens_at);
    trial->opens_at[OUTSIDE] = NEVER;
    trial->length = snake->length;
    trial->area = (uint16_t)(field->columns * field->rows);
    trial->moves = 0;
    trial->shelter = 0;
    trial->rim_opens_at = 0;
    Spot spot = snake->tail;
    for (uint16_t i = 1; i <= snake->length; i++) {
        stamp(trial, spot, i);
        spot = field_neighbor(field, spot, field->cells[spot] & CELL_WAY_OUT);
    }
    trial->first_rim_opens_at = trial->rim_opens_at;
}

// The head can only have stamped over as many cells of the body as it has made moves.
void trial_rewind(Trial *trial) {
    for (uint16_t i = 1; i <= trial->moves; i++) {
        trial->opens_at[trial->trail[trial->length + i]] = 0;
    }
    for (uint16_t i = 1; i <= trial->moves && i <= trial->length; i++) {
        trial->opens_at[trial->trail[i]] = i;
    }
    trial->moves = 0;
    trial->shelter = 0;
    trial->rim_opens_at = trial->first_rim_opens_at;
}

// Free cells that lie along a body are slow to reach, and a body that lies along itself has fewer
// of them. So a move earns shelter for as long as the exit that it passes stays shut. The share
// that the edge earns was found by trying.
void trial_move(Trial *trial, Spot spot) {
    const Spot *exits = trial->streets.exits[trial_head(trial)];
    Spot passed = exits[spot == exits[EXIT_ROUND] ? EXIT_AWAY : EXIT_ROUND];
    uint16_t now = ++trial->moves;
    if (passed == OUTSIDE) {
        trial->shelter += trial->length * 3U / 4;
    } else if (trial->opens_at[passed] > now) {
        trial->shelter += (uint16_t)(trial->opens_at[passed] - now);
    }
    stamp(trial, spot, trial->length + now);
}

// ## Judging
//
// This looks down one way only, and allows for a meal that holds the tail.
bool trial_outlives(Trial *trial, uint16_t moves) {
    if (trial->moves > moves) {
        return true;
    }
    bytes_clear(trial->is_seen, SPOT(0, trial->streets.rows));
    Spot spot = trial_head(trial);
    for (uint16_t now = trial->moves; now <= moves; now++) {
        const Spot *exits = trial->streets.exits[spot];
        spot = exits[EXIT_ROUND];
        if (trial->opens_at[spot] > now || trial->is_seen[spot]) {
            spot = exits[EXIT_AWAY];
        }
        if (trial->opens_at[spot] > now || trial->is_seen[spot]) {
            return false;
        }
        trial->is_seen[spot] = true;
    }
    return true;
}

// A move that is sheltered for as long as the snake lies there is free.
int32_t trial_cost_so_far(const Trial *trial) {
    uint64_t saved = (uint64_t)trial->shelter * MOVE_COST / trial->length;
    return trial->moves * MOVE_COST - (int32_t)saved;
}

// The next apple falls on any free cell, so this is the mean distance to them. The flood waits at a
// body until the tail has gone by, which is what makes cells that are cut off expensive.
int32_t trial_cost_to_come(Trial *trial) {
    uint16_t start = trial->moves - 1; // the meal holds the tail for a move
    uint16_t last_stamp = trial->length + trial->moves;
    uint32_t free_cells = (uint32_t)(trial->area - trial->length - 1);
    bytes_clear(trial->is_seen, SPOT(0, trial->streets.rows));
    trial->queue[0] = trial_head(trial);
    uint32_t done = 0;
    uint32_t count = 1;
    uint32_t unreached = free_cells;
    uint32_t total = 0;
    for (uint32_t now = start + 1U; unreached > 0 && (done < count || now <= last_stamp); now++) {
        uint32_t end = count;
        total += unreached;
        Spot vacated = now <= last_stamp ? trial->trail[now] : OUTSIDE;
        if (trial->is_seen[vacated] && trial->opens_at[vacated] == now) {
            trial->queue[count++] = vacated;
        }
        // Most of the time goes here. Sums stand in for branches, which would be hard to predict.
        for (; done < end; done++) {
            const Spot *exits = trial->streets.exits[trial->queue[done]];
            for (uint8_t exit = 0; exit < EXITS; exit++) {
                Spot next = exits[exit];
                uint32_t is_new = !trial->is_seen[next];
                trial->is_seen[next] = true;
                trial->queue[count] = next;
                count += is_new & (trial->opens_at[next] <= now);
                unreached -= is_new & (trial->opens_at[next] <= start);
            }
        }
    }
    return free_cells == 0 ? 0 : (int32_t)((uint64_t)total * MOVE_COST / free_cells);
}
