// What a frame costs on the cartridges. `bench "pong classic"` says where one game's cycles go.
#include "cartridge/twin.h"

enum { FRAMES = 6000, PLACES = ROM_BYTES, BANK_SIZE = 0x4000 };

typedef struct {
    uint32_t total, worst, over_half;
    uint32_t total_at[PLACES], worst_at[PLACES]; // by place in the ROM
} Cost;

static bool is_profiling;

static void measure(const char *words, int model, Cost *cost) {
    static uint32_t cycles_at[PLACES];
    for (uint32_t seed = 1, count = 0; count < FRAMES; seed++) {
        Setup setup = setup_of(words, seed);
        Twin *twin = twin_start(&setup, model);
        twin->cycle_limit = UINT32_MAX;
        console_profile(twin->console, cycles_at);
        while (count < FRAMES && twin->match.phase < MATCH_ENDING) {
            if (is_profiling) {
                memset(cycles_at, 0, sizeof cycles_at);
            }
            uint32_t cycles = twin_frame(twin, 0);
            if (!twin->was_in_play) {
                continue;
            }
            count++;
            cost->total += cycles;
            cost->over_half += cycles > FRAME_CYCLES / 2;
            for (uint32_t place = 0; is_profiling && place < PLACES; place++) {
                cost->total_at[place] += cycles_at[place];
            }
            if (cycles > cost->worst) {
                cost->worst = cycles;
                memcpy(cost->worst_at, cycles_at, sizeof cycles_at);
            }
        }
    }
}

static Cost *cost_of(const char *words) {
    static Cost cost;
    memset(&cost, 0, sizeof cost);
    for (int model = 0; model < MODELS; model++) {
        measure(words, model, &cost);
    }
    return &cost;
}

static void print_profile(const char *words) {
    static char names[PLACES + 1][64];
    char path[64];
    snprintf(path, sizeof path, BUILD "/rom/%s.noi", setup_of(words, 0).game->name);
    const char *line = contents(path, NULL);
    for (; (line = strstr(line, "DEF ")) != NULL; line++) {
        // Names like s__CODE and l__CODE are of areas.
        int length = (int)strcspn(line + 4, " ");
        unsigned long address = strtoul(line + 4 + length, NULL, 16);
        if (strncmp(line + 5, "__", 2) != 0 && (address & 0xFFFF) < 2UL * BANK_SIZE) {
            snprintf(names[(address >> 16) * BANK_SIZE + address % BANK_SIZE], sizeof *names,
                     "%.*s", length, line + 4);
        }
    }
    is_profiling = true;
    const Cost *cost = cost_of(words);
    for (uint32_t first = 0, place = 0; first < PLACES; first = place) {
        uint32_t total = 0;
        uint32_t worst = 0;
        do {
            total += cost->total_at[place];
            worst += cost->worst_at[place];
        } while (++place < PLACES && names[place][0] == '\0');
        if (total >= MODELS * FRAMES * 5 || worst >= 50) {
            printf("%-52s %6u %6u\n", names[first], total / (MODELS * FRAMES), worst);
        }
    }
}

int main(int argc, char **argv) {
    const char *games[] = {"pong classic",
                           "pong modern p1=expert p2=expert",
                           "pong ladder level=8 p1=expert",
                           "nibbles classic apples=99 length=20",
                           "nibbles endless rules=2 apples=20",
                           "nibbles endless rules=2 speed=9 p1=expert apples=20",
                           "nibbles adventure level=12 p1=expert",
                           "nibbles campaign rules=2 p1=expert",
                           "nibbles duel p1=expert p2=expert",
                           "nibbles duel rules=1 speed=9 p1=expert p2=expert apples=40"};
    printf("%-52s %6s %6s %10s\n", "cartridge: M-cycles a frame, outside HALT", "mean", "worst",
           "over half");
    if (argc > 1) {
        print_profile(argv[1]);
    }
    for (size_t i = 0; argc == 1 && i < COUNT(games); i++) {
        const Cost *cost = cost_of(games[i]);
        printf("%-52s %6u %6u %9.2f%%\n", games[i], cost->total / (MODELS * FRAMES), cost->worst,
               100.0 * cost->over_half / (MODELS * FRAMES));
    }
    return 0;
}
