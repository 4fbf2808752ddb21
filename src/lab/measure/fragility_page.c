#include "lab/measure/fragility.h"

#include "lab/mutate/mutate.h"

static bool try_change(lp_fragility *map, const lp_page *page, const GPtrArray *locators,
                       lp_change change, uint32_t seed, lp_error *err)
{
    g_autoptr(lp_mutator) mutator = lp_mutator_new(page, seed, err);
    if (!mutator)
        return false;
    if (!lp_mutator_apply(mutator, change.kind, change.relation, change.target))
        return true;
    g_autoptr(lp_mutation) mutation = lp_mutator_result(mutator, err);
    if (!mutation)
        return false;
    if (mutation->doubtful[change.target])
        return true;
    lp_node label = mutation->labels[change.target];
    g_autofree lp_fate *fates = g_new0(lp_fate, locators->len);
    lp_fragility_judge(locators, mutation->page, &label, label != LP_NO_NODE, fates);
    lp_fragility_count(map, lp_change_kind_name(change.kind), lp_relation_name(change.relation),
                       fates);
    return true;
}

lp_fragility *lp_fragility_of_page(const lp_page *page, const GArray *elements, char **given,
                                   uint32_t seed, lp_fragility_progress *progress, void *data,
                                   lp_error *err)
{
    g_autoptr(lp_fragility) map = lp_fragility_new();
    if (given)
        g_ptr_array_add(map->columns, g_strdup("yours"));
    g_autoptr(GPtrArray) locators =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < elements->len; i++) {
        g_ptr_array_add(locators, lp_fragility_locators(page, g_array_index(elements, lp_node, i)));
        if (given)
            g_ptr_array_add(locators->pdata[i], g_strdup(given[i]));
    }
    size_t total = (size_t)LP_PAPER_CHANGE_KINDS * LP_RELATIONS * elements->len;
    for (size_t done = 0; done < total; done++) {
        size_t element = done % elements->len, cell = done / elements->len;
        lp_change change = {.kind = (lp_change_kind)(cell / LP_RELATIONS),
                            .relation = (lp_relation)(cell % LP_RELATIONS),
                            .target = g_array_index(elements, lp_node, element)};
        progress(data, done, total);
        if (!try_change(map, page, locators->pdata[element], change, seed + (uint32_t)done, err))
            return NULL;
    }
    return g_steal_pointer(&map);
}
