/* What the store knows beyond the last run. A run of a few tests cannot see that a locator still
 * works on the pages of the others, but their recordings say where it did. */
#include "base/text.h"
#include "fix/fix.h"

static bool was_visited(const GPtrArray *findings, const lp_recording *recording)
{
    for (guint i = 0; i < findings->len; i++) {
        const lp_finding *finding = findings->pdata[i];
        if (finding->checks_absence || !lp_text_equal(finding->key, recording->key))
            continue;
        if (lp_screens_share_route(finding->screen, recording->screen))
            return true;
        for (guint j = 0; j < finding->tests->len; j++)
            if (lp_text_equal(((lp_test *)finding->tests->pdata[j])->name, recording->test))
                return true;
    }
    return false;
}

bool lp_fix_add_history(const GPtrArray *findings, lp_store *store, lp_error *err)
{
    for (guint i = 0; i < findings->len; i++) {
        lp_finding *heal = findings->pdata[i];
        if (heal->kind == LP_HEALED && lp_store_is_rejected(store, heal))
            heal->kind = LP_REFUSED;
        if (heal->kind != LP_HEALED || heal->works_elsewhere)
            continue;
        g_autoptr(GPtrArray) recordings = lp_store_recordings(store, heal->key, err);
        if (!recordings)
            return false;
        for (guint j = 0; j < recordings->len; j++) {
            const lp_recording *recording = recordings->pdata[j];
            if (recording->selection.nodes->len && !was_visited(findings, recording))
                lp_tests_add(heal->working_tests, &(lp_test){.name = recording->test, .file = ""});
        }
    }
    return true;
}
