#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/last_run.h"
#include "cli/common/review_screen.h"
#include "cli/common/run_summary.h"
#include "heal/ignore.h"
#include "report/wording.h"
#include "review/answers.h"

#include <unistd.h>

/* Writes at once, so that quitting loses nothing. */
static bool answer(lp_last_run *last, lp_decided verb, const GPtrArray *findings,
                   const char *replacement, lp_error *err)
{
    g_autoptr(GPtrArray) lines =
        lp_review_answer(last->decisions, verb, findings, replacement, last->store, err);
    if (!lines || !lp_decisions_write(last->decisions, err))
        return false;
    for (unsigned i = 0; i < lines->len; i++)
        lp_print_line(stdout, "decided", "%s", (char *)lines->pdata[i]);
    return true;
}

static void say_what_follows(const lp_last_run *last)
{
    lp_cli_say("commit %s; 'limpet fix' puts what was taken in your source",
               lp_decisions_path(last->decisions));
}

/* A locator may itself hold * or ?, so its own text comes before a pattern. */
static GPtrArray *find_named(const GPtrArray *findings, const char *name)
{
    GPtrArray *named = g_ptr_array_new();
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *wanted = lp_text_squeeze(valid);
    for (int as_pattern = 0; as_pattern <= 1 && !named->len; as_pattern++) {
        for (unsigned i = 0; i < findings->len; i++) {
            lp_finding *finding = findings->pdata[i];
            g_autofree char *own = lp_text_squeeze(finding->value);
            if (finding->kind != LP_DRIFTED && !finding->checks_absence &&
                (as_pattern ? lp_patterns_name((const char *[]){name, NULL}, finding->value)
                            : lp_text_equal(own, wanted)))
                g_ptr_array_add(named, finding);
        }
    }
    return named;
}

static bool answer_by_flag(lp_last_run *last, lp_decided verb, const char *name,
                           const char *replacement, lp_error *err)
{
    g_autoptr(GPtrArray) named = find_named(last->findings, name);
    if (!named->len)
        return lp_fail(err, LP_E_INPUT,
                       "the last run has no heal or refusal for '%s'; see 'limpet review --list'",
                       name);
    if (!answer(last, verb, named, replacement, err))
        return false;
    say_what_follows(last);
    return true;
}

static GPtrArray *list_open(const lp_last_run *last)
{
    GPtrArray *open = g_ptr_array_new();
    for (unsigned i = 0; i < last->findings->len; i++)
        if (lp_finding_is_open(last->findings->pdata[i]))
            g_ptr_array_add(open, last->findings->pdata[i]);
    return open;
}

static const char *first_offer(const lp_finding *finding)
{
    return finding->kind == LP_REFUSED && finding->candidates->len
               ? ((lp_lead *)finding->candidates->pdata[0])->locator
               : finding->suggestion;
}

/* One question for a locator and what it would become, on however many screens. */
static GPtrArray *list_questions(const lp_last_run *last)
{
    GPtrArray *questions = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_subject = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) open = list_open(last);
    g_ptr_array_sort(open, lp_findings_by_urgency);
    for (unsigned i = 0; i < open->len; i++) {
        lp_finding *finding = open->pdata[i];
        g_autofree char *subject =
            g_strdup_printf("%d\n%s\n%s\n%s", finding->kind, finding->strategy, finding->value,
                            first_offer(finding));
        GPtrArray *question = g_hash_table_lookup(by_subject, subject);
        if (!question) {
            g_ptr_array_add(questions, question = g_ptr_array_new());
            g_hash_table_insert(by_subject, g_steal_pointer(&subject), question);
        }
        g_ptr_array_add(question, finding);
    }
    return questions;
}

static char ask(const lp_finding *finding)
{
    unsigned count = finding->kind == LP_REFUSED ? MIN(finding->candidates->len, 9) : 0;
    if (finding->kind == LP_HEALED)
        return lp_review_ask("[y] take  [n] reject  [s] skip  [q] quit", "ynsq");
    if (!count)
        return lp_review_ask("no candidate  [n] never heal it here  [s] skip  [q] quit", "nsq");
    g_autofree char *keys = g_strdup_printf("ynsq%.*s", (int)count, "123456789");
    g_autofree char *prompt =
        g_strdup_printf(count > 1 ? "[1-%u] take that one  %s" : "[%u] take it  %s", count,
                        "[n] never heal it here  [s] skip  [q] quit");
    return lp_review_ask(prompt, keys);
}

static bool walk_through(lp_last_run *last, const GPtrArray *questions, lp_error *err)
{
    unsigned decided = 0;
    for (unsigned i = 0; i < questions->len; i++) {
        g_autoptr(GPtrArray) groups = lp_findings_group(questions->pdata[i]);
        const lp_finding *shown = groups->pdata[0];
        printf("\n%u of %u\n", i + 1, questions->len);
        lp_review_show(shown, last->store, NULL);
        char key = ask(shown);
        if (key == 'q')
            break;
        if (key == 's')
            continue;
        const lp_lead *chosen = key != 'n' && shown->kind == LP_REFUSED
                                    ? shown->candidates->pdata[key == 'y' ? 0 : key - '1']
                                    : NULL;
        if (!answer(last, key == 'n' ? LP_REJECTED : LP_TAKEN, questions->pdata[i],
                    chosen ? chosen->locator : NULL, err))
            return false;
        decided++;
    }
    lp_cli_say("decided %u of %u", decided, questions->len);
    if (decided)
        say_what_follows(last);
    return true;
}

static void list(const lp_last_run *last, const GPtrArray *questions)
{
    g_autofree char *options = lp_review_options(last->folder, last->decisions_file);
    for (unsigned i = 0; i < questions->len; i++) {
        g_autoptr(GPtrArray) groups = lp_findings_group(questions->pdata[i]);
        lp_review_show(groups->pdata[0], last->store, options);
        putchar('\n');
    }
    lp_cli_say("%u to review; nothing was changed", questions->len);
}

static bool review(lp_last_run *last, bool only_lists, lp_error *err)
{
    lp_last_run_decide(last);
    g_autoptr(GPtrArray) questions = list_questions(last);
    if (!questions->len)
        lp_cli_say("nothing to review");
    else if (only_lists || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        list(last, questions);
    else
        return walk_through(last, questions, err);
    return true;
}

static bool check_flags(int argc, const char *take, const char *reject, const char *replacement,
                        lp_error *err)
{
    if (argc > 1 || (take && reject))
        return lp_fail(err, LP_E_INPUT, "give one --take or --reject, with its locator in quotes");
    if (replacement && !g_utf8_validate(replacement, -1, NULL))
        return lp_fail(err, LP_E_INPUT, "the locator after --as is not UTF-8 text");
    return !replacement || take || reject ||
           lp_fail(err, LP_E_INPUT, "--as goes with --take or --reject");
}

int lp_command_review(int argc, char **argv)
{
    g_auto(lp_last_run) last = {0};
    g_autofree char *take = NULL, *reject = NULL, *replacement = NULL;
    gboolean only_lists = false;
    const GOptionEntry options[] = {
        LP_LAST_RUN_OPTIONS(last),
        {"take", 0, 0, G_OPTION_ARG_FILENAME, &take, "Take this locator's heal or candidate",
         "LOCATOR"},
        {"reject", 0, 0, G_OPTION_ARG_FILENAME, &reject, "Never make this locator's heal again",
         "LOCATOR"},
        {"as", 0, 0, G_OPTION_ARG_FILENAME, &replacement,
         "Which one: a suggestion, a candidate, or your own CSS or XPath", "LOCATOR"},
        {"list", 0, 0, G_OPTION_ARG_NONE, &only_lists,
         "Print each item with its commands, as without a terminal", NULL},
        {0},
    };
    const lp_usage usage = {"review", NULL,
                            "Walks through refusals and unconfirmed heals, to take or reject each.",
                            .options = options};
    lp_error err;
    bool done = lp_cli_parse(&usage, &argc, &argv, &err) &&
                check_flags(argc, take, reject, replacement, &err) &&
                lp_last_run_open(&last, &err) &&
                (take     ? answer_by_flag(&last, LP_TAKEN, take, replacement, &err)
                 : reject ? answer_by_flag(&last, LP_REJECTED, reject, replacement, &err)
                          : review(&last, only_lists, &err));
    return done ? LP_EXIT_CLEAN : lp_cli_fail(&err);
}
