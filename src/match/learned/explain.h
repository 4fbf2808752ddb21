/* Elements and evidence in words, for the reason of a verdict. */
#ifndef LP_MATCH_LEARNED_EXPLAIN_H
#define LP_MATCH_LEARNED_EXPLAIN_H

#include "match/features/alignment.h"

/* The trait's text as the page writes it: LP_NAME, LP_WORDS, LP_HINT or LP_VALUE. "" if absent. */
char *lp_explain_text(const lp_profile *profile, const lp_element *element, lp_trait trait);

/* Such as: button#save "Save". */
char *lp_explain_element(const lp_profile *profile, const lp_element *element);

/* What the two have in common. */
char *lp_explain_evidence(const lp_element *old, const lp_element *new);

#endif
