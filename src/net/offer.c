#include "net/offer.h"

static GameState state;

bool offer_write(Offer *offer, const Setup *setup) {
    Writer writer = WRITER_FOR(offer->text);
    replay_write(&(Replay){.setup = *setup}, &state, &writer);
    offer->length = writer.length;
    return !writer_overflowed(&writer);
}

bool offer_read(ReplayFile *file, Slice text, Fault *fault) {
    return replay_read_up_to(file, 0, &state, text, fault);
}
