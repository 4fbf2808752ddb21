/* SemLink as published (Yang, Wen, Ku, Wang and Yeh, arXiv:2604.05711, section VI): a Siamese head
 * scores each text of the link against each text of the target, and the best weighted score
 * decides. */
#ifndef LP_LINKS_DRIFT_SEMLINK_H
#define LP_LINKS_DRIFT_SEMLINK_H

#include "embed/encoder.h"
#include "links/content/document.h"
#include "links/drift/model.h"

/* The best weighted score for each kind of cue, or 0 where the link has none. */
bool lp_semlink_score(const lp_link_model *model, lp_encoder *encoder, const lp_link *link,
                      const lp_page_summary *target, float scores[LP_CUES], lp_error *err);
float lp_semlink_best(const float scores[LP_CUES]);

/* `links` (lp_link *) are reachable and not yet settled. Settles them all. */
bool lp_judge_by_semlink(const lp_link_model *model, const GPtrArray *links,
                         const lp_link_options *options, lp_error *err);

lp_encoder *lp_link_encoder_open(const char *name, lp_error *err);

#endif
