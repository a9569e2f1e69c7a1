// The former name of this header, for the files that still use it.
#include "formats/names.h"
