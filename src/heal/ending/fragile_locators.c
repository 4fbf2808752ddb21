#include "heal/ending/fragile_locators.h"

#include <string.h>

static void free_fragile(void *data)
{
    lp_fragile *fragile = data;
    g_free(fragile->locator);
    g_free(fragile);
}

static int by_falling_risk(const void *left, const void *right)
{
    const lp_fragile *a = *(lp_fragile *const *)left, *b = *(lp_fragile *const *)right;
    int order = (a->grade.risk < b->grade.risk) - (a->grade.risk > b->grade.risk);
    return order ? order : strcmp(a->locator, b->locator);
}

GPtrArray *lp_fragile_locators(const lp_run_log *log, lp_secrets *secrets)
{
    GPtrArray *found = g_ptr_array_new_with_free_func(free_fragile);
    g_autoptr(GList) entries = log ? g_hash_table_get_values(log->entries) : NULL;
    g_autoptr(GHashTable) graded = g_hash_table_new(g_str_hash, g_str_equal);
    for (GList *item = entries; item; item = item->next) {
        const lp_locator_log *entry = item->data;
        if (!g_hash_table_size(entry->found_by) || !g_hash_table_add(graded, entry->value))
            continue;
        g_autoptr(lp_locator) locator = lp_locator_parse(entry->strategy, entry->value, NULL);
        lp_grade grade = locator ? lp_locator_grade(locator) : (lp_grade){0};
        if (!grade.is_fragile)
            continue;
        lp_fragile fragile = {lp_secrets_mask_locator(secrets, entry->strategy, entry->value),
                              grade};
        g_ptr_array_add(found, g_memdup2(&fragile, sizeof fragile));
    }
    g_ptr_array_sort(found, by_falling_risk);
    return found;
}
