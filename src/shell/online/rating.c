// The player's own rating, for a match's result. It is asked for before the match and after it.
#include "base/reader.h"
#include "shell/online/screens.h"

static Client *const client = &online.client;

// A large server fits its ratings only now and then, so its first answer may lack this match.
enum { MAX_TRIES_AFTER = 3 };

static struct {
    uint32_t match; // as the client counts them
    uint8_t tries_after;
    uint32_t asked_at;
    uint32_t before, after, rank, count; // zeros if not known
} rating;

void rating_forget(void) {
    rating.match = 0;
}

static bool has_changed(void) {
    return rating.after != 0 && rating.after != rating.before;
}

static bool is_due(void) {
    return !client->is_playing && !has_changed() && rating.tries_after < MAX_TRIES_AFTER &&
           (rating.tries_after == 0 || client->clock.now - rating.asked_at >= REFRESH_TIME);
}

void rating_service(void) {
    bool is_new = client->matches != rating.match;
    if (client->profile.player == 0 || !client->is_welcomed || !client->has_match ||
        client->rollback.seat == NO_SEAT || (!is_new && !is_due())) {
        return;
    }
    if (is_new) {
        rating.before = rating.after = rating.tries_after = 0;
    }
    rating.match = client->matches;
    rating.tries_after += !client->is_playing;
    rating.asked_at = client->clock.now;
    client_ask(client, (Query){QUERY_RATINGS, client->is_playing ? TAG_BEFORE : TAG_AFTER, 0, 0},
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
    bool is_of_this_game =
        client->has_match && client_setup(client)->game == shell.chosen.setup.game;
    if (rating.match == client->matches && is_of_this_game && has_changed()) {
        online_line(rating.before != 0 ? "Rating (%u of %u)\t%u, was %u" : "Rating (%u of %u)\t%u",
                    rating.rank, rating.count, rating.after, rating.before);
    }
}
