#include "core/observer.h"

const Observer *observer_of(const Game *game) {
    const Observer *const *observer = observers;
    while (*observer != NULL && (*observer)->game != game) {
        observer++;
    }
    return *observer;
}
