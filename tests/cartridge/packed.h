// The tests' own copy of the games is built as the cartridges are: with their capacities, their
// computer players, and no padding. So a state in the emulator can be compared byte for byte.
#ifndef TESTS_CARTRIDGE_PACKED_H
#define TESTS_CARTRIDGE_PACKED_H

#include "support/testing.h"

#pragma pack(1)

#endif
