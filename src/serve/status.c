#include "serve/status.h"

#include <pthread.h>

#include "posix/clock.h"
#include "serve/registry/workers.h"
#include "serve/ssh/visitors.h"

enum { COUNT_INTERVAL = 100 }; // in milliseconds

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char latest[400];

void status_update(const Server *server) {
    static int64_t started_at;
    static int64_t due_at;
    int64_t now = clock_milliseconds();
    if (now < due_at) {
        return;
    }
    started_at = due_at == 0 ? now : started_at;
    due_at = now + COUNT_INTERVAL;
    uint32_t connections = 0;
    FOR_EACH_CONNECTION_OF(&server->listener) {
        connections += connection->is_open;
    }
    ServerCounts counts = server_count(server);
    pthread_mutex_lock(&lock);
    write_text(&WRITER_FOR(latest),
               "{\"version\":\"" TWOBIT_VERSION "\",\"public\":%s,\"uptime\":%u,\"connections\":%u,"
               "\"people\":%u,\"bots\":%u,\"rooms\":%u,\"matches\":%u,"
               "\"players\":%u,\"entries\":%u,\"visitors\":%u}\n",
               server->listener.code == NULL ? "true" : "false",
               (uint32_t)((now - started_at) / 1000), connections, counts.people, counts.bots,
               counts.rooms, counts.matches, workers_player_count(), workers_entry_count(),
               visitors_count());
    pthread_mutex_unlock(&lock);
}

void status_write(Writer *writer) {
    pthread_mutex_lock(&lock);
    write_text(writer, "%s", latest);
    pthread_mutex_unlock(&lock);
}
