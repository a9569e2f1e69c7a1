// Where twobit keeps its files, and how it replaces one so that no crash can leave half of it.
// Functions that fail set errno.
#ifndef POSIX_FILES_H
#define POSIX_FILES_H

#include <limits.h>
#include <stddef.h>

#include "base/reader.h"

typedef struct {
    char text[PATH_MAX];
} Path;

// In twobit's XDG directories. With no home to be found, the path is empty and cannot be opened.
Path config_path(const char *name);
Path data_path(const char *name);

// From now on both are the working directory, and `file_replace` first asks whether there is room.
// That may be on any thread. A refusal sets errno.
typedef bool HasRoom(const char *path, uint32_t bytes);
void files_confine(HasRoom *has_room);

// Reads a whole file, to be given back with `file_free`. Past the limit it fails with the error.
bool file_read(const char *path, uint32_t limit, Slice *text, ParseError *error);
void file_free(Slice text);

// Afterwards the file is whole, either as it was or as the text. Follows a symbolic link, even
// to a file that is not there yet, and leaves a read-only file alone.
bool file_replace(const char *path, Slice text);

// Whether `file_replace` could work, as far as that can be told without changing the file.
bool file_can_replace(const char *path);

// Makes the folders that lead to a file.
bool file_make_folders(const char *path);

// Waits for other twobits to finish with a file. Returns what to unlock, or -1.
int file_lock(const char *path);
void file_unlock(int lock);

// malloc and calloc, which exit if they fail.
void *allocate(size_t size);
void *allocate_zeros(size_t count, size_t size);

#endif
