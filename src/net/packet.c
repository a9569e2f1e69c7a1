// Each layout is written once. The same function reads or writes it, as its codec says, so the two
// directions cannot disagree. A reader begins with a packet of zeros.
#include "net/packet.h"

#include "base/bytes.h"
#include "base/codec.h"

static const char *const order_words[ORDERS] = {"rotate", "winner-stays", "league"};
const Option order_option = {"order", "Order", 0, ORDERS - 1, ORDER_ROTATE, order_words, NULL};

// ## Fields
static void transfer_byte(Codec *codec, uint8_t *value) {
    codec_u8(codec, value, 0, UINT8_MAX);
}

static void transfer_word(Codec *codec, uint16_t *value) {
    codec_u16(codec, value, 0, UINT16_MAX);
}

// A frame's number travels as its distance from another, which mostly takes one byte: twice the
// distance, less one if that is backwards, in groups of seven bits.
static void transfer_frame(Codec *codec, uint32_t *frame, uint32_t near) {
    uint32_t ahead = *frame - near;
    uint32_t left = ahead <= INT32_MAX ? ahead << 1 : ~(ahead << 1);
    uint32_t folded = 0;
    uint8_t byte = 0x80;
    for (uint8_t shift = 0; byte >= 0x80 && !codec->has_failed; shift += 7) {
        byte = (uint8_t)(left > 0x7F ? left | 0x80 : left);
        left >>= 7;
        transfer_byte(codec, &byte);
        codec_require(codec, (byte > 0 || shift == 0) && (shift < 28 || byte < 16));
        folded |= (uint32_t)(byte & 0x7F) << shift;
    }
    *frame = near + (folded & 1 ? ~(folded >> 1) : folded >> 1);
}

static void transfer_below(Codec *codec, uint8_t *value, uint32_t limit) {
    codec_require(codec, limit > 0);
    codec_u8(codec, value, 0, (uint8_t)(limit - 1));
}

// A reader's slice points into the packet.
static void transfer_slice(Codec *codec, Slice *text, size_t length) {
    if (codec->input == NULL) {
        codec_bytes(codec, (char *)text->at, length);
    } else if (!codec->has_failed &&
               codec_require(codec, length <= codec->capacity - codec->position)) {
        *text = (Slice){(const char *)&codec->input[codec->position], (uint32_t)length};
        codec->position += length;
    }
}

static void transfer_rest(Codec *codec, Slice *text) {
    transfer_slice(codec, text,
                   codec->input != NULL ? codec->capacity - codec->position : text->length);
}

static void transfer_text(Codec *codec, char *chars, uint32_t capacity) {
    Slice text = slice_of(chars);
    uint8_t length = (uint8_t)text.length;
    transfer_below(codec, &length, capacity);
    transfer_slice(codec, &text, length);
    if (codec->input != NULL) {
        write_text(&WRITER_IN(chars, capacity), "%S", text);
    }
}

// ## Parts
//
// The command's four bits travel in the two that each pad has to spare.
static void transfer_buttons(Codec *codec, Buttons *buttons) {
    uint8_t first = (uint8_t)(buttons->held | buttons->command >> 2 << 6);
    uint8_t second = (uint8_t)(buttons->pressed | buttons->command << 6);
    transfer_byte(codec, &first);
    transfer_byte(codec, &second);
    *buttons = (Buttons){first & PAD_GAME_BUTTONS, second & PAD_GAME_BUTTONS,
                         (uint8_t)(first >> 6 << 2 | second >> 6)};
}

static void transfer_stream(Codec *codec, Stream *stream, uint32_t near) {
    transfer_frame(codec, &stream->first, near);
    transfer_below(codec, &stream->run_count, MAX_RUNS + 1);
    for (uint8_t i = 0; i < stream->run_count; i++) {
        transfer_buttons(codec, &stream->runs[i].buttons);
        transfer_byte(codec, &stream->runs[i].frames);
    }
}

// ## Packets
static void transfer_hello(Codec *codec, Hello *hello) {
    transfer_byte(codec, &hello->version);
    codec_flag(codec, &hello->wants_seat);
    transfer_below(codec, &hello->attention, ATTENTIONS);
    codec_bytes(codec, hello->identity.secret, SECRET_BYTES);
    codec_u32(codec, &hello->identity.window);
    transfer_text(codec, hello->code, sizeof hello->code);
    transfer_below(codec, &hello->role, ROLES);
    transfer_below(codec, &hello->queue, MAX_GAMES + 1);
    codec_flag(codec, &hello->wants_hall);
}

static void transfer_inputs(Codec *codec, Inputs *inputs) {
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        transfer_frame(codec, &inputs->acknowledged[seat], seat > 0 ? inputs->acknowledged[0] : 0);
    }
    codec_flag(codec, &inputs->wants_steady);
    transfer_frame(codec, &inputs->check.frames, inputs->acknowledged[0]);
    codec_u32(codec, &inputs->check.checksum);
    transfer_stream(codec, &inputs->stream, inputs->acknowledged[0]);
}

static void transfer_frames(Codec *codec, Frames *frames) {
    transfer_byte(codec, &frames->serial);
    transfer_frame(codec, &frames->now, 0);
    transfer_below(codec, &frames->seat_count, MAX_SEATS + 1);
    for (uint8_t seat = 0; seat < frames->seat_count; seat++) {
        transfer_stream(codec, &frames->streams[seat], frames->now);
    }
}

static void transfer_entry(Codec *codec, RosterEntry *entry) {
    codec_u32(codec, &entry->arrival);
    transfer_byte(codec, &entry->absence);
    codec_flag(codec, &entry->wants_seat);
    transfer_byte(codec, &entry->seat);
    transfer_byte(codec, &entry->place_in_line);
    transfer_word(codec, &entry->record.played);
    transfer_word(codec, &entry->record.wins);
    transfer_word(codec, &entry->round_trip);
    codec_flag(codec, &entry->has_quit);
    codec_flag(codec, &entry->has_agreed);
    codec_flag(codec, &entry->has_namesake);
    transfer_text(codec, entry->name, sizeof entry->name);
}

static void transfer_next_match(Codec *codec, Roster *roster) {
    transfer_byte(codec, &roster->game);
    transfer_byte(codec, &roster->rules_version);
    transfer_text(codec, roster->title, sizeof roster->title);
    for (uint8_t i = 0; i < MAX_OPTIONS; i++) {
        transfer_word(codec, &roster->values[i]);
    }
    transfer_byte(codec, &roster->level);
    transfer_byte(codec, &roster->last_level);
    transfer_text(codec, roster->level_name, sizeof roster->level_name);
    transfer_below(codec, &roster->seat_count, MAX_SEATS + 1);
    for (uint8_t seat = 0; seat < roster->seat_count; seat++) {
        transfer_text(codec, roster->computers[seat].name, NAME_CAPACITY);
        transfer_word(codec, &roster->computers[seat].wins);
    }
}

static void transfer_roster(Codec *codec, Roster *roster) {
    codec_u32(codec, &roster->you);
    codec_u32(codec, &roster->leader);
    codec_u32(codec, &roster->champion);
    transfer_below(codec, &roster->phase, ROOM_PHASES);
    codec_flag(codec, &roster->is_called);
    transfer_byte(codec, &roster->countdown);
    codec_flag(codec, &roster->has_waited_out);
    transfer_below(codec, &roster->order, ORDERS);
    transfer_below(codec, &roster->seeking, SEEKINGS);
    codec_flag(codec, &roster->is_quick);
    transfer_below(codec, &roster->players, MAX_MEMBERS + 1);
    transfer_text(codec, roster->notice, sizeof roster->notice);
    transfer_next_match(codec, roster);
    transfer_below(codec, &roster->entry_count, MAX_MEMBERS + 1);
    bool lists_you = false;
    for (uint8_t i = 0; i < roster->entry_count; i++) {
        transfer_entry(codec, &roster->entries[i]);
        lists_you |= roster->entries[i].arrival == roster->you;
    }
    codec_require(codec, lists_you);
}

static void transfer_link(Codec *codec, RoomLink *link) {
    transfer_text(codec, link->text, sizeof link->text);
    transfer_text(codec, link->command, sizeof link->command);
    transfer_below(codec, &link->qr_width, MAX_QR_WIDTH + 1);
    codec_bytes(codec, link->qr_modules, ((size_t)link->qr_width * link->qr_width + 7) / 8);
}

static void transfer_hall(Codec *codec, Hall *hall) {
    transfer_word(codec, &hall->people);
    codec_bytes(codec, hall->bots, sizeof hall->bots);
    transfer_byte(codec, &hall->sought);
    transfer_word(codec, &hall->room_count);
    transfer_below(codec, &hall->listing_count, ROOMS_A_PAGE + 1);
    for (RoomListing *room = hall->listings; room < hall->listings + hall->listing_count; room++) {
        codec_u32(codec, &room->number);
        transfer_byte(codec, &room->people);
        codec_flag(codec, &room->is_playing);
        codec_flag(codec, &room->is_quick);
        transfer_text(codec, room->leader, sizeof room->leader);
        transfer_text(codec, room->title, sizeof room->title);
    }
    transfer_text(codec, hall->notice, sizeof hall->notice);
}

static void transfer_query(Codec *codec, Query *query) {
    transfer_below(codec, &query->kind, QUERIES);
    transfer_byte(codec, &query->tag);
    codec_u32(codec, &query->value);
    codec_u32(codec, &query->offset);
}

static void transfer_profile(Codec *codec, Profile *profile) {
    codec_u32(codec, &profile->player);
    transfer_below(codec, &profile->role, ROLES);
    transfer_text(codec, profile->name, sizeof profile->name);
    transfer_text(codec, profile->link_code, sizeof profile->link_code);
    transfer_text(codec, profile->refusal, sizeof profile->refusal);
    codec_flag(codec, &profile->has_new_device);
}

static void transfer_ranking(Codec *codec, Ranking *ranking) {
    codec_u32(codec, &ranking->count);
    codec_u32(codec, &ranking->own_rank);
    codec_u32(codec, &ranking->own_score);
    transfer_below(codec, &ranking->row_count, ROWS_A_PAGE + 1);
    for (RankingRow *row = ranking->rows; row < ranking->rows + ranking->row_count; row++) {
        codec_u32(codec, &row->entry);
        codec_u32(codec, &row->score);
        codec_u32(codec, &row->played);
        transfer_text(codec, row->name, sizeof row->name);
    }
    transfer_text(codec, ranking->refusal, sizeof ranking->refusal);
}

static void transfer_packet(Codec *codec, Packet *packet) {
    transfer_byte(codec, &packet->kind);
    switch (packet->kind) {
    case PACKET_HELLO:
        transfer_hello(codec, &packet->hello);
        transfer_rest(codec, &packet->text);
        break;
    case PACKET_REQUEST:
        transfer_below(codec, &packet->request.kind, REQUESTS);
        codec_u32(codec, &packet->request.value);
        transfer_byte(codec, &packet->request.index);
        transfer_rest(codec, &packet->text);
        break;
    case PACKET_INPUTS:
        transfer_byte(codec, &packet->match);
        transfer_inputs(codec, &packet->inputs);
        break;
    case PACKET_ROSTER:
        transfer_roster(codec, &packet->roster);
        break;
    case PACKET_LINK:
        transfer_link(codec, &packet->link);
        break;
    case PACKET_MATCH:
        transfer_byte(codec, &packet->match);
        transfer_byte(codec, &packet->seat);
        transfer_rest(codec, &packet->text);
        break;
    case PACKET_FRAMES:
        transfer_byte(codec, &packet->match);
        transfer_frames(codec, &packet->frames);
        break;
    case PACKET_PING:
    case PACKET_ECHO:
        codec_u32(codec, &packet->time);
        break;
    case PACKET_LEAVE:
    case PACKET_END:
        transfer_byte(codec, &packet->match);
        codec_u32(codec, &packet->steps);
        break;
    case PACKET_HALL:
        transfer_hall(codec, &packet->hall);
        break;
    case PACKET_PROFILE:
        transfer_profile(codec, &packet->profile);
        break;
    case PACKET_RANKING:
        transfer_query(codec, &packet->query);
        transfer_ranking(codec, &packet->ranking);
        break;
    case PACKET_REPLAY:
        transfer_query(codec, &packet->query);
        codec_u32(codec, &packet->length);
        transfer_rest(codec, &packet->text);
        break;
    case PACKET_QUERY:
        transfer_query(codec, &packet->query);
        transfer_rest(codec, &packet->text);
        break;
    default:
        codec_require(codec, false);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): the codec writes to it
uint32_t packet_encode(Packet *packet, uint8_t bytes[MAX_PACKET_BYTES]) {
    Codec codec = {.output = bytes, .capacity = MAX_PACKET_BYTES};
    transfer_packet(&codec, packet);
    return codec.has_failed || codec.position > codec.capacity ? 0 : (uint32_t)codec.position;
}

bool packet_decode(Packet *packet, const uint8_t *bytes, uint32_t length) {
    if (length == 0 || length > MAX_PACKET_BYTES) {
        return false;
    }
    bytes_clear(packet, sizeof *packet);
    packet->text = slice_of("");
    Codec codec = {.input = bytes, .capacity = length};
    transfer_packet(&codec, packet);
    return !codec.has_failed && codec.position == length;
}

Delivery packet_delivery(uint8_t kind) {
    bool repeats = kind == PACKET_INPUTS || kind == PACKET_FRAMES || kind == PACKET_PING ||
                   kind == PACKET_ECHO;
    return repeats ? UNRELIABLE : RELIABLE;
}

void packet_send(Packet *packet, Transport *transport, uint16_t link, Delivery delivery) {
    uint8_t bytes[MAX_PACKET_BYTES];
    uint32_t length = packet_encode(packet, bytes);
    if (length > 0) {
        transport->send(transport, link, bytes, length, delivery);
    }
}

bool link_is_dark(const RoomLink *link, int32_t x, int32_t y) {
    int32_t module = y * link->qr_width + x;
    return x >= 0 && y >= 0 && x < link->qr_width && y < link->qr_width &&
           (link->qr_modules[module / 8] >> module % 8 & 1);
}

void word_make_up(char *word, uint8_t length, uint32_t (*random)(void)) {
    for (uint8_t i = 0; i < length; i++) {
        word[i] = "abcdefghijkmnpqrstuvwxyz23456789"[random() % 32];
    }
    word[length] = '\0';
}

bool profile_lacks_name(const Profile *profile) {
    return profile->player == 0 && profile->role != ROLE_GUEST;
}

// ## Texts
bool configuration_write(const Setup *setup, Writer *writer) {
    GameState state;
    replay_write(&(Replay){.setup = *setup}, &state, writer);
    return !writer_overflowed(writer) && writer->length < MAX_PACKET_BYTES - 8;
}

bool configuration_read(ReplayFile *file, Slice text, ParseError *error) {
    GameState state;
    return replay_read_up_to(file, 0, &state, text, error);
}
