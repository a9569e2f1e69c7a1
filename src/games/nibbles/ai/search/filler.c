#include "games/nibbles/ai/search/filler.h"

// The arrow that takes the head to a cell, or 0 if it cannot go there and live.
static uint8_t arrow_to(const Field *field, const Snake *snake, CellIndex index) {
    bool is_open = !IS_SOLID(field->cells[index]) || (index == snake->tail && snake->growth == 0);
    for (uint8_t direction = 0; is_open && direction < DIRECTIONS; direction++) {
        if (direction != OPPOSITE(snake->heading) &&
            field_neighbor(field, snake->head, direction) == index) {
            return ARROW(direction);
        }
    }
    return 0;
}

// The caller may have ignored an arrow, or gone on to another game. So a route is followed only
// while the snake and the apple are where it expects them.
static bool route_fits(const Filler *filler, const Field *field, const Snake *snake) {
    const Route *route = &filler->route;
    return filler->moves_made < route->moves && snake->head == route->path[filler->moves_made] &&
           snake->length == route->rollout.length && snake->growth == 0 &&
           snake->tail == route_tail(route, filler->moves_made) &&
           (!route->eats || field->cells[route->path[route->moves]] == CELL_APPLE) &&
           arrow_to(field, snake, route->path[filler->moves_made + 1]) != 0;
}

uint8_t filler_policy(Filler *filler, const Nibbles *nibbles, Random *random) {
    const Field *field = &nibbles->field;
    const Snake *snake = &nibbles->snakes[0];
    Route *route = &filler->route;
    if (snake->jump_count > 0) {
        return 0; // its body has a gap, where it passed through something
    }
    if (!route_fits(filler, field, snake)) {
        route->moves = 0;
        filler->moves_made = 0;
        Bounds bounds;
        if (!streets_find_bounds(&bounds, field)) {
            return 0;
        }
        Streets *streets = &route->rollout.streets;
        uint16_t off_street = streets_fit(streets, &bounds, field, snake);
        // A tail that stays put opens no cells, so until it moves none may be cut off.
        if (snake->growth > 0) {
            return off_street > 0
                       ? 0
                       : arrow_to(field, snake, streets_tour(streets, field, snake->head));
        }
        route_find(route, nibbles, off_street, random);
    }
    return route->moves == 0 ? 0 : arrow_to(field, snake, route->path[++filler->moves_made]);
}
