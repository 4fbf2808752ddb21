/* The page or section of a site that fits a text best, apart from where the link leads now. */
#ifndef LP_LINKS_DRIFT_RIVALS_H
#define LP_LINKS_DRIFT_RIVALS_H

#include "links/drift/names.h"

typedef struct {
    const lp_site_name *name; /* NULL if there is none */
    float fit;       /* the lesser of the shares that the text and the name have of each other */
    float nearness;  /* to the link's target, from 0 to 1 */
    float lead;      /* over the best other place */
    unsigned equals; /* how many names anywhere fit as well */
} lp_rival;

/* `own` is where the link leads, and is passed over unless it is missing. */
lp_rival lp_find_rival(const lp_site_names *names, const lp_link *link, lp_place_on_site own,
                       const lp_naming *said);

/* How the link's author would write the place. */
char *lp_spell_place(const lp_link *link, const char *page_url, const char *id);

#endif
