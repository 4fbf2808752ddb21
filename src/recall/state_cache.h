/* The page states that a run has seen or read from the store, compressed, with the recently used
 * ones parsed too. One thread at a time. What it returns is valid until lp_state_cache_trim. */
#ifndef LP_RECALL_STATE_CACHE_H
#define LP_RECALL_STATE_CACHE_H

#include "recall/page_fingerprint.h"
#include "recall/secrets.h"
#include "store/batch.h"

typedef struct lp_state_cache lp_state_cache;

/* Borrows its arguments. */
lp_state_cache *lp_state_cache_new(lp_store *store, lp_secrets *secrets);
void lp_state_cache_free(lp_state_cache *states);

/* A snapshot that is masked, parsed and packed. That is slow, and needs no cache. NULL if it cannot
 * be read. */
typedef struct lp_fresh_state lp_fresh_state;
lp_fresh_state *lp_fresh_state_read(lp_secrets *secrets, const char *snapshot, lp_error *err);

/* Takes the state, and returns its id. */
const char *lp_state_cache_add(lp_state_cache *states, const char *state_hash,
                               lp_fresh_state *fresh);

/* Says that a recorded page has this state hash. */
void lp_state_cache_name(lp_state_cache *states, const char *state_hash, const char *id);

/* The id for a state hash, or NULL. */
const char *lp_state_cache_by_state_hash(lp_state_cache *states, const char *state_hash);

/* Adds the latest state hashes to a JSON array. */
void lp_state_cache_list_recent(lp_state_cache *states, json_object *state_hashes);

/* NULL if the page cannot be read. */
const lp_page *lp_state_cache_page(lp_state_cache *states, const char *id);
const lp_fingerprint *lp_state_cache_fingerprint(lp_state_cache *states, const char *id);

/* Holds the state until the run ends. False past the limit on a run's pages. */
bool lp_state_cache_keep(lp_state_cache *states, const char *id);

/* The id in the store of a kept state, masked with every secret known by now. It is added to the
 * batch, if there is one. */
const char *lp_state_cache_save(lp_state_cache *states, const char *id, lp_batch *batch);

/* The first failure to read a recorded page, or NULL. */
const lp_error *lp_state_cache_failure(const lp_state_cache *states);

/* Counts those who still use pages. While there are any, a trim does nothing. */
void lp_state_cache_pin(lp_state_cache *states, int change);
void lp_state_cache_trim(lp_state_cache *states);

#endif
