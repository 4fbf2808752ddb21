/* What holds for the chain reader on any bytes. */
#ifndef TEST_CHAIN_LAWS_H
#define TEST_CHAIN_LAWS_H

#include "locator/query/chain.h"
#include "locator/query/conditions.h"

static inline void check_chain_laws(const char *text)
{
    g_autoptr(lp_chain) chain = lp_chain_parse(text);
    for (size_t i = 0; chain && i < chain->count; i++) {
        const lp_chain_step *step = &chain->steps[i];
        g_assert(step->start < step->end && step->end <= strlen(text));
        g_assert(!i || chain->steps[i - 1].end < step->start);
        g_assert(g_str_has_prefix(text + step->start, step->method) && text[step->end - 1] == ')');
    }
    g_assert(lp_playwright_frames_length(text) <= strlen(text));
    lp_conditions_free(lp_conditions_read(LP_CHAIN_STRATEGY, text));
}

#endif
