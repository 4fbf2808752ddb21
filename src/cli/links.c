#include "report/links.h"
#include "base/file.h"
#include "cli/common/commands.h"
#include "cli/common/links_options.h"
#include "cli/common/llm_options.h"
#include "store/database.h"

typedef struct {
    lp_link_writer *write;
    const char *path; /* or NULL for standard output */
    bool verbose;
} destination;

static int report(const GPtrArray *results, destination to)
{
    lp_link_report summary = lp_link_report_of(results, to.verbose);
    g_autofree char *bytes = NULL;
    size_t length = 0;
    FILE *out = to.path ? open_memstream(&bytes, &length) : stdout;
    to.write(&summary, out);
    lp_error err;
    if (to.path && (fclose(out), !lp_file_write(to.path, bytes, length, &err)))
        return lp_cli_fail(&err);
    return summary.counts[LP_LINK_BROKEN] || summary.counts[LP_LINK_DRIFT] ? LP_EXIT_FINDINGS
                                                                           : LP_EXIT_CLEAN;
}

static int merge(GStrv paths, destination to)
{
    lp_error err;
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 16);
    for (; *paths; paths++)
        if (!lp_link_results_read(*paths, results, strings, &err))
            return lp_cli_fail(&err);
    lp_link_results_sort(results);
    return report(results, to);
}

static int check(const lp_link_options *options, GStrv inputs, destination to)
{
    lp_error err;
    g_autoptr(lp_checker) checker = lp_checker_new(options, &err);
    if (!checker)
        return lp_cli_fail(&err);
    for (; *inputs; inputs++)
        if (!lp_checker_add(checker, *inputs, &err))
            return lp_cli_fail(&err);
    const GPtrArray *results = lp_checker_run(checker, &err);
    return results ? report(results, to) : lp_cli_fail(&err);
}

int lp_command_links(int argc, char **argv)
{
    g_auto(lp_link_options) options = lp_link_defaults();
    g_auto(lp_llm_flags) llm = {0};
    g_autofree char *format = NULL;
    g_autofree char *output = NULL;
    g_autofree char *files_from = NULL;
    g_autofree char *cache_age = NULL;
    gboolean verbose = false, merging = false, always_on = false;
    const GOptionArg flag = G_OPTION_ARG_NONE, text = G_OPTION_ARG_FILENAME;
    // clang-format off
    const GOptionEntry entries[] = {
        {"format", 'f', 0, text, &format, "text, jsonl, junit, markdown or html", "NAME"},
        {"output", 'o', 0, text, &output, "Write the report to a file", "FILE"},
        {"verbose", 'v', 0, flag, &verbose, "List the unverified links too", NULL},
        {"files-from", 0, 0, text, &files_from, "Read more inputs, one a line", "FILE"},
        {"recursive", 0, 0, flag, &options.recursive, "Crawl below each input", NULL},
        {"method", 0, 0, text, &options.method, "default, semlink, overlap, llm or none", "NAME"},
        {"model", 0, 0, text, &options.model, "Use a model from 'limpet train links'", "FILE"},
        {"no-encoder", 0, 0, flag, &options.no_encoder, "Judge by words alone", NULL},
        {"no-fragments", 0, 0, flag, &options.no_fragments, "Do not check #fragments", NULL},
        {"store", 0, 0, text, &options.store, "Compare targets with their recordings here", "DIR"},
        {"accept-drift", 0, 0, flag, &options.accept_drift, "Record drifted targets as right", NULL},
        {"cache", 0, 0, flag, &options.cache, "Do not ask again for links that passed", NULL},
        {"max-cache-age", 0, 0, text, &cache_age, "How long a pass lasts (1d)", "TIME"},
        {"shard", 0, 0, text, &options.shard, "Check one part of the hosts", "I/N"},
        {"merge", 0, 0, flag, &merging, "Report on the jsonl files of shards", NULL},
        LP_LLM_OPTIONS(llm),
        /* lychee needs these for what limpet always does. */
        {"include-fragments", 0, G_OPTION_FLAG_HIDDEN, flag, &always_on, NULL, NULL},
        {"exclude-link-local", 0, G_OPTION_FLAG_HIDDEN, flag, &always_on, NULL, NULL},
        {"suggest", 0, G_OPTION_FLAG_HIDDEN, flag, &always_on, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    // clang-format on
    const lp_usage usage = {
        "links", "INPUT...",
        "Finds links that are broken, or that lead to the wrong page. An input "
        "is an HTML or Markdown\nfile, a folder, a glob, a URL, a sitemap, or - "
        "for standard input.",
        entries, false};
    lp_error err;
    if (!lp_link_options_parse(&usage, &argc, &argv, &options, &err) ||
        !lp_read_duration("--max-cache-age", cache_age, &options.max_cache_age_s, &err) ||
        !lp_llm_flags_open(&llm, &err))
        return lp_cli_fail(&err);
    options.adviser = llm.adviser;
    destination to = {lp_link_writer_named(format, &err), output, verbose};
    g_auto(GStrv) inputs = g_strdupv(argv + 1);
    if (!to.write || (files_from && !lp_add_listed(&inputs, files_from, &err)))
        return lp_cli_fail(&err);
    if (!*inputs && !files_from) {
        lp_cli_say("name a file, folder or URL to check; see 'limpet links --help'");
        return LP_EXIT_FAILED;
    }
    if (options.accept_drift && !options.store)
        options.store = g_strdup(LP_DEFAULT_STORE);
    return merging ? merge(inputs, to) : check(&options, inputs, to);
}
