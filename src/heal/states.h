/* The page states that a run has seen or read from the store, compressed, with the recently used
 * ones parsed too. One thread at a time. What it returns is valid until lp_states_trim. */
#ifndef LP_STATES_H
#define LP_STATES_H

#include "heal/secrets.h"
#include "heal/sketch.h"
#include "store/store.h"

typedef struct lp_states lp_states;

/* Borrows its arguments. */
lp_states *lp_states_new(lp_store *store, lp_secrets *secrets);
void lp_states_free(lp_states *states);

/* Masks a fresh snapshot, and returns its id. NULL if it cannot be read. */
const char *lp_states_add(lp_states *states, const char *signature, const char *snapshot,
                          lp_error *err);

/* Says that a recorded page has this signature. */
void lp_states_name(lp_states *states, const char *signature, const char *id);

/* The id for a signature, or NULL. */
const char *lp_states_by_signature(lp_states *states, const char *signature);

/* Adds the latest signatures to a JSON array. */
void lp_states_list_recent(lp_states *states, json_object *signatures);

/* NULL if the page cannot be read. */
const lp_page *lp_states_page(lp_states *states, const char *id);
const lp_sketch *lp_states_sketch(lp_states *states, const char *id);

/* Holds the state until the run ends. False past the limit on a run's pages. */
bool lp_states_keep(lp_states *states, const char *id);

/* Writes a kept state, masked with every secret known by now, and returns its id in the store. */
const char *lp_states_save(lp_states *states, const char *id, lp_error *err);

/* The first failure to read a recorded page, or NULL. */
const lp_error *lp_states_failure(const lp_states *states);

void lp_states_trim(lp_states *states);

#endif
