#include "formats/level_draft.h"

int8_t symbol_index(const char *symbols, char symbol) {
    for (int8_t i = 0; symbols[i] != '\0'; i++) {
        if (symbols[i] == symbol) {
            return i;
        }
    }
    return -1;
}

void draft_warn(Draft *draft, Cell cell, const char *format, ...) {
    LevelFile *file = draft->file;
    if (file->warning_count == LEVEL_MAX_WARNINGS) {
        return;
    }
    LevelWarning *warning = &file->warnings[file->warning_count++];
    warning->has_cell = cell != NO_CELL;
    warning->line = warning->has_cell ? draft->row_lines[CELL_Y(cell)] : draft->reader->line;
    warning->x = CELL_X(cell);
    warning->y = CELL_Y(cell);
    va_list arguments;
    va_start(arguments, format);
    write_text_from(&WRITER_FOR(warning->text), format, arguments);
    va_end(arguments);
}

Reader *draft_reader_at(Draft *draft, Cell cell) {
    draft->reader->line = draft->row_lines[CELL_Y(cell)];
    return draft->reader;
}
