/* Each function of the header, with good arguments and bad. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <wuzi.h>

static void expect(wuzi_engine *engine, const char *route, const char *body, int status, const char *part) {
    char *reply;
    assert(wuzi_call(engine, route, body, NULL, NULL, &reply) == status && strstr(reply, part));
    wuzi_free(reply);
}

static void cancel_once_helped(const char *json, void *engine) {
    if (strstr(json, "\"threads\":2")) wuzi_cancel(engine);
}

static void *calls(void *engine) {
    char *reply;
    const char *endless = "{\"position\": {\"moves\": \"h8 i9\"}, \"search\": {\"depth\": 100}}";
    assert(wuzi_call(engine, "analyze", endless, cancel_once_helped, engine, &reply) == 200);
    assert(strstr(reply, "\"stopped_by\":\"shutdown\""));
    wuzi_free(reply);

    expect(engine, "analyze", "{\"position\": {}, \"search\": {\"nodes\": 5000}}", 200, "\"stopped_by\":\"nodes\"");
    expect(engine, "review", "{\"position\": {\"moves\": \"h8 a1\"}, \"search\": {\"depth\": 2}}", 200, "verdict");
    expect(engine, "info", NULL, 200, "\"table_mb\":4");
    expect(engine, "analyze", NULL, 400, "the body is empty");
    expect(engine, "analyze", "\xff{", 400, "not UTF-8");
    expect(engine, "\xff", "{}", 404, "not_found");
    expect(engine, NULL, "{}", 404, "not_found");
    expect(NULL, "info", NULL, 422, "the engine is NULL");
    assert(wuzi_call(engine, "info", NULL, NULL, NULL, NULL) == 200);
    return NULL;
}

int main(void) {
    char *problem;
    assert(!wuzi_create("{\"thread\": 1}", &problem) && strstr(problem, "unknown_field"));
    wuzi_free(problem);
    assert(!wuzi_create("{\"table_mb\": 1e18}", NULL));

    wuzi_engine *engine = wuzi_create("{\"threads\": 2, \"table_mb\": 4}", &problem);
    assert(engine && !problem);
    pthread_t thread;
    pthread_attr_t small;
    assert(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, 1 << 20));
    assert(!pthread_create(&thread, &small, calls, engine) && !pthread_join(thread, NULL));
    wuzi_destroy(engine);

    wuzi_free(NULL);
    wuzi_cancel(NULL);
    wuzi_destroy(NULL);
    puts("done");
}
