#include "base/json.h"
#include "base/text.h"
#include "cli/common/cli.h"
#include "cli/common/commands.h"
#include "cli/common/inputs.h"
#include "locator/write/suggest.h"

#include <stdio.h>

typedef struct {
    const char *page_name;
    const lp_page *page;
    const lp_strategy *strategy;
    lp_syntax syntax;
    bool is_jsonl;
} request;

typedef struct {
    guint count;
    char *suggestion;
    lp_grade grade; /* of the given locator; its reason is NULL if there is none */
    lp_error error;
} answer;

static answer answer_for(const request *asked, const char *text)
{
    answer result = {0};
    g_autoptr(lp_locator) locator = NULL;
    g_autoptr(GArray) found = lp_cli_find(asked->page, text, &locator, &result.error);
    if (!found)
        return result;
    const lp_node *elements = &g_array_index(found, lp_node, 0);
    result.count = found->len;
    if (locator)
        result.grade = lp_locator_grade(locator);
    if (found->len == 1)
        result.suggestion = lp_locate(asked->page, *elements, asked->strategy, asked->syntax);
    else if (asked->strategy == lp_strategy_named(NULL, NULL))
        result.suggestion = lp_suggest(asked->page, LP_ROOT, elements, found->len, asked->syntax);
    else
        lp_fail(&result.error, LP_E_INPUT,
                "locator '%.200s' finds %u elements, and the strategy %s takes one", text,
                found->len, lp_strategy_name(asked->strategy));
    return result;
}

static void print_json(const char *locator, const answer *result)
{
    g_autoptr(json_object) line = json_object_new_object();
    lp_json_set_string(line, "locator", locator);
    lp_json_set_string(line, "suggestion", result->suggestion);
    lp_json_set_int(line, "count", result->count);
    if (result->grade.reason) {
        lp_json_set_number(line, "risk", result->grade.risk);
        lp_json_set_string(line, "weakness", result->grade.reason);
    }
    if (result->error.code != LP_OK)
        lp_json_set_string(line, "error", result->error.message);
    puts(lp_json_text(line));
}

/* Tidying a locator would change what it finds, so one with control characters goes out as JSON. */
static void print_line(const char *suggestion)
{
    bool is_plain = true;
    for (const char *at = suggestion; *at; at = g_utf8_next_char(at))
        is_plain &= !g_unichar_iscntrl(g_utf8_get_char(at));
    g_autoptr(json_object) quoted = json_object_new_string(suggestion);
    puts(is_plain ? suggestion : lp_json_text(quoted));
}

/* Every locator gets a line, so that lines and input stay in step. */
static int locate(const request *asked, const char *locator)
{
    answer result = answer_for(asked, locator);
    g_autofree char *suggestion = result.suggestion;
    if (result.error.code != LP_OK)
        lp_error_prefix(&result.error, "%s", asked->page_name);
    if (asked->is_jsonl)
        print_json(locator, &result);
    else
        print_line(suggestion ? suggestion : "");
    if (result.error.code != LP_OK)
        return lp_cli_fail(&result.error);
    if (!asked->is_jsonl && !suggestion)
        lp_cli_say("the strategy %s has no locator for '%.200s'", lp_strategy_name(asked->strategy),
                   locator);
    else if (!asked->is_jsonl && result.count > 1)
        lp_cli_say("'%.200s' finds %u elements, and so does its suggestion", locator, result.count);
    return suggestion ? LP_EXIT_CLEAN : LP_EXIT_FINDINGS;
}

static bool choose_syntax(request *asked, const char *name, lp_error *err)
{
    static const char *const names[] = {[LP_SYNTAX_CSS] = "css",
                                        [LP_SYNTAX_XPATH] = "xpath",
                                        [LP_SYNTAX_PLAYWRIGHT] = "playwright"};
    asked->syntax = name ? LP_SYNTAX_CSS : lp_strategy_syntax(asked->strategy);
    while (name && !lp_text_equal(names[asked->syntax], name))
        if (++asked->syntax == G_N_ELEMENTS(names))
            return lp_fail(err, LP_E_INPUT,
                           "there is no syntax '%s'; choose xpath, css or playwright", name);
    return lp_strategy_writes(asked->strategy, asked->syntax) ||
           lp_fail(err, LP_E_INPUT, "the strategy %s cannot write %s; leave out --syntax",
                   lp_strategy_name(asked->strategy), name);
}

int lp_command_locate(int argc, char **argv)
{
    g_autofree char *file = NULL, *strategy = NULL, *syntax = NULL, *format = NULL;
    const GOptionEntry options[] = {
        {"locators", 0, 0, G_OPTION_ARG_FILENAME, &file, "Read locators, one a line", "FILE"},
        {"strategy", 0, 0, G_OPTION_ARG_FILENAME, &strategy,
         "default, hook, or a baseline such as robula+", "NAME"},
        {"syntax", 0, 0, G_OPTION_ARG_FILENAME, &syntax, "xpath, css or playwright", "SYNTAX"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &format, "text (the default) or jsonl", "FORMAT"},
        {0},
    };
    const lp_usage usage = {"locate", "PAGE [LOCATOR...]",
                            "Writes a locator that should last for what each LOCATOR finds.",
                            .options = options};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    request asked = {.page_name = argv[1], .is_jsonl = lp_text_equal(format, "jsonl")};
    if (argc < 2)
        lp_fail(&err, LP_E_INPUT, "locate needs a page; see 'limpet locate --help'");
    else if (lp_cli_check_format(format, "text jsonl", &err))
        asked.strategy = lp_strategy_named(strategy, &err);
    if (!asked.strategy || !choose_syntax(&asked, syntax, &err))
        return lp_cli_fail(&err);

    g_auto(GStrv) locators = lp_cli_read_locators(argv + 2, file, &err);
    g_autoptr(lp_html_parser) parser = locators ? lp_html_parser_new(1, &err) : NULL;
    g_autoptr(lp_page) page = parser ? lp_cli_open_page(parser, argv[1], &err) : NULL;
    if (!page)
        return lp_cli_fail(&err);
    asked.page = page;
    int status = LP_EXIT_CLEAN;
    for (char **locator = locators; *locator; locator++) {
        int result = locate(&asked, *locator);
        status = MAX(status, result);
    }
    return status;
}
