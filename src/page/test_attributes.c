#include "page/test_attributes.h"

#include "base/text.h"

static bool has_marker(const char *name, const char *marker)
{
    const char *at = strstr(name, marker);
    return at && (at == name || at[-1] == '-') && at[strlen(marker)];
}

bool lp_attribute_is_template_hook(const char *name)
{
    return has_marker(name, "x-test-tpl-");
}

bool lp_attribute_is_hook(const char *name)
{
    return has_marker(name, "x-test-hook-") || lp_attribute_is_template_hook(name);
}

const char *lp_hook_of(const lp_page *page, lp_node element)
{
    const lp_node_data *data = &page->nodes[element];
    for (unsigned i = 0; i < data->attribute_count; i++)
        if (lp_attribute_is_hook(data->attributes[i].name))
            return data->attributes[i].name;
    return NULL;
}

bool lp_attribute_is_test_id(const char *name)
{
    return lp_text_has_word(
        "data-testid data-test-id data-test data-cy data-qa data-qa-id data-e2e "
        "data-pw data-automation-id data-test-selector data-testing-id",
        name);
}
