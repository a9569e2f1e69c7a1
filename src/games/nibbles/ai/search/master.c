// # Searching the duel
//
// The master tries moves in its head: it copies the state, steps the copy by the real rules, and
// goes on from there. A *ply* here is one move of all the snakes, and `voronoi.c` judges the
// positions at the last ply. This is *minimax*: the master takes the move with the highest value,
// expecting its rivals to take those with the lowest.
//
// Minimax is for games of turns, and snakes move at once. So the master pretends that it moves
// first, and that its rivals see that move and answer as one team. That is called *paranoid*
// search. It never counts on a rival's guessing wrong, so a win that it finds is certain, but for
// chance.
#include "games/nibbles/ai/search/master.h"

#include "base/memory.h"
#include "games/nibbles/ai/search/flood_fill.h"
#include "games/nibbles/ai/search/voronoi.h"

// Thinking is counted in nodes and not in time, so that a game repeats on any machine. A node is
// one visit to a cell, and other work counts as the visits that would take as long.
enum { NODE_BUDGET = 120000, NODES_A_STEP = 16, BYTES_A_NODE = 128, MAX_DEPTH = 12 };

// A win is worth less for each ply that it takes. So the master goes straight for one, and puts off
// a loss for as long as it can. A draw is a little worse than an even game.
enum { WON = VALUE_LIMIT + MAX_DEPTH, UNBOUNDED = WON + 1, DRAWN = -2 * WORTH_OF_APPLE };

typedef struct {
    uint8_t seat;
    uint8_t depth; // of this iteration, in plies
    uint32_t nodes;
    size_t state_size;
    GameState line[MAX_DEPTH + 1];         // the positions from the root to the current ply
    uint8_t pads[MAX_DEPTH][MAX_SEATS];    // the moves between them
    uint8_t killers[MAX_DEPTH][MAX_SEATS]; // the direction that last proved best
    Voronoi voronoi;
} Search;

static Nibbles *position_at(Search *search, uint8_t ply) {
    return (Nibbles *)&search->line[ply];
}

// One ply is always searched whole, so that there is a move.
static bool is_spent(const Search *search) {
    return search->nodes > NODE_BUDGET && search->depth > 1;
}

// ## What it knows
//
// The state holds the random generator, and a search that stepped it would know where every apple
// is going to fall. So the root gets a generator of the master's own, which makes a random warp a
// guess. Guessed food would only be noise, so none falls: the rules replace no apple while the
// field has more than it began with.
static void set_root(Search *search, const Nibbles *nibbles, Random *random) {
    const Field *field = &nibbles->field;
    search->state_size = offset_of_objects(field->columns, field->rows) +
                         (nibbles->object_count + 1U) * sizeof(Object);
    Nibbles *root = position_at(search, 0);
    __builtin_memcpy(root, nibbles, search->state_size);
    random_seed(&root->random, random_next(random));
    root->first_apples = 0;
    root->apples = UINT16_MAX;
    root->apples_a_bonus = 0;
}

// ## Which moves to try
//
// The rules will tell whether a move is a crash. This only leaves out those that plainly are.
static bool is_worth_trying(const Nibbles *nibbles, const Snake *snake, uint8_t direction) {
    CellIndex next = field_neighbor(&nibbles->field, snake->head, direction);
    uint8_t cell = CELL(&nibbles->field, next);
    bool is_worth = !IS_SOLID(cell) || IS_WARP(cell) || snake->ghost_moves > 0 || snake->has_shield;
    FOR_EACH_SNAKE(other, nibbles) {
        bool may_win = next == other->head && WINS_HEAD_ON(nibbles, snake, other);
        is_worth |= other->length > 0 && (next == other->tail || may_win);
    }
    return is_worth && direction != OPPOSITE(snake->heading);
}

// Pruning, below, saves most when the best move comes first. A move that was best in one position
// is often best in its neighbours, so that one leads: the *killer heuristic*. Returns how many
// moves there are. A snake with none goes straight on.
static uint8_t list_moves(Search *search, uint8_t ply, uint8_t seat, uint8_t *moves) {
    static const uint8_t turns[DIRECTIONS] = {0, 2, 3, 1}; // the same way, sideways, and back
    const Nibbles *nibbles = position_at(search, ply);
    const Snake *snake = &nibbles->snakes[seat];
    uint8_t count = 0;
    moves[0] = snake->heading;
    for (uint8_t i = 0; i < DIRECTIONS; i++) {
        uint8_t direction = search->killers[ply][seat] ^ turns[i];
        if (is_worth_trying(nibbles, snake, direction)) {
            moves[count++] = direction;
        }
    }
    return count > 0 ? count : 1;
}

// Three rivals have 27 answers to each move, and most make no difference. So only the nearest
// rival gets a choice, and any whose next move could end close by.
static bool is_threat(const Nibbles *nibbles, const Snake *own, const Snake *rival) {
    enum { CLOSE = 3 };
    const Field *field = &nibbles->field;
    uint8_t distance = field_distance(field, own->head, rival->head);
    bool is_so = true;
    FOR_EACH_SNAKE(other, nibbles) {
        is_so &= other == own || other->has_crashed ||
                 field_distance(field, own->head, other->head) >= distance;
    }
    for (uint8_t direction = 0; direction < DIRECTIONS && !is_so; direction++) {
        CellIndex next = destination(nibbles, rival->head, direction);
        is_so = next != OUTSIDE && field_distance(field, own->head, next) <= CLOSE;
    }
    return is_so;
}

// ## Alpha-beta
//
// Three functions call each other in a ring: the master chooses, its rivals reply, and the move is
// made. They pass down a window. By choices nearer the root, the master is already sure of `alpha`,
// and its rivals can already hold it to `beta`. A position that proves to lie outside the window
// will never be reached, so the rest of its moves are *pruned*. That changes no result, and at best
// doubles the depth.
typedef struct {
    int32_t alpha, beta;
} Window;

// NOLINTBEGIN(misc-no-recursion): as deep as MAX_DEPTH
static int32_t choose_replies(Search *search, uint8_t ply, uint8_t seat, Window window);
static int32_t make_move(Search *search, uint8_t ply, Window window);

static int32_t choose_own_move(Search *search, uint8_t ply, Window window) {
    uint8_t moves[DIRECTIONS];
    uint8_t count = list_moves(search, ply, search->seat, moves);
    int32_t best = -UNBOUNDED;
    for (uint8_t i = 0; i < count && best < window.beta; i++) {
        search->pads[ply][search->seat] = ARROW(moves[i]);
        int32_t value = choose_replies(search, ply, 0, window);
        if (is_spent(search)) {
            break; // this value is of half a search
        }
        if (value > best) {
            best = value;
            window.alpha = value > window.alpha ? value : window.alpha;
            search->killers[ply][search->seat] = moves[i];
        }
    }
    return best;
}

// The rivals from this seat on choose, one after another.
static int32_t choose_replies(Search *search, uint8_t ply, uint8_t seat, Window window) {
    const Nibbles *nibbles = position_at(search, ply);
    if (seat == nibbles->snake_count) {
        return make_move(search, ply, window);
    }
    const Snake *rival = &nibbles->snakes[seat];
    if (seat == search->seat || rival->has_crashed) {
        return choose_replies(search, ply, seat + 1, window);
    }
    uint8_t moves[DIRECTIONS];
    uint8_t count = list_moves(search, ply, seat, moves);
    count = is_threat(nibbles, &nibbles->snakes[search->seat], rival) ? count : 1;
    int32_t worst = UNBOUNDED;
    for (uint8_t i = 0; i < count && worst > window.alpha && !is_spent(search); i++) {
        search->pads[ply][seat] = ARROW(moves[i]);
        int32_t value = choose_replies(search, ply, seat + 1, window);
        if (value < worst) {
            worst = value;
            window.beta = value < window.beta ? value : window.beta;
            search->killers[ply][seat] = moves[i];
        }
    }
    return worst;
}

// Head-on crashes, warps, power-ups and the clock are all in the rules' step. The search only reads
// what came of it.
static int32_t make_move(Search *search, uint8_t ply, Window window) {
    const Nibbles *before = position_at(search, ply);
    Nibbles *after = position_at(search, ply + 1);
    uint8_t seat = search->seat;
    __builtin_memcpy(after, before, search->state_size);
    search->nodes += NODES_A_STEP + (uint32_t)search->state_size / BYTES_A_NODE;
    Events events = before->version == 1 ? nibbles_step_duel_v1(after, search->pads[ply])
                                         : nibbles_step_duel(after, search->pads[ply]);
    if (after->standing.score[seat] != before->standing.score[seat]) {
        return WON - ply;
    }
    if (after->draws != before->draws) {
        return DRAWN;
    }
    if ((events & EVENT_POINT) || after->snakes[seat].has_crashed) {
        return -(WON - ply);
    }
    return ply + 1 < search->depth ? choose_own_move(search, ply + 1, window)
                                   : voronoi_evaluate(&search->voronoi, after, &search->nodes);
}
// NOLINTEND(misc-no-recursion)

// ## Iterative deepening
//
// Nobody can tell beforehand how deep the budget will go. So the master searches one ply, then two,
// and so on until it is spent. Little is wasted: each search costs a fraction of the next, and
// leaves it good killers. The killer at the root is the answer. Since it is tried first, even an
// unfinished search replaces it only with a move that has proved better.
static uint8_t deepen(Search *search) {
    uint8_t moves[DIRECTIONS];
    bool is_decided = list_moves(search, 0, search->seat, moves) == 1;
    uint8_t *answer = &search->killers[0][search->seat];
    *answer = moves[0];
    for (search->depth = 1; search->depth <= MAX_DEPTH && !is_decided && !is_spent(search);
         search->depth++) {
        int32_t value = choose_own_move(search, 0, (Window){-UNBOUNDED, UNBOUNDED});
        is_decided = value > VALUE_LIMIT || value < -VALUE_LIMIT;
    }
    return *answer;
}

// The tables are too large for a thread's stack. Nothing in them outlasts the move.
uint8_t master_policy(const Nibbles *nibbles, AiState *ai) {
    Search *search = memory_resize(NULL, sizeof *search);
    if (search == NULL) {
        return 0;
    }
    search->seat = ai->seat;
    search->nodes = 0;
    for (uint8_t ply = 0; ply < MAX_DEPTH; ply++) {
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            search->killers[ply][seat] = nibbles->snakes[seat].heading;
            search->pads[ply][seat] = 0;
        }
    }
    set_root(search, nibbles, &ai->random);
    voronoi_prepare(&search->voronoi, nibbles, ai->seat, &search->nodes);
    uint8_t arrow = ARROW(deepen(search));
    memory_free(search);
    return arrow;
}
