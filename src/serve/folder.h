// The data folder: all that a server keeps, and which only one server may use at a time.
#ifndef SERVE_FOLDER_H
#define SERVE_FOLDER_H

#include "net/packet.h"
#include "posix/command.h"
#include "posix/files.h"

// Settles which folder is meant, and touches nothing.
void folder_choose(const Command *command);

Path folder_path(const char *name);

// Makes the folder, and has it for this process alone, until that ends. Exits if it cannot.
void folder_claim(void);

// The code that was made up when it was first needed. Exits if it cannot be read or kept.
void folder_code(char code[CODE_CAPACITY]);
bool code_file_read(Slice text, char code[CODE_CAPACITY], ParseError *error);

#endif
