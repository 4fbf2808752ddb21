#include "base/text.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "eval/render.h"

#include <stdio.h>

static bool render(lp_html_parser *parser, const GArray *sources, const char *output, lp_error *err)
{
    if (!output)
        return lp_fail(err, LP_E_INPUT, "'eval render' needs --output");
    g_auto(GStrv) environment = g_get_environ();
    g_autoptr(lp_browser) browser = lp_render_open(environment, err);
    lp_progress bar = {.label = "Rendering"};
    bool works = browser;
    for (guint i = 0; works && i < sources->len; i++) {
        lp_progress_show(&bar, i, sources->len);
        works = lp_render_pair(browser, parser, &g_array_index(sources, lp_source, i), output, err);
    }
    lp_progress_clear(&bar);
    return works;
}

int lp_command_eval(int argc, char **argv)
{
    g_autofree char *split = NULL, *output = NULL;
    g_auto(GStrv) sites = NULL;
    const GOptionEntry options[] = {
        {"split", 0, 0, G_OPTION_ARG_FILENAME, &split, "A file of site groups", "FILE"},
        {"sites", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &sites, "Groups, sites or pairs", "NAMES"},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &output, "Write the results here", "DIR"},
        {0},
    };
    const lp_usage usage = {"eval", "inspect|render DATA...",
                            "Lists labelled page pairs, or renders them in a browser.", options,
                            false};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    if (argc < 3 || !lp_text_has_word("inspect render", argv[1])) {
        lp_cli_say("eval needs an action and a data folder; see 'limpet eval --help'");
        return LP_EXIT_FAILED;
    }
    g_autoptr(GArray) sources = lp_select_pairs(argv + 2, split, sites, &err);
    g_autoptr(lp_html_parser) parser = sources ? lp_html_parser_new(1, &err) : NULL;
    g_autoptr(GPtrArray) tables = lp_tables_new();
    if (!parser ||
        !(lp_text_equal(argv[1], "render") ? render(parser, sources, output, &err)
                                           : lp_inspect_pairs(parser, sources, tables, &err)))
        return lp_cli_fail(&err);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < tables->len; i++)
        lp_table_write_text(tables->pdata[i], text);
    fputs(text->str, stdout);
    return LP_EXIT_CLEAN;
}
