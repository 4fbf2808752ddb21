/* Usage: probe_options OLD NEW CASES. Prints, for bench/locator_preference.py, a line with each
 * trait's name and judged cost. Then for each case, a line with the cheapest options of the default
 * strategy that find the old element alone: the text and traits of each, and what it finds on NEW.
 */
#include "base/file.h"
#include "base/json.h"
#include "locator/query/locator.h"
#include "locator/write/candidates.h"

#include <stdio.h>

enum { MOST_OPTIONS = 40 };

static json_object *describe(const lp_candidate_locator *option, const lp_page *new_page)
{
    json_object *entry = json_object_new_object(), *amounts = json_object_new_array();
    for (int i = 0; i < LP_BASIS_COUNT; i++)
        json_object_array_add(amounts, json_object_new_double(option->amounts.of[i]));
    g_autoptr(GArray) found = lp_locator_run(new_page, option->text, NULL);
    guint count = found ? found->len : 0;
    g_autofree char *first =
        count ? lp_page_xpath(new_page, g_array_index(found, lp_node, 0)) : NULL;
    lp_json_set_string(entry, "text", option->text);
    json_object_object_add(entry, "amounts", amounts);
    lp_json_set_int(entry, "count", count);
    lp_json_set_string(entry, "first", first);
    return entry;
}

static void print_options(const lp_page *old_page, lp_node element, const lp_page *new_page)
{
    lp_target target = {old_page, LP_ROOT,         &element,
                        1,        LP_SYNTAX_XPATH, .budget = lp_budget_of(LP_MAX_SUGGEST_WORK)};
    g_autoptr(lp_candidate_locators) options = lp_candidate_locators_new(&target, false);
    g_autoptr(json_object) hits = json_object_new_array();
    for (guint i = 0; i < options->sorted->len && lp_json_length(hits) < MOST_OPTIONS; i++) {
        const lp_candidate_locator *option = options->sorted->pdata[i];
        target.budget = lp_budget_of(LP_MAX_SUGGEST_WORK);
        if (lp_target_is_hit(&target, option->text))
            json_object_array_add(hits, describe(option, new_page));
    }
    puts(lp_json_text(hits));
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    g_autoptr(lp_html_parser) parser = lp_html_parser_new(1, NULL);
    g_autoptr(lp_page) old_page = lp_page_load(parser, argv[1], NULL);
    g_autoptr(lp_page) new_page = lp_page_load(parser, argv[2], NULL);
    g_auto(GStrv) lines = lp_file_read_lines(argv[3], NULL);
    if (!old_page || !new_page || !lines)
        return 2;
    g_autoptr(json_object) judged = json_object_new_object();
#define ADD_TRAIT(name, cost) lp_json_set_number(judged, #name, cost);
    LP_BASES(ADD_TRAIT)
    puts(lp_json_text(judged));
    for (char **line = lines; *line && **line; line++) {
        g_autoptr(json_object) labelled = lp_json_parse(*line, strlen(*line), NULL);
        g_autoptr(GArray) found = lp_locator_run(old_page, lp_json_string(labelled, "old"), NULL);
        if (!found || found->len != 1)
            return 2;
        print_options(old_page, g_array_index(found, lp_node, 0), new_page);
    }
    return 0;
}
