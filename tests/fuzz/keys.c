// After any bytes and a silence, the decoder knows a plain key again.
#include "fuzz/fuzz.h"
#include "ports/terminal/decoder.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Decoder decoder = {0};
    for (size_t i = 0; i < length; i++) {
        KeyEvent event = decoder_feed(&decoder, bytes[i]);
        assert(event.got != GOT_PRESS || event.code <= CODE_LEFT);
    }
    if (decoder_patience(&decoder) > 0) {
        decoder_time_out(&decoder);
    }
    KeyEvent event = decoder_feed(&decoder, 'q');
    assert(event.got == GOT_PRESS && event.code == 'q');
    return 0;
}
