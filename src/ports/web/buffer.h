// One buffer, at the end of the module's memory, through which texts of any size pass to and from
// the page. Each use overwrites the last.
#ifndef PORTS_WEB_BUFFER_H
#define PORTS_WEB_BUFFER_H

#include "base/writer.h"

Slice buffer_text(uint32_t length);

// A writer with space for what `measured` has counted. It has none if memory has run out.
Writer buffer_writer(uint32_t offset, const Writer *measured);

#endif
