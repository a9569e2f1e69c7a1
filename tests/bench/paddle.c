// How well a modelled player does against `hard`, with each way of working the keys. The model sees
// where the ball will arrive after a reaction time, with an error that shrinks as it comes closer.
#include "games/pong/modern.h"
#include "ports/terminal/input/input.h"
#include "support/setups.h"
#include "support/testing.h"

enum { MATCHES = 300, MAX_STEPS = 100000 };

// In frames: a reaction; how soon a finger can press again; the system's first and later repeats.
enum { REACTION = 14, TAP_INTERVAL = 9, REPEAT_DELAY = 30, REPEAT_INTERVAL = 2 };
enum { CLOSE_ENOUGH = 7 };

typedef enum { RELEASES, TAPS, HOLDS } Habit;

typedef struct {
    Habit habit;
    Held held;
    Random random;
    int news, news_age, error, goal;
    uint8_t key;
    int since_press;
} Player;

static int arrival(const Ball *ball) {
    int span = BALL_LOWEST - COURT_TOP;
    int y = (ball->y + ball->slope * (ball->x - LEFT_PADDLE_X - PADDLE_WIDTH)) / 256 - COURT_TOP;
    y = abs(y) % (2 * span);
    return COURT_TOP + (y > span ? 2 * span - y : y);
}

// The arrow that brings the middle of the paddle to a ball at this height.
static uint8_t arrow_to(const Pong *pong, int ball_y, int slack) {
    int offset = ball_y + BALL_SIZE / 2 - pong->paddles[0].y - PADDLE_HEIGHT / 2;
    return offset < -slack ? PAD_UP : offset > slack ? PAD_DOWN : 0;
}

static uint8_t wanted_arrow(Player *player, const Pong *pong) {
    if (player->news != pong->news) {
        player->news = pong->news;
        player->news_age = 0;
        player->error = (int)random_below(&player->random, 61) - 30;
    }
    if (++player->news_age > REACTION) {
        bool is_coming = pong->ball.towards == 0 && pong->serve_steps == 0;
        player->goal = is_coming ? arrival(&pong->ball) + player->error * (pong->ball.x + 20) / 180
                                 : (COURT_TOP + BALL_LOWEST) / 2;
    }
    return arrow_to(pong, player->goal, CLOSE_ENOUGH);
}

static void work_keys(Player *player, uint8_t wanted) {
    HoldStyle style = player->habit == RELEASES ? HOLD_UNTIL_RELEASE : HOLD_BRIEFLY;
    player->since_press++;
    if (wanted != player->key || player->habit == TAPS) {
        held_release(&player->held, player->habit == RELEASES ? player->key : 0);
        player->key = 0;
    }
    if (wanted != 0 && player->key == 0 && player->since_press >= TAP_INTERVAL) {
        player->key = wanted;
        player->since_press = 0;
        held_press(&player->held, wanted, style);
    } else if (player->key != 0 && player->since_press >= REPEAT_DELAY &&
               player->since_press % REPEAT_INTERVAL == 0) {
        held_press(&player->held, wanted, style);
    }
}

static bool wins(Habit habit, bool glides, uint32_t seed) {
    static GameState state;
    static AiState ai;
    Setup setup = setup_of("pong modern p2=hard", seed);
    const Pong *pong = (const Pong *)&state;
    Player player = {.habit = habit, .goal = PADDLE_MIDDLE};
    random_seed(&player.random, seed);
    game_start(&state, &setup);
    ai_start(&ai, &setup, 1);
    for (int step = 0; step < MAX_STEPS && state.standing.result == RESULT_UNFINISHED; step++) {
        work_keys(&player, wanted_arrow(&player, pong));
        uint8_t to_ball = glides ? arrow_to(pong, PIXELS(pong->ball.y), 1) : 0;
        uint8_t pads[MAX_SEATS] = {held_next_frame(&player.held, to_ball),
                                   setup.mode->policy(&state, &ai)};
        setup.mode->step(&state, pads);
    }
    return state.standing.result == RESULT_P1;
}

int main(void) {
    static const char *const names[] = {"with releases", "tapping", "holding"};
    printf("wins against hard  without glide  with glide\n");
    for (Habit habit = RELEASES; habit <= HOLDS; habit++) {
        int won[2] = {0};
        for (uint32_t i = 0; i < 2 * MATCHES; i++) {
            won[i % 2] += wins(habit, i % 2, i / 2);
        }
        printf("%-18s %12d%% %10d%%\n", names[habit], 100 * won[0] / MATCHES,
               100 * won[1] / MATCHES);
    }
    return 0;
}
