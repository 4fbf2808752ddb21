#include "lab/train/training.h"

#include <math.h>

enum { LEAST_TELLING_CASES = 200 };

static void model_free(void *model)
{
    lp_match_model_free(model);
}

lp_trained *lp_trained_new(void)
{
    lp_trained *trained = g_new(lp_trained, 1);
    *trained = (lp_trained){g_ptr_array_new_with_free_func(model_free),
                            g_array_new(false, false, sizeof(lp_case_outcome)), g_string_new(NULL)};
    return trained;
}

void lp_trained_free(lp_trained *trained)
{
    if (!trained)
        return;
    g_ptr_array_unref(trained->models);
    g_array_unref(trained->outcomes);
    g_string_free(trained->notes, true);
    g_free(trained);
}

static void add_models(const lp_training *training, const char *matcher, const GPtrArray *sites,
                       lp_trained *trained)
{
    guint folds = (guint)training->fold_count;
    for (guint fold = 0; fold <= folds; fold++) {
        g_autoptr(GStrvBuilder) left_out = g_strv_builder_new();
        for (guint i = fold; fold < folds && i < sites->len; i += folds)
            g_strv_builder_add(left_out, sites->pdata[i]);
        lp_match_model *model = lp_match_model_new(matcher);
        g_strfreev(model->left_out);
        model->left_out = g_strv_builder_end(left_out);
        g_ptr_array_add(trained->models, model);
    }
}

bool lp_training_visit(const lp_training *training, const char *matcher, lp_trained *trained,
                       lp_pair_visitor *visit, void *data, lp_error *err)
{
    const GArray *sources = training->sources;
    const lp_pair_source *all = (const lp_pair_source *)(void *)sources->data;
    /* Dealt in the order of the data, so that each data set is spread over the folds. */
    g_autoptr(GPtrArray) sites = g_ptr_array_new();
    for (guint i = 0; i < sources->len; i++)
        if (!g_ptr_array_find(sites, all[i].site, NULL))
            g_ptr_array_add(sites, (void *)all[i].site);
    if ((int)sites->len < training->fold_count)
        return lp_fail(err, LP_E_INPUT, "%d folds need as many sites, and the data has %u",
                       training->fold_count, sites->len);
    add_models(training, matcher, sites, trained);

    for (guint i = 0; i < sources->len; i++) {
        training->progress(training->progress_data, "Reading pairs", i, sources->len);
        g_autoptr(lp_pair) pair = lp_pair_load(training->parser, all[i].root, all[i].folder, err);
        if (!pair)
            return false;
        guint place = 0, fellows = 0;
        g_ptr_array_find(sites, all[i].site, &place);
        for (guint k = 0; k < sources->len; k++)
            fellows += all[k].site == all[i].site && all[k].root == all[i].root;
        lp_portion portion = {(int)place % training->fold_count, 1.0 / fellows,
                              training->seed ^ g_str_hash(pair->name)};
        if (!visit(data, pair, portion, err))
            return false;
    }
    return true;
}

static bool leaves_out(const lp_match_model *model, const lp_case_outcome *outcome)
{
    return g_strv_contains((const char *const *)model->left_out, outcome->site);
}

/* A NULL set is all of them. */
static GArray *outcomes_outside(const lp_training *training, const lp_match_model *model,
                                const GArray *outcomes, const char *set, bool needs_whole_page)
{
    GArray *others = g_array_new(false, false, sizeof(lp_case_outcome));
    for (guint i = 0; i < outcomes->len; i++) {
        const lp_case_outcome *outcome = &g_array_index(outcomes, lp_case_outcome, i);
        bool counts = !training->uncounted ||
                      !g_strv_contains((const char *const *)training->uncounted, outcome->set);
        if (counts && (!set || outcome->set == set) && outcome->condition != LP_VARIED &&
            (outcome->has_whole_page || !needs_whole_page) && !leaves_out(model, outcome))
            g_array_append_vals(others, outcome, 1);
    }
    return others;
}

/* A large easy data set must not hide a hard one, so each that is big enough meets the aim too. */
double lp_training_threshold(const lp_training *training, const lp_match_model *model,
                             const GArray *outcomes)
{
    g_autoptr(GArray) whole = outcomes_outside(training, model, outcomes, NULL, true);
    g_autoptr(GArray) any = outcomes_outside(training, model, outcomes, NULL, false);
    double threshold = lp_pick_threshold(whole->len ? whole : any, training->aim);
    const char *set = NULL;
    for (guint i = 0; i < whole->len; i++) {
        if (g_array_index(whole, lp_case_outcome, i).set == set)
            continue;
        set = g_array_index(whole, lp_case_outcome, i).set;
        g_autoptr(GArray) own = outcomes_outside(training, model, outcomes, set, true);
        if (own->len >= LEAST_TELLING_CASES)
            threshold = fmax(threshold, lp_pick_threshold(own, training->aim));
    }
    return threshold;
}

void lp_trained_accept(const lp_trained *trained, GArray *outcomes)
{
    for (guint i = 0; i < outcomes->len; i++) {
        lp_case_outcome *outcome = &g_array_index(outcomes, lp_case_outcome, i);
        lp_match_model **model = (lp_match_model **)trained->models->pdata;
        while (!leaves_out(*model, outcome))
            model++;
        const lp_forest *last = (*model)->forests->pdata[(*model)->forests->len - 1];
        outcome->is_accepted = outcome->score >= last->threshold;
    }
}
