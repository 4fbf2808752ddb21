/* What a run knows of each locator, until it ends. One thread at a time. */
#ifndef LP_LEDGER_H
#define LP_LEDGER_H

#include "heal/recall.h"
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
} lp_entry;

typedef struct {
    lp_store *store;
    lp_states *states;
    GHashTable *entries; /* key -> lp_entry */
    bool overflowed;     /* some page was not kept */
} lp_ledger;

lp_ledger *lp_ledger_new(const char *folder, lp_secrets *secrets, lp_error *err);
void lp_ledger_free(lp_ledger *ledger);

/* Reads the locator's recordings when it is first asked for. */
lp_entry *lp_ledger_entry(lp_ledger *ledger, const lp_find *find, lp_error *err);

/* The place that this run has given the page, or a new one. */
char *lp_ledger_place(lp_ledger *ledger, lp_entry *entry, const lp_spot *spot);

/* Notes a hit or a miss, to be recorded if it proves trustworthy. False if it is not kept, as when
 * its place has enough states. */
bool lp_ledger_note(lp_ledger *ledger, lp_entry *entry, const char *place, const lp_spot *spot,
                    const lp_test *test);

/* Takes the finding, and counts one use of it. */
lp_listed *lp_ledger_list(lp_ledger *ledger, lp_entry *entry, lp_finding *finding,
                          const lp_find *find);

/* The locator was found in the end, so the refusals of this wait were only polls. */
void lp_entry_end_wait(lp_entry *entry, uint64_t wait);

/* Whether one of the recordings is a hit, at that place or at any if it is NULL. */
bool lp_recordings_have_hit(const GPtrArray *recordings, const char *place);

void lp_spot_copy(lp_spot *to, const lp_spot *from);

#endif
