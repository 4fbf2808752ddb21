/* What a run knows of each locator, until it ends. One thread at a time. */
#ifndef LP_HEAL_RUN_LOG_H
#define LP_HEAL_RUN_LOG_H

#include "heal/nearest_recording.h"
#include "heal/run.h"

/* A finding while the run goes on. */
typedef struct {
    lp_finding *finding;
    GHashTable *uses; /* a wait (for a refusal) or a serial number -> lp_test, or NULL */
    bool page_differs;
    bool unrecorded; /* refused for want of any recording */
} lp_listed;

typedef struct {
    char *key, *strategy, *value;
    GPtrArray *recorded;  /* lp_recording, from earlier runs */
    GPtrArray *seen;      /* lp_recording, from this run */
    GHashTable *seen_by;  /* one of `seen` -> the set of its lp_test, which may hold NULL */
    GHashTable *found_by; /* the set of lp_test in which it found what it meant */
    GPtrArray *listed;    /* lp_listed */
    GHashTable *checked_before, *checked; /* see lp_store_checked_states */
    bool acted_on;
} lp_locator_log;

typedef struct {
    lp_store *store;
    lp_state_cache *states;
    GHashTable *entries; /* key -> lp_locator_log */
    bool overflowed;     /* some page was not kept */
} lp_run_log;

lp_run_log *lp_run_log_new(const char *folder, lp_secrets *secrets, lp_error *err);
void lp_run_log_free(lp_run_log *log);

/* Reads the locator's recordings when it is first asked for. */
lp_locator_log *lp_run_log_entry(lp_run_log *log, const lp_find *find, lp_error *err);

/* The screen that this run has given the page, or a new one. */
char *lp_run_log_screen(lp_run_log *log, lp_locator_log *entry, const lp_selection *selection);

/* Notes a hit or a miss, to be recorded if it proves trustworthy. False if it is not kept, as when
 * its screen has enough states. */
bool lp_run_log_note(lp_run_log *log, lp_locator_log *entry, const char *screen,
                     const lp_selection *selection, const lp_test *test);

/* Takes the finding, and counts one use of it. */
lp_listed *lp_run_log_list(lp_run_log *log, lp_locator_log *entry, lp_finding *finding,
                           const lp_find *find);

/* The locator was found in the end, so the refusals of this wait were only polls. */
void lp_locator_log_end_wait(lp_locator_log *entry, uint64_t wait);

/* Whether one of the recordings is a hit, at that screen or at any if it is NULL. */
bool lp_recordings_have_hit(const GPtrArray *recordings, const char *screen);

void lp_selection_copy(lp_selection *to, const lp_selection *from);

#endif
