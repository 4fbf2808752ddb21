#include "match/match.h"
#include "base/json.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/inputs.h"
#include "cli/common/lab.h"
#include "cli/common/matcher_setup.h"
#include "locator/write/suggest.h"

#include <stdio.h>

#define USES "click type read present count"

enum { SHOWN_CANDIDATES = 5 };

typedef struct {
    const char *old_name;
    const lp_page *old_page, *new_page;
    lp_comparison *comparison;
    lp_element_use use;
    bool counts, is_jsonl;
} session;

static char *best_xpath(const lp_page *page, const lp_match *match)
{
    if (match->elements->len)
        return lp_page_xpath(page, g_array_index(match->elements, lp_node, 0));
    if (match->candidates->len)
        return lp_page_xpath(page, g_array_index(match->candidates, lp_candidate, 0).node);
    return NULL;
}

static char *suggestion_for(const lp_page *page, const char *locator, const lp_match *match)
{
    if (match->verdict != LP_FOUND || page->is_list)
        return NULL;
    bool is_xpath = lp_text_equal(lp_locator_guess_strategy(locator), "xpath");
    const lp_node *elements = &g_array_index(match->elements, lp_node, 0);
    size_t count = match->elements->len;
    char *own =
        lp_suggest_keeping(page, LP_ROOT, elements, count,
                           is_xpath ? LP_SYNTAX_XPATH : LP_SYNTAX_CSS, match->kept, locator);
    return own || is_xpath || !lp_kept_conditions_have_claim(match->kept)
               ? own
               : lp_suggest_keeping(page, LP_ROOT, elements, count, LP_SYNTAX_XPATH, match->kept,
                                    NULL);
}

static void print_json(const lp_page *page, const char *locator, const lp_match *match)
{
    g_autofree char *xpath = best_xpath(page, match);
    g_autofree char *suggestion = suggestion_for(page, locator, match);
    g_autoptr(json_object) line = json_object_new_object();
    lp_json_set_string(line, "locator", locator);
    lp_json_set_string(line, "verdict", lp_verdict_name(match->verdict));
    lp_json_set_string(line, "xpath", xpath);
    lp_json_set_number(line, "confidence", match->confidence);
    lp_json_set_string(line, "suggestion", suggestion);
    g_autofree char *reason = lp_match_explanation(match);
    lp_json_set_string(line, "reason", reason);
    json_object *elements = json_object_new_array(), *candidates = json_object_new_array();
    json_object_object_add(line, "elements", elements);
    json_object_object_add(line, "candidates", candidates);
    for (guint i = 0; i < match->elements->len; i++) {
        g_autofree char *path = lp_page_xpath(page, g_array_index(match->elements, lp_node, i));
        json_object_array_add(elements, json_object_new_string(path));
    }
    for (guint i = 0; i < MIN(match->candidates->len, SHOWN_CANDIDATES); i++) {
        const lp_candidate *candidate = &g_array_index(match->candidates, lp_candidate, i);
        g_autofree char *path = lp_page_xpath(page, candidate->node);
        json_object *entry = json_object_new_object();
        lp_json_set_string(entry, "xpath", path);
        lp_json_set_number(entry, "score", candidate->score);
        json_object_array_add(candidates, entry);
    }
    puts(lp_json_text(line));
}

static void print_field(const char *label, const char *text)
{
    g_autofree char *shown = lp_text_printable(text, 2000);
    printf("%-10s %s\n", label, shown);
}

static void print_text(const lp_page *page, const char *locator, const lp_match *match)
{
    print_field(lp_verdict_name(match->verdict), locator);
    if (match->verdict == LP_FOUND) {
        g_autofree char *suggestion = suggestion_for(page, locator, match);
        g_autofree char *xpath = best_xpath(page, match);
        g_autofree char *text =
            g_strdup_printf("%s  (confidence %.2f%s)", suggestion ? suggestion : xpath,
                            match->confidence, suggestion ? "" : "; no suggestion");
        print_field("  now", text);
    }
    g_autofree char *reason = lp_match_explanation(match);
    print_field("  why", reason);
}

/* A locator that cannot be used still gets its line, so that lines and input stay in step. */
static int report_failure(const session *in, const char *locator, lp_error *err)
{
    lp_error_prefix(err, "%s", in->old_name);
    if (in->is_jsonl) {
        g_autoptr(json_object) line = json_object_new_object();
        lp_json_set_string(line, "locator", locator);
        static const char *const absent[] = {"verdict", "xpath", "confidence", "suggestion"};
        for (size_t i = 0; i < G_N_ELEMENTS(absent); i++)
            lp_json_set_string(line, absent[i], NULL);
        lp_json_set_string(line, "error", err->message);
        puts(lp_json_text(line));
    }
    return lp_cli_fail(err);
}

static int match_locator(const session *in, const char *text)
{
    lp_error err = {0};
    g_autoptr(lp_locator) locator = NULL;
    g_autoptr(GArray) targets = lp_cli_find(in->old_page, text, &locator, &err);
    if (!targets)
        return report_failure(in, text, &err);
    g_autoptr(lp_conditions) conditions =
        locator ? lp_conditions_read(lp_locator_guess_strategy(text), text) : NULL;
    lp_query query = {.targets = &g_array_index(targets, lp_node, 0),
                      .target_count = targets->len,
                      .wants_list = in->counts || (targets->len > 1 && in->use == LP_USE_UNKNOWN),
                      .conditions = conditions,
                      .use = in->use};
    g_autoptr(lp_match) match = lp_comparison_match(in->comparison, &query);
    (in->is_jsonl ? print_json : print_text)(in->new_page, text, match);
    return match->verdict == LP_FOUND ? LP_EXIT_CLEAN : LP_EXIT_FINDINGS;
}

static lp_element_use use_named(const char *name)
{
    return !name                                  ? LP_USE_UNKNOWN
           : lp_text_has_word("click type", name) ? LP_USE_ACTION
           : lp_text_equal(name, "read")          ? LP_USE_READ
                                                  : LP_USE_PRESENCE;
}

int lp_command_match(int argc, char **argv)
{
    g_autofree char *file = NULL, *matcher_name = NULL, *format = NULL, *model = NULL,
                    *encoder = NULL, *use = NULL;
    g_auto(lp_llm_flags) llm = {0};
    const GOptionEntry options[] = {
        {"locators", 0, 0, G_OPTION_ARG_FILENAME, &file, "Read locators, one a line", "FILE"},
        {"matcher", 0, 0, G_OPTION_ARG_FILENAME, &matcher_name,
         "default, or a baseline such as similo", "NAME"},
        {"model", 0, 0, G_OPTION_ARG_FILENAME, &model, LP_MODEL_HELP, "FILE"},
        {"encoder", 0, 0, G_OPTION_ARG_FILENAME, &encoder, LP_ENCODER_HELP, "NAME"},
        {"use", 0, 0, G_OPTION_ARG_FILENAME, &use, "What the test does: " USES, "USE"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, "text (the default) or jsonl", "FORMAT"},
        LP_LLM_OPTIONS(llm),
        LP_VON_LLM_OPTIONS(llm),
        {0},
    };
    const lp_usage usage = {"match", "OLD NEW [LOCATOR...]",
                            "Finds the elements of the page OLD on the page NEW.",
                            .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    if (lp_lab_is_needed_for(matcher_name))
        return LP_EXIT_NEEDS_LAB;
    if (argc < 3)
        lp_fail(&err, LP_E_INPUT, "match needs two pages; see 'limpet match --help'");
    else if (use && !lp_text_has_word(USES, use))
        lp_fail(&err, LP_E_INPUT, "there is no use '%s'; choose among: " USES, use);
    if (err.code || !lp_cli_check_format(format, "text jsonl", &err))
        return lp_cli_fail(&err);

    g_auto(GStrv) locators = lp_cli_read_locators(argv + 3, file, &err);
    g_autoptr(lp_html_parser) parser = locators ? lp_html_parser_new(1, &err) : NULL;
    g_autoptr(lp_matcher) matcher =
        parser ? lp_cli_open_matcher(matcher_name, model, encoder, &err) : NULL;
    if (!matcher || !lp_cli_advise_matcher(matcher, &llm, &err))
        return lp_cli_fail(&err);
    lp_page *(*open_page)(lp_html_parser *, const char *, lp_error *) =
        matcher->method->needs_screenshots ? lp_lab_open_pictured_page : lp_cli_open_page;
    g_autoptr(lp_page) old_page = open_page(parser, argv[1], &err);
    g_autoptr(lp_page) new_page = old_page ? open_page(parser, argv[2], &err) : NULL;
    if (!new_page)
        return lp_cli_fail(&err);

    g_autoptr(lp_comparison) comparison = lp_comparison_new(matcher, old_page, new_page);
    session in = {argv[1],
                  old_page,
                  new_page,
                  comparison,
                  use_named(use),
                  lp_text_equal(use, "count"),
                  lp_text_equal(format, "jsonl")};
    int status = LP_EXIT_CLEAN;
    for (char **locator = locators; *locator; locator++) {
        int result = match_locator(&in, *locator);
        status = MAX(status, result);
    }
    return status;
}
