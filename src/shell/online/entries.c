// # Entering games in a server's tables
//
// They go one at a time: first the question how the player stands there, and then the replay, if it
// is better. Nothing is lost with a link, since a game waits here until the server has answered,
// and the store has the best of each table for another day.
#include "base/memory.h"
#include "base/reader.h"
#include "net/shared_tables.h"
#include "shell/online/screens.h"
#include "shell/screens/screens.h"
#include "store/medium.h"

// A part every 10 ms is half of what a server allows.
enum { MAX_WAITING = 64, PART_TIME = 10, RETRY_TIME = 5000 };
enum { STAGE_UNASKED, STAGE_COMPARING, STAGE_SENDING, STAGE_CHECKING, STAGE_RESTING };

typedef struct {
    Setup table;
    uint16_t score;
    Slice replay; // or empty, for the store's best
    bool is_latest;
} Entry;

static Client *const client = &online.client;

static struct {
    Entry waiting[MAX_WAITING];
    uint8_t count;

    // Of the first.
    uint8_t stage, tag;
    uint32_t welcomes, sent, sent_at;

    Text latest; // how the game that was last played here has fared
    bool has_news, is_turned_away;
} entries;

// ## The queue
static void take_first(void) {
    memory_free(entries.waiting[0].replay.at);
    entries.count--;
    __builtin_memmove(entries.waiting, &entries.waiting[1], entries.count * sizeof(Entry));
    entries.stage = STAGE_UNASKED;
    entries.has_news = true;
}

void entries_forget(void) {
    while (entries.count > 0) {
        take_first();
    }
    text_set(&entries.latest, "");
}

bool online_is_sending(void) {
    return entries.count > 0 && client->is_welcomed && client->profile.player != 0;
}

static void add(Entry entry) {
    if (entries.count == MAX_WAITING) {
        take_first();
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        entry.table.names[seat] = NULL;
    }
    entries.waiting[entries.count++] = entry;
}

void entries_offer_best(const Setup *table) {
    Table stored;
    progress_read(table, &stored);
    if (stored.count > 0 && entries.count < MAX_WAITING) {
        add((Entry){*table, stored.scores[0].points, .is_latest = false});
    }
}

void entries_offer_all(void) {
    Setup table;
    store_refresh();
    for (uint8_t index = 0; shared_mode_at(index, &table); index++) {
        uint16_t tables = IS_CAMPAIGN(table.mode) ? table.mode->options[0].max : 1;
        for (uint16_t number = 1; number <= tables; number++) {
            if (IS_CAMPAIGN(table.mode)) {
                table.values[0] = number;
            } else if (table.mode->is_daily) {
                daily_select_today(&table);
            }
            if (setup_validate(&table) == NULL) {
                entries_offer_best(&table);
            }
        }
    }
}

void entries_enter_game(void) {
    const Setup *setup = &shell.match.setup;
    uint16_t score = shell.match.state.standing.record;
    text_set(&entries.latest, "");
    for (uint8_t i = 0; i < entries.count; i++) {
        entries.waiting[i].is_latest = false;
    }
    if (!online.has_host || online.joining.role == ROLE_GUEST || score == 0 ||
        !has_shared_table(setup) || (setup->mode->is_daily && shell.plan.is_practice)) {
        return;
    }
    Writer copy = GROWING_WRITER;
    write_slice(&copy, store_recording_text());
    add((Entry){*setup, score, writer_text(&copy), true});
    text_set(&entries.latest, "Not yet in the server's table");
    online_revive();
}

void entries_write_latest(void) {
    bool lacks_code = online.has_host && entries.count > 0 && client->is_turned_away;
    menu_paragraphs(lacks_code        ? "The server's tables are only for those who have its code"
                    : online.has_host ? entries.latest.chars
                                      : "");
}

// ## The first of them
static Slice load_best(const Setup *table) {
    Replay best = {0};
    GameState state;
    Writer text = GROWING_WRITER;
    if (store_copy_score_replay(table, 0, &best)) {
        uint32_t seed = best.setup.seed;
        best.setup = *table;
        best.setup.seed = seed;
        replay_write(&best, &state, &text);
    }
    replay_free(&best);
    return writer_text(&text);
}

static void finish(const Ranking *ranking) {
    char line[TEXT_CAPACITY + 1] = "";
    const Entry *entry = entries.waiting;
    if (ranking->refusal[0] != '\0') {
        write_text(&WRITER_FOR(line), "Not entered. %s", ranking->refusal);
    } else {
        write_text(&WRITER_FOR(line),
                   ranking->own_score > entry->score ? "Server\tplace %u of %u, with %u"
                                                     : "Server\tplace %u of %u",
                   ranking->own_rank, ranking->count, ranking->own_score);
    }
    if (entry->is_latest) {
        text_set(&entries.latest, line);
    }
    tables_note_entry(ranking->refusal);
    take_first();
}

void entries_hear(const Packet *answer) {
    Entry *entry = entries.waiting;
    if (entries.stage == STAGE_UNASKED || answer->kind != PACKET_RANKING ||
        answer->query.tag != (ENTRY_TAGS | entries.tag)) {
        return;
    }
    if (strings_equal(answer->ranking.refusal, SERVER_IS_BUSY)) {
        entries.stage = STAGE_RESTING;
        entries.sent_at = client->clock.now;
        return;
    }
    if (entries.stage != STAGE_COMPARING || answer->ranking.refusal[0] != '\0' ||
        answer->ranking.own_score >= entry->score) {
        finish(&answer->ranking);
        return;
    }
    entry->replay = entry->replay.length > 0 ? entry->replay : load_best(&entry->table);
    entries.stage = STAGE_SENDING;
    entries.sent = 0;
    entries.sent_at = client->clock.now - 32 * PART_TIME;
    if (entry->replay.length == 0) {
        finish(&(Ranking){.refusal = "This device has kept no replay of that game"});
    }
}

static void send_parts(Slice replay) {
    while (entries.stage == STAGE_SENDING && client->clock.now - entries.sent_at >= PART_TIME) {
        Slice part = slice_after(replay, entries.sent);
        part.length = part.length < ENTRY_PART_BYTES ? part.length : ENTRY_PART_BYTES;
        client_ask(client,
                   (Query){QUERY_ENTRY, ENTRY_TAGS | entries.tag, replay.length, entries.sent},
                   part);
        entries.sent += part.length;
        entries.sent_at += PART_TIME;
        entries.stage = entries.sent < replay.length ? STAGE_SENDING : STAGE_CHECKING;
    }
}

bool entries_service(void) {
    if (entries.welcomes != client->welcomes || !client->is_welcomed ||
        (entries.stage == STAGE_RESTING && client->clock.now - entries.sent_at >= RETRY_TIME)) {
        entries.welcomes = client->welcomes;
        entries.stage = STAGE_UNASKED;
    }
    if (entries.count > 0 && client->is_welcomed && online.joining.role != ROLE_GUEST &&
        !profile_lacks_name(&client->profile)) {
        if (entries.stage == STAGE_UNASKED) {
            entries.stage = STAGE_COMPARING;
            entries.tag = (entries.tag + 1U) % TAGS_EACH;
            tables_ask(&entries.waiting[0].table, ENTRY_TAGS | entries.tag, 0);
        }
        send_parts(entries.waiting[0].replay);
    }
    bool has_news = entries.has_news || entries.is_turned_away != client->is_turned_away;
    entries.is_turned_away = client->is_turned_away;
    entries.has_news = false;
    return has_news;
}
