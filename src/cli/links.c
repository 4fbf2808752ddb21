#include "report/links.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/common/commands.h"
#include "cli/common/links_options.h"
#include "cli/common/llm_options.h"
#include "cli/common/lychee_settings.h"
#include "edit/writing.h"
#include "links/baseline.h"
#include "links/fixes.h"
#include "store/database.h"

#define BASELINE_FILE "limpet-links.txt"
#define LYCHEE_FILE "lychee.toml"

typedef struct {
    lp_link_writer *write;
    char *path; /* or NULL for standard output */
    char *baseline;
    gboolean verbose, fails_on_suspect, updates_baseline, fixes, writes_fixes;
    bool is_partial; /* the results leave out some links of their files */
} destination;

static bool use_baseline(const GPtrArray *results, const destination *to, lp_error *err)
{
    const char *path = to->baseline ? to->baseline : BASELINE_FILE;
    if (to->updates_baseline && !lp_baseline_update(path, results, to->is_partial, err))
        return false;
    unsigned stale = 0;
    if ((to->baseline || g_file_test(path, G_FILE_TEST_EXISTS)) &&
        !lp_baseline_apply(path, results, &stale, err))
        return false;
    if (stale && !to->is_partial)
        lp_cli_say("%u line%s of %s no longer match%s a finding; --update-baseline drops those",
                   stale, stale == 1 ? "" : "s", path, stale == 1 ? "es" : "");
    return true;
}

static int fix(const lp_link_report *summary, bool writes)
{
    lp_error err;
    g_autoptr(GHashTable) fixed = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) patches = lp_link_fixes(summary->results, fixed, &err);
    if (!patches || (writes && !lp_patches_write(patches, &err)))
        return lp_cli_fail(&err);
    for (unsigned i = 0; i < patches->len; i++) {
        g_autoptr(GString) diff = lp_patch_diff(patches->pdata[i]);
        fwrite(diff->str, 1, diff->len, stdout);
    }
    size_t left = 0;
    for (unsigned i = 0; i < summary->results->len; i++)
        left += lp_link_report_fails_on(summary, summary->results->pdata[i]) &&
                !g_hash_table_contains(fixed, summary->results->pdata[i]);
    unsigned count = g_hash_table_size(fixed);
    lp_cli_say("%s %u link%s, and left %zu that fail%s the run%s",
               writes ? "changed" : "the patch changes", count, count == 1 ? "" : "s", left,
               left == 1 ? "s" : "", writes || !count ? "" : "; --write applies it");
    return (writes ? left : summary->failing) ? LP_EXIT_FINDINGS : LP_EXIT_CLEAN;
}

static int report(const GPtrArray *results, const destination *to)
{
    lp_error err;
    if (!use_baseline(results, to, &err))
        return lp_cli_fail(&err);
    lp_link_report summary = lp_link_report_of(results, to->verbose, to->fails_on_suspect);
    g_autofree char *bytes = NULL;
    size_t length = 0;
    FILE *out = to->path ? open_memstream(&bytes, &length) : stdout;
    if (to->path || !to->fixes)
        to->write(&summary, out);
    if (to->path && (fclose(out), !lp_file_write(to->path, bytes, length, &err)))
        return lp_cli_fail(&err);
    if (to->fixes)
        return fix(&summary, to->writes_fixes);
    return summary.failing ? LP_EXIT_FINDINGS : LP_EXIT_CLEAN;
}

static int merge(GStrv paths, const destination *to)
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

static int check(const lp_link_options *options, GStrv inputs, const destination *to)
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

/* Its settings are read before the flags are. */
static const char *find_lychee_file(char **argv)
{
    for (; *argv && !lp_text_equal(*argv, "--"); argv++) {
        if (g_str_has_prefix(*argv, "--config="))
            return *argv + strlen("--config=");
        if (lp_text_has_word("--config -c", *argv))
            return argv[1];
    }
    return g_file_test(LYCHEE_FILE, G_FILE_TEST_EXISTS) ? LYCHEE_FILE : NULL;
}

static void clear_destination(destination *to)
{
    g_free(to->path);
    g_free(to->baseline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(destination, clear_destination)

int lp_command_links(int argc, char **argv)
{
    g_auto(lp_link_options) options = lp_link_defaults();
    g_auto(lp_llm_flags) llm = {0};
    g_auto(destination) to = {0};
    g_auto(lp_lychee_flags) lychee = {0};
    g_autofree char *format = NULL, *files_from = NULL, *cache_age = NULL, *config = NULL;
    gboolean merging = false;
    const GOptionArg flag = G_OPTION_ARG_NONE, text = G_OPTION_ARG_FILENAME;
    // clang-format off
    const GOptionEntry entries[] = {
        {"format", 'f', 0, text, &format, "text, json, jsonl, junit, markdown, html, github or sarif", "NAME"},
        {"output", 'o', 0, text, &to.path, "Write the report to a file", "FILE"},
        {"verbose", 'v', 0, flag, &to.verbose, "List unverified links and known findings too", NULL},
        {"fail-on-suspect", 0, 0, flag, &to.fails_on_suspect, "Let suspect links fail the run", NULL},
        {"baseline", 0, 0, text, &to.baseline, "Known findings (" BASELINE_FILE ")", "FILE"},
        {"update-baseline", 0, 0, flag, &to.updates_baseline, "Take today's findings as known", NULL},
        {"changed-since", 0, 0, text, &options.changed_since, "Check links in and to changed files", "COMMIT"},
        {"fix", 0, 0, flag, &to.fixes, "Print a patch for the links whose fix is sure", NULL},
        {"write", 0, 0, flag, &to.writes_fixes, "With --fix, apply it", NULL},
        {"config", 'c', 0, text, &config, "Read lychee's settings (" LYCHEE_FILE ")", "FILE"},
        {"files-from", 0, 0, text, &files_from, "Read more inputs, one a line", "FILE"},
        {"recursive", 0, 0, flag, &options.recursive, "Crawl below each input", NULL},
        {"method", 0, 0, text, &options.method, "default, semlink, overlap, llm or none", "NAME"},
        {"model", 0, 0, text, &options.model, "Use a model from 'limpet train links'", "FILE"},
        {"evidence", 0, 0, flag, &options.with_evidence, "Give jsonl the numbers behind each score", NULL},
        {"no-fragments", 0, 0, flag, &options.no_fragments, "Do not check #fragments", NULL},
        {"store", 0, 0, text, &options.store, "Compare targets with their recordings here", "DIR"},
        {"accept-drift", 0, 0, flag, &options.accept_drift, "Record drifted targets as right", NULL},
        {"cache", 0, 0, flag, &options.cache, "Do not ask again for links that passed", NULL},
        {"max-cache-age", 0, 0, text, &cache_age, "How long a pass lasts (1d)", "TIME"},
        {"shard", 0, 0, text, &options.shard, "Check one part of the hosts", "I/N"},
        {"merge", 0, 0, flag, &merging, "Report on the jsonl files of shards", NULL},
        LP_LLM_OPTIONS(llm),
        G_OPTION_ENTRY_NULL,
    };
    // clang-format on
    g_autoptr(GArray) all = lp_lychee_flags_add(&lychee, entries);
    const lp_usage usage = {
        "links", "INPUT...",
        "Finds links that are broken, or that lead to the wrong page. An input is a document, a\n"
        "folder, a glob, a URL, a sitemap, or - for standard input.",
        (const void *)all->data, .lychee_file = find_lychee_file(argv)};
    lp_error err;
    if (!lp_link_options_parse(&usage, &argc, &argv, &options, &err) ||
        !lp_read_duration("--max-cache-age", cache_age, &options.max_cache_age_s, &err) ||
        !lp_llm_flags_open(&llm, &err))
        return lp_cli_fail(&err);
    lp_lychee_flags_confess(&lychee);
    options.adviser = llm.adviser;
    to.write = lp_link_writer_named(format, &err);
    to.is_partial = options.shard || options.changed_since;
    g_auto(GStrv) inputs = g_strdupv(argv + 1);
    if (!to.write || (files_from && !lp_add_listed(&inputs, files_from, &err)) ||
        !(to.fixes || !to.writes_fixes || lp_fail(&err, LP_E_INPUT, "--write needs --fix")))
        return lp_cli_fail(&err);
    if (!*inputs && !files_from) {
        lp_cli_say("name a file, folder or URL to check; see 'limpet links --help'");
        return LP_EXIT_FAILED;
    }
    if (options.accept_drift && !options.store)
        options.store = g_strdup(LP_DEFAULT_STORE);
    return merging ? merge(inputs, &to) : check(&options, inputs, &to);
}
