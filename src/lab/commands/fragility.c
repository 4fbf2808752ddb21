#include "base/file.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/inputs.h"
#include "cli/common/progress.h"
#include "lab/measure/fragility_report.h"
#include "lab/mutate/mutate.h"

typedef struct {
    char *locators, *html, *format;
    gboolean plain;
    int sample, seed;
} settings;

static void settings_clear(settings *chosen)
{
    g_free(chosen->locators);
    g_free(chosen->html);
    g_free(chosen->format);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(settings, settings_clear)

static void show_progress(void *bar, size_t done, size_t total)
{
    lp_progress_show(bar, done, total);
}

static GArray *find_each(const lp_page *page, char **locators, lp_error *err)
{
    g_autoptr(GArray) elements = g_array_new(false, false, sizeof(lp_node));
    for (; *locators; locators++) {
        g_autoptr(GArray) found = lp_cli_find(page, *locators, NULL, err);
        if (!found)
            return NULL;
        if (found->len > 1) {
            lp_fail(err, LP_E_INPUT,
                    "locator '%.200s' finds %u elements; give locators that find one", *locators,
                    found->len);
            return NULL;
        }
        g_array_append_vals(elements, found->data, 1);
    }
    return g_steal_pointer(&elements);
}

/* Evenly spread over the page. */
static GArray *sample_targets(const lp_page *page, guint most, lp_error *err)
{
    g_autoptr(GArray) targets = lp_mutation_targets(page);
    guint count = MIN(targets->len, most);
    for (guint i = 0; i < count; i++)
        g_array_index(targets, lp_node, i) =
            g_array_index(targets, lp_node, (guint64)i * targets->len / count);
    if (count > 0)
        return g_array_set_size(g_steal_pointer(&targets), count);
    lp_fail(err, LP_E_INPUT, "the page has no control or text to look for; name some elements");
    return NULL;
}

static lp_fragility *map_page(lp_html_parser *parser, char **arguments, const settings *chosen,
                              lp_progress *bar, lp_error *err)
{
    bool has_locators = arguments[1] || chosen->locators;
    g_auto(GStrv) given =
        has_locators ? lp_cli_read_locators(arguments + 1, chosen->locators, err) : NULL;
    g_autoptr(lp_page) page =
        given || !has_locators ? lp_cli_open_page(parser, *arguments, err) : NULL;
    if (!page)
        return NULL;
    g_autoptr(GArray) elements =
        given ? find_each(page, given, err) : sample_targets(page, (guint)chosen->sample, err);
    return elements ? lp_fragility_of_page(page, elements, given, (uint32_t)chosen->seed,
                                           show_progress, bar, err)
                    : NULL;
}

static bool check(const settings *chosen, int argc, bool is_folder, lp_error *err)
{
    if (argc < 2)
        return lp_fail(err, LP_E_INPUT,
                       "fragility needs a page or a folder; see 'limpet fragility --help'");
    if (!lp_cli_check_format(chosen->format, "text jsonl", err))
        return false;
    if (is_folder && (argc > 2 || chosen->locators))
        return lp_fail(err, LP_E_INPUT,
                       "a folder names its own elements; give locators only with a page");
    if (!is_folder && chosen->plain)
        return lp_fail(err, LP_E_INPUT, "--plain needs a folder of labelled changes");
    return chosen->sample > 0 || lp_fail(err, LP_E_INPUT, "--sample must be at least 1");
}

int lp_command_fragility(int argc, char **argv)
{
    g_auto(settings) chosen = {.sample = 20, .seed = 1};
    const GOptionEntry options[] = {
        {"locators", 0, 0, G_OPTION_ARG_FILENAME, &chosen.locators, "Read locators, one a line",
         "FILE"},
        {"sample", 0, 0, G_OPTION_ARG_INT, &chosen.sample, "With no locators, try N elements (20)",
         "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &chosen.seed, "Seed the changes to a page (1)", "N"},
        {"plain", 0, 0, G_OPTION_ARG_NONE, &chosen.plain,
         "Read a folder's *.plain.html, without hooks", NULL},
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &chosen.html, "Also write a heat map", "FILE"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &chosen.format, "text (the default) or jsonl",
         "FORMAT"},
        {0},
    };
    const lp_usage usage = {"fragility", "PAGE [LOCATOR...] | FOLDER",
                            "Shows which kinds of locator break under which kinds of change.",
                            .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    bool is_folder = argc > 1 && g_file_test(argv[1], G_FILE_TEST_IS_DIR);
    g_autoptr(lp_html_parser) parser =
        check(&chosen, argc, is_folder, &err) ? lp_html_parser_new(1, &err) : NULL;
    if (!parser)
        return lp_cli_fail(&err);

    lp_progress bar = {.label = "Trying changes"};
    g_autoptr(lp_fragility) map =
        is_folder ? lp_fragility_of_folder(parser, argv[1], chosen.plain, show_progress, &bar, &err)
                  : map_page(parser, argv + 1, &chosen, &bar, &err);
    lp_progress_clear(&bar);
    if (!map)
        return lp_cli_fail(&err);
    /* An address may hold credentials, and a path the user's name. */
    g_autofree char *name =
        lp_cli_is_url(argv[1]) ? g_strdup("a live page") : g_path_get_basename(argv[1]);
    g_autoptr(GString) html = chosen.html ? lp_fragility_html(map, name) : NULL;
    if (html && !lp_file_write(chosen.html, html->str, html->len, &err))
        return lp_cli_fail(&err);
    (lp_text_equal(chosen.format, "jsonl") ? lp_fragility_print_jsonl
                                           : lp_fragility_print_text)(map);
    return LP_EXIT_CLEAN;
}
