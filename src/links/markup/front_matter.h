/* The few plain values that matter in a page's front matter or a site's settings, in YAML or TOML.
 */
#ifndef LP_LINKS_MARKUP_FRONT_MATTER_H
#define LP_LINKS_MARKUP_FRONT_MATTER_H

#include <glib.h>

/* With both its fences. 0 if the text starts with none. */
size_t lp_front_matter_length(const char *text);

/* The value of a key that starts a line in the first `length` bytes; or NULL. */
char *lp_front_matter_value(const char *text, size_t length, const char *key);

/* The same for a list, on its line or below it. Never NULL. */
GStrv lp_front_matter_list(const char *text, size_t length, const char *key);

#endif
