#include "net/offer.h"

static GameState state;

bool offer_write(Offer *offer, const Setup *setup) {
    Writer writer = WRITER_FOR(offer->text);
    replay_write(&(Replay){.setup = *setup}, &state, &writer);
    offer->length = writer.length;
    return !writer_overflowed(&writer);
}

// With no room for steps, a replay that has any is refused.
bool offer_read(ReplayFile *file, Slice text, Fault *fault) {
    file->replay = (Replay){0};
    return replay_read(file, &state, text, fault);
}
