#include "review/answers.h"

#include "base/text.h"
#include "store/upkeep.h"

bool lp_finding_is_open(const lp_finding *finding)
{
    if (finding->kind == LP_HEALED)
        return finding->outcome != LP_CONFIRMED;
    return finding->kind == LP_REFUSED && !finding->checks_absence && !finding->decided;
}

static bool offers(const lp_finding *finding, const char *replacement)
{
    if (finding->kind == LP_HEALED)
        return !replacement || lp_text_equal(finding->suggestion, replacement);
    for (unsigned i = 0; i < finding->candidates->len; i++)
        if (lp_text_equal(((lp_lead *)finding->candidates->pdata[i])->locator, replacement))
            return true;
    return false;
}

static lp_decision *word(lp_decided verb, const lp_finding *finding, const char *replacement,
                         lp_store *store, lp_error *err)
{
    if (verb == LP_TAKEN && finding->kind == LP_REFUSED && !replacement) {
        if (finding->candidates->len != 1) {
            lp_fail(
                err, LP_E_INPUT,
                "'%s' has %u candidates; name the new locator with --as, or see 'limpet review'",
                finding->value, finding->candidates->len);
            return NULL;
        }
        replacement = ((lp_lead *)finding->candidates->pdata[0])->locator;
    }
    return lp_ruling_word(verb, finding, replacement, store, err);
}

/* Otherwise an earlier `store reject` would overrule the decision. */
static bool lift_rejection(lp_store *store, const lp_finding *finding, const lp_decision *take,
                           lp_error *err)
{
    lp_finding heal = *finding;
    heal.suggestion = take->replacement ? take->replacement : "";
    heal.element = take->element ? take->element : "";
    return lp_store_forget_rejection(store, &heal, err);
}

GPtrArray *lp_review_answer(lp_decisions *decisions, lp_decided verb, const GPtrArray *findings,
                            const char *replacement, lp_store *store, lp_error *err)
{
    bool is_offered = false;
    for (unsigned i = 0; i < findings->len; i++)
        is_offered |= offers(findings->pdata[i], replacement);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < findings->len; i++) {
        const lp_finding *finding = findings->pdata[i];
        lp_decision *decision = !is_offered || offers(finding, replacement)
                                    ? word(verb, finding, replacement, store, err)
                                    : NULL;
        if (!decision)
            continue;
        g_autofree char *line = lp_decision_spell(decision);
        lp_decisions_add(decisions, decision);
        if (verb == LP_TAKEN && !lift_rejection(store, finding, decision, err))
            return NULL;
        if (!g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL))
            g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    return lines->len ? g_steal_pointer(&lines) : NULL;
}
