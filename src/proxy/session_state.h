/* The inside of a session, for session.c, recovery.c and sent_secrets.c. Its lock must be held. */
#ifndef LP_PROXY_SESSION_STATE_H
#define LP_PROXY_SESSION_STATE_H

#include "proxy/command.h"
#include "proxy/recorder.h"
#include "proxy/session.h"

#include <stdatomic.h>

struct lp_session {
    lp_session_options options;
    char *path;
    GMutex lock;
    GCond has_work;
    GThread *pause_watcher;
    bool is_closed;
    lp_find_context *find_context;
    lp_recorder *recorder;
    _Atomic int64_t last_command;
    int64_t oldest_hit;
    int64_t last_change; /* the end of the last command that may have changed the page */
    int thread;          /* that sent the last command */
    int implicit_wait_ms;
    char *typed_into;       /* NULL for the focus */
    GString *typed;         /* all that `typed_into` got, if it holds a secret */
    char *site;             /* the origin that the suite last navigated to, or NULL */
    lp_find *last_acted;    /* or NULL */
    json_object *within;    /* the frames that limpet has entered for this command, or NULL */
    size_t frames_to_leave; /* once an alert has been answered */
    struct {
        char *element; /* that the test keeps finding hidden, or NULL */
        uint64_t wait;
        int64_t since;
    } unseen;
};

/* Records the waiting hits. */
void lp_session_flush(lp_session *session);

/* Notes where the elements of a find came from. `frames` may be NULL. */
void lp_session_remember(lp_session *session, lp_origin from, json_object *elements);

/* One command as the suite would have it, with its finds recorded and healed. */
lp_response *lp_session_pass(lp_session *session, lp_driver_command *command,
                             const lp_request *request, lp_error *err);

/* The same, but it goes to the element's successor or frame if it has one, and is repeated on the
 * recorded element if it fails on what its locator found. */
lp_response *lp_recovery_send(lp_session *session, const lp_request *request, lp_error *err);

#endif
