// The library's part of the catalogue.
#include "core/environment.h"

extern const Environment pong_environment, nibbles_environment;
const Environment *const environments[] = {&pong_environment, &nibbles_environment};
