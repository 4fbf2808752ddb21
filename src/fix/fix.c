#include "fix/fix.h"

#include "base/limits.h"
#include "edit/project_files.h"
#include "fix/test_scope.h"
#include "fix/uses.h"

typedef struct {
    lp_fix *fix;
    lp_suite *suite;
    lp_test_scope *reach;
    GPtrArray *made; /* lp_source_edit, with a copy of its text */
} planner;

static const char *refusal_of(const lp_finding *heal)
{
    if (heal->failed)
        return "it was healed only in a test that failed";
    if (!*heal->suggestion || !g_utf8_validate(heal->suggestion, -1, NULL))
        return "no locator finds the new element alone";
    if (strstr(heal->value, LP_MASK))
        return "it holds a secret, which limpet did not keep";
    if (lp_text_equal(heal->strategy, "relative"))
        return "a relative locator is made of several calls";
    return NULL;
}

static bool has_same_locator(const lp_finding *a, const lp_finding *b)
{
    return lp_text_equal(a->strategy, b->strategy) && lp_text_equal(a->value, b->value);
}

static bool is_rival(const lp_finding *other, const lp_finding *heal)
{
    return other != heal && !other->checks_absence && has_same_locator(other, heal);
}

/* A check that the old locator finds nothing would pass for ever, so it changes with the heal. */
static void join_absence_checks(GPtrArray *findings, lp_finding *heal)
{
    for (guint i = 0; i < findings->len; i++) {
        const lp_finding *check = findings->pdata[i];
        if (!check->checks_absence || !has_same_locator(check, heal) ||
            !lp_text_equal(check->suggestion, heal->suggestion))
            continue;
        /* A heal without tests already stands for every use. */
        for (guint j = 0; heal->tests->len && j < check->tests->len; j++)
            lp_tests_add(heal->tests, check->tests->pdata[j]);
    }
}

static lp_in_scope reached_by_heal(planner *p, const lp_finding *heal, const lp_use *use)
{
    lp_in_scope best = LP_OUT_OF_SCOPE;
    for (guint i = 0; i < heal->tests->len; i++) {
        const lp_test *test = heal->tests->pdata[i];
        lp_in_scope reached = test->result == LP_FAILED
                                  ? LP_OUT_OF_SCOPE
                                  : lp_test_scope_of(p->reach, test, use->source, use->token);
        best = MAX(best, reached);
    }
    return best;
}

static bool reaches_any(planner *p, const lp_test *test, const GPtrArray *uses)
{
    for (guint i = 0; i < uses->len; i++) {
        const lp_use *use = uses->pdata[i];
        if (lp_test_scope_of(p->reach, test, use->source, use->token))
            return true;
    }
    return false;
}

/* Whether the tests could depend on this use. Unless it is in the body of the healed test, each
 * test that is `known_to_use` the locator must be seen to have another use of its own. */
static bool is_needed(planner *p, const GPtrArray *tests, bool known_to_use, const lp_use *use,
                      const GPtrArray *uses, lp_in_scope by_heal)
{
    if (known_to_use && (!tests->len || !by_heal))
        return true;
    for (guint i = 0; i < tests->len; i++)
        if (!*((lp_test *)tests->pdata[i])->name ||
            lp_test_scope_of(p->reach, tests->pdata[i], use->source, use->token) ||
            (known_to_use && by_heal != LP_IN_TEST_BODY && !reaches_any(p, tests->pdata[i], uses)))
            return true;
    return false;
}

static const char *objection_to(planner *p, const lp_finding *heal, const lp_use *use,
                                const GPtrArray *uses)
{
    lp_in_scope by_heal = reached_by_heal(p, heal, use);
    if (is_needed(p, heal->working_tests, heal->works_elsewhere, use, uses, by_heal)) {
        if (!heal->works_elsewhere)
            return "it was also recorded on a page that this run did not visit; run the whole "
                   "suite";
        if (!heal->tests->len)
            return "the same locator still works elsewhere, and the run has no test names to tell "
                   "the uses apart";
        return by_heal ? "it still works elsewhere, in a test that may share this use; give each "
                         "page its own"
                       : "it still works elsewhere";
    }
    for (guint i = 0; i < p->fix->findings->len; i++) {
        const lp_finding *other = p->fix->findings->pdata[i];
        if (is_rival(other, heal) && is_needed(p, other->tests, true, use, uses, by_heal))
            return other->kind == LP_HEALED
                       ? "elsewhere it needs another replacement"
                       : "elsewhere it drifted or was not healed, and a change could hide that";
    }
    return NULL;
}

/* Two uses may lead to one constant. False if the use would touch what another has changed. */
static bool make(planner *p, const lp_use *use)
{
    guint repeated = 0;
    for (guint i = 0; i < use->changes->len; i++) {
        const lp_source_edit *change = &g_array_index(use->changes, lp_source_edit, i);
        for (guint j = 0; j < p->made->len; j++) {
            const lp_source_edit *other = p->made->pdata[j];
            if (other->source != change->source || other->end <= change->start ||
                change->end <= other->start)
                continue;
            if (other->start != change->start || !lp_text_equal(other->text, change->text))
                return false;
            repeated++;
        }
    }
    for (guint i = 0; i < use->changes->len && !repeated; i++) {
        lp_source_edit *change =
            g_memdup2(&g_array_index(use->changes, lp_source_edit, i), sizeof *change);
        change->text = g_string_chunk_insert(change->source->texts, change->text);
        g_ptr_array_add(p->made, change);
        lp_patch_replace(change->source->patch, change->start, change->end, change->text);
    }
    return !repeated || repeated == use->changes->len;
}

static void add_note(planner *p, const lp_finding *heal, const lp_use *use, lp_fix_verdict verdict,
                     const char *reason)
{
    lp_fix_note note = {heal, verdict, .reason = reason};
    if (use) {
        note.path = use->source->patch->path;
        note.line =
            lp_patch_line(use->source->patch, lp_source_token(use->source, use->token)->start);
    }
    g_array_append_val(p->fix->notes, note);
}

/* Whether some healed test leads to none of the uses, as with steps that are found by pattern. */
static bool has_lost_trail(planner *p, const lp_finding *heal, const GPtrArray *uses,
                           const GPtrArray *new_uses)
{
    for (guint i = 0; i < heal->tests->len; i++) {
        const lp_test *test = heal->tests->pdata[i];
        if (test->result != LP_FAILED && !reaches_any(p, test, uses) &&
            !reaches_any(p, test, new_uses))
            return true;
    }
    return false;
}

/* Whether the heal came, or may have come, from this use. */
static bool is_own(planner *p, const lp_finding *heal, const lp_use *use, bool lost_trail)
{
    return !heal->tests->len || reached_by_heal(p, heal, use) ||
           (lost_trail && !lp_test_scope_is_in_a_test(p->reach, use->source, use->token));
}

static bool is_computed(const lp_use *use)
{
    return lp_text_equal(use->problem, LP_BUILT_AT_RUN_TIME);
}

static void drop_computed(GPtrArray *uses)
{
    for (guint i = uses->len; i-- > 0;)
        if (is_computed(uses->pdata[i]))
            g_ptr_array_remove_index(uses, i);
}

static bool has_own_literal(planner *p, const lp_finding *heal, const GPtrArray *uses,
                            bool lost_trail)
{
    for (guint i = 0; i < uses->len; i++)
        if (!is_computed(uses->pdata[i]) && is_own(p, heal, uses->pdata[i], lost_trail))
            return true;
    return false;
}

static void plan_heal(planner *p, lp_finding *heal)
{
    join_absence_checks(p->fix->findings, heal);
    lp_replacement replacement = {heal->strategy, heal->value, heal->new_strategy,
                                  heal->suggestion};
    g_autoptr(GPtrArray) uses = lp_uses_find(p->suite, &replacement, false);
    g_autoptr(GPtrArray) new_uses = lp_uses_find(p->suite, &replacement, true);
    drop_computed(new_uses);
    bool lost = has_lost_trail(p, heal, uses, new_uses), has_own_use = false;
    /* A helper such as getByText(label) could be any locator. A literal is the likelier source. */
    if (has_own_literal(p, heal, uses, lost))
        drop_computed(uses);
    for (guint i = 0; i < uses->len; i++) {
        const lp_use *use = uses->pdata[i];
        bool own = is_own(p, heal, use, lost);
        has_own_use |= own;
        const char *reason = !own           ? "no test that was healed and passed leads to this use"
                             : use->problem ? use->problem
                                            : objection_to(p, heal, use, uses);
        if (!reason && !make(p, use))
            reason = "another heal changes the same text";
        if (own || !use->problem)
            add_note(p, heal, use,
                     !reason ? LP_FIX_MADE
                     : own   ? LP_FIX_REFUSED
                             : LP_FIX_OTHER_USE,
                     reason);
    }
    for (guint i = 0; i < new_uses->len && !has_own_use; i++)
        if ((has_own_use = is_own(p, heal, new_uses->pdata[i], lost)))
            add_note(p, heal, new_uses->pdata[i], LP_FIX_ALREADY_MADE,
                     "the source already has the new locator");
    if (!has_own_use)
        add_note(p, heal, NULL, LP_FIX_REFUSED,
                 "no literal in these files spells it: it is built at run time, or kept elsewhere");
}

lp_fix *lp_fix_plan_patches(const GPtrArray *findings, GPtrArray *patches)
{
    lp_fix *fix = g_new(lp_fix, 1);
    *fix = (lp_fix){lp_findings_group(findings),
                    g_ptr_array_new_with_free_func((GDestroyNotify)lp_source_free),
                    g_ptr_array_new(), g_array_new(false, false, sizeof(lp_fix_note))};
    gsize count;
    g_autofree lp_patch **taken = (lp_patch **)g_ptr_array_steal(patches, &count);
    for (gsize i = 0; i < count; i++)
        g_ptr_array_add(fix->sources, lp_source_new(taken[i], lp_language_of(taken[i]->path)));

    g_autoptr(lp_suite) suite = lp_suite_new(fix->sources);
    g_autoptr(lp_test_scope) reach = lp_test_scope_new(fix->sources);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    planner p = {fix, suite, reach, made};
    for (guint i = 0; i < fix->findings->len; i++) {
        lp_finding *heal = fix->findings->pdata[i];
        if (heal->kind == LP_HEALED && refusal_of(heal))
            add_note(&p, heal, NULL, LP_FIX_REFUSED, refusal_of(heal));
        else if (heal->kind == LP_HEALED)
            plan_heal(&p, heal);
    }
    for (gsize i = 0; i < count; i++) {
        if (taken[i]->edits->len)
            g_ptr_array_add(fix->patches, taken[i]);
        if (memchr(taken[i]->bytes, 0, taken[i]->length))
            g_array_append_val(fix->notes,
                               ((lp_fix_note){NULL, LP_FIX_OTHER_USE, taken[i]->path, 1,
                                              "it is not UTF-8 text; save it as UTF-8"}));
    }
    return fix;
}

static bool is_source(const char *path)
{
    return lp_language_of(path) != LP_NO_LANGUAGE;
}

/* Nobody writes lines this long, and a project's bundles are often most of its bytes. */
static bool is_bundle(lp_patch *patch)
{
    return lp_language_of(patch->path) == LP_JAVASCRIPT && patch->length > 16384 &&
           patch->length / lp_patch_line(patch, patch->length) > 500;
}

lp_fix *lp_fix_plan(const GPtrArray *findings, const char *const *paths, const char *const *exclude,
                    lp_error *err)
{
    g_auto(GStrv) files = lp_project_files_list(paths, exclude, is_source, err);
    if (!files)
        return NULL;
    g_autoptr(GPtrArray) patches = g_ptr_array_new_with_free_func((GDestroyNotify)lp_patch_free);
    for (char **file = files; *file; file++) {
        if (!lp_language_of(*file)) {
            lp_fail(err, LP_E_UNSUPPORTED,
                    "%s is not Python, Java, JavaScript, TypeScript, C#, Ruby, Robot Framework or "
                    "Selenium IDE source",
                    *file);
            return NULL;
        }
        lp_patch *patch = lp_patch_read(*file, LP_MAX_SOURCE_BYTES, err);
        if (!patch)
            return NULL;
        if (is_bundle(patch))
            lp_patch_free(patch);
        else
            g_ptr_array_add(patches, patch);
    }
    return lp_fix_plan_patches(findings, patches);
}

GString *lp_fix_diff(const lp_fix *fix)
{
    GString *patch = g_string_new(NULL);
    for (guint i = 0; i < fix->patches->len; i++) {
        g_autoptr(GString) diff = lp_patch_diff(fix->patches->pdata[i]);
        g_string_append_len(patch, diff->str, (gssize)diff->len);
    }
    return patch;
}

void lp_fix_free(lp_fix *fix)
{
    if (!fix)
        return;
    g_ptr_array_unref(fix->findings);
    g_ptr_array_unref(fix->sources);
    g_ptr_array_unref(fix->patches);
    g_array_unref(fix->notes);
    g_free(fix);
}
