#include "lab/mutate/mutate.h"
#include "lab/data/mutated_pair.h"

#include "base/limits.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/inputs.h"
#include "cli/common/progress.h"

#include <stdio.h>

static bool parse_change(const char *text, GArray *requests, lp_error *err)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    lp_change_request wanted = {LP_UNCHOSEN, LP_UNCHOSEN};
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (int kind = 0; kind < LP_CHANGE_KINDS; kind++) {
        g_string_append_printf(kinds, " %s", lp_change_kind_name((lp_change_kind)kind));
        if (lp_text_equal(parts[0], lp_change_kind_name((lp_change_kind)kind)))
            wanted.kind = kind;
    }
    if (wanted.kind == LP_UNCHOSEN)
        return lp_fail(err, LP_E_INPUT, "'%s' is no kind of change; use one of%s", text,
                       kinds->str);
    for (int relation = 0; relation < LP_RELATIONS; relation++)
        if (lp_text_equal(parts[1], lp_relation_name((lp_relation)relation)))
            wanted.relation = relation;
    if (parts[1] && wanted.relation == LP_UNCHOSEN)
        return lp_fail(err, LP_E_INPUT,
                       "'%s' is no relationship; use alpha, beta, gamma, delta or epsilon",
                       parts[1]);
    g_array_append_val(requests, wanted);
    return true;
}

static bool find_targets(const lp_page *page, char **locators, GArray *targets, lp_error *err)
{
    for (; *locators; locators++) {
        g_autoptr(GArray) hits = lp_cli_find(page, *locators, NULL, err);
        if (!hits)
            return false;
        g_array_append_vals(targets, hits->data, hits->len);
    }
    return true;
}

static bool write_pairs(const lp_mutation_plan *job, const char *out, int count, lp_error *err)
{
    g_autoptr(GDir) existing = g_dir_open(out, 0, NULL);
    if (existing && g_dir_read_name(existing))
        return lp_fail(err, LP_E_INPUT, "%s is not empty; give --out a new folder", out);
    if (!job->targets->len)
        return lp_fail(err, LP_E_INPUT, "the page has no control or text to aim a change at");
    g_autoptr(GString) old_html =
        job->page->has_layout ? NULL : lp_faithful_html(job->parser, job->page);
    lp_progress progress = {.label = "Changing the page"};
    bool written = true;
    for (int i = 1; written && i <= count; i++) {
        g_autofree char *folder = g_strdup_printf("%s/%04d", out, i);
        lp_progress_show(&progress, (size_t)i, (size_t)count);
        written = lp_mutated_pair_write(job, old_html, folder, err);
    }
    lp_progress_clear(&progress);
    if (written)
        printf("Wrote %d labelled %s to %s\n", count, count == 1 ? "pair" : "pairs", out);
    return written;
}

int lp_command_mutate(int argc, char **argv)
{
    g_autofree char *out = NULL;
    g_auto(GStrv) changes = NULL;
    int seed = 1, count = 1;
    double strength = -1;
    const GOptionEntry options[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "A new folder for the pairs", "DIR"},
        {"count", 0, 0, G_OPTION_ARG_INT, &count, "How many changed pages (1)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "The same seed gives the same pages (1)", "N"},
        {"change", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &changes,
         "Make this change, not a release; may be repeated", "KIND[:RELATIONSHIP]"},
        {"strength", 0, 0, G_OPTION_ARG_DOUBLE, &strength,
         "Make a release, from 0 (a patch) to 1 (a redesign)", "X"},
        {0},
    };
    const lp_usage usage = {
        "mutate", "PAGE [LOCATOR...] --out DIR",
        "Changes a page as a release would, and labels where its elements went.",
        .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    if (argc < 2 || !out || !*out) {
        lp_cli_say("usage: limpet mutate %s", usage.arguments);
        return LP_EXIT_FAILED;
    }
    if (count < 1 || count > LP_MAX_MUTATIONS ||
        !(strength == -1 || (strength >= 0 && strength <= 1))) {
        lp_cli_say("--count runs from 1 to %d, and --strength from 0 to 1", LP_MAX_MUTATIONS);
        return LP_EXIT_FAILED;
    }
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(lp_change_request));
    for (char **change = changes; change && *change; change++)
        if (!parse_change(*change, requests, &err))
            return lp_cli_fail(&err);

    g_autoptr(lp_html_parser) parser = lp_html_parser_new(1, &err);
    g_autoptr(lp_page) page = parser ? lp_page_load(parser, argv[1], &err) : NULL;
    if (!page)
        return lp_cli_fail(&err);
    g_autoptr(GArray) targets =
        argc > 2 ? g_array_new(false, false, sizeof(lp_node)) : lp_mutation_targets(page);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    lp_mutation_plan job = {parser, page, targets, argc > 2, requests, strength, random};
    if (!find_targets(page, argv + 2, targets, &err) || !write_pairs(&job, out, count, &err))
        return lp_cli_fail(&err);
    return LP_EXIT_CLEAN;
}
