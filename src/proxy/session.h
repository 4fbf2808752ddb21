/* One WebDriver session as it passes through limpet. Any thread may use it. */
#ifndef LP_PROXY_SESSION_H
#define LP_PROXY_SESSION_H

#include "heal/run.h"
#include "heal/running_tests.h"
#include "net/client.h"
#include "proxy/find_context.h"

typedef struct {
    lp_run *run;
    lp_client *driver;
    lp_running_tests *running_tests; /* or NULL */
    pid_t owner;                     /* the process that uses it, or 0 */
} lp_session_options;

typedef struct lp_session lp_session;

/* `path` is "/session/ID", and `capabilities` are those that the driver granted. */
lp_session *lp_session_new(lp_session_options options, const char *path, json_object *capabilities);
lp_session *lp_session_ref(lp_session *session);
void lp_session_unref(lp_session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_session, lp_session_unref)

/* Waits for the command under way. After this the session only passes commands on, and no longer
 * uses its run. Call it before the last reference goes. */
void lp_session_close(lp_session *session);

/* The driver's answer, or a healed one. `thread` is the owner's that asks, or 0. */
lp_response *lp_session_send(lp_session *session, const lp_request *request, int thread,
                             lp_error *err);

/* For finds that travel another way. Between these two calls, nothing else uses the session.
 * `*find_context` and the result are NULL once it is closed. */
lp_run *lp_session_enter(lp_session *session, lp_find_context **find_context, const lp_test **test);
void lp_session_leave(lp_session *session);

lp_run *lp_session_run(const lp_session *session);
int64_t lp_session_idle_seconds(lp_session *session);

#endif
