/* wuzi, a Gomoku and Renju engine. Every string is UTF-8 and ends with a zero byte. */
#ifndef WUZI_H
#define WUZI_H

#ifdef __cplusplus
extern "C" {
#endif

/* Any number of threads may use one engine at once. */
typedef struct wuzi_engine wuzi_engine;

/* Takes the progress of an analysis or a review, on the thread that called wuzi_call. The JSON
 * lasts only until it returns. It may call wuzi_cancel, and must not throw or jump out. */
typedef void (*wuzi_progress)(const char *json, void *context);

/* Makes an engine. `options` is NULL, or JSON like {"threads": 2, "table_mb": 32}.
 * If they are refused it returns NULL. Unless `problem` is NULL, *problem is then the cause, for
 * wuzi_free, and otherwise NULL. */
wuzi_engine *wuzi_create(const char *options, char **problem);

/* Answers the JSON `body` of a route such as "analyze", on this thread. It returns the status that
 * HTTP would have: with 200 *reply is the reply, and with any other a problem. Either is for
 * wuzi_free. `on_progress` may be NULL, and is given `context`. "info" needs no body. */
int wuzi_call(wuzi_engine *engine, const char *route, const char *body, wuzi_progress on_progress,
              void *context, char **reply);

/* Has the calls that are under way return soon, with their results so far. Later calls go on. */
void wuzi_cancel(wuzi_engine *engine);

/* Frees a reply or a problem. NULL is ignored. */
void wuzi_free(char *json);

/* Frees an engine on which no call is under way. NULL is ignored. */
void wuzi_destroy(wuzi_engine *engine);

#ifdef __cplusplus
}
#endif

#endif
