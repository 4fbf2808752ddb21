/* The places where a source file says "find by this kind and this value", and its constants. */
#ifndef LP_FIX_READING_SITES_H
#define LP_FIX_READING_SITES_H

#include "fix/reading/client_spellings.h"

typedef struct lp_style lp_style;

typedef struct {
    lp_source *source;
    const lp_style *style; /* NULL for a string that is passed on with no kind beside it */
    lp_by kind;
    int kind_token; /* -1 where the kind is part of the value, or cannot be changed */
    int first, end; /* the tokens of the value */
    const char
        *value;    /* with an LP_HOLE if any of it is computed; NULL for a name that stands alone */
    size_t prefix; /* the bytes of the string before the value, as in "css=" */
    int name;      /* the token of the name that stands alone, or that it is assigned to; or -1 */
} lp_site;

/* Sets the source's `sites`, in order. Each string is in one at most. */
void lp_sites_find(lp_source *source);

/* Whether the token is in the value of a site that has a kind. */
bool lp_sites_cover(const lp_source *source, int token);

/* The argument of a Selenium find in Python, Java or JavaScript; or NULL. `has_by` is whether the
 * file knows the name By. */
char *lp_sites_spell_locator(const lp_source *source, const char *strategy, const char *value,
                             bool has_by);

/* Whether the site can be made to find by `kind`. */
bool lp_site_can_take(const lp_site *site, lp_by kind, const char *value);

/* What goes in place of the kind's token, or NULL if that stays. */
char *lp_site_spell_kind(const lp_site *site, lp_by kind);

/* The string's new value: `value`, after the kind's prefix where this style has one. */
char *lp_site_spell_value(const lp_site *site, lp_by kind, const char *value);

#endif
