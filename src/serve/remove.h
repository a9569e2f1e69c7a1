// `twobit serve --remove NAME`. It works on the data folder, whether a server is running or not.
#ifndef SERVE_REMOVE_H
#define SERVE_REMOVE_H

// Exits if it cannot.
void remove_player(const char *name);

#endif
