#include "host/net/packet.h"

#include <string.h>

enum { PADS_HEADER_BYTES = 1 + 4 * 4 + 2, ENDING_BYTES = 2 * 4 };

static uint8_t *put_number(uint8_t *at, uint32_t number) {
    for (uint8_t shift = 0; shift < 32; shift += 8) {
        *at++ = (uint8_t)(number >> shift);
    }
    return at;
}

static uint32_t take_number(const uint8_t **at) {
    uint32_t number = 0;
    for (uint8_t shift = 0; shift < 32; shift += 8) {
        number |= (uint32_t) * (*at)++ << shift;
    }
    return number;
}

size_t packet_encode(const Packet *packet, uint8_t bytes[MAX_PACKET_BYTES]) {
    const PadsPacket *pads = &packet->pads;
    uint8_t *at = bytes;
    *at++ = (uint8_t)packet->kind;
    if (packet->kind < PACKET_PADS) {
        if (packet->text.length > 0) {
            memcpy(at, packet->text.at, packet->text.length);
        }
        return 1 + packet->text.length;
    }
    at = put_number(put_number(at, pads->acknowledged), pads->first);
    at = put_number(put_number(at, pads->checked_frames), pads->checksum);
    *at++ = (uint8_t)pads->lead;
    *at++ = pads->count;
    for (uint8_t i = 0; i < pads->count; i++) {
        *at++ = pads->buttons[i].held;
        *at++ = pads->buttons[i].pressed;
    }
    if (packet->kind != PACKET_PADS) {
        at = put_number(put_number(at, packet->seed), packet->steps);
    }
    return (size_t)(at - bytes);
}

bool packet_decode(Packet *packet, const uint8_t *bytes, size_t length) {
    if (length == 0 || length > MAX_PACKET_BYTES || bytes[0] < PACKET_HELLO ||
        bytes[0] > PACKET_DESYNC) {
        return false;
    }
    const uint8_t *at = bytes + 1;
    *packet = (Packet){.kind = (PacketKind)bytes[0]};
    if (packet->kind < PACKET_PADS) {
        packet->text = (Slice){(const char *)at, (uint32_t)length - 1};
        return packet->kind != PACKET_READY || length == 1;
    }
    if (length < PADS_HEADER_BYTES) {
        return false;
    }
    PadsPacket *pads = &packet->pads;
    pads->acknowledged = take_number(&at);
    pads->first = take_number(&at);
    pads->checked_frames = take_number(&at);
    pads->checksum = take_number(&at);
    pads->lead = (int8_t)*at++;
    pads->count = *at++;
    size_t ending = packet->kind == PACKET_PADS ? 0 : ENDING_BYTES;
    if (pads->count > MAX_PACKET_BUTTONS ||
        length != PADS_HEADER_BYTES + 2 * (size_t)pads->count + ending) {
        return false;
    }
    for (uint8_t i = 0; i < pads->count; i++, at += 2) {
        pads->buttons[i] = (Buttons){at[0], at[1]};
    }
    if (ending > 0) {
        packet->seed = take_number(&at);
        packet->steps = take_number(&at);
    }
    return true;
}
