#include "lab/commands/train_links.h"

#include "cli/common/links_options.h"
#include "lab/train/link_training.h"

#include <stdio.h>

#define SEMLINK_ENCODER "distiluse-base-multilingual-cased-v2"

static void describe(const lp_link_corpus *corpus)
{
    unsigned chinese_sites = 0, chinese_pairs = 0;
    for (unsigned i = 0; i < corpus->sites->len; i++)
        chinese_sites += g_array_index(corpus->sites, lp_link_site, i).chinese;
    for (unsigned i = 0; i < corpus->samples->len; i++) {
        unsigned site = g_array_index(corpus->samples, lp_link_sample, i).site;
        chinese_pairs += g_array_index(corpus->sites, lp_link_site, site).chinese;
    }
    printf("%u distinct pairs from %u sites; in Chinese, %u from %u.\n", corpus->samples->len,
           corpus->sites->len, chinese_pairs, chinese_sites);
    fflush(stdout);
}

static bool train(const lp_link_options *options, char **sites, unsigned most_per_site,
                  lp_link_training settings, lp_link_model *model, lp_error *err)
{
    bool semlink = model->method == LP_METHOD_SEMLINK;
    if (!semlink && model->method != LP_METHOD_DEFAULT)
        return lp_fail(err, LP_E_INPUT, "only the methods default and semlink are trained");
    if (!model->encoder)
        model->encoder = g_strdup(SEMLINK_ENCODER);
    if (settings.epochs == 0)
        settings.epochs = semlink ? 200 : 12;
    g_autoptr(lp_encoder) encoder = semlink ? lp_link_encoder_open(model->encoder, err) : NULL;
    g_autoptr(lp_link_corpus) corpus =
        encoder || !semlink ? lp_link_corpus_new(options, sites, most_per_site, semlink, err)
                            : NULL;
    if (!corpus)
        return false;
    if (corpus->samples->len == 0)
        return lp_fail(err, LP_E_INPUT, "the sites have no working link between pages");
    describe(corpus);
    return semlink ? lp_train_semlink(corpus, encoder, settings, model, err)
                   : lp_train_default_links(corpus, settings, model, err);
}

int lp_command_train_links(int argc, char **argv)
{
    g_auto(lp_link_options) options = lp_link_defaults();
    g_autoptr(lp_link_model) model = g_new0(lp_link_model, 1);
    g_autofree char *output = NULL;
    lp_link_training settings = {0};
    int most_per_site = 2000;
    // clang-format off
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write the model here", "FILE"},
        {"method", 0, 0, G_OPTION_ARG_FILENAME, &options.method, "default or semlink", "NAME"},
        {"encoder", 0, 0, G_OPTION_ARG_FILENAME, &model->encoder, "For SemLink: a fetched model, or a folder", "NAME"},
        {"pairs", 0, 0, G_OPTION_ARG_INT, &most_per_site, "The most links from one site (2000)", "N"},
        {"epochs", 0, 0, G_OPTION_ARG_INT, &settings.epochs, "12, or 200 for semlink", "N"},
        {"triplet-weight", 0, 0, G_OPTION_ARG_DOUBLE, &settings.triplet_weight, "Of SemLink's triplet loss (0)", "X"},
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &settings.verbose, "List the good links that score low", NULL},
        G_OPTION_ENTRY_NULL,
    };
    // clang-format on
    const lp_usage usage = {"train links", "--output FILE SITE...",
                            "Trains a model for 'limpet links --model'. A site is a folder, or a "
                            "URL to crawl, whose links\nare in good order.",
                            .options = entries};
    lp_error err;
    if (!lp_link_options_parse(&usage, &argc, &argv, &options, &err) ||
        !lp_link_method_named(options.method, &model->method, &err))
        return lp_cli_fail(&err);
    if (!output || argc < 2 || most_per_site < 1 || settings.epochs < 0 ||
        !(settings.triplet_weight >= 0)) {
        lp_cli_say(
            "give --output, a site, and no negative number; see 'limpet train links --help'");
        return LP_EXIT_FAILED;
    }
    options.recursive = true;
    return train(&options, argv + 1, (unsigned)most_per_site, settings, model, &err) &&
                   lp_link_model_save(model, output, &err)
               ? LP_EXIT_CLEAN
               : lp_cli_fail(&err);
}
