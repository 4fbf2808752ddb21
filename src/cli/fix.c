#include "fix/fix.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/last_run.h"
#include "edit/writing.h"

#include <stdio.h>

static void say_note(const lp_fix_note *note)
{
    g_autofree char *place =
        note->path ? g_strdup_printf("%s:%zu: ", note->path, note->line) : g_strdup("");
    if (!note->heal)
        lp_cli_say("%sskipped: %s", place, note->reason);
    else if (note->verdict == LP_FIX_MADE && !note->reason &&
             g_str_equal(note->heal->value, note->heal->suggestion))
        lp_cli_say("%s%s: %s -> %s", place, note->heal->value, note->heal->strategy,
                   note->heal->new_strategy);
    else if (note->verdict == LP_FIX_MADE)
        lp_cli_say("%s%s -> %s", place, note->heal->value,
                   note->reason ? note->reason : note->heal->suggestion);
    else
        lp_cli_say("%s%s %s: %s", place, note->verdict == LP_FIX_REFUSED ? "refused" : "left",
                   note->heal->value, note->reason);
}

static int deliver(const lp_fix *fix, bool write)
{
    lp_error err = {0};
    if (write && !lp_patches_write(fix->patches, &err))
        return lp_cli_fail(&err);
    if (!write) {
        g_autoptr(GString) patch = lp_fix_diff(fix);
        fwrite(patch->str, 1, patch->len, stdout);
    }
    guint made = 0, refused = 0;
    for (guint i = 0; i < fix->notes->len; i++) {
        const lp_fix_note *note = &g_array_index(fix->notes, lp_fix_note, i);
        say_note(note);
        made += note->verdict == LP_FIX_MADE;
        refused += note->verdict == LP_FIX_REFUSED;
    }
    lp_cli_say("%u %s, %u refused%s", made, write ? "changed" : "to change", refused,
               made && !write ? "; --write applies the patch" : "");
    return refused ? LP_EXIT_FINDINGS : LP_EXIT_CLEAN;
}

/* As refusals, they still keep a literal that they share with another heal from changing. */
static void leave_unconfirmed(const GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        lp_finding *finding = findings->pdata[i];
        if (finding->kind == LP_HEALED && finding->outcome == LP_UNCONFIRMED) {
            lp_cli_say("left %s: the heal is not confirmed", finding->value);
            finding->kind = LP_REFUSED;
        }
    }
}

int lp_command_fix(int argc, char **argv)
{
    g_auto(lp_last_run) last = {0};
    g_auto(GStrv) exclude = NULL;
    gboolean write = false, confirmed = false;
    const GOptionEntry options[] = {
        LP_LAST_RUN_OPTIONS(last),
        {"write", 0, 0, G_OPTION_ARG_NONE, &write, "Change the files, and print no patch", NULL},
        {"confirmed", 0, 0, G_OPTION_ARG_NONE, &confirmed, "Leave out the unconfirmed heals", NULL},
        {"exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &exclude,
         "Leave out the files and folders that match", "GLOB"},
        G_OPTION_ENTRY_NULL,
    };
    const lp_usage usage = {"fix", "[PATH...]",
                            "Prints a patch that puts the last run's heals into the test source.",
                            .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err) || !lp_last_run_open(&last, &err))
        return lp_cli_fail(&err);
    lp_last_run_decide(&last);
    const GPtrArray *findings = last.findings;
    if (!lp_fix_add_history(findings, last.store, &err))
        return lp_cli_fail(&err);
    if (confirmed)
        leave_unconfirmed(findings);
    bool healed = false;
    for (guint i = 0; i < findings->len; i++)
        healed |= ((lp_finding *)findings->pdata[i])->kind == LP_HEALED;
    if (!healed) {
        lp_cli_say("the last run has no heals to fix");
        return LP_EXIT_CLEAN;
    }
    const char *const here[] = {".", NULL};
    g_autoptr(lp_fix) fix =
        lp_fix_plan(findings, last.store, argc > 1 ? (const char *const *)argv + 1 : here,
                    (const char *const *)exclude, &err);
    return fix ? deliver(fix, write) : lp_cli_fail(&err);
}
