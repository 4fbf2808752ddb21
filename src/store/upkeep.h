/* What users do to a store between runs. Each change is made whole or not at all. */
#ifndef LP_STORE_UPKEEP_H
#define LP_STORE_UPKEEP_H

#include "store/store.h"

typedef struct {
    const char *locator;
    int pages, hits, misses;
    const char *last_used; /* a date */
} lp_locator_row;

bool lp_store_list(lp_store *store, void (*show)(const lp_locator_row *row), lp_error *err);

/* Reads the whole file. Returns how many locators it has, or -1. */
int lp_store_check(lp_store *store, lp_error *err);

typedef bool lp_finding_filter(const lp_finding *finding, void *data);

/* Takes the chosen findings of the last run as the new baseline. Returns how many, or -1. */
int lp_store_accept(lp_store *store, lp_finding_filter *is_chosen, void *data, lp_error *err);

/* The chosen heals are never made again. Returns how many, or -1. */
int lp_store_reject(lp_store *store, lp_finding_filter *is_chosen, void *data, lp_error *err);

/* Undoes lp_store_reject for this heal. */
bool lp_store_forget_rejection(lp_store *store, const lp_finding *heal, lp_error *err);

/* Adds another store's content. Any order of merges gives the same recordings and findings. */
bool lp_store_merge(lp_store *store, lp_store *other, lp_error *err);

/* Drops the recordings of locators that no run has used for `days`. Returns how many, or -1. */
int lp_store_prune(lp_store *store, int days, lp_error *err);

#endif
