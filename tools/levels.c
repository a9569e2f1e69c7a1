// Turns level files into a C array. Usage: levels GAME FILE...
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "formats/level_text.h"

static Level *read_level(const char *path) {
    static char text[LEVEL_FILE_LIMIT + 1];
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    uint32_t length = (uint32_t)fread(text, 1, sizeof text, file);
    fclose(file);
    ParseError error;
    Level *level = level_read((Slice){text, length}, slice_of(""), NULL, &error);
    if (level == NULL) {
        fprintf(stderr, "%s:%u: %s\n", path, error.line, error.cause);
        exit(EXIT_FAILURE);
    }
    return level;
}

static void print_arrays(const Level *level, int32_t number) {
    printf("static const uint8_t runs%d[] = {", number);
    for (uint16_t run = 0; run < level_run_count(level); run++) {
        printf("%d,", level->runs[run]);
    }
    printf("};\n");
    if (level->feature_count > 0) {
        printf("static const LevelFeature features%d[] = {", number);
        for (uint16_t i = 0; i < level->feature_count; i++) {
            const LevelFeature *feature = &level->features[i];
            printf("{%d,%d,%d,%d,%d,%d},", feature->kind, feature->x, feature->y, feature->a,
                   feature->b, feature->symbol);
        }
        printf("};\n");
    }
}

static void print_text(const char *field, const char *text) {
    if (text != NULL) {
        printf(".%s = \"", field);
        for (const char *c = text; *c != '\0'; c++) {
            printf("\\%03o", (uint8_t)*c);
        }
        printf("\", ");
    }
}

#define PRINT_NUMBER(field) printf("." #field " = %d, ", level->field)
#define PRINT_STARTS(field)                                                                        \
    printf("." #field " = {%d, %d, %d, %d}, ", level->field[0], level->field[1], level->field[2],  \
           level->field[3])

static void print_level(const Level *level, int32_t number) {
    printf("{");
    print_text("name", level->name);
    print_text("hint", level->hint);
    PRINT_NUMBER(format);
    PRINT_NUMBER(columns);
    PRINT_NUMBER(rows);
    PRINT_NUMBER(start_count);
    PRINT_STARTS(start_x);
    PRINT_STARTS(start_y);
    PRINT_STARTS(start_heading);
    PRINT_NUMBER(open_cells);
    PRINT_NUMBER(across_edge_cells);
    printf(".runs = runs%d, ", number);
    if (level->feature_count > 0) {
        printf(".features = features%d, ", number);
    }
    PRINT_NUMBER(feature_count);
    PRINT_NUMBER(goal);
    PRINT_NUMBER(length);
    PRINT_NUMBER(apples);
    PRINT_NUMBER(par);
    PRINT_NUMBER(speed);
    PRINT_NUMBER(walls);
    PRINT_NUMBER(power_ups);
    printf("},\n");
}

int main(int argc, char **argv) {
    printf("// Made from the level files.\n#include \"games/%s/%s.h\"\n", argv[1], argv[1]);
    for (int32_t i = 2; i < argc; i++) {
        Level *level = read_level(argv[i]);
        print_arrays(level, i);
        memory_free(level);
    }
    printf("const Level %s_levels[%d] = {\n", argv[1], argc - 2);
    for (int32_t i = 2; i < argc; i++) {
        Level *level = read_level(argv[i]);
        print_level(level, i);
        memory_free(level);
    }
    printf("};\n");
    return EXIT_SUCCESS;
}
