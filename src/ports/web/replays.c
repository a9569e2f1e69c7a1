#include "ports/web/replays.h"

#include "formats/viewer.h"
#include "ports/web/page.h"
#include "ports/web/room.h"
#include "ports/web/stored.h"

static const char last_key[] = "replay.last";

static Replay recording;
static uint32_t last_number;
static GameState last_state;

// ## Recording
void replays_start_recording(const Play *play) {
    replay_begin(&recording, &play->setup);
}

void replays_record_step(const Play *play) {
    replay_add(&recording, play->pads[0], play->pads[1]);
}

void replays_end_recording(const Play *play) {
    if (recording.steps == 0 && play->state.standing.record == 0) {
        return; // it was left before it began, and the game before is still the last
    }
    Writer measured = {0};
    replay_write(&recording, &last_state, &measured);
    Writer writer = room_writer(0, &measured);
    replay_write(&recording, &last_state, &writer);
    page_remove(last_key);
    last_number = 0;
    if (writer_overflowed(&writer)) {
        page_warn("There is not enough memory for this game's replay.");
        return;
    }
    last_number = scores_replay_number(room_text(writer.length));
    page_write(last_key, writer.bytes, writer.length, true);
}

// ## High scores' replays
static const char *key_of(uint32_t number) {
    static char key[KEY_CAPACITY];
    write_text(&WRITER_FOR(key), "replay.%x", number);
    return key;
}

uint32_t replays_last_number(void) {
    return last_number;
}

void replays_keep_last(void) {
    Slice text = stored_read(last_key);
    if (last_number != 0) {
        page_write(key_of(last_number), text.at, text.length, true);
    }
}

void replays_forget(uint32_t number) {
    page_remove(key_of(number));
}

// ## Watching
//
// One replay may be on screen while the next is read, so there are two, used in turn.
bool replays_watch(Slice text, Fault *fault) {
    static Replay replays[2];
    static uint8_t spare;
    if (!replay_read(&replays[spare], &last_state, text, fault)) {
        return false;
    }
    viewer_open(&replays[spare]);
    spare ^= 1;
    return true;
}

static void watch_stored(const char *key) {
    Slice text = stored_read(key);
    Fault fault;
    if (!replays_watch(text, &fault)) {
        shell_notice("No replay", text.length == 0 ? "None has been kept" : fault.cause);
    }
}

void replays_watch_last(void) {
    watch_stored(last_key);
}

void replays_watch_kept(uint32_t number) {
    watch_stored(key_of(number));
}
