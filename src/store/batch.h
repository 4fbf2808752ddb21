/* What a run has to record, as plain data, so that it can be written with no lock of the run's. */
#ifndef LP_STORE_BATCH_H
#define LP_STORE_BATCH_H

#include "store/store.h"

typedef struct {
    GHashTable *pages;     /* see lp_batch_add_page */
    GPtrArray *recordings; /* lp_recording */
    GHashTable *signs;     /* a key -> the text of lp_signs_write, or NULL if it was only used */
    GHashTable *trails;    /* a test's id -> the text of lp_trail_write */
} lp_batch;

lp_batch *lp_batch_new(void);
void lp_batch_free(lp_batch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_batch, lp_batch_free)

void lp_batch_add_page(lp_batch *batch, const char *id, const char *state_hash, GBytes *packed);

/* While a run goes on, it writes drafts. They are recordings like any other, but replace none, and
 * the handle that wrote them can take them back. One transaction. With `anew`, they take the place
 * of its earlier drafts. */
bool lp_store_put_drafts(lp_store *store, const lp_batch *batch, bool anew, lp_error *err);

/* All of a run that has ended, in place of the handle's drafts. Needs lp_store_begin, and the
 * run's findings to be in the store. */
bool lp_store_put_batch(lp_store *store, const lp_batch *batch, lp_error *err);

#endif
