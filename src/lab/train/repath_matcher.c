/* REPATH learns from labelled pairs alone, and from present elements alone, as published. */
#include "lab/train/repath_matcher.h"

#include "match/published/repath.h"

#include <math.h>

/* Each case costs the encoder about a tenth of a second. */
enum { CASES_PER_SITE = 80 };

typedef struct {
    const lp_training *training;
    GArray *samples;
    double cases_per_site;
} trainer;

static void sample_clear(void *data)
{
    g_free(((lp_repath_sample *)data)->rows);
    g_free(((lp_repath_sample *)data)->places);
}

static bool add_sample(trainer *run, const lp_pair *pair, const lp_case *labelled, int fold,
                       const lp_group_tree *old, const lp_group_tree *new, lp_error *err)
{
    lp_query query = {.targets = &labelled->target, .target_count = 1};
    g_autoptr(GPtrArray) shortlist = lp_repath_shortlist(old, new, &query);
    lp_repath_sample added = {lp_case_outcome_of(pair, labelled, LP_AS_LABELLED), fold,
                              shortlist->len, g_new(float, shortlist->len *LP_REPATH_FEATURES),
                              g_new(int, shortlist->len)};
    g_array_append_val(run->samples, added);
    for (guint i = 0; i < shortlist->len; i++)
        added.places[i] = lp_case_answer_place(
            labelled, lp_repath_member(new, shortlist->pdata[i],
                                       old->page->nodes[labelled->target].tag, &query));
    return shortlist->len == 0 ||
           lp_repath_features(old, old->by_node[labelled->target], new, shortlist,
                              run->training->encoder, NULL, added.rows, err);
}

static bool add_pair(void *data, const lp_pair *pair, lp_portion portion, lp_error *err)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(portion.seed);
    double share =
        ((trainer *)data)->cases_per_site * portion.site_share / MAX(pair->cases->len, 1);
    /* Cases on one page share most embeddings, so a site of many pairs gives a few whole ones. */
    if (portion.site_share < 1 && share < 1) {
        if (g_rand_double(random) >= share / 2)
            return true;
        share = 1;
    }
    lp_group_tree *old = lp_group_tree_new(pair->old_page),
                  *new = lp_group_tree_new(pair->new_page);
    bool works = true;
    for (guint i = 0; works && i < pair->cases->len; i++)
        if (g_rand_double(random) < share)
            works = add_sample(data, pair, &g_array_index(pair->cases, lp_case, i), portion.fold,
                               old, new, err);
    lp_group_tree_free(old);
    lp_group_tree_free(new);
    return works;
}

GArray *lp_repath_samples(const lp_training *training, double cases_per_site, lp_trained *trained,
                          lp_error *err)
{
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(lp_repath_sample));
    g_array_set_clear_func(samples, sample_clear);
    trainer run = {training, samples, cases_per_site};
    return lp_training_visit(training, "repath", trained, add_pair, &run, err)
               ? g_steal_pointer(&samples)
               : NULL;
}

lp_rows *lp_repath_rows_without(const GArray *samples, int fold)
{
    lp_rows *rows = lp_rows_new(LP_REPATH_FEATURES);
    for (guint i = 0; i < samples->len; i++) {
        const lp_repath_sample *at = &g_array_index(samples, lp_repath_sample, i);
        guint match = at->count;
        for (guint k = 0; k < at->count; k++)
            if (at->places[k] >= 0 && (match == at->count || at->places[k] < at->places[match]))
                match = k;
        if (at->fold == fold || match == at->count)
            continue;
        for (guint k = 0; k < at->count; k++)
            if (k == match || at->places[k] < 0)
                lp_rows_add(rows, at->rows + k * LP_REPATH_FEATURES, k == match, 1);
        g_array_append_val(rows->group_ends, rows->labels->len);
    }
    return rows;
}

lp_boost_settings lp_repath_settings(uint32_t seed)
{
    return (lp_boost_settings){.name = "ranker",
                               .features = lp_repath_feature_names,
                               .ranks = true,
                               .trees = 120,
                               .depth = 3,
                               .bins = 255,
                               .rate = 0.0428041,
                               .least_weight = 0.00472107,
                               .l1 = 0.0702947,
                               .l2 = 0.109694,
                               .row_share = 0.680662,
                               .feature_share = 0.585855,
                               .seed = seed};
}

lp_case_outcome lp_repath_predict(const lp_forest *ranker, const lp_repath_sample *at)
{
    lp_case_outcome outcome = at->outcome;
    g_autoptr(lp_match) match = lp_match_new();
    for (guint k = 0; k < at->count; k++)
        lp_match_add(match, (lp_node)k, lp_forest_score(ranker, at->rows + k * LP_REPATH_FEATURES));
    lp_match_rank(match);
    const lp_candidate *ranked = (const lp_candidate *)(void *)match->candidates->data;
    for (guint k = match->candidates->len; k-- > 0;)
        outcome.rank = at->places[ranked[k].node] >= 0 ? (int)k + 1 : outcome.rank;
    if (at->count > 0)
        outcome.score = at->count > 1 ? ranked[0].score - ranked[1].score : 0;
    return outcome;
}

lp_trained *lp_train_repath(const lp_training *training, lp_error *err)
{
    g_autoptr(lp_trained) trained = lp_trained_new();
    g_autoptr(GArray) samples = lp_repath_samples(training, CASES_PER_SITE, trained, err);
    if (!samples)
        return NULL;
    lp_boost_settings settings = lp_repath_settings(training->seed);
    lp_match_model **models = (lp_match_model **)trained->models->pdata;
    for (int fold = 0; fold <= training->fold_count; fold++) {
        g_autoptr(lp_rows) rows = lp_repath_rows_without(samples, fold);
        lp_forest *ranker = lp_boost(rows, &settings, err);
        if (!ranker)
            return NULL;
        g_ptr_array_add(models[fold]->forests, ranker);
    }
    g_autoptr(GArray) present = g_array_new(false, false, sizeof(lp_case_outcome));
    for (guint i = 0; i < samples->len; i++) {
        const lp_repath_sample *at = &g_array_index(samples, lp_repath_sample, i);
        lp_case_outcome outcome = lp_repath_predict(models[at->fold]->forests->pdata[0], at);
        g_array_append_val(trained->outcomes, outcome);
        if (outcome.rank > 0)
            g_array_append_val(present, outcome);
    }
    for (int fold = 0; fold <= training->fold_count; fold++)
        ((lp_forest *)models[fold]->forests->pdata[0])->threshold =
            (float)lp_training_threshold(training, models[fold], present);
    lp_trained_accept(trained, trained->outcomes);
    return g_steal_pointer(&trained);
}
