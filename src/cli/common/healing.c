#include "cli/common/healing.h"

#include "cli/common/cli.h"
#include "report/wording.h"
#include "store/database.h"

static bool check_selectors(const char *kind, char **all, lp_error *err)
{
    for (; all && *all; all++) {
        g_autoptr(lp_locator) selector = lp_locator_parse("css selector", *all, err);
        if (!selector)
            return lp_error_prefix(err, "the %s '%s'", kind, *all);
    }
    return true;
}

bool lp_healing_prepare(lp_healing *healing, lp_error *err)
{
    healing->decisions = lp_decisions_read(healing->decisions_file, err);
    if (!healing->decisions || !check_selectors("mask", healing->masks, err) ||
        !check_selectors("control to dismiss", healing->dismiss, err))
        return false;
    healing->matcher =
        lp_cli_open_matcher(healing->matcher_name, healing->model, healing->encoder, err);
    if (!healing->matcher || !lp_cli_advise_matcher(healing->matcher, &healing->llm, err))
        return false;
    if (healing->matcher->method->needs_screenshots)
        return lp_fail(err, LP_E_INPUT,
                       "the matcher '%s' needs screenshots, and recordings have none",
                       healing->matcher_name);
    healing->review_options = lp_review_options(healing->store, healing->decisions_file);
    healing->drift_matcher = lp_matcher_new(NULL, err);
    healing->run = (lp_run_options){.store = healing->store ? healing->store : LP_DEFAULT_STORE,
                                    .matcher = healing->matcher,
                                    .drift_matcher = healing->drift_matcher,
                                    .secrets = lp_secrets_new(),
                                    .decisions = healing->decisions,
                                    .heal = !healing->no_heal,
                                    .ignore = (const char *const *)healing->ignore,
                                    .masks = (const char *const *)healing->masks,
                                    .dismiss = (const char *const *)healing->dismiss,
                                    .say = lp_cli_say};
    return healing->drift_matcher;
}

void lp_healing_clear(lp_healing *healing)
{
    g_free(healing->review_options);
    g_free(healing->decisions_file);
    lp_decisions_free(healing->decisions);
    g_free(healing->store);
    g_free(healing->upstream);
    g_free(healing->matcher_name);
    g_free(healing->model);
    g_free(healing->encoder);
    g_strfreev(healing->ignore);
    g_strfreev(healing->masks);
    g_strfreev(healing->dismiss);
    lp_matcher_free(healing->matcher);
    lp_matcher_free(healing->drift_matcher);
    lp_llm_flags_clear(&healing->llm);
    lp_secrets_free(healing->run.secrets);
}
