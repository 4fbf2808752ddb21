/* The attributes that are on a page for tests: test ids, and hooks. Hooks are named x-test-hook-ID,
 * or x-test-tpl-ID on a template's outermost tags, with or without a prefix. They are from De Luca,
 * Fasolino and Tramontana, JSS 210 (2024) 111932. */
#ifndef LP_PAGE_TEST_ATTRIBUTES_H
#define LP_PAGE_TEST_ATTRIBUTES_H

#include "page/page.h"

/* data-testid and its kin. */
bool lp_attribute_is_test_id(const char *name);
/* Of either kind. */
bool lp_attribute_is_hook(const char *name);
bool lp_attribute_is_template_hook(const char *name);

/* The name of the element's first hook, or NULL. */
const char *lp_hook_of(const lp_page *page, lp_node element);

#endif
