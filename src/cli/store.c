#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/run_summary.h"
#include "heal/ignore.h"
#include "report/wording.h"
#include "store/upkeep.h"

#include <sys/stat.h>

enum { DEFAULT_DAYS = 30 };

static void print_row(const lp_locator_row *row)
{
    g_autofree char *locator = lp_text_printable(row->locator, 200);
    printf("%5d %5d %6d  %s  %s\n", row->pages, row->hits, row->misses, row->last_used, locator);
}

static bool list(lp_store *store, const char *folder, lp_error *err)
{
    puts("pages  hits misses  last used   locator");
    g_autoptr(GPtrArray) findings =
        lp_store_list(store, print_row, err) ? lp_store_findings(store, err) : NULL;
    if (!findings || !findings->len)
        return findings;
    puts("\nIn the last run:");
    g_autoptr(GPtrArray) groups = lp_findings_group(findings);
    g_autofree char *options = lp_review_options(folder, NULL);
    lp_run_summary_print_findings(stdout, groups, UINT_MAX, options);
    return true;
}

static bool is_named(const lp_finding *finding, void *data)
{
    const char *const *patterns = data;
    return !*patterns || lp_patterns_name(patterns, finding->value);
}

static bool settle(lp_store *store, bool accepts, char **patterns, lp_error *err)
{
    if (!accepts && !*patterns)
        return lp_fail(err, LP_E_INPUT, "name the locator whose heal is wrong");
    int count = (accepts ? lp_store_accept : lp_store_reject)(store, is_named, patterns, err);
    if (!count && *patterns)
        return lp_fail(err, LP_E_INPUT, "the last run has no %s for '%s'; see 'limpet store list'",
                       accepts ? "finding" : "heal", *patterns);
    if (count >= 0)
        printf("%s %d\n", accepts ? "accepted" : "rejected", count);
    return count >= 0;
}

static bool merge(lp_store *store, char **folders, lp_error *err)
{
    if (!*folders)
        return lp_fail(err, LP_E_INPUT, "name the store folders to merge");
    for (; *folders; folders++) {
        /* To SQLite an empty file is a store with nothing in it, but it is a copy that failed. */
        g_autofree char *path = g_build_filename(*folders, LP_RECORDINGS_FILE, NULL);
        struct stat status;
        if (stat(path, &status) == 0 && status.st_size == 0)
            return lp_fail(err, LP_E_INPUT, "%s is an empty file", path);
        g_autoptr(lp_store) other = lp_store_open(*folders, false, err);
        if (!other || !lp_store_merge(store, other, err))
            return false;
    }
    return true;
}

static bool prune(lp_store *store, int days, lp_error *err)
{
    if (days < 1)
        return lp_fail(err, LP_E_INPUT, "--days must be at least 1");
    int count = lp_store_prune(store, days, err);
    if (count >= 0)
        printf("dropped %d\n", count);
    return count >= 0;
}

int lp_command_store(int argc, char **argv)
{
    g_autofree char *folder = NULL;
    int days = DEFAULT_DAYS;
    const GOptionEntry options[] = {
        {"store", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Where recordings are kept (.limpet)",
         "DIR"},
        {"days", 0, 0, G_OPTION_ARG_INT, &days, "Prune what was unused this long (30)", "N"},
        {0},
    };
    const lp_usage usage = {
        "store", "[list|accept|reject|merge|prune] [ARGUMENT...]",
        "  list                 Show the recorded locators, and the last run's findings\n"
        "  accept [LOCATOR...]  Take the last run's findings as the new baseline\n"
        "  reject LOCATOR...    Never make these heals again\n"
        "  merge DIR...         Add other stores, such as those of CI shards\n"
        "  prune                Drop the locators that are no longer used",
        .options = options};
    lp_error err;
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    const char *action = argc > 1 ? argv[1] : "list";
    if (!lp_text_has_word("list accept reject merge prune", action)) {
        lp_cli_say("there is no 'store %s'; see 'limpet store --help'", action);
        return LP_EXIT_FAILED;
    }
    bool merges = lp_text_equal(action, "merge");
    g_autoptr(lp_store) store = lp_store_open(folder ? folder : LP_DEFAULT_STORE, merges, &err);
    bool done = store && (merges                          ? merge(store, argv + 2, &err)
                          : lp_text_equal(action, "list") ? list(store, folder, &err)
                          : lp_text_equal(action, "prune")
                              ? prune(store, days, &err)
                              : settle(store, lp_text_equal(action, "accept"), argv + 2, &err));
    return done ? LP_EXIT_CLEAN : lp_cli_fail(&err);
}
