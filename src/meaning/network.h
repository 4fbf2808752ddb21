/* The caption model's arithmetic, after Parikh et al., "A Decomposable Attention Model for Natural
 * Language Inference": each piece is aligned softly with the other text and compared with what it
 * found there. recipes/captions/caption_network.py is the same network. Uses 30 KB of stack. */
#ifndef LP_MEANING_NETWORK_H
#define LP_MEANING_NETWORK_H

#include "meaning/pieces.h"

/* The log odds of the same meaning. Neither text is empty. Identifiers start with
 * LP_PIECE_IDENTIFIER. */
float lp_caption_log_odds(const lp_caption_model *model, const lp_pieces *a, const lp_pieces *b);

#endif
