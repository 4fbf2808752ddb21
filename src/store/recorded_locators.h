/* Every locator that has found something in a recorded run. */
#ifndef LP_STORE_RECORDED_LOCATORS_H
#define LP_STORE_RECORDED_LOCATORS_H

#include "store/store.h"

typedef struct {
    char *value;
    char *test;      /* one of those that used it, or "" */
    bool is_current; /* it found something on a page that the latest run saw */
} lp_recorded_locator;

/* One lp_recorded_locator for each value and test. */
GPtrArray *lp_store_recorded_locators(lp_store *store, lp_error *err);

/* Each lp_selection that the value found on a page that the latest run saw. None if that cannot be
 * read. */
GArray *lp_store_current_selections(lp_store *store, const char *value);

#endif
