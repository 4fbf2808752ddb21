/* What a run knows of each locator, until it ends. The run's lock must be held. */
#ifndef LP_HEAL_RUN_LOG_H
#define LP_HEAL_RUN_LOG_H

#include "heal/run.h"
#include "recall/nearest_recording.h"
#include "store/suite_files.h"

/* A finding while the run goes on. */
typedef struct {
    lp_finding *finding;
    GHashTable *uses;  /* a wait (for a refusal) or a serial number -> lp_test, or NULL */
    GPtrArray *places; /* lp_place, or NULL */
    bool page_differs;
    bool unrecorded; /* refused for want of any recording */
} lp_listed;

typedef struct lp_search lp_search;

/* The misses of one wait, until the locator is found or healed. A check for absence never ends. */
typedef struct {
    uint64_t wait;
    const lp_test *test;  /* or NULL */
    char *state, *screen; /* of the latest miss; "" if the page was not looked at */
    lp_node scope;
    lp_setting setting;         /* its project is an interned string */
    uint32_t shape;             /* see lp_fingerprint_shape */
    int64_t since, shape_since; /* by the monotonic clock */
    bool shape_changed;
    bool is_recalled;  /* its latest miss was a familiar one; see heal/signs.h */
    bool is_of_hit;    /* the locator found something, or limpet changed the page: no absence */
    lp_search *search; /* see search.h; or NULL */
} lp_open_wait;

/* A test's trail in this run, and the one that is stored for it. */
typedef struct {
    char *id;
    const lp_test *test; /* or NULL */
    lp_trail *walked, *recorded;
    bool has_finding;
    bool was_surprised; /* by a find that was not familiar, since it last navigated */
    GArray *heals;      /* lp_given_heal, oldest first */
} lp_walk;

/* See heal/signs.h. */
typedef struct {
    const lp_recording *seen;
    char words[];
} lp_new_sign;

typedef struct {
    char *key, *context, *strategy, *value;
    bool wants_list;
    GPtrArray *recorded;    /* lp_recording, from earlier runs */
    GPtrArray *seen;        /* lp_recording, from this run */
    GHashTable *seen_by;    /* one of `seen` -> the set of its lp_test, which may hold NULL */
    GHashTable *found_by;   /* the set of lp_test in which it found what it meant */
    GPtrArray *found_at;    /* lp_place: from where it did, or NULL */
    GPtrArray *listed;      /* lp_listed */
    json_object *signs;     /* as stored; or NULL */
    GHashTable *new_signs;  /* a name -> lp_new_sign */
    GHashTable *open_waits; /* a wait -> lp_open_wait */
    unsigned flags;         /* lp_recording_flag: how this run used it, and whether it came late */
} lp_locator_log;

/* A heal that a test got. Both are borrowed. */
typedef struct {
    const lp_locator_log *entry;
    const lp_finding *finding;
} lp_given_heal;

typedef struct {
    GMutex *lock; /* the run's */
    lp_store *store;
    lp_state_cache *states;
    lp_suite_files *files;
    GHashTable *entries;    /* key -> lp_locator_log */
    GHashTable *last_keys;  /* lp_test, or NULL -> the key of its latest find */
    GHashTable *last_waits; /* the same -> the wait of that find */
    GHashTable *walks;      /* the same -> lp_walk */
    GHashTable *unsaved;    /* the same -> the set of entries in which it has new sightings */
    bool overflowed;        /* some page was not kept */
} lp_run_log;

lp_run_log *lp_run_log_new(const char *folder, lp_secrets *secrets, GMutex *lock, lp_error *err);
void lp_run_log_free(lp_run_log *log);

/* Around slow work on pages, so that other workers go on. Pages, what was read from the store, and
 * the caller's own wait stay as they are meanwhile. */
void lp_run_log_let_go(const lp_run_log *log);
void lp_run_log_take_back(const lp_run_log *log);

/* Reads the locator's recordings when it is first asked for. */
lp_locator_log *lp_run_log_entry(lp_run_log *log, const lp_find *find, lp_error *err);

/* The entry of the same locator as a list if the find is single, and the reverse; or NULL. */
const lp_locator_log *lp_run_log_twin(const lp_run_log *log, const lp_find *find);

lp_walk *lp_run_log_walk(lp_run_log *log, const lp_find *find);

/* Notes the find as its test's latest. */
void lp_run_log_start_find(lp_run_log *log, const lp_find *find);

/* The screen that this run has given the page, or a new one. */
char *lp_run_log_screen(lp_run_log *log, lp_locator_log *entry, const lp_selection *selection,
                        unsigned page_flags, lp_setting setting);

/* Notes a hit or a miss, to be recorded if it proves trustworthy. Returns it, or one that stands
 * for it where its screen has enough states, or NULL. */
const lp_recording *lp_run_log_note(lp_run_log *log, lp_locator_log *entry, const char *screen,
                                    const lp_selection *selection, unsigned page_flags,
                                    const lp_find *find);
/* The same for a find that counts as one of the entry's recordings. */
void lp_run_log_recall(lp_run_log *log, lp_locator_log *entry, const lp_recording *recording,
                       const lp_find *find);

/* Takes the finding, and counts one use of it. */
lp_listed *lp_run_log_list(lp_run_log *log, lp_locator_log *entry, lp_finding *finding,
                           const lp_find *find);

/* Notes a miss as a part of its wait. `now` and `screen` are NULL if the page was not looked at. */
lp_open_wait *lp_run_log_miss(lp_run_log *log, lp_locator_log *entry, const lp_find *find,
                              const char *screen, const lp_selection *now);

/* The locator itself found something. Ends the wait, and notes if that was a long one. */
void lp_locator_log_arrive(lp_locator_log *entry, uint64_t wait);

/* The locator was found in the end, so the refusals of this wait were only polls. */
void lp_locator_log_end_wait(lp_locator_log *entry, uint64_t wait);

/* What the locator found on this screen could not be used, so those hits were none. */
void lp_locator_log_retract(lp_locator_log *entry, const char *screen, const lp_test *test);

/* The test's action succeeded in the end, so what was in its way has passed. */
void lp_locator_log_clear_obstacles(lp_locator_log *entry, const lp_test *test);

/* The first heal listed that satisfies `is_wanted`, or any if that is NULL; or NULL. */
const lp_finding *lp_locator_log_heal(const lp_locator_log *entry,
                                      bool (*is_wanted)(const lp_finding *));
bool lp_locator_log_has_refused(const lp_locator_log *entry, uint64_t wait);

/* Whether one of the recordings is a hit, at that screen or at any if it is NULL. */
bool lp_recordings_have_hit(const GPtrArray *recordings, const char *screen);

#endif
