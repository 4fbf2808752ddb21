/* Bounds a search. Counted work bounds its memory, and makes a small search stop at the same point
 * on every machine. The clock bounds its time. */
#ifndef LP_PAGE_BUDGET_H
#define LP_PAGE_BUDGET_H

#include "base/limits.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int64_t work_left; /* negative once it is spent */
    int64_t check_clock_at, deadline_us;
} lp_budget;

static inline lp_budget lp_budget_of(int64_t work)
{
    return (lp_budget){work, work, g_get_monotonic_time() + LP_MAX_FIND_MS * 1000};
}

/* False once the budget is spent. */
static inline bool lp_budget_spend(lp_budget *budget, size_t work)
{
    budget->work_left -= (int64_t)work;
    if (budget->work_left >= 0 && budget->work_left < budget->check_clock_at) {
        budget->check_clock_at = budget->work_left - 100000;
        if (g_get_monotonic_time() > budget->deadline_us)
            budget->work_left = -1;
    }
    return budget->work_left >= 0;
}

static inline bool lp_budget_spent(const lp_budget *budget)
{
    return budget->work_left < 0;
}

#endif
