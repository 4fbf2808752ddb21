#include "lab/measure/trial.h"

#include "base/text.h"
#include "lab/baselines/baselines.h"

#include <math.h>

enum { KEPT_TEXT_BYTES = 80 };

/* A pair without its pages, which every timed run loads for itself. */
typedef struct {
    const lp_pair_source *source;
    lp_pair *labels;
    bool has_screenshots, is_whole;
} entry;

typedef struct {
    const lp_trial *trial;
    const GArray *entries;
    lp_records *records;
    const char *name; /* interned */
    const lp_method *method;
    GHashTable *timings; /* of this pass, by set */
    int64_t started_us;
    size_t done, total;
} contestant;

static void entry_clear(void *data)
{
    lp_pair_free(((entry *)data)->labels);
}

static GArray *read_entries(const lp_trial *trial, lp_error *err)
{
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(entry));
    g_array_set_clear_func(entries, entry_clear);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < trial->sources->len; i++) {
        trial->progress(trial->progress_data, "Reading pairs", i, trial->sources->len);
        const lp_pair_source *source = &g_array_index(trial->sources, lp_pair_source, i);
        lp_pair *pair = lp_pair_load(trial->parser, source->root, source->folder, err);
        if (!pair)
            return NULL;
        entry read = {source, pair, pair->old_page->screenshot && pair->new_page->screenshot,
                      !pair->old_page->is_list};
        g_clear_pointer(&pair->old_page, lp_page_free);
        g_clear_pointer(&pair->new_page, lp_page_free);
        g_array_append_val(entries, read);
        if (!g_hash_table_add(names, g_build_filename(pair->set, pair->name, NULL))) {
            lp_fail(err, LP_E_INPUT, "%s/%s is given twice, and its cases would count double",
                    pair->set, pair->name);
            return NULL;
        }
    }
    return g_steal_pointer(&entries);
}

static bool applies(const lp_method *method, const entry *to)
{
    return (to->has_screenshots || !method->needs_screenshots) &&
           (to->is_whole || !method->needs_whole_page);
}

static lp_matcher *open_matcher(const lp_trial *trial, const char *name, lp_error *err)
{
    bool is_advised = lp_text_equal(name, LP_ADVISED_DEFAULT);
    g_autoptr(lp_matcher) matcher =
        lp_matcher_new_among(lp_baselines, is_advised ? NULL : name, err);
    if (!matcher || !lp_matcher_open_encoders(matcher, trial->encoder, err))
        return NULL;
    if ((is_advised || matcher->method->needs_adviser) && !(matcher->adviser = trial->adviser)) {
        lp_fail(err, LP_E_INPUT, "the matcher '%s' needs --llm-url", name);
        return NULL;
    }
    return g_steal_pointer(&matcher);
}

static lp_timing *timing_for(const contestant *run, const entry *at, const char *protocol)
{
    lp_timing *timing = g_hash_table_lookup(run->timings, at->labels->set);
    if (!timing) {
        timing = g_new(lp_timing, 1);
        *timing = (lp_timing){at->labels->set, run->name, .protocol = g_intern_string(protocol)};
        g_hash_table_insert(run->timings, (void *)at->labels->set, timing);
        g_ptr_array_add(run->records->timings, timing);
    }
    return timing;
}

static void start_clock(contestant *run, lp_timing *timing)
{
    run->started_us = g_get_monotonic_time();
    timing->watch.last = lp_processor_seconds();
}

static void stop_clock(const contestant *run, lp_timing *timing, lp_timed_part part)
{
    lp_lap(&timing->watch, part);
    timing->wall_seconds += (double)(g_get_monotonic_time() - run->started_us) / G_USEC_PER_SEC;
}

/* What the matcher compares with its threshold. */
static double score_of(const lp_method *method, const lp_match *match)
{
    const GArray *ranked = match->candidates;
    if (method == &lp_method_repath && ranked->len)
        return g_array_index(ranked, lp_candidate, 0).score -
               g_array_index(ranked, lp_candidate, MIN(ranked->len - 1, 1)).score;
    return match->confidence > 0 || match->verdict == LP_FOUND ? match->confidence : -INFINITY;
}

static void record(const contestant *run, const lp_pair *pages, const lp_case *labelled,
                   const lp_match *match, lp_prediction made)
{
    const lp_candidate *ranked = (const lp_candidate *)(void *)match->candidates->data;
    made.outcome = lp_case_outcome_of(pages, labelled, LP_AS_LABELLED);
    for (guint i = match->candidates->len; i-- > 0;)
        if (lp_case_answer_place(labelled, ranked[i].node) >= 0)
            made.outcome.rank = (int)i + 1;
    made.outcome.score = score_of(run->method, match);
    made.outcome.is_accepted = match->verdict == LP_FOUND;
    g_autofree char *text = lp_page_text(pages->old_page, labelled->target, KEPT_TEXT_BYTES);
    g_autofree char *answer =
        match->candidates->len ? lp_page_xpath(pages->new_page, ranked->node) : g_strdup("");
    made.matcher = run->name;
    made.verdict = g_intern_string(lp_verdict_name(match->verdict));
    made.text = g_intern_string(text);
    made.answer = g_intern_string(answer);
    made.reason = g_intern_string(match->reason);
    made.confidence = match->confidence;
    g_ptr_array_add(run->records->predictions, g_memdup2(&made, sizeof made));
}

/* Times the cases from `first` up to `end` on pages that it loads. Records the answers if it is
 * told how the matcher was trained. */
static bool run_cases(contestant *run, lp_matcher *matcher, const entry *at, guint first, guint end,
                      lp_timing *timing, const char *training, lp_error *err)
{
    matcher->stopwatch = &timing->watch;
    start_clock(run, timing);
    lp_pair *pages =
        lp_pair_load_pages(run->trial->parser, at->source->root, at->source->folder, err);
    if (!pages)
        return false;
    lp_lap(&timing->watch, LP_T_LOAD);
    lp_comparison *comparison = lp_comparison_new(matcher, pages->old_page, pages->new_page);
    stop_clock(run, timing, LP_T_PREPARE);
    for (guint i = first; i < end; i++, timing->cases++) {
        run->trial->progress(run->trial->progress_data, run->name, run->done++, run->total);
        const lp_case *labelled = &g_array_index(at->labels->cases, lp_case, i);
        start_clock(run, timing);
        g_autoptr(lp_match) match = lp_comparison_match(
            comparison, &(lp_query){.targets = &labelled->target, .target_count = 1});
        stop_clock(run, timing, LP_T_SCORE);
        if (training)
            record(run, pages, labelled, match,
                   (lp_prediction){.training = g_intern_string(training), .number = (int)i + 1});
    }
    start_clock(run, timing);
    lp_comparison_free(comparison);
    lp_pair_free(pages);
    stop_clock(run, timing, LP_T_RELEASE);
    return true;
}

/* An encoder loads on its first text. */
static bool warm_up(const lp_matcher *matcher, lp_error *err)
{
    if (!matcher->encoder)
        return true;
    g_autofree float *vector = g_new(float, lp_encoder_dimensions(matcher->encoder));
    return lp_encoder_embed(matcher->encoder, (const char *[]){"."}, 1, vector, err);
}

static bool run_amortised(contestant *run, bool records_answers, lp_error *err)
{
    g_autoptr(lp_matcher) matcher = open_matcher(run->trial, run->name, err);
    if (!matcher || !warm_up(matcher, err))
        return false;
    const lp_saved_model *in_use = NULL;
    for (guint i = 0; i < run->entries->len; i++) {
        const entry *at = &g_array_index(run->entries, entry, i);
        if (!applies(run->method, at) || at->labels->cases->len == 0)
            continue;
        const char *training = "";
        const lp_saved_model *file =
            run->method->model
                ? lp_folds_pick(run->trial->models, run->method->name, at->source->site, &training)
                : NULL;
        if (file && file != in_use && !lp_matcher_use_model(matcher, file->text, file->length, err))
            return lp_error_prefix(err, "%s", file->path);
        in_use = file;
        if (!run_cases(run, matcher, at, 0, at->labels->cases->len,
                       timing_for(run, at, "amortised"), records_answers ? training : NULL, err))
            return false;
    }
    return true;
}

static guint cold_count(const contestant *run, const entry *at)
{
    return applies(run->method, at) ? MIN(at->labels->cases->len, (guint)run->trial->cold_cases)
                                    : 0;
}

static bool run_cold(contestant *run, lp_error *err)
{
    for (guint i = 0; i < run->entries->len; i++) {
        const entry *at = &g_array_index(run->entries, entry, i);
        for (guint k = 0, count = cold_count(run, at); k < count; k++) {
            guint place = (guint)((k + 0.5) * at->labels->cases->len / count);
            lp_timing *timing = timing_for(run, at, "cold");
            start_clock(run, timing);
            g_autoptr(lp_matcher) matcher = open_matcher(run->trial, run->name, err);
            stop_clock(run, timing, LP_T_OPEN);
            if (!matcher || !run_cases(run, matcher, at, place, place + 1, timing, NULL, err))
                return false;
            start_clock(run, timing);
            g_clear_pointer(&matcher, lp_matcher_free);
            stop_clock(run, timing, LP_T_RELEASE);
        }
    }
    return true;
}

/* A matcher that could not work, as on a damaged screenshot, is in doubt and has no candidate. */
static void note_failures(const contestant *run)
{
    const lp_prediction *first = NULL;
    guint count = 0;
    for (guint i = 0; i < run->records->predictions->len; i++) {
        const lp_prediction *at = run->records->predictions->pdata[i];
        if (at->matcher == run->name && !*at->answer &&
            lp_text_equal(at->verdict, lp_verdict_name(LP_AMBIGUOUS)) && count++ == 0)
            first = at;
    }
    if (first)
        g_ptr_array_add(run->trial->notes,
                        g_strdup_printf("'%s' has no answer to %u cases, first in %s: %s",
                                        run->name, count, first->outcome.pair, first->reason));
}

static bool run_contestant(contestant *run, lp_error *err)
{
    guint skipped = 0;
    for (guint i = 0; i < run->entries->len; i++) {
        const entry *at = &g_array_index(run->entries, entry, i);
        skipped += !applies(run->method, at);
        run->total += applies(run->method, at) ? at->labels->cases->len + cold_count(run, at) : 0;
    }
    if (skipped)
        g_ptr_array_add(run->trial->notes,
                        g_strdup_printf("'%s' skips %u of %u pairs: it needs %s", run->name,
                                        skipped, run->entries->len,
                                        run->method->needs_screenshots
                                            ? "screenshots, which --render takes of HTML"
                                            : "the whole old page"));
    run->total *= (size_t)run->trial->repeats;
    g_autoptr(GHashTable) timings = run->timings = g_hash_table_new(NULL, NULL);
    for (int repeat = 0; repeat < run->trial->repeats; repeat++) {
        if (!run_amortised(run, repeat == 0, err))
            return false;
        g_hash_table_remove_all(timings);
        if (!run_cold(run, err))
            return false;
        g_hash_table_remove_all(timings);
    }
    note_failures(run);
    return true;
}

static GStrv usual_matchers(const lp_trial *trial)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
#define ADD_NAME(method) g_strv_builder_add(names, lp_method_##method.name);
    LP_METHODS(ADD_NAME)
    for (const lp_method *const *method = lp_baselines; *method; method++)
        if (trial->adviser || !(*method)->needs_adviser)
            g_strv_builder_add(names, (*method)->name);
    if (trial->adviser)
        g_strv_builder_add(names, LP_ADVISED_DEFAULT);
    return g_strv_builder_end(names);
}

bool lp_trial_run(const lp_trial *trial, char **matchers, lp_records *records, lp_error *err)
{
    g_auto(GStrv) usual = usual_matchers(trial);
    g_autoptr(GArray) contestants = g_array_new(false, false, sizeof(contestant));
    for (char **name = matchers ? matchers : usual; *name; name++) {
        g_autoptr(lp_matcher) matcher = open_matcher(trial, *name, err);
        if (!matcher && (matchers || name == usual))
            return false;
        if (!matcher)
            g_ptr_array_add(trial->notes, g_strdup_printf("left out: %s", err->message));
        else
            g_array_append_vals(contestants,
                                &(contestant){.trial = trial,
                                              .records = records,
                                              .name = g_intern_string(*name),
                                              .method = matcher->method},
                                1);
    }
    g_autoptr(GArray) entries = read_entries(trial, err);
    for (guint i = 0; entries && i < contestants->len; i++) {
        contestant *run = &g_array_index(contestants, contestant, i);
        run->entries = entries;
        if (!run_contestant(run, err))
            return false;
    }
    return entries && (records->predictions->len ||
                       lp_fail(err, LP_E_INPUT, "there is no case that these matchers can answer"));
}
