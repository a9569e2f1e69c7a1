// The player's own rating, for a match's result. It is asked for before the match and after it.
#include "base/reader.h"
#include "shell/online/screens.h"

static Client *const client = &online.client;

static struct {
    uint32_t match; // as the client counts them
    bool has_asked_after;
    uint32_t before, after, rank, count; // zeros if not known
} rating;

void rating_forget(void) {
    rating.match = 0;
}

void rating_service(void) {
    bool is_new = client->matches != rating.match;
    if (client->profile.player == 0 || !client->is_welcomed || !client->has_match ||
        client->rollback.seat == NO_SEAT ||
        (!is_new && (client->is_playing || rating.has_asked_after))) {
        return;
    }
    if (is_new) {
        rating.before = rating.after = 0;
    }
    rating.match = client->matches;
    rating.has_asked_after = !client->is_playing;
    client_ask(client,
               (Query){QUERY_RATINGS, rating.has_asked_after ? TAG_AFTER : TAG_BEFORE, 0, 0},
               slice_of(client_setup(client)->game->name));
}

void rating_hear(const Packet *answer) {
    const Ranking *ranking = &answer->ranking;
    if (answer->kind == PACKET_RANKING) {
        *(answer->query.tag == TAG_AFTER ? &rating.after : &rating.before) = ranking->own_score;
        rating.rank = ranking->own_rank;
        rating.count = ranking->count;
    }
}

// A match that was not rated has changed nothing.
void rating_write(void) {
    if (rating.match == client->matches && rating.after != 0 && rating.after != rating.before) {
        online_line(rating.before != 0 ? "Rating (%u of %u)\t%u, was %u" : "Rating (%u of %u)\t%u",
                    rating.rank, rating.count, rating.after, rating.before);
    }
}
