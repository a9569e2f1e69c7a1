#include "serve/registry/workers.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "posix/clock.h"
#include "posix/files.h"
#include "posix/messages.h"
#include "posix/net/loop.h"
#include "posix/net/queue.h"
#include "serve/log.h"
#include "serve/registry/desk.h"

// In a queue, a job is followed by its text, and a reply by its packet.
typedef struct {
    bool is_encounter;
    Encounter encounter;
    Question question;
} Job;

typedef struct {
    uint32_t user, erased_player; // one of them is 0
} Reply;

typedef struct {
    Desk desk;
    pthread_t thread;
    pthread_cond_t has_work;
    Queue jobs;
} Worker;

enum { QUICK, SLOW };
enum { STACK_BYTES = 1 << 20, LOOK_INTERVAL = 1000 };

static Worker workers[2] = {{.has_work = PTHREAD_COND_INITIALIZER},
                            {.has_work = PTHREAD_COND_INITIALIZER}};

// One lock is for all the queues.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Queue replies;
static bool is_stopping;
static atomic_uint player_count, entry_count;

// Returns false if the queue is as long as its limit.
static bool put(Queue *queue, uint32_t limit, const void *head, size_t size, Slice rest) {
    uint8_t *bytes = allocate(size + rest.length);
    memcpy(bytes, head, size);
    if (rest.length > 0) {
        memcpy(&bytes[size], rest.at, rest.length);
    }
    pthread_mutex_lock(&lock);
    bool fits = queue->count < limit;
    if (fits) {
        queue_add(queue, bytes, (uint32_t)size + rest.length);
    }
    pthread_mutex_unlock(&lock);
    free(bytes);
    return fits;
}

// ## In a worker's thread
static void reply(Reply head, Slice packet) {
    put(&replies, UINT32_MAX, &head, sizeof head, packet);
    loop_wake();
}

static void do_job(Desk *desk, const QueuedPacket *queued) {
    Job job;
    memcpy(&job, queued->bytes, sizeof job);
    if (job.is_encounter) {
        ratings_record(&desk->database, &job.encounter);
        return;
    }
    Packet answer;
    uint8_t bytes[MAX_PACKET_BYTES];
    Slice text = {(const char *)&queued->bytes[sizeof job], queued->length - (uint32_t)sizeof job};
    desk_answer(desk, &job.question, text, &answer);
    reply((Reply){.user = job.question.user},
          (Slice){(const char *)bytes, packet_encode(&answer, bytes)});
}

// The version changes when another connection has written, such as that of `--remove`.
static void look_for_changes(Database *database) {
    static uint32_t seen_version;
    uint32_t version = sql(database, "PRAGMA data_version", "") +
                       (uint32_t)sqlite3_total_changes(database->handle);
    if (version == seen_version) {
        return;
    }
    seen_version = version;
    player_count = sql(database, "SELECT count(*) FROM players", "");
    entry_count = sql(database, "SELECT sum(entry_count) FROM tables", "");
    for (uint32_t player; (player = sql(database, "SELECT player FROM removals", "")) != 0;) {
        log_event("player %u has been removed", player);
        reply((Reply){.erased_player = player}, (Slice){0});
        sql(database, "DELETE FROM removals WHERE player = ?", "n", player);
    }
}

static void *work(void *context) {
    Worker *worker = context;
    Database *database = &worker->desk.database;
    int64_t look_at = 0;
    for (bool is_done = false; !is_done;) {
        if (worker == &workers[SLOW] && clock_milliseconds() >= look_at) {
            look_at = clock_milliseconds() + LOOK_INTERVAL;
            look_for_changes(database);
        }
        if (database_has_failed(database)) {
            log_event("the database has failed: %s", database->failure);
            database_recover(database);
        }
        pthread_mutex_lock(&lock);
        if (worker->jobs.count == 0 && !is_stopping) {
            pthread_cond_timedwait(&worker->has_work, &lock,
                                   &(struct timespec){.tv_sec = time(NULL) + 2});
        }
        QueuedPacket *job = queue_take(&worker->jobs);
        is_done = job == NULL && is_stopping;
        pthread_mutex_unlock(&lock);
        if (job != NULL) {
            do_job(&worker->desk, job);
            free(job);
        }
    }
    return NULL;
}

// ## In the loop's thread
static bool give(Worker *worker, uint32_t limit, const Job *job, Slice text) {
    bool fits = put(&worker->jobs, limit, job, sizeof *job, text);
    pthread_cond_signal(&worker->has_work);
    return fits;
}

static bool ask(void *context, const Question *question, Slice text) {
    (void)context;
    bool is_slow = question_is_slow(question);
    return give(&workers[is_slow ? SLOW : QUICK],
                is_slow ? MAX_SLOW_QUESTIONS : MAX_QUICK_QUESTIONS, &(Job){.question = *question},
                text);
}

// It waits in line with the ratings that it changes. Matches are too slow to need a limit.
static void record(void *context, const Encounter *encounter) {
    (void)context;
    give(&workers[SLOW], UINT32_MAX, &(Job){true, .encounter = *encounter}, (Slice){0});
}

void workers_deliver(Server *server) {
    pthread_mutex_lock(&lock);
    Queue ready = replies;
    replies = (Queue){0};
    pthread_mutex_unlock(&lock);
    for (QueuedPacket *queued; (queued = queue_take(&ready)) != NULL; free(queued)) {
        Reply head;
        Packet answer;
        memcpy(&head, queued->bytes, sizeof head);
        if (head.erased_player != 0) {
            server_erase_player(server, head.erased_player);
        } else if (packet_decode(&answer, &queued->bytes[sizeof head],
                                 queued->length - (uint32_t)sizeof head)) {
            server_answer(server, head.user, &answer);
        }
    }
}

uint32_t workers_player_count(void) {
    return player_count;
}

uint32_t workers_entry_count(void) {
    return entry_count;
}

// ## Starting and stopping
//
// Signals are for the loop's thread. A file that may grow no further is only a full disk.
Registry workers_start(const char *path) {
    sigset_t all;
    sigset_t before;
    pthread_attr_t attributes;
    signal(SIGXFSZ, SIG_IGN);
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    for (Worker *worker = workers; worker < workers + COUNT_OF(workers); worker++) {
        if (!database_open(&worker->desk.database, path, true)) {
            fatal(EXIT_FAILURE, "cannot use %s: %s", path, worker->desk.database.failure);
        }
        if (pthread_create(&worker->thread, &attributes, work, worker) != 0) {
            fatal(EXIT_FAILURE, "cannot start a thread");
        }
    }
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return (Registry){.ask = ask, .record = record};
}

void workers_stop(void) {
    pthread_mutex_lock(&lock);
    is_stopping = true;
    pthread_mutex_unlock(&lock);
    for (Worker *worker = workers; worker < workers + COUNT_OF(workers); worker++) {
        pthread_cond_signal(&worker->has_work);
        pthread_join(worker->thread, NULL);
        desk_close(&worker->desk);
    }
    queue_clear(&replies);
}
