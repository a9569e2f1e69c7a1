#include "games/nibbles/ai/search/rollout.h"

#include "base/bytes.h"

enum { NEVER = UINT16_MAX };

// ## Moving
static void stamp(Rollout *rollout, CellIndex index, uint16_t opens_at) {
    rollout->trail[opens_at] = index;
    rollout->opens_at[index] = opens_at;
    if (rollout->streets.exits[index][EXIT_AWAY] == OUTSIDE) {
        rollout->rim_opens_at = opens_at;
    }
}

void rollout_start(Rollout *rollout, const Field *field, const Snake *snake) {
    bytes_clear(rollout->opens_at, INDEX_AT(0, field->rows) * sizeof *rollout->opens_at);
    rollout->opens_at[OUTSIDE] = NEVER;
    rollout->is_seen[OUTSIDE] = false;
    rollout->length = snake->length;
    rollout->area = (uint16_t)(rollout->streets.bounds.columns * rollout->streets.bounds.rows);
    rollout->moves = 0;
    rollout->shelter = 0;
    rollout->rim_opens_at = 0;
    CellIndex index = snake->tail;
    for (uint16_t i = 1; i <= snake->length; i++) {
        stamp(rollout, index, i);
        index = field_neighbor(field, index, CELL(field, index) & CELL_WAY_OUT);
    }
    rollout->first_rim_opens_at = rollout->rim_opens_at;
}

// The head can only have stamped over as many cells of the body as it has made moves.
void rollout_rewind(Rollout *rollout) {
    for (uint16_t i = 1; i <= rollout->moves; i++) {
        rollout->opens_at[rollout->trail[rollout->length + i]] = 0;
    }
    for (uint16_t i = 1; i <= rollout->moves && i <= rollout->length; i++) {
        rollout->opens_at[rollout->trail[i]] = i;
    }
    rollout->moves = 0;
    rollout->shelter = 0;
    rollout->rim_opens_at = rollout->first_rim_opens_at;
}

// Free cells that lie along a body are slow to reach, and a body that lies along itself has fewer
// of them. So a move earns shelter for as long as the exit that it passes stays shut. The share
// that the edge earns was found by trying.
void rollout_move(Rollout *rollout, CellIndex index) {
    const CellIndex *exits = rollout->streets.exits[rollout_head(rollout)];
    CellIndex passed = exits[index == exits[EXIT_ROUND] ? EXIT_AWAY : EXIT_ROUND];
    uint16_t now = ++rollout->moves;
    if (passed == OUTSIDE) {
        rollout->shelter += rollout->length * 3U / 4;
    } else if (rollout->opens_at[passed] > now) {
        rollout->shelter += (uint16_t)(rollout->opens_at[passed] - now);
    }
    stamp(rollout, index, rollout->length + now);
}

// ## Judging
static void forget_seen(Rollout *rollout) {
    const Bounds *bounds = &rollout->streets.bounds;
    bytes_clear(rollout->is_seen, INDEX_AT(0, bounds->top + bounds->rows));
}

// This looks down one way only, and allows for a meal that holds the tail.
bool rollout_outlives(Rollout *rollout, uint16_t moves) {
    if (rollout->moves > moves) {
        return true;
    }
    forget_seen(rollout);
    CellIndex index = rollout_head(rollout);
    for (uint16_t now = rollout->moves; now <= moves; now++) {
        const CellIndex *exits = rollout->streets.exits[index];
        index = exits[EXIT_ROUND];
        if (rollout->opens_at[index] > now || rollout->is_seen[index]) {
            index = exits[EXIT_AWAY];
        }
        if (rollout->opens_at[index] > now || rollout->is_seen[index]) {
            return false;
        }
        rollout->is_seen[index] = true;
    }
    return true;
}

// A move that is sheltered for as long as the snake lies there is free.
int32_t rollout_cost_so_far(const Rollout *rollout) {
    uint64_t saved = (uint64_t)rollout->shelter * MOVE_COST / rollout->length;
    return rollout->moves * MOVE_COST - (int32_t)saved;
}

// The next apple falls on any free cell, so this is the mean distance to them. The flood waits at a
// body until the tail has gone by, which is what makes cells that are cut off expensive.
int32_t rollout_cost_to_come(Rollout *rollout) {
    uint16_t start = rollout->moves - 1; // the meal holds the tail for a move
    uint16_t last_stamp = rollout->length + rollout->moves;
    uint32_t free_cells = (uint32_t)(rollout->area - rollout->length - 1);
    forget_seen(rollout);
    rollout->queue[0] = rollout_head(rollout);
    uint32_t done = 0;
    uint32_t count = 1;
    uint32_t unreached = free_cells;
    uint32_t total = 0;
    for (uint32_t now = start + 1U; unreached > 0 && (done < count || now <= last_stamp); now++) {
        uint32_t end = count;
        total += unreached;
        CellIndex vacated = now <= last_stamp ? rollout->trail[now] : OUTSIDE;
        if (rollout->is_seen[vacated] && rollout->opens_at[vacated] == now) {
            rollout->queue[count++] = vacated;
        }
        // Most of the time goes here. Sums stand in for branches, which would be hard to predict.
        for (; done < end; done++) {
            const CellIndex *exits = rollout->streets.exits[rollout->queue[done]];
            for (uint8_t exit = 0; exit < EXITS; exit++) {
                CellIndex next = exits[exit];
                uint32_t is_new = !rollout->is_seen[next];
                rollout->is_seen[next] = true;
                rollout->queue[count] = next;
                count += is_new & (rollout->opens_at[next] <= now);
                unreached -= is_new & (rollout->opens_at[next] <= start);
            }
        }
    }
    return free_cells == 0 ? 0 : (int32_t)((uint64_t)total * MOVE_COST / free_cells);
}
