/* Each heal is first heard alone. Then those that share text are compared, since a template or a
 * variable may change only if the change suits every locator that is made from it. */
#include "fix/plan.h"

#include "fix/objections.h"
#include "fix/steps.h"

typedef struct {
    const lp_finding *heal; /* or a locator that still works */
    lp_use *use;            /* or NULL */
    lp_fix_verdict verdict;
    const char *reason;
} ruling;

typedef struct {
    lp_fix *fix;
    lp_suite *suite;
    lp_test_scope *reach;
    lp_run_lines *lines;
    GHashTable *by_locator;
    GPtrArray *uses;    /* arrays of lp_use, which the rulings point into */
    GPtrArray *dropped; /* lp_use, which `lines` may still know */
    GArray *rulings;
    GHashTable *readers; /* lp_source -> GArray of ruling, for the uses that share text there */
    GHashTable *made;    /* lp_source -> GArray of lp_source_edit, borrowed */
} planner;

static ruling *ruling_at(const GArray *rulings, guint index)
{
    return &g_array_index(rulings, ruling, index);
}

static void rule(planner *p, const lp_finding *heal, lp_use *use, lp_fix_verdict verdict,
                 const char *reason)
{
    g_array_append_val(p->rulings, ((ruling){heal, use, verdict, reason}));
}

static GArray *list_for(GHashTable *lists, const lp_source *source, guint item_size)
{
    if (!g_hash_table_contains(lists, source))
        g_hash_table_insert(lists, (void *)source, g_array_new(false, false, item_size));
    return g_hash_table_lookup(lists, source);
}

static GPtrArray *find_uses(planner *p, const lp_finding *finding, lp_uses_wanted wanted)
{
    lp_replacement replacement = {finding->strategy, finding->value, finding->new_strategy,
                                  finding->suggestion};
    GPtrArray *uses = lp_uses_find(p->suite, &replacement, wanted);
    g_ptr_array_add(p->uses, uses);
    return uses;
}

/* A check that the old locator finds nothing would pass for ever, so it changes with the heal. */
static void join_absence_checks(const GPtrArray *rivals, const lp_finding *heal)
{
    for (guint i = 0; i < rivals->len && !lp_steps_are_needed(heal); i++) {
        const lp_finding *check = rivals->pdata[i];
        if (!check->checks_absence || !lp_text_equal(check->suggestion, heal->suggestion))
            continue;
        /* A heal without tests already stands for every use. */
        for (guint j = 0; heal->tests->len && j < check->tests->len; j++)
            lp_tests_add(heal->tests, check->tests->pdata[j]);
    }
}

/* Whether some healed test leads to none of the uses, as with steps that are found by pattern. */
static bool has_lost_trail(const lp_hearing *h, const GPtrArray *new_uses)
{
    for (guint i = 0; i < h->heal->tests->len; i++) {
        const lp_test *test = h->heal->tests->pdata[i];
        if (lp_heal_trusts(h->heal, test) && !lp_test_reaches_any(h->reach, test, h->uses) &&
            !lp_test_reaches_any(h->reach, test, new_uses))
            return true;
    }
    return false;
}

/* Whether the heal came, or may have come, from this place. */
static bool is_own(const lp_hearing *h, lp_mention at, bool lost_trail)
{
    return !h->heal->tests->len || lp_hearing_reach(h, at) ||
           (lost_trail && !lp_test_scope_is_in_a_test(h->reach, at.source, at.token));
}

static bool is_own_use(const lp_hearing *h, const lp_use *use, bool lost_trail)
{
    return is_own(h, (lp_mention){use->source, use->token}, lost_trail) &&
           is_own(h, use->site, lost_trail);
}

static bool has_own_use(const lp_hearing *h, const GPtrArray *uses, bool lost_trail, bool or_guess)
{
    for (guint i = 0; i < uses->len; i++) {
        const lp_use *use = uses->pdata[i];
        if ((or_guess || !use->is_guess) && is_own_use(h, use, lost_trail))
            return true;
    }
    return false;
}

/* A helper such as getByText(label) could be any locator. A literal is the likelier source. */
static void drop_guesses(planner *p, GPtrArray *uses)
{
    for (guint i = uses->len; i-- > 0;) {
        const lp_use *use = uses->pdata[i];
        if (use->is_guess && !use->is_seen)
            g_ptr_array_add(p->dropped, g_ptr_array_steal_index(uses, i));
    }
}

/* A heal that came from a chain's own line shows what its receiver was. Java's options must name
 * the receiver's class, which that does not show. Returns whether any use is seen. */
static bool settle_receivers(const lp_hearing *h)
{
    bool is_any_seen = false;
    for (guint i = 0; i < h->uses->len; i++) {
        lp_use *use = h->uses->pdata[i];
        use->is_seen = lp_run_lines_single_out(h->lines, h->heal->places, use, h->uses);
        is_any_seen |= use->is_seen;
        if (use->needs_root && (!use->is_seen || use->source->language == LP_JAVA))
            use->problem = "it is not clear that this use starts from the page";
    }
    return is_any_seen;
}

/* The lp_mention of each statement that acts by the use in a healed test. */
static GArray *own_places(planner *p, const lp_hearing *h, lp_use *use, bool lost_trail)
{
    GArray *places = lp_steps_find_places(p->suite, use);
    for (guint i = places->len; i-- > 0;)
        if (!is_own(h, g_array_index(places, lp_mention, i), lost_trail))
            g_array_remove_index(places, i);
    return places;
}

static const char *add_steps(planner *p, const lp_hearing *h, lp_use *use, bool lost_trail)
{
    g_autoptr(GArray) places = own_places(p, h, use, lost_trail),
                      all = g_array_new(false, false, sizeof(lp_mention));
    for (guint i = 0; i < h->uses->len; i++) {
        g_autoptr(GArray) some = own_places(p, h, h->uses->pdata[i], lost_trail);
        if (is_own_use(h, h->uses->pdata[i], lost_trail))
            g_array_append_vals(all, some->data, some->len);
    }
    for (guint i = 0; i < places->len && !use->problem; i++)
        use->problem = lp_objection_at(h, use, g_array_index(places, lp_mention, i),
                                       all->len > 1 ? LP_FIRST_STEP : LP_ONLY_STEP);
    if (!use->problem && !places->len)
        use->problem = "the statements that use it cannot be found";
    if (!use->problem)
        lp_steps_write(p->suite->names, h->heal, places, all, use);
    return use->problem;
}

static const char *hear_use(planner *p, const lp_hearing *h, lp_use *use, bool lost_trail)
{
    const char *reason = use->problem;
    if (!reason && use->changes->len)
        reason = lp_objection_at(h, use, (lp_mention){use->source, use->token}, LP_NEW_TEXT);
    for (guint i = 0; i < use->changes->len && use->is_shared && !reason; i++) {
        const lp_source_edit *change = lp_edit_at(use->changes, i);
        reason = lp_objection_at(h, use, (lp_mention){change->source, change->token}, LP_NEW_TEXT);
    }
    if (reason && lp_use_fall_back(use))
        return hear_use(p, h, use, lost_trail);
    return reason || !lp_steps_are_needed(h->heal) ? reason : add_steps(p, h, use, lost_trail);
}

static void add_reader(planner *p, const lp_finding *finding, lp_use *use)
{
    const lp_source *last = NULL;
    for (guint i = 0; i < use->reads->len; last = lp_edit_at(use->reads, i++)->source)
        if (lp_edit_at(use->reads, i)->source != last)
            g_array_append_val(
                list_for(p->readers, lp_edit_at(use->reads, i)->source, sizeof(ruling)),
                ((ruling){finding, .use = use}));
}

static void hear_heal(planner *p, const lp_finding *heal)
{
    const GPtrArray *rivals = g_hash_table_lookup(p->by_locator, heal);
    join_absence_checks(rivals, heal);
    GPtrArray *uses = find_uses(p, heal, LP_USES_WITH_CHANGES),
              *new_uses = find_uses(p, heal, LP_USES_OF_NEW);
    lp_hearing h = {p->reach, heal, rivals, uses, p->lines};
    bool lost = has_lost_trail(&h, new_uses), is_explained = false;
    bool is_any_seen = settle_receivers(&h);
    if (has_own_use(&h, uses, lost, false) || has_own_use(&h, new_uses, lost, false)) {
        drop_guesses(p, uses);
        drop_guesses(p, new_uses);
    }
    for (guint i = 0; i < uses->len; i++) {
        lp_use *use = uses->pdata[i];
        if (!is_own_use(&h, use, lost)) {
            if (!use->problem && !use->is_guess && use->changes->len)
                rule(p, heal, use, LP_FIX_OTHER_USE,
                     "no test that was healed and passed leads to this use");
            continue;
        }
        if (is_any_seen && use->needs_root && !use->is_seen &&
            !lp_run_lines_reach(p->lines, heal->places, use))
            continue;
        if (lp_hearing_is_of_others(&h, use)) {
            rule(p, heal, use, LP_FIX_OTHER_USE, "the heal came from another line");
            continue;
        }
        const char *reason = hear_use(p, &h, use, lost);
        if (reason && lp_run_lines_are_fixed(p->lines, heal->places, uses, new_uses))
            continue;
        bool is_done = !reason && !use->changes->len;
        rule(p, heal, use,
             reason    ? LP_FIX_REFUSED
             : is_done ? LP_FIX_ALREADY_MADE
                       : LP_FIX_MADE,
             is_done ? "the source already has the steps" : reason);
        if (!use->problem)
            add_reader(p, heal, use);
        is_explained = true;
    }
    for (guint i = 0; i < new_uses->len && !is_explained; i++)
        if ((is_explained = is_own_use(&h, new_uses->pdata[i], lost)))
            rule(p, heal, new_uses->pdata[i], LP_FIX_ALREADY_MADE,
                 "the source already has the new locator");
    if (!is_explained)
        rule(p, heal, NULL, LP_FIX_REFUSED,
             strstr(heal->value, LP_MASK) ? "it holds a secret, which limpet did not keep"
                                          : "no literal in these files spells it: it is built at "
                                            "run time, or kept elsewhere");
}

static void note_working(planner *p, const lp_finding *working)
{
    GPtrArray *uses = find_uses(p, working, LP_USES_OF_OLD);
    lp_hearing h = {p->reach, working, NULL, uses, p->lines};
    bool lost = has_lost_trail(&h, uses);
    if (has_own_use(&h, uses, lost, false))
        drop_guesses(p, uses);
    for (guint i = 0; i < uses->len; i++) {
        lp_use *use = uses->pdata[i];
        /* A recording names one of its tests, so any other may lead to a use too. */
        if (!use->is_guess || is_own_use(&h, use, lost))
            add_reader(p, working, use);
    }
}

/* A step that goes into a helper is taken for every locator that the helper makes. */
static bool takes_step(const lp_use *other, const lp_use *use, const lp_source_edit *change)
{
    return use->has_holes && change->source == use->site.source &&
           change->token == use->site.token && other->site.source == use->site.source &&
           other->site.token == use->site.token;
}

static const char *find_conflict(planner *p, const ruling *r)
{
    for (guint i = 0; i < r->use->changes->len; i++) {
        const lp_source_edit *change = lp_edit_at(r->use->changes, i);
        const GArray *readers = list_for(p->readers, change->source, sizeof(ruling));
        for (guint j = 0; j < readers->len; j++) {
            const ruling *other = ruling_at(readers, j);
            bool is_step = lp_steps_are_needed(r->heal) && change->start == change->end;
            if (lp_text_equal(other->heal->value, r->heal->value) ||
                !(is_step ? takes_step(other->use, r->use, change)
                          : lp_use_reads(other->use, change)) ||
                lp_use_has_change(other->use, change))
                continue;
            g_autofree char *reason = g_strdup_printf(
                "%s is built from the same text, and %s", other->heal->value,
                other->heal->kind == LP_HEALED ? "needs another change"
                : other->heal->works_elsewhere ? "still works"
                                               : "this run did not try it; run the whole suite");
            return g_string_chunk_insert(p->fix->texts, reason);
        }
    }
    return NULL;
}

/* Two uses may lead to one constant. False if the use would touch what another has changed. */
static bool make(planner *p, const lp_use *use, bool is_trial)
{
    for (guint i = 0; i < use->changes->len; i++) {
        const lp_source_edit *change = lp_edit_at(use->changes, i);
        GArray *made = list_for(p->made, change->source, sizeof *change);
        bool is_made = false;
        for (guint j = 0; j < made->len && !is_made; j++) {
            is_made = lp_edits_equal(lp_edit_at(made, j), change);
            if (!is_made && lp_edits_overlap(lp_edit_at(made, j), change))
                return false;
        }
        for (guint j = 0; j < i; j++)
            if (lp_edits_overlap(lp_edit_at(use->changes, j), change) &&
                !lp_edits_equal(lp_edit_at(use->changes, j), change))
                return false;
        if (is_made || is_trial)
            continue;
        g_array_append_val(made, *change);
        lp_patch_replace(change->source->patch, change->start, change->end, change->text);
    }
    return true;
}

static void add_note(planner *p, const ruling *r)
{
    lp_fix_note note = {r->heal, r->verdict, .reason = r->reason};
    if (r->use) {
        lp_mention at = {r->use->source, r->use->token};
        if (r->use->is_shared && r->use->changes->len && r->verdict != LP_FIX_OTHER_USE)
            at = (lp_mention){lp_edit_at(r->use->changes, 0)->source,
                              lp_edit_at(r->use->changes, 0)->token};
        note.path = at.source->patch->path;
        note.line = lp_patch_line(at.source->patch, lp_source_token(at.source, at.token)->start);
    }
    bool has_steps = lp_steps_are_needed(r->heal) && !lp_objection_to_heal(r->heal);
    if (has_steps && (r->verdict == LP_FIX_MADE || r->verdict == LP_FIX_REFUSED)) {
        g_autofree char *steps = lp_steps_describe(r->heal);
        g_autofree char *reason =
            r->reason ? g_strdup_printf("%s; by hand, %s", r->reason, steps) : NULL;
        note.reason = g_string_chunk_insert(p->fix->texts, reason ? reason : steps);
    }
    /* Many calls may lead to one template. */
    for (guint i = p->fix->notes->len; i-- > 0;) {
        const lp_fix_note *said = &g_array_index(p->fix->notes, lp_fix_note, i);
        if (said->heal != note.heal)
            break;
        if (said->path == note.path && said->line == note.line &&
            (said->verdict == note.verdict || note.verdict == LP_FIX_OTHER_USE))
            return;
    }
    g_array_append_val(p->fix->notes, note);
}

/* The rulings [first, end) are of one heal. With steps, all of its uses change or none does. */
static void conclude(planner *p, guint first, guint end)
{
    bool is_whole = true;
    for (guint i = first; i < end; i++) {
        ruling *r = ruling_at(p->rulings, i);
        if (r->verdict == LP_FIX_MADE && !lp_steps_are_needed(r->heal) && find_conflict(p, r))
            lp_use_fall_back(r->use);
        if (r->verdict == LP_FIX_MADE && !(r->reason = find_conflict(p, r)) &&
            !make(p, r->use, true))
            r->reason = "another heal changes the same text";
        r->verdict = r->verdict == LP_FIX_MADE && r->reason ? LP_FIX_REFUSED : r->verdict;
        is_whole &= r->verdict != LP_FIX_REFUSED;
    }
    for (guint i = first; i < end; i++) {
        ruling *r = ruling_at(p->rulings, i);
        if (r->verdict == LP_FIX_MADE && !is_whole && lp_steps_are_needed(r->heal))
            *r = (ruling){r->heal, r->use, LP_FIX_REFUSED, "another of its uses cannot be changed"};
        if (r->verdict == LP_FIX_MADE && !make(p, r->use, false))
            *r = (ruling){r->heal, r->use, LP_FIX_REFUSED, "another heal changes the same text"};
        add_note(p, r);
    }
}

static bool shares_text(const planner *p)
{
    for (guint i = 0; i < p->rulings->len; i++)
        if (ruling_at(p->rulings, i)->verdict == LP_FIX_MADE &&
            ruling_at(p->rulings, i)->use->is_shared)
            return true;
    return false;
}

void lp_plan_heals(lp_fix *fix, const GPtrArray *working)
{
    g_autoptr(lp_suite) suite = lp_suite_new(fix->sources);
    g_autoptr(lp_test_scope) reach = lp_test_scope_new(fix->sources);
    g_autoptr(GHashTable)
        by_locator = lp_findings_by_locator(fix->findings),
        readers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        made = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) uses = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func((GDestroyNotify)lp_use_free);
    g_autoptr(GArray) rulings = g_array_new(false, false, sizeof(ruling));
    g_autoptr(lp_run_lines) lines = lp_run_lines_new(suite);
    planner p = {fix, suite, reach, lines, by_locator, uses, dropped, rulings, readers, made};
    for (guint i = 0; i < fix->findings->len; i++) {
        const lp_finding *heal = fix->findings->pdata[i];
        if (heal->kind == LP_HEALED && lp_objection_to_heal(heal))
            rule(&p, heal, NULL, LP_FIX_REFUSED, lp_objection_to_heal(heal));
        else if (heal->kind == LP_HEALED)
            hear_heal(&p, heal);
    }
    for (guint i = 0, count = working && shares_text(&p) ? working->len : 0; i < count; i++)
        note_working(&p, working->pdata[i]);
    for (guint first = 0, end = 0; first < rulings->len; first = end) {
        while (end < rulings->len &&
               ruling_at(rulings, end)->heal == ruling_at(rulings, first)->heal)
            end++;
        conclude(&p, first, end);
    }
}
