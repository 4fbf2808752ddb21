/* Compares each target with what it was when the link to it last passed. A link is known by its
 * address before any remapping and by what it says, so it may move between pages, and a migrated
 * site is compared with the old one. */
#ifndef LP_LINKS_DRIFT_HISTORY_H
#define LP_LINKS_DRIFT_HISTORY_H

#include "links/content/document.h"
#include "links/drift/word_weights.h"

/* `links` (lp_link *) were reachable and have been judged by their meaning. Revises their results,
 * and records the targets of those that pass. */
bool lp_compare_with_history(const lp_word_weights *word_weights, const GPtrArray *links,
                             const lp_link_options *options, lp_error *err);

/* Whether `now` is another page than `before`, and not an edit of it. Both need their fingerprints.
 */
bool lp_page_was_replaced(const lp_word_weights *word_weights, lp_page_summary *before,
                          lp_page_summary *now, bool is_front_page);

#endif
