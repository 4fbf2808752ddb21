/* A language model's reply, read as a choice. Any text is safe to pass. */
#ifndef LP_LLM_REPLY_H
#define LP_LLM_REPLY_H

#include "base/adviser.h"

/* Reads a reply that starts with one offered number or "none", after at most a label such as
 * "Answer:". What follows is the reason. NULL for anything else: a number further into a sentence
 * could as well be one that the model rejects. */
lp_advice *lp_reply_read(const char *reply, const lp_question *question);

#endif
