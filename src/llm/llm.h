/* A language model behind an OpenAI-compatible chat endpoint. Any thread may use it.
 *
 * Every reply is kept on disk under a hash of its request, so the same question gets the same
 * answer at no cost. After a few failures in a row the endpoint is left alone for a while, so that
 * a dead one costs a run a few time-outs and not one for each question. */
#ifndef LP_LLM_LLM_H
#define LP_LLM_LLM_H

#include "base/adviser.h"

typedef struct {
    const char *url;   /* such as http://localhost:8080/v1 */
    const char *model; /* or NULL, for a server that has only one */
    const char *key;   /* or NULL */
    const char *cache; /* a folder, or NULL to keep replies in memory only */
    double timeout_s;
    void (*notice)(const char *format, ...); /* hears each kind of failure once; or NULL */
} lp_llm_options;

typedef struct {
    unsigned calls, cached, failed, unreadable;
    int64_t prompt_tokens,
        reply_tokens; /* as the server counts them, in the calls that were made */
} lp_llm_usage;

typedef struct lp_llm lp_llm;

lp_llm *lp_llm_new(const lp_llm_options *options, lp_error *err);
void lp_llm_free(lp_llm *llm);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_llm, lp_llm_free)

/* An lp_adviser's `ask`, with an lp_llm as its data. */
lp_advice *lp_llm_ask(void *data, const lp_question *question);

lp_llm_usage lp_llm_used(lp_llm *llm);

#endif
