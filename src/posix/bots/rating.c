#include "posix/bots/rating.h"

#include <math.h>

enum { MAX_ITERATIONS = 200 };

typedef double Matrix[MAX_ENTRANTS][MAX_ENTRANTS];

// Each pair gets one imaginary draw, so that a clean sweep still has a finite rating.
static double points_of(const Crosstable *table, uint8_t i, uint8_t j) {
    return i != j ? table->points[i][j] + 0.5 : 0;
}

// Gauss-Jordan elimination, in place. A positive definite matrix needs no pivoting.
static void invert(Matrix matrix, uint8_t size) {
    for (uint8_t pivot = 0; pivot < size; pivot++) {
        double divisor = matrix[pivot][pivot];
        matrix[pivot][pivot] = 1;
        for (uint8_t column = 0; column < size; column++) {
            matrix[pivot][column] /= divisor;
        }
        for (uint8_t row = 0; row < size; row++) {
            if (row == pivot) {
                continue;
            }
            double factor = matrix[row][pivot];
            matrix[row][pivot] = 0;
            for (uint8_t column = 0; column < size; column++) {
                matrix[row][column] -= factor * matrix[pivot][column];
            }
        }
    }
}

// One step of Newton's method on the log-likelihood; returns how far it moved. Strengths are fixed
// only up to a constant, so 1/n is added to the Fisher information to make it invertible, which
// keeps their mean at zero and adds 1/n to the covariance.
static double improve(const Crosstable *table, double *strengths, Matrix covariance) {
    uint8_t count = table->count;
    double surplus[MAX_ENTRANTS] = {0};
    for (uint8_t i = 0; i < count; i++) {
        double information = 0;
        for (uint8_t j = 0; j < count; j++) {
            double games = points_of(table, i, j) + points_of(table, j, i);
            double chance = 1 / (1 + exp(strengths[j] - strengths[i]));
            surplus[i] += points_of(table, i, j) - games * chance;
            covariance[i][j] = 1.0 / count - games * chance * (1 - chance);
            information += games * chance * (1 - chance);
        }
        covariance[i][i] += information;
    }
    invert(covariance, count);
    double moved = 0;
    for (uint8_t i = 0; i < count; i++) {
        double change = 0;
        for (uint8_t j = 0; j < count; j++) {
            change += covariance[i][j] * surplus[j];
        }
        strengths[i] += change;
        moved += fabs(change);
    }
    return moved;
}

void rate(const Crosstable *table, Rating *ratings) {
    const double elo_a_unit = 400 / log(10);
    double strengths[MAX_ENTRANTS] = {0};
    Matrix covariance;
    for (int i = 0; i < MAX_ITERATIONS && improve(table, strengths, covariance) > 1e-9; i++) {
    }
    for (uint8_t i = 0; i < table->count; i++) {
        double deviation = sqrt(covariance[i][i] - 1.0 / table->count);
        ratings[i] = (Rating){(double)MEAN_RATING + elo_a_unit * strengths[i],
                              1.96 * elo_a_unit * deviation};
    }
}
