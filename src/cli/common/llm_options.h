/* The flags that name a language model, for every command that can ask one. */
#ifndef LP_CLI_COMMON_LLM_OPTIONS_H
#define LP_CLI_COMMON_LLM_OPTIONS_H

#include "llm/llm.h"

typedef struct {
    char *url, *model, *cache, *timeout;
    gboolean zero_shot, reasons;
    lp_llm *llm;
    lp_adviser made;
    const lp_adviser *adviser; /* after lp_llm_flags_open; NULL unless a URL was given */
} lp_llm_flags;

// clang-format off
#define LP_LLM_OPTIONS(flags) \
    {"llm-url", 0, 0, G_OPTION_ARG_FILENAME, &(flags).url, \
     "When in doubt, ask this OpenAI-compatible endpoint; page text is sent to it", "URL"}, \
    {"llm-model", 0, 0, G_OPTION_ARG_FILENAME, &(flags).model, "The model to ask for", "NAME"}, \
    {"llm-timeout", 0, 0, G_OPTION_ARG_FILENAME, &(flags).timeout, \
     "How long to wait for an answer (30)", "SECONDS"}, \
    {"llm-cache", 0, 0, G_OPTION_ARG_FILENAME, &(flags).cache, \
     "Keep answers here, or 'none' (limpet/llm in the cache folder)", "DIR"}

#define LP_VON_LLM_OPTIONS(flags) \
    {"llm-zero-shot", 0, 0, G_OPTION_ARG_NONE, &(flags).zero_shot, \
     "For von-similo-llm: give no example", NULL}, \
    {"llm-reasons", 0, 0, G_OPTION_ARG_NONE, &(flags).reasons, \
     "For von-similo-llm: ask for reasons", NULL}
// clang-format on

/* Takes the key from LIMPET_LLM_KEY. Sends nothing yet. */
bool lp_llm_flags_open(lp_llm_flags *flags, lp_error *err);

/* Says how many calls and tokens were used, if anything was asked. */
void lp_llm_flags_clear(lp_llm_flags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_llm_flags, lp_llm_flags_clear)

#endif
