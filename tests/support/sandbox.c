#include "support/sandbox.h"

#include <limits.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "posix/files.h"

static char home[64];

int sandbox_open(void **fixture) {
    (void)fixture;
    static char root[PATH_MAX];
    char path[2 * PATH_MAX];
    if (root[0] == '\0' && getcwd(root, sizeof root) != NULL) {
        snprintf(path, sizeof path, "%s/" BUILD "/sanitized/bin:%s", root, getenv("PATH"));
        setenv("PATH", path, true);
        setenv("ROOT", root, true);
    }
    const char *inherited[] = {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "NO_COLOR",  "LINES",
                               "COLUMNS",         "MAKEFLAGS",     "MAKELEVEL", "TMUX"};
    for (size_t i = 0; i < COUNT(inherited); i++) {
        unsetenv(inherited[i]);
    }
    snprintf(home, sizeof home, "/tmp/twobit-test-XXXXXX");
    setenv("LC_ALL", "C.UTF-8", true);
    setenv("TERM", "xterm-256color", true);
    return mkdtemp(home) == NULL || setenv("HOME", home, true);
}

int sandbox_close(void **fixture) {
    (void)fixture;
    return run("chmod -R u+w . && rm -r %s", home)->status;
}

const char *at_home(const char *name) {
    static char paths[4][256];
    static size_t next;
    char *path = paths[next++ % COUNT(paths)];
    snprintf(path, sizeof *paths, "%s/%s", home, name);
    return path;
}

void put_file(const char *name, const char *text) {
    const char *path = at_home(name);
    assert_true(file_make_folders(path) && file_replace(path, slice_of(text)));
}

double process_cpu_seconds(pid_t pid) {
    clockid_t clock;
    struct timespec time;
    assert_int_equal(clock_getcpuclockid(pid, &clock), 0);
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

pid_t start_child(void) {
    fflush(NULL);
    pid_t child = fork();
    EXPECT(child >= 0, "cannot start a process");
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setenv("CMOCKA_TEST_ABORT", "1", true);
        signal(SIGSEGV, SIG_DFL);
    }
    return child;
}

static void read_back(FILE *file, char *text, size_t size) {
    rewind(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

const Run *run(const char *format, ...) {
    static Run result;
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    pid_t child = start_child();
    if (child == 0) {
        dup2(fileno(out), STDOUT_FILENO);
        dup2(fileno(err), STDERR_FILENO);
        if (chdir(home) == 0 && freopen("/dev/null", "r", stdin) != NULL) {
            execlp("timeout", "timeout", "240", "sh", "-c", command, NULL);
        }
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    read_back(out, result.out, sizeof result.out);
    read_back(err, result.err, sizeof result.err);
    return &result;
}

void assert_refused(const char *command, const char *words) {
    const Run *result = run("%s", command);
    const char *line_end = strchr(result->err, '\n');
    EXPECT(result->status == 1 || result->status == 2, "%s: status %d", command, result->status);
    EXPECT(line_end != NULL && line_end[1] == '\0', "%s: not one line: %s", command, result->err);
    EXPECT_TEXT(result->err, words);
    assert_string_equal(result->out, "");
}
