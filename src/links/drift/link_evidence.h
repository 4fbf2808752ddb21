/* The numbers by which a link is called wrong: how its text fits where it leads, how it fits a
 * rival, and what the site's other links say. recipes/links trains the network that weighs them. */
#ifndef LP_LINKS_DRIFT_LINK_EVIDENCE_H
#define LP_LINKS_DRIFT_LINK_EVIDENCE_H

#include "links/drift/model.h"
#include "links/drift/rivals.h"
#include "links/drift/word_evidence.h"

#define LP_LINK_FEATURES 66
#define LP_AGREEMENT_FEATURE 28 /* below 0 where the words of the link and its target disagree */

typedef struct {
    const lp_site_names *names;
    const lp_word_weights *word_weights;
    const lp_link_model *model;
} lp_link_lore;

/* Whether its text is, letter for letter, the name of where it leads. Most links' is. */
bool lp_link_spells_its_place(const lp_link *link);

/* Whether the page or section that it leads to has the phrase anywhere. */
bool lp_link_target_says(const lp_link *link, const char *phrase);

bool lp_link_changes_language(const lp_link *link);

/* False if nothing speaks against the link, and then `features` is not filled. */
bool lp_link_evidence(const lp_link_lore *lore, const lp_link *link,
                      const lp_expectation *expectation, lp_rival *rival,
                      float features[LP_LINK_FEATURES]);

#endif
