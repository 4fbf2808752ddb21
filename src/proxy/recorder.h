/* Shows a session's finds to the run. A familiar one (see heal/signs.h) needs only the probe that
 * makes it. Other hits wait and go together in one capture, just before the page may change; a miss
 * goes at once. One thread at a time. */
#ifndef LP_PROXY_RECORDER_H
#define LP_PROXY_RECORDER_H

#include "heal/observe.h"
#include "net/client.h"
#include "proxy/find_context.h"

typedef struct lp_recorder lp_recorder;

/* Borrows its arguments. `session` is "/session/ID". */
lp_recorder *lp_recorder_new(lp_run *run, lp_client *driver, const char *session,
                             json_object *capabilities);
void lp_recorder_free(lp_recorder *recorder);

/* What a probe gave. The caller releases all three, and each may be NULL. */
typedef struct {
    json_object *head;
    json_object *elements; /* of a find that the probe made */
    json_object *alert;    /* the driver's error, if the script met an alert */
} lp_probe;

void lp_probe_clear(lp_probe *probe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_probe, lp_probe_clear)

/* Makes the find in a probe, which takes the driver no longer than its own way, and gives the find
 * its sign. Gives nothing unless the browser runs the locator itself. `scope` is a reference to an
 * element or shadow root, or NULL. */
lp_probe lp_recorder_make_find(lp_recorder *recorder, lp_find *find, json_object *scope);
/* Probes the element, or with NULL the one in focus. */
lp_probe lp_recorder_probe_field(lp_recorder *recorder, const char *element);

/* `elements` is an array of references. */
void lp_recorder_add(lp_recorder *recorder, lp_find *find, json_object *scope,
                     json_object *elements);
/* The same for an element on which a command failed. It counts as a miss. */
void lp_recorder_add_failure(lp_recorder *recorder, lp_find *find, json_object *scope,
                             const char *element);
size_t lp_recorder_waiting(const lp_recorder *recorder);
/* Forgets the waiting finds, once those of an overlapping flush are judged. */
void lp_recorder_drop(lp_recorder *recorder);
/* The same, after a command that may have led to another document. */
void lp_recorder_note_change(lp_recorder *recorder);

typedef struct {
    bool only_repeats; /* see heal/observe.h */
    lp_client_waiting client;
    int waited_ms;
    json_object *relative_call; /* the client's script, if the miss is a relative locator's */
    bool overlaps;              /* with the suite's command; lp_recorder_drop must follow that */

    json_object *healed; /* the elements for a miss, or NULL; the caller releases them */
    json_object *frames; /* those that lead to them from the current one, or NULL; likewise */
    bool is_behind_widget;
    json_object *alert; /* the driver's error, if the script met an alert; released likewise */
} lp_flush;

/* If the last find added has no elements, it is a miss and may be healed. */
void lp_recorder_flush(lp_recorder *recorder, lp_flush *flush);

/* Runs capture.js for no find. Returns its result, or NULL. */
json_object *lp_recorder_run(lp_recorder *recorder, json_object *request);

/* Goes down into the frames, and back up. The first returns how many it entered. */
size_t lp_recorder_enter_frames(lp_recorder *recorder, json_object *frames);
void lp_recorder_leave_frames(lp_recorder *recorder, size_t count);

/* Takes the session's time-outs, or a change to them. */
void lp_recorder_note_timeouts(lp_recorder *recorder, json_object *timeouts);

/* A script would dismiss it. */
bool lp_recorder_sees_alert(lp_recorder *recorder);

#endif
