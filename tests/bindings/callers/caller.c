/* Reads lines of a count, a route and a body. For each it makes that many calls, and writes their
 * nanoseconds and the last reply. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wuzi.h>

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(void) {
    wuzi_engine *engine = wuzi_create(NULL, NULL);
    char *line = NULL, *reply = NULL;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        int count = atoi(strtok(line, " "));
        const char *route = strtok(NULL, " "), *body = strtok(NULL, "\n");
        long long began = nanoseconds();
        while (count--) {
            wuzi_free(reply);
            wuzi_call(engine, route, body, NULL, NULL, &reply);
        }
        printf("%lld %s\n", nanoseconds() - began, reply);
        fflush(stdout);
    }
    free(line);
    wuzi_free(reply);
    wuzi_destroy(engine);
}
