// Where SDCC puts the fields that tests read and write. This is compiled but never linked.
#include "shell/state.h"

const uint16_t at_mode = offsetof(Shell, chosen.setup.mode);
const uint16_t at_values = offsetof(Shell, chosen.setup.values);
const uint16_t at_players = offsetof(Shell, chosen.setup.players);
const uint16_t at_seed = offsetof(Shell, chosen.setup.seed);
const uint16_t at_level = offsetof(Shell, chosen.setup.level);
const uint16_t at_seed_is_fixed = offsetof(Shell, chosen.seed_is_fixed);
const uint16_t at_phase = offsetof(Shell, match.phase);
const uint16_t at_awaits_arrow = offsetof(Shell, match.awaits_arrow);
const uint16_t at_wait = offsetof(Shell, match.wait);
const uint16_t at_motion = offsetof(Shell, match.motion);
const uint16_t at_pads = offsetof(Shell, match.pads);
const uint16_t at_played_seed = offsetof(Shell, match.setup.seed);
const uint16_t at_state = offsetof(Shell, match.state);
const uint16_t at_sprites = offsetof(Shell, view.sprites);
const uint16_t at_previous_version = offsetof(Mode, previous_version);
const uint16_t level_size = sizeof(Level);
