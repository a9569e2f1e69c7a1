// Turns level files into a C array. Usage: levels GAME FILE...
#include <stdio.h>
#include <stdlib.h>

#include "formats/level_text.h"

static const Level *read_level(const char *path) {
    static char text[LEVEL_FILE_LIMIT + 1];
    static LevelFile level;
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    uint32_t length = (uint32_t)fread(text, 1, sizeof text, file);
    fclose(file);
    Fault fault;
    if (!level_read(&level, (Slice){text, length}, slice_of(""), &fault)) {
        fprintf(stderr, "%s:%u: %s\n", path, fault.line, fault.cause);
        exit(EXIT_FAILURE);
    }
    return &level.level;
}

int main(int argc, char **argv) {
    printf("// Made from the level files.\n#include \"games/%s/%s.h\"\n", argv[1], argv[1]);
    for (int32_t i = 2; i < argc; i++) {
        const Level *level = read_level(argv[i]);
        printf("static const uint8_t runs%d[] = {", i);
        for (uint16_t run = 0; run < level_run_count(level); run++) {
            printf("%d,", level->runs[run]);
        }
        printf("};\n");
    }
    printf("const Level %s_levels[%d] = {\n", argv[1], argc - 2);
    for (int32_t i = 2; i < argc; i++) {
        const Level *level = read_level(argv[i]);
        printf("{\"");
        for (const char *c = level->name; *c != '\0'; c++) {
            printf("\\%03o", (uint8_t)*c);
        }
        printf("\", %d, %d, {%d, %d}, {%d, %d}, %d, %d, runs%d},\n", level->columns, level->rows,
               level->start_x[0], level->start_x[1], level->start_y[0], level->start_y[1],
               level->open_cells, level->across_edge_cells, i);
    }
    printf("};\n");
    return EXIT_SUCCESS;
}
