// After any bytes and a silence, the decoder knows a plain key again.
#include "fuzz/fuzz.h"
#include "ports/terminal/tty/decoder.h"

static void take_events(Decoder *decoder) {
    for (TtyEvent event; decoder_next(decoder, &event);) {
        assert(event.key <= KEY_ARROW_LEFT);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Decoder decoder = {0};
    for (size_t i = 0; i < length; i++) {
        decoder_feed(&decoder, bytes[i]);
        take_events(&decoder);
    }
    for (size_t i = 0; i <= sizeof decoder.bytes && decoder_timeout(&decoder) > 0; i++) {
        decoder_time_out(&decoder);
        take_events(&decoder);
    }
    TtyEvent event;
    decoder_feed(&decoder, 'q');
    assert(decoder_next(&decoder, &event) && event.type == TTY_PRESS && event.key == 'q');
    return 0;
}
