// Each layout is written once. The same function reads or writes it, as its wire says, so the two
// directions cannot disagree. A reader begins with a packet of zeros.
#include "net/packet.h"

#include "base/bytes.h"
#include "base/reader.h"

typedef struct {
    const uint8_t *in;
    uint8_t *out; // NULL when reading
    uint32_t at, end;
    bool has_failed;
} Wire;

// ## Fields
static void wire_byte(Wire *wire, uint8_t *value) {
    if (wire->at == wire->end) {
        wire->has_failed = true;
    } else if (wire->out == NULL) {
        *value = wire->in[wire->at++];
    } else {
        wire->out[wire->at++] = *value;
    }
}

// The low byte comes first.
static uint32_t wire_digits(Wire *wire, uint32_t value, uint8_t bytes) {
    uint32_t result = 0;
    for (uint8_t i = 0; i < bytes; i++) {
        uint8_t digit = (uint8_t)(value >> 8 * i);
        wire_byte(wire, &digit);
        result |= (uint32_t)digit << 8 * i;
    }
    return result;
}

static void wire_number(Wire *wire, uint32_t *value) {
    *value = wire_digits(wire, *value, 4);
}

static void wire_below(Wire *wire, uint8_t *value, uint32_t limit) {
    wire_byte(wire, value);
    if (*value >= limit) {
        wire->has_failed = true;
        *value = 0;
    }
}

// A reader's slice gets `length` bytes.
static void wire_slice(Wire *wire, Slice *text, uint32_t length) {
    if (length > wire->end - wire->at) {
        wire->has_failed = true;
    } else if (wire->out == NULL) {
        *text = (Slice){(const char *)&wire->in[wire->at], length};
        wire->at += length;
    } else {
        for (uint32_t i = 0; i < length; i++) {
            wire->out[wire->at++] = (uint8_t)text->at[i];
        }
    }
}

static void wire_rest(Wire *wire, Slice *text) {
    wire_slice(wire, text, wire->out == NULL ? wire->end - wire->at : text->length);
}

static void wire_text(Wire *wire, char *chars, uint32_t capacity) {
    Slice text = slice_of(chars);
    uint8_t length = (uint8_t)text.length;
    wire_below(wire, &length, capacity);
    wire_slice(wire, &text, length);
    if (wire->out == NULL) {
        write_text(&WRITER_IN(chars, capacity), "%S", text);
    }
}

// ## Parts
static void wire_buttons(Wire *wire, Buttons *buttons) {
    wire_byte(wire, &buttons->held);
    wire_byte(wire, &buttons->pressed);
}

static void wire_check(Wire *wire, Check *check) {
    wire_number(wire, &check->frames);
    wire_number(wire, &check->checksum);
}

static void wire_stream(Wire *wire, Stream *stream) {
    wire_number(wire, &stream->first);
    wire_below(wire, &stream->run_count, MAX_RUNS + 1);
    for (uint8_t i = 0; i < stream->run_count; i++) {
        wire_buttons(wire, &stream->runs[i].buttons);
        wire_byte(wire, &stream->runs[i].frames);
    }
}

// ## Packets
static void wire_v1_pads(Wire *wire, V1Pads *pads, bool is_last) {
    wire_number(wire, &pads->acknowledged);
    wire_number(wire, &pads->first);
    wire_check(wire, &pads->check);
    wire_byte(wire, &pads->lead);
    wire_below(wire, &pads->count, MAX_V1_BUTTONS + 1);
    for (uint8_t i = 0; i < pads->count; i++) {
        wire_buttons(wire, &pads->buttons[i]);
    }
    if (is_last) {
        wire_number(wire, &pads->seed);
        wire_number(wire, &pads->steps);
    }
}

static void wire_hello(Wire *wire, Hello *hello) {
    wire_byte(wire, &hello->version);
    wire_byte(wire, &hello->wants_seat);
    wire_number(wire, &hello->token);
    wire_text(wire, hello->code, sizeof hello->code);
}

static void wire_inputs(Wire *wire, Inputs *inputs) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        wire_number(wire, &inputs->acknowledged[seat]);
    }
    wire_check(wire, &inputs->check);
    wire_stream(wire, &inputs->stream);
}

static void wire_frames(Wire *wire, Frames *frames) {
    wire_number(wire, &frames->now);
    wire_below(wire, &frames->seat_count, MAX_SEATS + 1);
    for (uint8_t seat = 0; seat < frames->seat_count; seat++) {
        wire_stream(wire, &frames->streams[seat]);
    }
}

static void wire_entry(Wire *wire, RosterEntry *entry) {
    wire_below(wire, &entry->presence, PRESENCES);
    wire_byte(wire, &entry->reason);
    wire_byte(wire, &entry->wins);
    entry->round_trip = (uint16_t)wire_digits(wire, entry->round_trip, 2);
    wire_text(wire, entry->name, sizeof entry->name);
}

static void wire_roster(Wire *wire, Roster *roster) {
    wire_number(wire, &roster->token);
    wire_below(wire, &roster->phase, ROOM_PHASES);
    wire_byte(wire, &roster->game);
    wire_below(wire, &roster->players, MAX_SEATS + 1);
    wire_byte(wire, &roster->wants_seat);
    wire_text(wire, roster->title, sizeof roster->title);
    wire_text(wire, roster->notice, sizeof roster->notice);
    wire_below(wire, &roster->entry_count, COUNT_OF(roster->entries) + 1);
    wire_below(wire, &roster->seat_count, MAX_SEATS + 1);
    wire_below(wire, &roster->you, roster->entry_count);
    wire_below(wire, &roster->leader, roster->entry_count);
    wire->has_failed |= roster->seat_count > roster->entry_count;
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        wire_entry(wire, &roster->entries[i]);
    }
}

static void wire_packet(Wire *wire, Packet *packet) {
    wire_byte(wire, &packet->kind);
    switch (packet->kind) {
    case PACKET_V1_HELLO:
    case PACKET_V1_MATCH:
        wire_rest(wire, &packet->text);
        break;
    case PACKET_V1_READY:
        break;
    case PACKET_V1_PADS:
    case PACKET_V1_LEAVE:
    case PACKET_V1_DESYNC:
        wire_v1_pads(wire, &packet->pads, packet->kind != PACKET_V1_PADS);
        break;
    case PACKET_HELLO:
        wire_hello(wire, &packet->hello);
        wire_rest(wire, &packet->text);
        break;
    case PACKET_REQUEST:
        wire_below(wire, &packet->request.kind, REQUESTS);
        wire_byte(wire, &packet->request.value);
        wire_rest(wire, &packet->text);
        break;
    case PACKET_INPUTS:
        wire_byte(wire, &packet->match);
        wire_inputs(wire, &packet->inputs);
        break;
    case PACKET_ROSTER:
        wire_roster(wire, &packet->roster);
        break;
    case PACKET_MATCH:
        wire_byte(wire, &packet->match);
        wire_byte(wire, &packet->seat);
        wire_rest(wire, &packet->text);
        break;
    case PACKET_FRAMES:
        wire_byte(wire, &packet->match);
        wire_frames(wire, &packet->frames);
        break;
    case PACKET_PING:
    case PACKET_ECHO:
        wire_number(wire, &packet->time);
        break;
    case PACKET_LEAVE:
    case PACKET_END:
        wire_byte(wire, &packet->match);
        wire_number(wire, &packet->steps);
        break;
    default:
        wire->has_failed = true;
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the wire writes to it
uint32_t packet_encode(Packet *packet, uint8_t bytes[MAX_PACKET_BYTES]) {
    Wire wire = {.out = bytes, .end = MAX_PACKET_BYTES};
    wire_packet(&wire, packet);
    return wire.has_failed ? 0 : wire.at;
}

bool packet_decode(Packet *packet, const uint8_t *bytes, uint32_t length) {
    if (length == 0 || length > MAX_PACKET_BYTES) {
        return false;
    }
    bytes_clear(packet, sizeof *packet);
    packet->text = slice_of("");
    Wire wire = {.in = bytes, .end = length};
    wire_packet(&wire, packet);
    return !wire.has_failed && wire.at == length;
}

Delivery packet_delivery(uint8_t kind) {
    bool repeats = kind == PACKET_V1_PADS || kind == PACKET_INPUTS || kind == PACKET_FRAMES ||
                   kind == PACKET_PING || kind == PACKET_ECHO;
    return repeats ? UNRELIABLE : RELIABLE;
}

void packet_send(Packet *packet, Transport *transport, uint8_t link, Delivery delivery) {
    static uint8_t bytes[MAX_PACKET_BYTES];
    uint32_t length = packet_encode(packet, bytes);
    if (length > 0) {
        transport->send(transport, link, bytes, length, delivery);
    }
}
