#ifndef PORTS_WEB_PORT_H
#define PORTS_WEB_PORT_H

// The page's own settings, in `shell.settings.port`.
enum { OPTION_SOUND, OPTION_LOOK };

#endif
