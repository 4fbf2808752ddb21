#include "lab/train/samples.h"

#include "lab/data/rewrite.h"
#include "lab/data/variants.h"
#include "match/claim/claim.h"

/* For each site of a data set. */
enum { MEASURED_CASES = 400, LEARNED_CASES = 150, DELETIONS = 80 };

/* Real changes teach more than made-up ones. */
static const float labelled_weight = 4, deletion_weight = 2;

typedef struct {
    const lp_training *training;
    GPtrArray *samples;
    lp_portion portion;
    GRand *random;
} gatherer;

static lp_sample *sample_of(lp_study *study, const lp_pair *pair, const lp_case *labelled,
                            lp_case_condition condition)
{
    lp_sample *sample = g_new0(lp_sample, 1);
    sample->outcome = lp_case_outcome_of(pair, labelled, condition);
    const lp_element *target = lp_profile_element(study->alignment->old, labelled->target);
    lp_evidence_gather(study, &(lp_query){.targets = &labelled->target, .target_count = 1}, target,
                       &sample->evidence);
    for (int i = 0; i < sample->evidence.count; i++) {
        const lp_element *candidate =
            lp_profile_element(study->alignment->new, sample->evidence.nodes[i]);
        sample->places[i] = lp_case_answer_place(labelled, candidate->node);
        /* The rules are slow. Skipping them this far behind can only add to the wrong heals. */
        if (sample->evidence.rows[i][LP_F_cheap_lead] < -0.3F)
            continue;
        g_autoptr(lp_claim) claim =
            lp_claim_check(study->alignment, &(lp_query){0}, target, candidate, false);
        sample->objections |= (uint32_t)(claim->objection != NULL) << i;
    }
    return sample;
}

static bool is_drawn(const gatherer *run, double per_site, guint out_of)
{
    return g_rand_double(run->random) * out_of < per_site * run->portion.site_share;
}

/* The same element by every sign. Real releases are mostly such cases, and a few teach it all. */
static bool is_plain(const lp_sample *sample)
{
    const float *row = sample->evidence.rows[0];
    return sample->evidence.count > 0 && sample->places[0] == 0 &&
           row[LP_F_paired] == LP_PAIRED_BY_TRAITS && row[LP_F_name] == 1 &&
           row[LP_F_identifiers_unequal] == 0 && row[LP_F_cheap_lead] > 0.35F;
}

static void add_cases(const gatherer *run, const lp_pair *pair, lp_case_condition condition,
                      float weight)
{
    guint count = pair->cases->len;
    g_autoptr(lp_study) study =
        count ? lp_study_new(pair->old_page, LP_ROOT, pair->new_page, LP_ROOT) : NULL;
    for (guint i = 0; i < count; i++) {
        if (condition == LP_AS_LABELLED && !is_drawn(run, MEASURED_CASES, count))
            continue;
        lp_sample *sample =
            sample_of(study, pair, &g_array_index(pair->cases, lp_case, i), condition);
        sample->fold = run->portion.fold;
        sample->weight = !is_plain(sample)                          ? weight
                         : g_rand_int_range(run->random, 0, 4) == 0 ? 3 * weight
                                                                    : 0;
        g_ptr_array_add(run->samples, sample);
    }
}

static void add_deletions(const gatherer *run, const lp_pair *pair, lp_case_condition condition,
                          double per_site)
{
    for (guint i = 0; i < pair->cases->len; i++) {
        const lp_case *labelled = &g_array_index(pair->cases, lp_case, i);
        if (labelled->answers->len && is_drawn(run, per_site, pair->cases->len)) {
            g_autoptr(lp_pair) without = lp_pair_without(pair, labelled);
            add_cases(run, without, condition, deletion_weight);
        }
    }
}

static bool add_pair(void *data, const lp_pair *pair, lp_portion portion,
                     lp_error *err G_GNUC_UNUSED)
{
    gatherer *run = data;
    run->portion = portion;
    g_rand_set_seed(run->random, portion.seed);
    bool is_list = pair->old_page->is_list || pair->new_page->is_list;
    /* Cases from element lists yield no deletions and few variants, which this makes up for. */
    float share =
        is_list ? 2 : (float)MIN(1, LEARNED_CASES * portion.site_share / MAX(1, pair->cases->len));
    add_cases(run, pair, LP_AS_LABELLED, labelled_weight * share);
    if (!is_list) {
        add_deletions(run, pair, LP_ONE_DELETED, DELETIONS);
        g_autoptr(lp_pair) reversed = lp_pair_reversed(pair);
        while (reversed->cases->len > LEARNED_CASES * portion.site_share + 1)
            g_array_remove_index_fast(
                reversed->cases,
                (guint)g_rand_int_range(run->random, 0, (gint32)reversed->cases->len));
        add_cases(run, reversed, LP_VARIED, labelled_weight / 2);
        add_deletions(run, reversed, LP_VARIED, DELETIONS / 2.0);
    }
    /* An element list has no tree to change, so its variants differ little. */
    double wanted =
        run->training->variants * portion.site_share / (pair->new_page->is_list ? 30 : 1);
    for (int left = (int)(wanted + g_rand_double(run->random)); left > 0; left--) {
        g_autoptr(lp_pair) variant =
            lp_pair_vary(pair, run->training->wordings, g_rand_int(run->random));
        add_cases(run, variant, LP_VARIED, is_list ? 2 : 1);
    }
    return true;
}

GPtrArray *lp_samples_gather(const lp_training *training, lp_trained *trained, lp_error *err)
{
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRand) random = g_rand_new_with_seed(training->seed);
    gatherer run = {.training = training, .samples = samples, .random = random};
    return lp_training_visit(training, "default", trained, add_pair, &run, err)
               ? g_steal_pointer(&samples)
               : NULL;
}
