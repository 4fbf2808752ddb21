/* The places where a source file says "find by this kind and this value", and its constants. */
#ifndef LP_FIX_SITES_H
#define LP_FIX_SITES_H

#include "fix/client_spellings.h"

typedef struct lp_style lp_style;

typedef struct {
    lp_source *source;
    const lp_style *style; /* NULL for a string that is passed on with no kind beside it */
    lp_by kind;
    int kind_token;    /* -1 where the kind is part of the value, or cannot be changed */
    int first, end;    /* the tokens of the value */
    const char *value; /* with LP_HOLE for what is computed; NULL for a name that stands alone */
    size_t prefix;     /* the bytes of the string before the value, as in "css=" */
    int name; /* the token of the name that stands alone, or that it is assigned to; or -1 */
} lp_site;

/* Every lp_site of the file, in order. Each string is in one at most. */
GArray *lp_sites_find(lp_source *source);

/* Whether the value, with anything in its holes, could be `wanted`. */
bool lp_site_could_be(const lp_site *site, const char *wanted);

/* Whether the site can be made to find by `kind`. */
bool lp_site_can_take(const lp_site *site, lp_by kind, const char *value);

/* What goes in place of the kind's token, or NULL if that stays. */
char *lp_site_spell_kind(const lp_site *site, lp_by kind);

/* The string's new value: `value`, after the kind's prefix where this style has one. */
char *lp_site_spell_value(const lp_site *site, lp_by kind, const char *value);

#endif
