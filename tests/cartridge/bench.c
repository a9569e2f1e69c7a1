// What a frame costs on the cartridges. `bench WORDS` also says where one game's cycles go.
#include "cartridge/twin.h"

static uint32_t profile[0x10000];
static uint32_t worst_profile[0x10000];

// Returns the mean, over frames in play.
static uint32_t measure(const char *words, int model, uint32_t frames, uint32_t *worst) {
    uint64_t sum = 0;
    uint32_t count = 0;
    for (uint32_t seed = 1; count < frames; seed++) {
        Setup setup = setup_of(words, seed);
        Twin *twin = twin_start(&setup, model);
        console_profile(twin->console, profile);
        while (count < frames && twin->play.phase < PLAY_ENDING) {
            uint32_t cycles = twin_frame(twin, 0);
            sum += twin->was_in_play ? cycles : 0;
            count += twin->was_in_play;
            if (twin->was_in_play && cycles > *worst) {
                *worst = cycles;
                memcpy(worst_profile, profile, sizeof profile);
            }
            if (getenv("WORST") != NULL) {
                memset(profile, 0, sizeof profile);
            }
        }
    }
    return sum / count;
}

int main(int argc, char **argv) {
    const char *games[] = {"pong classic",
                           "pong modern p1=expert p2=expert",
                           "nibbles classic apples=99 length=20",
                           "nibbles endless speed=9 p1=expert apples=20",
                           "nibbles campaign p1=expert",
                           "nibbles duel speed=9 p1=expert p2=expert apples=40"};
    uint32_t worst = 0;
    if (argc > 1) {
        measure(argv[1], GAME_BOY, 3000, &worst);
        for (uint32_t place = 0; place < COUNT(profile); place++) {
            uint32_t cycles =
                getenv("WORST") != NULL ? worst_profile[place] * 3000 : profile[place];
            if (cycles > 0) {
                printf("%u %u\n", place, cycles);
            }
        }
        return 0;
    }
    printf("%-52s %6s %6s  (M-cycles a frame in play, outside HALT)\n", "cartridge", "mean",
           "worst");
    for (size_t i = 0; i < COUNT(games); i++) {
        worst = 0;
        uint32_t mean = measure(games[i], GAME_BOY, 6000, &worst);
        measure(games[i], GAME_BOY_COLOR, 6000, &worst);
        printf("%-52s %6u %6u\n", games[i], mean, worst);
    }
    return 0;
}
