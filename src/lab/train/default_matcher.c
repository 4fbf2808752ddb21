/* An acceptor must learn from ranker scores like those it will meet: on sites that the ranker never
 * saw. So the model that leaves out fold A learns fold B's cases from a ranker that saw neither. */
#include "lab/train/boost.h"
#include "lab/train/samples.h"
#include "match/learned/ranking.h"

#include <math.h>

/* The ranker's settings, in the order in which a search tries them. */
static const struct {
    int trees, depth;
    double rate;
} searched[] = {{160, 4, 0.12}, {120, 5, 0.12}, {240, 3, 0.14}, {240, 4, 0.08}, {100, 6, 0.12}};

typedef struct {
    const lp_training *training;
    lp_sample **samples;
    guint count;
    size_t setting;
    GHashTable *rankers; /* by setting and the folds left out */
    size_t steps_done;
} trainer;

static lp_boost_settings settings_for(const trainer *run, int stage)
{
    lp_boost_settings settings = {.name = lp_stages[stage].name,
                                  .features = lp_stages[stage].features,
                                  .directions = lp_stages[stage].directions,
                                  .trees = 200,
                                  .depth = 4,
                                  .bins = 48,
                                  .rate = 0.06,
                                  .least_weight = 2,
                                  .l2 = 5,
                                  .row_share = 0.8,
                                  .feature_share = 0.4,
                                  .seed = run->training->seed};
    if (stage == LP_RANKER) {
        settings.trees = searched[run->setting].trees;
        settings.depth = searched[run->setting].depth;
        settings.rate = searched[run->setting].rate;
    }
    return settings;
}

/* A wrapper of the answer is right, but the answer itself should come first. */
static float rank_label(int place)
{
    return place < 0 ? 0 : place == 0 ? 1 : 0.35F;
}

static const lp_forest *ranker_without(trainer *run, int fold, int other_fold, lp_error *err)
{
    int folds = run->training->fold_count;
    int low = MIN(fold, other_fold),
        high = MAX(fold, other_fold) == folds ? low : MAX(fold, other_fold);
    void *key = GINT_TO_POINTER(((int)run->setting * (folds + 1) + low) * (folds + 1) + high);
    lp_forest *ranker = g_hash_table_lookup(run->rankers, key);
    if (ranker)
        return ranker;
    int steps = folds * (folds - 1) / 2 + folds * run->training->searches + 1;
    run->training->progress(run->training->progress_data, "Growing trees", run->steps_done++,
                            (size_t)steps);
    g_autoptr(lp_rows) rows = lp_rows_new(LP_PAIR_FEATURE_COUNT);
    for (guint i = 0; i < run->count; i++) {
        const lp_sample *at = run->samples[i];
        for (int k = 0;
             at->weight > 0 && at->fold != low && at->fold != high && k < at->evidence.count; k++) {
            /* One in eight of the hopeless candidates stands for the rest. */
            bool is_hopeless = at->places[k] < 0 && k > 1 &&
                               (k > 7 || at->evidence.rows[k][LP_F_cheap_lead] < -0.3F);
            if (!is_hopeless || (i + (guint)k) % 8 == 0)
                lp_rows_add(rows, at->evidence.rows[k], rank_label(at->places[k]),
                            at->weight * (is_hopeless ? 4.0F : 1));
        }
    }
    lp_boost_settings settings = settings_for(run, LP_RANKER);
    if ((ranker = lp_boost(rows, &settings, err)))
        g_hash_table_insert(run->rankers, key, ranker);
    return ranker;
}

static bool search(trainer *run, GString *notes, lp_error *err)
{
    size_t best = 0, tries = MIN((size_t)run->training->searches, G_N_ELEMENTS(searched));
    double least_loss = INFINITY;
    for (run->setting = 0; run->setting < tries; run->setting++) {
        double loss = 0, weight = 0;
        for (guint i = 0; i < run->count; i++) {
            const lp_sample *at = run->samples[i];
            const lp_forest *ranker = ranker_without(run, at->fold, at->fold, err);
            if (!ranker)
                return false;
            for (int k = 0; at->weight > 0 && k < at->evidence.count; k++) {
                float score = lp_forest_score(ranker, at->evidence.rows[k]);
                loss += at->weight * (log1pf(expf(score)) - rank_label(at->places[k]) * score);
            }
            weight += at->weight;
        }
        g_string_append_printf(notes, "%d trees of depth %d: log loss %.4f a case\n",
                               searched[run->setting].trees, searched[run->setting].depth,
                               loss / weight);
        best = loss < least_loss ? run->setting : best;
        least_loss = MIN(loss, least_loss);
    }
    run->setting = best;
    return true;
}

static lp_forest *copy_forest(const lp_forest *forest)
{
    lp_forest *copy = lp_forest_new(forest->name, (const char *const *)forest->features,
                                    g_strv_length(forest->features));
    g_array_append_vals(copy->splits, forest->splits->data, forest->splits->len);
    g_array_append_vals(copy->roots, forest->roots->data, forest->roots->len);
    return copy;
}

/* A sample to learn from, as a ranker that never saw its site ranks it. */
typedef struct {
    const lp_sample *sample;
    lp_ranking ranking;
} lesson;

static GArray *lessons_without(trainer *run, int fold, lp_error *err)
{
    g_autoptr(GArray) lessons = g_array_new(false, false, sizeof(lesson));
    for (guint i = 0; i < run->count; i++) {
        lesson next = {.sample = run->samples[i]};
        if (next.sample->fold == fold || next.sample->weight == 0)
            continue;
        const lp_forest *ranker = ranker_without(run, fold, next.sample->fold, err);
        if (!ranker)
            return NULL;
        lp_ranking_make(ranker, &next.sample->evidence, &next.ranking);
        if (next.ranking.count > 0)
            g_array_append_val(lessons, next);
    }
    return g_steal_pointer(&lessons);
}

static float is_right(const lesson *at, int finalist)
{
    return at->sample->places[at->ranking.finalists[finalist]] >= 0;
}

static lp_forest *grow_acceptor(const trainer *run, const GArray *lessons, lp_error *err)
{
    g_autoptr(lp_rows) rows = lp_rows_new(LP_FEATURE_COUNT);
    for (guint i = 0; i < lessons->len; i++) {
        const lesson *at = &g_array_index(lessons, lesson, i);
        for (int k = 0; k < at->ranking.count; k++)
            lp_rows_add(rows, at->ranking.rows[k], is_right(at, k), at->sample->weight);
    }
    lp_boost_settings settings = settings_for(run, LP_ACCEPTOR);
    return lp_boost(rows, &settings, err);
}

static bool train_without(trainer *run, int fold, lp_match_model *model, lp_error *err)
{
    const lp_forest *ranker = ranker_without(run, fold, fold, err);
    g_autoptr(GArray) lessons = ranker ? lessons_without(run, fold, err) : NULL;
    g_autoptr(lp_forest) acceptor = lessons ? grow_acceptor(run, lessons, err) : NULL;
    if (!acceptor)
        return false;
    g_ptr_array_add(model->forests, copy_forest(ranker));
    g_ptr_array_add(model->forests, g_steal_pointer(&acceptor));
    return true;
}

static lp_case_outcome outcome_of(const lp_sample *sample, const lp_ranking *ranking,
                                  const float *log_odds)
{
    g_autoptr(lp_match) match = lp_match_new();
    lp_ranking_list(ranking, &sample->evidence, log_odds, match);
    lp_case_outcome outcome = sample->outcome;
    for (guint i = match->candidates->len; i-- > 0;) {
        const lp_candidate *candidate = &g_array_index(match->candidates, lp_candidate, i);
        int k = 0;
        while (sample->evidence.nodes[k] != candidate->node)
            k++;
        outcome.rank = sample->places[k] >= 0 ? (int)i + 1 : outcome.rank;
        outcome.score = sample->objections >> k & 1 ? -INFINITY : candidate->score;
    }
    return outcome;
}

static void predict(const trainer *run, lp_trained *trained)
{
    for (guint i = 0; i < run->count; i++) {
        const lp_sample *at = run->samples[i];
        const lp_match_model *model = trained->models->pdata[at->fold];
        lp_forest **stages = (lp_forest **)model->forests->pdata;
        lp_ranking ranking;
        float log_odds[LP_FINALISTS] = {0};
        lp_ranking_make(stages[LP_RANKER], &at->evidence, &ranking);
        lp_ranking_judge(stages[LP_ACCEPTOR], &ranking, log_odds);
        lp_case_outcome outcome = outcome_of(at, &ranking, log_odds);
        g_array_append_val(trained->outcomes, outcome);
    }
}

static void forest_free(void *forest)
{
    lp_forest_free(forest);
}

lp_trained *lp_train_default(const lp_training *training, lp_error *err)
{
    g_autoptr(lp_trained) trained = lp_trained_new();
    g_autoptr(GPtrArray) samples = lp_samples_gather(training, trained, err);
    if (!samples)
        return NULL;
    g_autoptr(GHashTable) rankers = g_hash_table_new_full(NULL, NULL, NULL, forest_free);
    trainer run = {.training = training,
                   .samples = (lp_sample **)samples->pdata,
                   .count = samples->len,
                   .rankers = rankers};
    if (!search(&run, trained->notes, err))
        return NULL;
    lp_match_model **models = (lp_match_model **)trained->models->pdata;
    for (int fold = 0; fold <= training->fold_count; fold++)
        if (!train_without(&run, fold, models[fold], err))
            return NULL;
    predict(&run, trained);
    for (int fold = 0; fold <= training->fold_count; fold++) {
        lp_forest *acceptor = models[fold]->forests->pdata[LP_ACCEPTOR];
        acceptor->threshold =
            (float)lp_training_threshold(training, models[fold], trained->outcomes);
    }
    lp_trained_accept(trained, trained->outcomes);
    return g_steal_pointer(&trained);
}
