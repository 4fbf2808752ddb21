#include "cli/common/llm_options.h"

#include "base/text.h"
#include "cli/common/cli.h"

enum { USUAL_TIMEOUT_SECONDS = 30 };

bool lp_llm_flags_open(lp_llm_flags *flags, lp_error *err)
{
    if (!flags->url || !*flags->url)
        return true;
    char *end = "";
    double seconds = flags->timeout ? g_ascii_strtod(flags->timeout, &end) : USUAL_TIMEOUT_SECONDS;
    if (*end && !lp_text_equal(end, "s"))
        return lp_fail(err, LP_E_INPUT, "--llm-timeout must be a number of seconds");
    if (!flags->cache)
        flags->cache = g_build_filename(g_get_user_cache_dir(), "limpet", "llm", NULL);
    lp_llm_options options = {.url = flags->url,
                              .model = flags->model,
                              .key = g_getenv("LIMPET_LLM_KEY"),
                              .cache = lp_text_equal(flags->cache, "none") ? NULL : flags->cache,
                              .timeout_s = seconds,
                              .notice = lp_cli_say};
    flags->llm = lp_llm_new(&options, err);
    flags->made = (lp_adviser){lp_llm_ask, flags->llm, flags->zero_shot, flags->reasons};
    flags->adviser = flags->llm ? &flags->made : NULL;
    return flags->llm;
}

void lp_llm_flags_clear(lp_llm_flags *flags)
{
    lp_llm_usage used = flags->llm ? lp_llm_used(flags->llm) : (lp_llm_usage){0};
    if (used.calls || used.cached)
        lp_cli_say("language model: calls %u, from the cache %u, failed %u, unreadable %u; tokens "
                   "sent %" G_GINT64_FORMAT ", received %" G_GINT64_FORMAT,
                   used.calls, used.cached, used.failed, used.unreadable, used.prompt_tokens,
                   used.reply_tokens);
    lp_llm_free(flags->llm);
    g_free(flags->url);
    g_free(flags->model);
    g_free(flags->cache);
    g_free(flags->timeout);
}
