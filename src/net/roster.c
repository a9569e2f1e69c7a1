#include "net/roster.h"

#include "net/transport.h"

const char *roster_absence(uint8_t reason) {
    switch (reason) {
    case CLOSED_NO_REASON:
        return "has lost the connection";
    case ABSENT_AWAY:
        return "is away";
    case CLOSED_LEFT:
        return "has left";
    case CLOSED_SILENT:
        return "is not answering";
    case CLOSED_DESYNC:
        return "had a game that differs (checksum mismatch)";
    case CLOSED_FLOOD:
        return "sent too much";
    default:
        return "sent something that makes no sense";
    }
}
