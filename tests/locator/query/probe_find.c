/* Usage: probe_find PAGE. For each line of JSON [strategy, value, scope] on standard input, prints
 * the elements found or the error's message. Elements are numbered in document order, and a scope
 * of -1 is the document. The strategy may be "playwright". */
#include "base/json.h"
#include "locator/query/chain.h"
#include "locator/query/chain_find.h"
#include "locator/query/locator.h"

#include <stdio.h>

static json_object *answer(const lp_page *page, const GArray *elements, json_object *request)
{
    lp_error err = {0};
    int scope = json_object_get_int(lp_json_item(request, 2));
    const char *strategy = lp_json_as_string(lp_json_item(request, 0)),
               *value = lp_json_as_string(lp_json_item(request, 1));
    g_autoptr(lp_locator) locator = lp_locator_parse(strategy, value, &err);
    lp_budget budget = lp_budget_of(LP_MAX_FIND_WORK);
    lp_node start = scope < 0 ? LP_ROOT : g_array_index(elements, lp_node, scope);
    g_autoptr(GArray) found = locator ? lp_locator_find(locator, page, start, &err)
                              : lp_text_equal(strategy, LP_CHAIN_STRATEGY)
                                  ? lp_chain_find(value, page, start, &budget)
                                  : NULL;
    if (!found)
        return json_object_new_string(err.message);
    json_object *numbers = json_object_new_array();
    for (guint i = 0, number = 0; i < found->len; i++) {
        while (g_array_index(elements, lp_node, number) != g_array_index(found, lp_node, i))
            number++;
        json_object_array_add(numbers, json_object_new_int64(number));
    }
    return numbers;
}

int main(int argc, char **argv)
{
    g_autoptr(lp_html_parser) parser = lp_html_parser_new(1, NULL);
    g_autoptr(lp_page) page = argc == 2 ? lp_page_load(parser, argv[1], NULL) : NULL;
    if (!page)
        return 2;
    g_autoptr(GArray) elements = g_array_new(false, false, sizeof(lp_node));
    LP_EACH_ELEMENT (page, LP_ROOT, element)
        g_array_append_val(elements, element);
    g_autofree char *line = NULL;
    size_t capacity = 0;
    for (ssize_t length; (length = getline(&line, &capacity, stdin)) > 0;) {
        g_autoptr(json_object) request = lp_json_parse(line, (size_t)length, NULL);
        g_autoptr(json_object) result = answer(page, elements, request);
        puts(lp_json_text(result));
    }
    return 0;
}
