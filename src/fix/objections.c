#include "fix/objections.h"

#include "fix/steps.h"

static guint hash_locator(const void *finding)
{
    return g_str_hash(((const lp_finding *)finding)->value);
}

static gboolean has_same_locator(const void *left, const void *right)
{
    const lp_finding *a = left, *b = right;
    return lp_text_equal(a->strategy, b->strategy) && lp_text_equal(a->value, b->value);
}

GHashTable *lp_findings_by_locator(const GPtrArray *findings)
{
    GHashTable *index = g_hash_table_new_full(hash_locator, has_same_locator, NULL,
                                              (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < findings->len; i++) {
        if (!g_hash_table_contains(index, findings->pdata[i]))
            g_hash_table_insert(index, findings->pdata[i], g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, findings->pdata[i]), findings->pdata[i]);
    }
    return index;
}

static bool only_failed_tests(const lp_finding *heal)
{
    for (guint i = 0; i < heal->tests->len; i++)
        if (((lp_test *)heal->tests->pdata[i])->result != LP_FAILED)
            return false;
    return heal->tests->len;
}

const char *lp_objection_to_heal(const lp_finding *heal)
{
    if (heal->outcome == LP_ACTION_FAILED)
        return "the action failed on the healed element";
    if (heal->outcome == LP_CONTRADICTED)
        return "the step did something else than when it was recorded";
    if (heal->failed && heal->outcome != LP_CONFIRMED)
        return only_failed_tests(heal)
                   ? "it was healed only in a test that failed, and nothing confirmed it"
                   : "no test is known to have passed with it, and nothing confirmed it";
    if (!*heal->suggestion || !g_utf8_validate(heal->suggestion, -1, NULL))
        return "no locator finds the new element alone";
    if (lp_text_equal(heal->strategy, "relative"))
        return "a relative locator is made of several calls";
    if (!lp_steps_are_needed(heal) && lp_text_equal(heal->value, heal->suggestion) &&
        lp_text_equal(heal->strategy, heal->new_strategy))
        return "the locator itself seems right, so limpet knows of nothing to change";
    return NULL;
}

bool lp_heal_trusts(const lp_finding *heal, const lp_test *test)
{
    return test->result != LP_FAILED || heal->outcome == LP_CONFIRMED;
}

lp_in_scope lp_hearing_reach(const lp_hearing *h, lp_mention at)
{
    lp_in_scope best = LP_OUT_OF_SCOPE;
    for (guint i = 0; i < h->heal->tests->len; i++) {
        const lp_test *test = h->heal->tests->pdata[i];
        lp_in_scope reached = lp_heal_trusts(h->heal, test)
                                  ? lp_test_scope_of(h->reach, test, at.source, at.token)
                                  : LP_OUT_OF_SCOPE;
        best = MAX(best, reached);
    }
    return best;
}

bool lp_test_reaches_any(lp_test_scope *reach, const lp_test *test, const GPtrArray *uses)
{
    for (guint i = 0; i < uses->len; i++) {
        const lp_use *use = uses->pdata[i];
        if (lp_test_scope_of(reach, test, use->source, use->token))
            return true;
    }
    return false;
}

/* Whether the tests could depend on this place. Unless it is in the body of the healed test, each
 * test that is `known_to_use` the locator must be seen to have another use of its own. */
static bool is_needed(const lp_hearing *h, const GPtrArray *tests, bool known_to_use, lp_mention at,
                      lp_in_scope by_heal)
{
    if (known_to_use && (!tests->len || !by_heal))
        return true;
    for (guint i = 0; i < tests->len; i++)
        if (!*((lp_test *)tests->pdata[i])->name ||
            lp_test_scope_of(h->reach, tests->pdata[i], at.source, at.token) ||
            (known_to_use && by_heal != LP_IN_TEST_BODY &&
             !lp_test_reaches_any(h->reach, tests->pdata[i], h->uses)))
            return true;
    return false;
}

static const char *say_still_works(const lp_finding *heal, lp_in_scope by_heal)
{
    if (!heal->works_elsewhere)
        return "it was also recorded on a page that this run did not visit; run the whole suite";
    if (!heal->tests->len)
        return "the same locator still works elsewhere, and the run has no test names to tell the "
               "uses apart";
    return by_heal ? "it still works elsewhere, in a test that may share this use; give each page "
                     "its own"
                   : "it still works elsewhere";
}

static bool are_healed_tests(const lp_finding *heal, const GPtrArray *tests)
{
    guint healed = 0;
    for (guint i = 0; i < tests->len; i++)
        for (guint j = 0; j < heal->tests->len; j++)
            healed += lp_text_equal(((lp_test *)tests->pdata[i])->name,
                                    ((lp_test *)heal->tests->pdata[j])->name);
    return healed == tests->len;
}

/* A refusal agrees if the suggestion finds nothing there; see agreement.h. */
static bool agrees(const lp_finding *other, const lp_finding *heal, lp_fix_change_kind kind)
{
    if (!lp_text_equal(other->suggestion, heal->suggestion))
        return false;
    if (other->kind != LP_HEALED)
        return other->kind == LP_REFUSED && !other->after.nodes->len && kind == LP_NEW_TEXT;
    return kind == LP_NEW_TEXT || lp_steps_equal(other, heal) ||
           (kind == LP_FIRST_STEP && !other->steps->len && are_healed_tests(heal, other->tests));
}

/* Whether the heal came from this use, and what happened at the places did not. After a step, the
 * next statement works only because of it, so there the lines tell nothing. */
static bool is_apart(const lp_hearing *h, const lp_use *use, const GPtrArray *places)
{
    return !lp_steps_are_needed(h->heal) && lp_run_lines_reach(h->lines, h->heal->places, use) &&
           lp_run_lines_spare(h->lines, places, use, h->uses);
}

bool lp_hearing_is_of_others(const lp_hearing *h, const lp_use *use)
{
    if (lp_steps_are_needed(h->heal) ||
        !lp_run_lines_pass_by(h->lines, h->heal->places, use, h->uses))
        return false;
    bool has_other_result = lp_run_lines_reach(h->lines, h->heal->working_places, use);
    for (guint i = 0; i < h->rivals->len; i++) {
        const lp_finding *other = h->rivals->pdata[i];
        has_other_result |= other != h->heal && !other->checks_absence &&
                            !agrees(other, h->heal, LP_NEW_TEXT) &&
                            lp_run_lines_reach(h->lines, other->places, use);
    }
    return has_other_result;
}

const char *lp_objection_at(const lp_hearing *h, const lp_use *use, lp_mention at,
                            lp_fix_change_kind kind)
{
    const lp_finding *heal = h->heal;
    lp_in_scope by_heal = lp_hearing_reach(h, at);
    /* Once a menu is open, the locator works. */
    bool works_by_step = kind == LP_FIRST_STEP && are_healed_tests(heal, heal->working_tests);
    if (!works_by_step && is_needed(h, heal->working_tests, heal->works_elsewhere, at, by_heal) &&
        !is_apart(h, use, heal->working_places))
        return say_still_works(heal, by_heal);
    for (guint i = 0; i < h->rivals->len; i++) {
        const lp_finding *other = h->rivals->pdata[i];
        if (other != heal && !other->checks_absence && !agrees(other, heal, kind) &&
            is_needed(h, other->tests, true, at, by_heal) && !is_apart(h, use, other->places))
            return other->kind == LP_HEALED
                       ? "elsewhere it needs another replacement"
                       : "elsewhere it drifted or was not healed, and a change could hide that";
    }
    return NULL;
}
