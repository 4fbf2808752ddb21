#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/llm_options.h"
#include "cli/common/matcher_setup.h"
#include "cli/common/progress.h"
#include "lab/commands/eval_output.h"
#include "lab/data/render.h"
#include "lab/measure/ablation.h"
#include "lab/measure/analysis.h"
#include "lab/measure/environment.h"
#include "lab/measure/inspect.h"
#include "lab/measure/trial.h"

#include <math.h>

enum { ABLATION_FOLDS = 4 };

typedef struct {
    char **paths; /* borrowed */
    char **matchers, **models, **sites, **shown;
    char *split, *output, *format, *encoder, *sweep;
    gboolean renders;
    int repeats, cold_cases, draws, seed;
    lp_calibration calibration;
    lp_llm_flags llm;
    /* What the actions share. */
    lp_html_parser *parser;
    char *scratch;
    lp_progress bar;
    GPtrArray *tables;
} session;

static void session_clear(session *in)
{
    g_strfreev(in->matchers);
    g_strfreev(in->models);
    g_strfreev(in->sites);
    g_strfreev(in->shown);
    g_free(in->split);
    g_free(in->output);
    g_free(in->format);
    g_free(in->encoder);
    g_free(in->sweep);
    lp_llm_flags_clear(&in->llm);
    lp_html_parser_free(in->parser);
    if (in->scratch)
        lp_file_remove_tree(in->scratch);
    g_free(in->scratch);
    g_ptr_array_unref(in->tables);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(session, session_clear)

/* The distinct names in flags such as "--matchers a,b --matchers c". NULL if there are none. */
static GStrv split_names(char **flags)
{
    g_autofree char *joined = flags ? g_strjoinv(",", flags) : g_strdup("");
    g_auto(GStrv) parts = g_strsplit_set(joined, ", ", -1);
    g_auto(GStrv) names = g_new0(char *, g_strv_length(parts) + 1);
    for (size_t i = 0, count = 0; parts[i]; i++)
        if (*parts[i] && !g_strv_contains((const char *const *)names, parts[i]))
            names[count++] = g_strdup(parts[i]);
    return *names ? g_steal_pointer(&names) : NULL;
}

/* Points each source that is HTML at a rendered copy in `folder`. */
static bool render_sources(session *in, GArray *sources, const char *folder, lp_error *err)
{
    g_auto(GStrv) environment = g_get_environ();
    g_autoptr(lp_browser) browser = NULL;
    for (guint i = 0; i < sources->len; i++) {
        lp_pair_source *source = &g_array_index(sources, lp_pair_source, i);
        lp_progress_step(&in->bar, "Rendering", i, sources->len);
        if (lp_render_applies(source) &&
            ((!browser && !(browser = lp_render_open(environment, err))) ||
             !lp_render_pair(browser, in->parser, source, folder, err)))
            return false;
    }
    return browser || lp_fail(err, LP_E_INPUT, "no pair has an old.html and a new.html to render");
}

static GArray *select_sources(session *in, char **wanted, const char *usual, lp_error *err)
{
    g_autoptr(GArray) sources = lp_select_pairs(in->paths, in->split, wanted, usual, err);
    if (!sources || (!in->parser && !(in->parser = lp_html_parser_new(1, err))))
        return NULL;
    if (!in->renders)
        return g_steal_pointer(&sources);
    if (!in->scratch && !(in->scratch = g_dir_make_tmp("limpet-eval-XXXXXX", NULL)))
        lp_fail(err, LP_E_IO, "cannot make a folder in %s", g_get_tmp_dir());
    return in->scratch && render_sources(in, sources, in->scratch, err) ? g_steal_pointer(&sources)
                                                                        : NULL;
}

static bool inspect(session *in, lp_error *err)
{
    g_autoptr(GArray) sources = select_sources(in, in->sites, "all", err);
    return sources && lp_inspect_pairs(in->parser, sources, in->tables, err);
}

static bool render(session *in, lp_error *err)
{
    if (!in->output)
        return lp_fail(err, LP_E_INPUT, "'eval render' needs --output");
    in->renders = false;
    g_autoptr(GArray) sources = select_sources(in, in->sites, "all", err);
    return sources && render_sources(in, sources, in->output, err) &&
           lp_inspect_pairs(in->parser, sources, in->tables, err);
}

static void analyse(const session *in, const lp_records *records)
{
    lp_tabulate_comparisons(records, (lp_resampling){in->draws, (uint32_t)in->seed}, in->tables);
    lp_tabulate_accuracy(records, in->tables);
    lp_tabulate_times(records, in->tables);
    lp_tabulate_calibration(records, &in->calibration, in->tables);
    lp_records_tabulate(records, in->tables);
    for (guint i = 0; i < records->predictions->len; i++) {
        if (lp_text_equal(((lp_prediction *)records->predictions->pdata[i])->training,
                          LP_BUILT_IN)) {
            lp_cli_say("a built-in model flatters itself on sites that it was trained on; on the "
                       "public data, give the source tree's folds with --model models/folds");
            break;
        }
    }
}

static void describe_run(const session *in, const GPtrArray *models)
{
    lp_table *table = lp_tabulate_environment(in->tables);
    lp_environment_add(table, "bootstrap", "%d draws, seed %d", in->draws, in->seed);
    lp_environment_add(table, "encoder", "%s", in->encoder ? in->encoder : "those fetched");
    for (guint i = 0; i < models->len; i++) {
        const lp_saved_model *file = models->pdata[i];
        g_autofree char *name = g_path_get_basename(file->path);
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, file->text, -1);
        lp_environment_add(table, "model", "%s, SHA-256 %.16s", name, sum);
    }
    if (!in->llm.llm)
        return;
    lp_llm_usage used = lp_llm_used(in->llm.llm);
    lp_environment_add(table, "language model", "%s, %s", in->llm.model ? in->llm.model : "unnamed",
                       in->llm.zero_shot ? "zero-shot" : "one-shot");
    lp_environment_add(table, "questions", "%u calls, %u cached, %u failed, %u unreadable",
                       used.calls, used.cached, used.failed, used.unreadable);
    lp_environment_add(table, "tokens", "%" G_GINT64_FORMAT " sent, %" G_GINT64_FORMAT " received",
                       used.prompt_tokens, used.reply_tokens);
}

static bool run_trial(session *in, const char *usual_sites, char **matchers, lp_error *err)
{
    g_autoptr(GPtrArray) models = lp_folds_load(in->models, err);
    g_autoptr(GArray) sources = models && lp_llm_flags_open(&in->llm, err)
                                    ? select_sources(in, in->sites, usual_sites, err)
                                    : NULL;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    lp_trial trial = {sources,     in->parser,     models,           in->encoder, in->llm.adviser,
                      in->repeats, in->cold_cases, lp_progress_step, &in->bar,    notes};
    g_autoptr(lp_records) records = lp_records_new();
    bool works = sources && lp_trial_run(&trial, matchers, records, err);
    lp_progress_clear(&in->bar);
    for (guint i = 0; i < notes->len; i++)
        lp_cli_say("%s", (char *)notes->pdata[i]);
    if (!works)
        return false;
    analyse(in, records);
    describe_run(in, models);
    return true;
}

static bool benchmark(session *in, lp_error *err)
{
    g_auto(GStrv) matchers = split_names(in->matchers);
    return run_trial(in, "test", matchers, err);
}

static bool calibrate(session *in, lp_error *err)
{
    static const char problem[] =
        "a threshold is chosen on out-of-fold predictions only: give --model the folder that "
        "'limpet train --keep-folds' wrote for these sites, or fix one with --threshold";
    bool is_fixed = !isnan(in->calibration.threshold);
    if (!is_fixed && !in->models)
        return lp_fail(err, LP_E_INPUT, problem);
    g_auto(GStrv) matchers = split_names(in->matchers);
    return run_trial(in, "all", matchers ? matchers : (char *[]){"default", NULL}, err) &&
           (is_fixed || lp_table_rows(lp_tables_find(in->tables, "sweep")) ||
            lp_fail(err, LP_E_INPUT, problem));
}

static bool statistics(session *in, lp_error *err)
{
    g_autoptr(lp_records) records = lp_records_new();
    for (char **path = in->paths; *path; path++)
        if (!lp_records_read(records, *path, err))
            return false;
    analyse(in, records);
    return true;
}

static bool features(session *in, lp_error *err)
{
    g_autoptr(GArray) learned =
        select_sources(in, in->split ? NULL : in->sites, "development", err);
    g_autoptr(GArray) tested =
        learned && in->split ? select_sources(in, in->sites, "test", err) : NULL;
    if (!learned || (in->split && !tested))
        return false;
    for (guint i = 0; tested && i < tested->len; i++)
        for (guint k = 0; k < learned->len; k++)
            if (g_array_index(tested, lp_pair_source, i).folder ==
                g_array_index(learned, lp_pair_source, k).folder)
                return lp_fail(err, LP_E_INPUT,
                               "%s is to be measured, so it must not be in the "
                               "group 'development'",
                               g_array_index(tested, lp_pair_source, i).folder);
    g_autoptr(lp_matcher) matcher = lp_cli_open_matcher("repath", NULL, in->encoder, err);
    if (!matcher)
        return false;
    lp_training training = {.sources = learned,
                            .parser = in->parser,
                            .encoder = matcher->encoder,
                            .seed = (uint32_t)in->seed,
                            .fold_count = tested ? 1 : ABLATION_FOLDS,
                            .progress = lp_progress_step,
                            .progress_data = &in->bar};
    return lp_tabulate_ablation(&training, tested, in->tables, err);
}

static bool environment(session *in, lp_error *err G_GNUC_UNUSED)
{
    return lp_tabulate_environment(in->tables);
}

typedef struct {
    const char *name;
    bool (*act)(session *in, lp_error *err);
    const char *shown; /* tables */
} action;

static const action actions[] = {{"benchmark", benchmark, "summary comparisons ranking times"},
                                 {"calibrate", calibrate, "sweep thresholds reliability"},
                                 {"statistics", statistics, "summary comparisons"},
                                 {"features", features, "all"},
                                 {"inspect", inspect, "all"},
                                 {"render", render, "all"},
                                 {"environment", environment, "all"}};

static bool read_sweep(const char *text, lp_calibration *into)
{
    double *parts[] = {&into->first, &into->last, &into->step};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        char *end;
        *parts[i] = g_ascii_strtod(text, &end);
        if (end == text || *end != (i + 1 < G_N_ELEMENTS(parts) ? ':' : '\0'))
            return false;
        text = end + 1;
    }
    return into->step > 0 && isfinite(into->step) && into->first <= into->last &&
           (into->last - into->first) / into->step <= LP_MAX_SWEEP_STEPS;
}

static bool check(session *in, const action *chosen, lp_error *err)
{
    if (!*in->paths && chosen->act != environment)
        return lp_fail(err, LP_E_INPUT, "eval needs %s; see 'limpet eval --help'",
                       chosen->act == statistics ? "a results.json" : "a folder of labelled pairs");
    if (!lp_cli_check_format(in->format, LP_EVAL_FORMATS, err))
        return false;
    if (in->repeats < 1 || in->cold_cases < 0)
        return lp_fail(err, LP_E_INPUT, "--repeats must be at least 1, and --cold at least 0");
    if (in->draws < 1 || in->draws > LP_MAX_BOOTSTRAP_DRAWS)
        return lp_fail(err, LP_E_LIMIT, "--draws must be from 1 to %d", LP_MAX_BOOTSTRAP_DRAWS);
    const lp_calibration *aim = &in->calibration;
    if (!(aim->precision >= 0 && aim->precision <= 1 && aim->coverage >= 0 && aim->coverage <= 1))
        return lp_fail(err, LP_E_INPUT, "--precision and --coverage must be from 0 to 1");
    if (!read_sweep(in->sweep ? in->sweep : "0:1:0.05", &in->calibration))
        return lp_fail(err, LP_E_INPUT, "--sweep must be like 0:1:0.05, with at most %d steps",
                       LP_MAX_SWEEP_STEPS);
    return !in->output || lp_file_make_folder(in->output, err);
}

static bool perform(session *in, lp_error *err)
{
    const action *chosen = actions;
    for (size_t i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (lp_text_equal(*in->paths, actions[i].name)) {
            chosen = &actions[i];
            in->paths++;
            break;
        }
    }
    bool works = check(in, chosen, err) && chosen->act(in, err);
    lp_progress_clear(&in->bar);
    g_auto(GStrv) names = split_names(in->shown);
    g_autofree char *shown = names ? g_strjoinv(" ", names) : g_strdup(chosen->shown);
    return works &&
           (!in->output || chosen->act == render || lp_eval_save(in->tables, in->output, err)) &&
           lp_eval_print(in->tables, shown, in->format, err);
}

int lp_command_eval(int argc, char **argv)
{
    g_auto(session) in = {.repeats = 1,
                          .draws = 10000,
                          .seed = 42,
                          .calibration = {.precision = 0.99, .coverage = 0.8, .threshold = NAN},
                          .tables = lp_tables_new()};
    const GOptionEntry options[] = {
        {"matchers", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &in.matchers,
         "These, and compare the first with the others (all)", "A,B"},
        {"model", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &in.models,
         "A trained model, or a folder of folds: a site gets the one that left it out", "PATH"},
        {"encoder", 0, 0, G_OPTION_ARG_FILENAME, &in.encoder, LP_ENCODER_HELP, "NAME"},
        {"split", 0, 0, G_OPTION_ARG_FILENAME, &in.split, "A file of site groups", "FILE"},
        {"sites", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &in.sites,
         "Groups, sites, pairs or 'all' (with --split, the group 'test')", "A,B"},
        {"render", 0, 0, G_OPTION_ARG_NONE, &in.renders,
         "Give HTML pairs geometry and screenshots first, in a browser with no network", NULL},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &in.output,
         "Write every table here as CSV, JSON, Markdown and HTML", "DIR"},
        {"tables", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &in.shown, "Print these, or 'all'", "A,B"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &in.format, "Print text, markdown, csv or json",
         "FORMAT"},
        {"repeats", 0, 0, G_OPTION_ARG_INT, &in.repeats, "Time it all this often (1)", "N"},
        {"cold", 0, 0, G_OPTION_ARG_INT, &in.cold_cases,
         "Also time up to N cases of each pair from a cold start (0)", "N"},
        {"draws", 0, 0, G_OPTION_ARG_INT, &in.draws, "For each bootstrap (10000)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &in.seed, "For all that is random (42)", "N"},
        {"sweep", 0, 0, G_OPTION_ARG_FILENAME, &in.sweep, "The thresholds to try (0:1:0.05)",
         "FROM:TO:STEP"},
        {"precision", 0, 0, G_OPTION_ARG_DOUBLE, &in.calibration.precision,
         "The least that the chosen threshold must keep (0.99)", "P"},
        {"coverage", 0, 0, G_OPTION_ARG_DOUBLE, &in.calibration.coverage, "The same (0.8)", "P"},
        {"threshold", 0, 0, G_OPTION_ARG_DOUBLE, &in.calibration.threshold,
         "Measure this threshold instead of choosing one", "T"},
        LP_LLM_OPTIONS(in.llm),
        LP_VON_LLM_OPTIONS(in.llm),
        {0},
    };
    const lp_usage usage = {
        "eval", "[ACTION] DATA...",
        "Measures matchers on folders of labelled page pairs.\n\n"
        "  benchmark    Accuracy, intervals, p-values and times (the default)\n"
        "  calibrate    Choose a threshold on out-of-fold predictions\n"
        "  statistics   Join results.json files, and work the tables out again\n"
        "  features     REPATH's feature importance and ablation\n"
        "  inspect      List the pairs, and check every record\n"
        "  render       Write copies with geometry and screenshots to --output\n"
        "  environment  Describe this machine and build",
        .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    in.paths = argv + 1;
    return perform(&in, &err) ? LP_EXIT_CLEAN : lp_cli_fail(&err);
}
