// Each transfer swaps one byte for one, and only one console may drive the clock. Both begin by
// listening with ANSWER at the ready, and now and then send CALL. A caller who gets ANSWER drives
// from then on, by its timer.
//
// Bytes then go in threes: a kind, a byte of data, and a checksum of all that has been sent.
#include "ports/gb/link/link.h"

#include "ports/gb/hardware.h"

// An open cable reads as 0xFF and a dead console as 0, so neither of those means anything.
enum { CALL = 0xC5, ANSWER = 0x6A, KIND_IDLE = 0x1E, KIND_DATA = 0x33, KIND_LEAVE = 0x4B };
enum { AT_KIND, AT_DATA, AT_CHECKSUM };
enum { SC_LISTEN = 0x80, SC_DRIVE = 0x81, SC_BUSY = 0x80 };

// A byte takes 1,024 cycles, and one starts every 3,072: nearly two packets a frame, and ample time
// for the listener to get its next byte ready.
enum { TIMER_AT_4096_HZ = 0x04, TICKS_A_BYTE = 12 };

volatile Cable cable;

static uint8_t place;
static uint8_t kind_out, kind_in, data_in;
static uint8_t sum_out, check_out, sum_in, check_in;

// An interrupt calls this too, and must not change banks.
HOT void cable_stop(uint8_t state) {
    cable.state = state;
    TAC = 0;
    SC = 0;
}

static void listen(void) {
    cable.drives_clock = false;
    SB = ANSWER;
    SC = SC_LISTEN;
}

void cable_seek(void) {
    __critical {
        cable_stop(CABLE_SEEKING);
        cable.sent = cable.queued = cable.taken = cable.received = 0;
        cable.is_leaving = false;
        place = sum_out = check_out = sum_in = check_in = 0;
        listen();
    }
}

void cable_call(void) {
    __critical {
        if (cable.state == CABLE_SEEKING && !cable.drives_clock && (SC & SC_BUSY)) {
            cable.drives_clock = true;
            SC = 0;
            SB = CALL;
            SC = SC_DRIVE;
        }
    }
}

HOT void cable_send(uint8_t byte) {
    cable.outgoing[cable.queued % CABLE_RING] = byte;
    cable.queued++;
}

HOT bool cable_take(uint8_t *byte) {
    if (cable.taken == cable.received) {
        return false;
    }
    *byte = cable.incoming[cable.taken++ % CABLE_RING];
    return true;
}

// ## Under interrupt
static void offer_next_byte(void) {
    uint8_t byte = check_out;
    if (place != AT_CHECKSUM) {
        if (place == AT_KIND) {
            kind_out = cable.sent != cable.queued ? KIND_DATA : KIND_IDLE;
            byte = kind_out = cable.is_leaving ? KIND_LEAVE : kind_out;
        } else if (kind_out == KIND_DATA) {
            byte = cable.outgoing[cable.sent++ % CABLE_RING];
        }
        sum_out += byte;
        check_out += sum_out;
    }
    SB = byte;
    if (!cable.drives_clock) {
        SC = SC_LISTEN;
    }
}

static void end_packet(uint8_t checksum) {
    if (checksum == check_in && kind_in == KIND_DATA) {
        cable.incoming[cable.received % CABLE_RING] = data_in;
        cable.received++;
    } else if (checksum != check_in || kind_in != KIND_IDLE) {
        cable_stop(checksum == check_in && kind_in == KIND_LEAVE ? CABLE_LEFT : CABLE_BROKEN);
    }
}

static void take_byte(uint8_t byte) {
    if (place == AT_CHECKSUM) {
        place = AT_KIND;
        end_packet(byte);
        return;
    }
    if (place++ == AT_KIND) {
        kind_in = byte;
    } else {
        data_in = byte;
    }
    sum_in += byte;
    check_in += sum_in;
}

static void handle_call(uint8_t byte) {
    if (byte != (cable.drives_clock ? ANSWER : CALL)) {
        listen();
        return;
    }
    cable.state = CABLE_JOINED;
    if (cable.drives_clock) {
        TIMA = TMA = (uint8_t)-TICKS_A_BYTE;
        TAC = TIMER_AT_4096_HZ;
    }
}

void cable_on_serial(void) __critical __interrupt {
    cable.has_received = true;
    if (cable.state == CABLE_JOINED) {
        take_byte(SB);
    } else if (cable.state == CABLE_SEEKING) {
        handle_call(SB);
    }
    if (cable.state == CABLE_JOINED) {
        offer_next_byte();
    }
}

void cable_on_timer(void) __critical __interrupt {
    if (cable.state == CABLE_JOINED) {
        SC = SC_DRIVE;
    }
}
