// Where SDCC puts the fields that tests read and write. This is compiled but never linked.
#include "shell/state.h"

const uint16_t at_mode = offsetof(Shell, chosen.mode);
const uint16_t at_values = offsetof(Shell, chosen.values);
const uint16_t at_players = offsetof(Shell, chosen.players);
const uint16_t at_seed = offsetof(Shell, chosen.seed);
const uint16_t at_level = offsetof(Shell, chosen.level);
const uint16_t at_seed_is_fixed = offsetof(Shell, seed_is_fixed);
const uint16_t at_phase = offsetof(Shell, play.phase);
const uint16_t at_wait = offsetof(Shell, play.wait);
const uint16_t at_motion = offsetof(Shell, play.motion);
const uint16_t at_pads = offsetof(Shell, play.pads);
const uint16_t at_played_seed = offsetof(Shell, play.setup.seed);
const uint16_t at_state = offsetof(Shell, play.state);
const uint16_t level_size = sizeof(Level);
const uint16_t at_sprites_in_view = offsetof(View, sprites);
