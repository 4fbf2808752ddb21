/* Hooks are attributes named x-test-hook-ID, or x-test-tpl-ID on a template's outermost tags, with
 * or without a prefix. From De Luca, Fasolino and Tramontana, JSS 210 (2024) 111932. */
#ifndef LP_HOOK_H
#define LP_HOOK_H

#include "page/page.h"

bool lp_attribute_is_hook(const char *name);

/* The name of the element's first hook, or NULL. */
const char *lp_hook_of(const lp_page *page, lp_node element);

#endif
