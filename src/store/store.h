/* Recordings: what each locator found, or did not find, on the pages of earlier runs.
 * A handle serves one thread at a time. */
#ifndef LP_STORE_STORE_H
#define LP_STORE_STORE_H

#include "page/page.h"
#include "store/database.h"
#include "store/findings.h"

typedef struct lp_store lp_store;

lp_store *lp_store_open(const char *folder, bool create, lp_error *err);
void lp_store_free(lp_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_store, lp_store_free)

/* For how long the handle waits while another program has the store locked. */
void lp_store_set_patience(lp_store *store, int wait_ms);
/* Whether that is why lp_store_begin has just failed. */
bool lp_store_is_locked(lp_store *store);

/* Stores keep these values. */
typedef enum {
    LP_ACTED_ON = 1, /* the test clicked the element or typed into it */
    LP_TRUSTED = 2,  /* a passing test made it */
    LP_ACCEPTED = 4, /* a user took a finding as the new baseline */
    /* Format 1 has none of the rest. */
    LP_READ_FROM = 8,       /* the test read its text, an attribute, a property or its value */
    LP_PASSED_ON = 16,      /* it went to a script or another find, which may do anything */
    LP_USE_WATCHED = 32,    /* so if it has none of those three uses, the test had no other */
    LP_ERROR_STATUS = 64,   /* its page came with an HTTP status of 400 or more */
    LP_ANIMATED = 128,      /* an animation was running on its page */
    LP_ARRIVED_LATE = 256,  /* the test had to wait for it */
    LP_ENDED_FAILURE = 512, /* it was the last find of a test that failed */
} lp_recording_flag;

enum { LP_USE_FLAGS = LP_ACTED_ON | LP_READ_FROM | LP_PASSED_ON | LP_USE_WATCHED };

/* The flags that outlast a later run's recording of the same thing, as SQL. */
#define LP_LASTING_FLAGS "249"
G_STATIC_ASSERT((LP_USE_FLAGS | LP_ERROR_STATUS | LP_ANIMATED) == 249);

typedef struct {
    char *key;              /* stands for the locator, its frame and its parent */
    char *screen;           /* that the selection's state belongs to */
    lp_selection selection; /* no nodes for a miss */
    char *locator;          /* for people */
    char *test;             /* "" if unknown */
    unsigned flags;
    /* One more than that of the recordings that this one replaces, with this key and screen. A
     * count and not a time, so that shards which start from one store do not replace each other. */
    int generation;
    char *state_hash; /* of its page, when read from the store; see state.js */
    bool is_recalled; /* a run took it over from the store, and did not see its page */
} lp_recording;

void lp_recording_free(lp_recording *recording);

/* A screen's name starts with its route, which stays when the page's content changes. */
bool lp_screens_share_route(const char *screen, const char *other);

/* Reading */

GPtrArray *lp_store_recordings(lp_store *store, const char *key, lp_error *err);

/* The object that lp_signs_write made for the key, or NULL. Losing it costs only time. */
json_object *lp_store_signs(lp_store *store, const char *key);

/* Whether one run is known to have seen both the `recorded` state and another, which has this id or
 * this state hash. `state_hash` may be NULL. Only each state's first and latest run are kept. */
bool lp_store_one_run_saw(lp_store *store, const char *recorded, const char *id,
                          const char *state_hash);

/* The text of a test's trail if it has one, or with NULL those of all tests. See recall/trail.h. */
GPtrArray *lp_store_trails(lp_store *store, const char *test);

/* The page's compressed snapshot. */
GBytes *lp_store_packed_page(lp_store *store, const char *id, lp_error *err);
lp_page *lp_store_page(lp_store *store, const char *id, lp_error *err);

/* The last run's, as they were made. See lp_findings_group. */
GPtrArray *lp_store_findings(lp_store *store, lp_error *err);

/* Whether a user rejected healing this locator into this suggestion or this element. */
bool lp_store_is_rejected(lp_store *store, const lp_finding *heal);

/* Writing: begin, put, end. Nothing changes unless all of it succeeds. A store of an older format
 * is read as it is, and is upgraded by its first write. */

bool lp_store_begin(lp_store *store, lp_error *err);
bool lp_store_put_recording(lp_store *store, const lp_recording *recording, lp_error *err);
/* Drops the findings written before `time`, in microseconds since 1970. */
bool lp_store_clear_findings(lp_store *store, int64_t time, lp_error *err);
bool lp_store_put_finding(lp_store *store, const lp_finding *finding, lp_error *err);
/* Of findings that several sessions made, keeps the latest, with the count of them all. */
bool lp_store_fold_findings(lp_store *store, lp_error *err);
/* Drops what was replaced, and commits if `succeeded`. */
bool lp_store_end(lp_store *store, bool succeeded, lp_error *err);

/* For the store's own files. */
sqlite3 *lp_store_database(lp_store *store);

#define LP_TODAY "unixepoch() / 86400"

/* Joins two rows for one recording, whichever came first: the later generation stands. */
#define LP_JOIN_RECORDINGS                                                                         \
    "flags = CASE sign(excluded.generation - generation)"                                          \
    "  WHEN 1 THEN excluded.flags | (flags & " LP_LASTING_FLAGS ")"                                \
    "  WHEN 0 THEN flags | excluded.flags"                                                         \
    "  ELSE flags | (excluded.flags & " LP_LASTING_FLAGS ") END,"                                  \
    "test = iif((excluded.generation, excluded.test) > (generation, test), excluded.test, test),"  \
    "locator = max(locator, excluded.locator), used_day = max(used_day, excluded.used_day),"       \
    "generation = max(generation, excluded.generation)"

#define LP_JOIN_STATE_RUNS                                                                         \
    "first_run = min(first_run, excluded.first_run), last_run = max(last_run, excluded.last_run)"

#endif
