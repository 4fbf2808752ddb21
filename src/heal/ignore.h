/* Locators that users have exempted from healing. */
#ifndef LP_HEAL_IGNORE_H
#define LP_HEAL_IGNORE_H

#include <stdbool.h>

/* Whether a pattern, with * and ? as wildcards, is the whole locator, or the id, name or class that
 * a client spelled as CSS. */
bool lp_patterns_name(const char *const *patterns, const char *locator);

/* The same, and a locator that contains "limpet-ignore" exempts itself. */
bool lp_is_ignored(const char *const *patterns, const char *locator);

#endif
