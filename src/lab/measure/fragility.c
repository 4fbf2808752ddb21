#include "lab/measure/fragility.h"

#include "base/text.h"
#include "locator/query/locator.h"

static void row_free(void *data)
{
    lp_fragility_row *row = data;
    g_free(row->change);
    g_free(row->relation);
    g_free(row);
}

lp_fragility *lp_fragility_new(void)
{
    lp_fragility *map = g_new(lp_fragility, 1);
    *map = (lp_fragility){g_ptr_array_new_with_free_func(g_free),
                          g_ptr_array_new_with_free_func(row_free)};
    for (size_t i = 0; lp_strategy_at(i); i++)
        g_ptr_array_add(map->columns, g_strdup(lp_strategy_name(lp_strategy_at(i))));
    return map;
}

void lp_fragility_free(lp_fragility *map)
{
    if (!map)
        return;
    g_ptr_array_unref(map->columns);
    g_ptr_array_unref(map->rows);
    g_free(map);
}

GPtrArray *lp_fragility_locators(const lp_page *page, lp_node element)
{
    GPtrArray *locators = g_ptr_array_new_with_free_func(g_free);
    const lp_strategy *strategy = NULL;
    for (size_t i = 0; (strategy = lp_strategy_at(i)); i++)
        g_ptr_array_add(locators, lp_locate(page, element, strategy, lp_strategy_syntax(strategy)));
    return locators;
}

static lp_fate outcome_of(const char *locator, const lp_page *page, const lp_node *right,
                          size_t right_count)
{
    g_autoptr(GArray) found = locator ? lp_locator_run(page, locator, NULL) : NULL;
    bool finds = found && found->len > 0;
    if (right_count == 0)
        return finds ? LP_FATE_OBSOLETE_WRONG : LP_FATE_OBSOLETE;
    if (!finds)
        return locator ? LP_FATE_NOTHING : LP_FATE_NO_LOCATOR;
    for (size_t i = 0; i < right_count; i++)
        if (right[i] == g_array_index(found, lp_node, 0))
            return found->len == 1 ? LP_FATE_PASSED : LP_FATE_SEVERAL;
    return LP_FATE_WRONG;
}

void lp_fragility_judge(const GPtrArray *locators, const lp_page *page, const lp_node *right,
                        size_t right_count, lp_fate *fates)
{
    for (guint i = 0; i < locators->len; i++) {
        lp_fate fate = outcome_of(locators->pdata[i], page, right, right_count);
        fates[i] = MAX(fates[i], fate);
    }
}

static lp_fragility_row *row_for(lp_fragility *map, const char *change, const char *relation)
{
    for (guint i = 0; i < map->rows->len; i++) {
        lp_fragility_row *row = map->rows->pdata[i];
        if (lp_text_equal(row->change, change) && lp_text_equal(row->relation, relation))
            return row;
    }
    lp_fragility_row *row = g_malloc0(sizeof *row + map->columns->len * sizeof(lp_fates));
    row->change = g_strdup(change);
    row->relation = g_strdup(relation);
    g_ptr_array_add(map->rows, row);
    return row;
}

void lp_fragility_count(lp_fragility *map, const char *change, const char *relation,
                        const lp_fate *fates)
{
    lp_fragility_row *row = row_for(map, change ? change : "", relation ? relation : "");
    for (guint i = 0; i < map->columns->len; i++)
        row->tallies[i].of[fates[i]]++;
}

lp_fates lp_fragility_total(const lp_fragility *map, guint column)
{
    lp_fates total = {0};
    for (guint i = 0; i < map->rows->len; i++)
        for (int fate = 0; fate < LP_FATES; fate++)
            total.of[fate] += ((lp_fragility_row *)map->rows->pdata[i])->tallies[column].of[fate];
    return total;
}

int lp_fates_fragile(const lp_fates *tally)
{
    return tally->of[LP_FATE_NO_LOCATOR] + tally->of[LP_FATE_NOTHING] + tally->of[LP_FATE_WRONG];
}

int lp_fates_passed(const lp_fates *tally)
{
    return tally->of[LP_FATE_PASSED] + tally->of[LP_FATE_SEVERAL];
}

int lp_fates_obsolete(const lp_fates *tally)
{
    return tally->of[LP_FATE_OBSOLETE] + tally->of[LP_FATE_OBSOLETE_WRONG];
}
