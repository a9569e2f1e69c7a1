#include "support/testing.h"

const char *contents(const char *path, size_t *length) {
    static char text[4 << 20];
    FILE *file = fopen(path, "rb");
    size_t count = file != NULL ? fread(text, 1, sizeof text - 1, file) : 0;
    if (file != NULL) {
        fclose(file);
    }
    text[count] = '\0';
    if (length != NULL) {
        *length = count;
    }
    return text;
}

void for_each_file(const char *pattern, void (*visit)(const char *path)) {
    glob_t found;
    EXPECT(glob(pattern, 0, NULL, &found) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        visit(found.gl_pathv[i]);
    }
    globfree(&found);
}
