// A player of strength a beats one of strength b with the chance 1 / (1 + exp(b - a)). Newton's
// method finds the strengths that make the results most likely. Everybody is given one draw with an
// imaginary player of strength 0: that keeps a clean sweep finite, and ties together players whom
// no chain of games connects.
#include "posix/bots/rating.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_NEWTON_STEPS = 30, MAX_SOLVER_STEPS = 64, MOST_WITH_EXACT_INTERVALS = 64, VECTORS = 6 };

typedef struct {
    const Meeting *meetings;
    uint32_t meeting_count, count;
    double *strengths;
    // The Fisher information is a sparse matrix: its diagonal, and minus a weight for each meeting.
    double *diagonal, *weights;
    double *residual, *solution, *direction, *product; // the solver's
} Fit;

static double chance_with(double lead) {
    return 1 / (1 + exp(-lead));
}

// Works out the information, and leaves the log-likelihood's gradient as the residual: the points
// that each has taken beyond those expected.
static void differentiate(const Fit *fit) {
    for (uint32_t i = 0; i < fit->count; i++) {
        double chance = chance_with(fit->strengths[i]);
        fit->residual[i] = 0.5 - chance;
        fit->diagonal[i] = chance * (1 - chance) + 1e-9;
    }
    for (uint32_t i = 0; i < fit->meeting_count; i++) {
        Meeting meeting = fit->meetings[i];
        double chance = chance_with(fit->strengths[meeting.first] - fit->strengths[meeting.second]);
        fit->residual[meeting.first] += meeting.points - meeting.games * chance;
        fit->residual[meeting.second] -= meeting.points - meeting.games * chance;
        fit->weights[i] = meeting.games * chance * (1 - chance);
        fit->diagonal[meeting.first] += fit->weights[i];
        fit->diagonal[meeting.second] += fit->weights[i];
    }
}

// product = information * direction. Returns direction * product.
static double multiply(const Fit *fit) {
    for (uint32_t i = 0; i < fit->count; i++) {
        fit->product[i] = fit->diagonal[i] * fit->direction[i];
    }
    for (uint32_t i = 0; i < fit->meeting_count; i++) {
        const Meeting *meeting = &fit->meetings[i];
        fit->product[meeting->first] -= fit->weights[i] * fit->direction[meeting->second];
        fit->product[meeting->second] -= fit->weights[i] * fit->direction[meeting->first];
    }
    double sum = 0;
    for (uint32_t i = 0; i < fit->count; i++) {
        sum += fit->direction[i] * fit->product[i];
    }
    return sum;
}

static double residual_size(const Fit *fit) {
    double sum = 0;
    for (uint32_t i = 0; i < fit->count; i++) {
        sum += fit->residual[i] * fit->residual[i] / fit->diagonal[i];
    }
    return sum;
}

// Solves information * solution = residual, by conjugate gradients with the diagonal as the
// preconditioner. A step takes one pass over the meetings, where a dense matrix would not even fit.
static void solve(const Fit *fit) {
    for (uint32_t i = 0; i < fit->count; i++) {
        fit->solution[i] = 0;
        fit->direction[i] = fit->residual[i] / fit->diagonal[i];
    }
    double size = residual_size(fit);
    double small_enough = size * 1e-10 + 1e-24;
    for (int step = 0; step < MAX_SOLVER_STEPS && size > small_enough; step++) {
        double length = size / multiply(fit);
        for (uint32_t i = 0; i < fit->count; i++) {
            fit->solution[i] += length * fit->direction[i];
            fit->residual[i] -= length * fit->product[i];
        }
        double before = size;
        size = residual_size(fit);
        for (uint32_t i = 0; i < fit->count; i++) {
            fit->direction[i] =
                fit->residual[i] / fit->diagonal[i] + size / before * fit->direction[i];
        }
    }
}

// One step of Newton's method, shortened where it could overshoot. Returns its longest part.
static double improve(const Fit *fit) {
    differentiate(fit);
    solve(fit);
    double longest = 0;
    for (uint32_t i = 0; i < fit->count; i++) {
        longest = fmax(longest, fabs(fit->solution[i]));
    }
    for (uint32_t i = 0; i < fit->count; i++) {
        fit->strengths[i] += fit->solution[i] / fmax(1, longest / 2);
    }
    return longest;
}

static double mean_of(const double *values, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / count;
}

// Of a player's lead over the mean. The covariance is the inverse of the information.
static double exact_variance(const Fit *fit, uint32_t player) {
    for (uint32_t i = 0; i < fit->count; i++) {
        fit->residual[i] = (i == player) - 1.0 / fit->count;
    }
    solve(fit);
    return fit->solution[player] - mean_of(fit->solution, fit->count);
}

// For a crowd, it is enough to know that a game tells less, the less is known of the rival. This
// leaves the reciprocal of each variance as the solution.
static void estimate_precisions(const Fit *fit) {
    for (uint32_t i = 0; i < fit->count; i++) {
        fit->solution[i] = fit->diagonal[i];
    }
    for (uint32_t i = 0; i < fit->meeting_count; i++) {
        const Meeting *meeting = &fit->meetings[i];
        double square = fit->weights[i] * fit->weights[i];
        fit->solution[meeting->first] -= square / fit->diagonal[meeting->second];
        fit->solution[meeting->second] -= square / fit->diagonal[meeting->first];
    }
}

bool rate(const Meeting *meetings, uint32_t meeting_count, Rating *ratings, uint32_t player_count) {
    size_t count = player_count;
    double *memory = calloc(VECTORS * count + meeting_count + 1, sizeof *memory);
    if (memory == NULL) {
        return false;
    }
    const Fit fit = {.meetings = meetings,
                     .meeting_count = meeting_count,
                     .count = player_count,
                     .strengths = memory,
                     .diagonal = memory + count,
                     .residual = memory + 2 * count,
                     .solution = memory + 3 * count,
                     .direction = memory + 4 * count,
                     .product = memory + 5 * count,
                     .weights = memory + VECTORS * count};
    for (int step = 0; step < MAX_NEWTON_STEPS && improve(&fit) > 1e-6; step++) {
    }
    estimate_precisions(&fit);
    const double elo_a_unit = 400 / log(10);
    double mean = mean_of(fit.strengths, player_count);
    for (uint32_t i = 0; i < player_count; i++) {
        double variance = player_count <= MOST_WITH_EXACT_INTERVALS ? exact_variance(&fit, i)
                                                                    : 1 / fit.solution[i];
        ratings[i] = (Rating){(double)MEAN_RATING + elo_a_unit * (fit.strengths[i] - mean),
                              1.96 * elo_a_unit * sqrt(variance)};
    }
    free(memory);
    return true;
}
