#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/matcher_setup.h"
#include "cli/common/progress.h"
#include "lab/commands/train_links.h"
#include "lab/train/training.h"

#include <math.h>
#include <stdio.h>

enum { LEAST_FOLDS = 3, MOST_FOLDS = 20 };

static const char *const condition_names[] = {"as labelled", "one deleted", "varied"};

static void print_share(int part, int whole)
{
    g_autofree char *text =
        whole ? g_strdup_printf("%d/%d %5.1f%%", part, whole, 100.0 * part / whole) : g_strdup("-");
    printf(" %18s", text);
}

static void print_table(const char *title, const GArray *outcomes)
{
    const lp_case_outcome *all = (const lp_case_outcome *)(void *)outcomes->data;
    printf("\n%-28s %18s %18s %18s %18s\n", title, "top-1", "healed", "precision", "gone healed");
    for (guint start = 0, end = 0; start < outcomes->len; start = end) {
        lp_tally tallies[G_N_ELEMENTS(condition_names)] = {0};
        for (; end < outcomes->len && all[end].set == all[start].set; end++)
            lp_tally_add(&tallies[all[end].condition], &all[end]);
        for (size_t i = 0; i < G_N_ELEMENTS(tallies); i++) {
            const lp_tally *tally = &tallies[i];
            if (tally->present + tally->gone == 0)
                continue;
            printf("%-16.16s %-11s", all[start].set, condition_names[i]);
            print_share(tally->first, tally->present);
            print_share(tally->healed, tally->present);
            print_share(tally->healed, tally->present ? tally->accepted : 0);
            print_share(tally->gone_healed, tally->gone);
            putchar('\n');
        }
    }
}

static bool write_model(const lp_match_model *model, const char *path, lp_error *err)
{
    g_autoptr(GString) text = lp_match_model_write(model);
    return lp_file_write(path, text->str, text->len, err);
}

static GString *predictions(const GArray *outcomes)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < outcomes->len; i++) {
        const lp_case_outcome *outcome = &g_array_index(outcomes, lp_case_outcome, i);
        g_autoptr(json_object) line = json_object_new_object();
        lp_json_set_string(line, "set", outcome->set);
        lp_json_set_string(line, "site", outcome->site);
        lp_json_set_string(line, "pair", outcome->pair);
        lp_json_set_int(line, "line", outcome->line);
        lp_json_set_string(line, "condition", condition_names[outcome->condition]);
        lp_json_set_int(line, "rank", outcome->rank);
        lp_json_set_number(line, "score", isfinite(outcome->score) ? outcome->score : NAN);
        json_object_object_add(line, "gone", json_object_new_boolean(outcome->is_gone));
        json_object_object_add(line, "accepted", json_object_new_boolean(outcome->is_accepted));
        g_string_append_printf(text, "%s\n", lp_json_text(line));
    }
    return text;
}

static bool write_folds(const lp_trained *trained, const char *folder, lp_error *err)
{
    const char *matcher = ((lp_match_model *)trained->models->pdata[0])->matcher;
    for (guint fold = 0; fold + 1 < trained->models->len; fold++) {
        g_autofree char *path = g_strdup_printf("%s/%s-%u.model", folder, matcher, fold + 1);
        if (!write_model(trained->models->pdata[fold], path, err))
            return false;
    }
    g_autofree char *path = g_strdup_printf("%s/%s.jsonl", folder, matcher);
    g_autoptr(GString) text = predictions(trained->outcomes);
    return lp_file_write(path, text->str, text->len, err);
}

static bool check(const lp_training *training, char **roots, const char *matcher,
                  const char *output, const char *folds, lp_error *err)
{
    if (!*roots || !output)
        return lp_fail(
            err, LP_E_INPUT,
            "train needs --output and a folder of labelled pairs; see 'limpet train --help'");
    if (matcher && !lp_text_has_word("default repath", matcher))
        return lp_fail(err, LP_E_INPUT, "only the matchers 'default' and 'repath' are trained");
    if (training->fold_count < LEAST_FOLDS || training->fold_count > MOST_FOLDS)
        return lp_fail(err, LP_E_INPUT, "--folds must be from %d to %d", LEAST_FOLDS, MOST_FOLDS);
    if (!(training->aim.precision > 0 && training->aim.precision <= 1 &&
          training->aim.coverage >= 0 && training->aim.coverage <= 1))
        return lp_fail(err, LP_E_INPUT, "--precision and --coverage must be from 0 to 1");
    if (training->variants < 0 || training->searches < 1)
        return lp_fail(err, LP_E_INPUT, "--variants must be at least 0, and --search at least 1");
    g_autofree char *output_folder = g_path_get_dirname(output);
    const char *folders[] = {output_folder, folds};
    for (size_t i = 0; i < G_N_ELEMENTS(folders) && folders[i]; i++)
        if (!lp_file_make_folder(folders[i], err))
            return false;
    return true;
}

static void report(const lp_trained *trained, const char *output)
{
    const lp_match_model *model = trained->models->pdata[trained->models->len - 1];
    const lp_forest *last = model->forests->pdata[model->forests->len - 1];
    printf("%sWrote %s, which accepts from %.3f.\n", trained->notes->str, output, last->threshold);
    print_table("On sites left out", trained->outcomes);
}

int lp_command_train(int argc, char **argv)
{
    if (lp_text_equal(argv[1], "links"))
        return lp_command_train_links(argc - 1, argv + 1);
    g_autofree char *matcher = NULL, *output = NULL, *folds = NULL, *encoder_name = NULL;
    g_autofree char *split = NULL, *captions = NULL;
    g_auto(GStrv) uncounted = NULL;
    lp_progress bar = {0};
    int seed = 1;
    lp_training training = {.fold_count = 4,
                            .variants = 90,
                            .searches = 2,
                            .aim = {.precision = NAN, .coverage = 0.8, .deletions = 0.02},
                            .progress = lp_progress_step,
                            .progress_data = &bar};
    const GOptionEntry options[] = {
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &output, "Write the model here", "FILE"},
        {"matcher", 0, 0, G_OPTION_ARG_FILENAME, &matcher, "default or repath", "NAME"},
        {"encoder", 0, 0, G_OPTION_ARG_FILENAME, &encoder_name, LP_ENCODER_HELP, "NAME"},
        {"split", 0, 0, G_OPTION_ARG_FILENAME, &split, "Train on this file's group 'development'",
         "FILE"},
        {"captions", 0, 0, G_OPTION_ARG_FILENAME, &captions,
         "Also reword pages with these labelled pairs of captions", "FILE"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "For all that is random (1)", "N"},
        {"folds", 0, 0, G_OPTION_ARG_INT, &training.fold_count,
         "Deal the sites into this many folds (4)", "N"},
        {"keep-folds", 0, 0, G_OPTION_ARG_FILENAME, &folds,
         "Write each fold's model and predictions here", "DIR"},
        {"variants", 0, 0, G_OPTION_ARG_INT, &training.variants,
         "Changed pairs to make for each site (90)", "N"},
        {"search", 0, 0, G_OPTION_ARG_INT, &training.searches, "Settings to try, of 5 (2)", "N"},
        {"precision", 0, 0, G_OPTION_ARG_DOUBLE, &training.aim.precision,
         "The share of accepted answers that must be right (0.995; for repath 0.99)", "P"},
        {"coverage", 0, 0, G_OPTION_ARG_DOUBLE, &training.aim.coverage,
         "The share of present elements that must be healed (0.8)", "P"},
        {"learn-only", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &uncounted,
         "Set no threshold by the data folder of this name", "NAME"},
        {0},
    };
    const lp_usage usage = {"train", "DATA...",
                            "Trains a matcher on folders of labelled page pairs.",
                            .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    bool is_repath = lp_text_equal(matcher, "repath");
    if (isnan(training.aim.precision))
        training.aim.precision = is_repath ? 0.99 : 0.995;
    training.aim.lowest = is_repath ? 0 : 0.7;
    training.seed = (uint32_t)seed;
    g_autoptr(GArray) sources = check(&training, argv + 1, matcher, output, folds, &err)
                                    ? lp_select_pairs(argv + 1, split, NULL, "development", &err)
                                    : NULL;
    g_autoptr(lp_html_parser) parser = sources ? lp_html_parser_new(1, &err) : NULL;
    bool wants_encoder = parser && is_repath;
    g_autofree char *encoder_folder =
        wants_encoder ? lp_model_find(encoder_name ? encoder_name : LP_MODEL_ENGLISH, &err) : NULL;
    g_autoptr(lp_encoder) encoder =
        encoder_folder ? lp_encoder_open(encoder_folder, NULL, &err) : NULL;
    if (!parser || (wants_encoder && !encoder))
        return lp_cli_fail(&err);

    g_autoptr(lp_wordings) wordings = lp_wordings_new();
    if (captions && !lp_wordings_add_captions(wordings, captions, &err))
        return lp_cli_fail(&err);

    training.wordings = wordings;
    training.uncounted = uncounted;
    training.sources = sources;
    training.parser = parser;
    training.encoder = encoder;
    g_autoptr(lp_trained) trained =
        (is_repath ? lp_train_repath : lp_train_default)(&training, &err);
    lp_progress_clear(&bar);
    if (!trained || !write_model(trained->models->pdata[training.fold_count], output, &err) ||
        (folds && !write_folds(trained, folds, &err)))
        return lp_cli_fail(&err);
    report(trained, output);
    return LP_EXIT_CLEAN;
}
