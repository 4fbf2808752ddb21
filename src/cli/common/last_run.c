#include "cli/common/last_run.h"

bool lp_last_run_open(lp_last_run *last, lp_error *err)
{
    last->store = lp_store_open(last->folder ? last->folder : LP_DEFAULT_STORE, false, err);
    last->decisions = last->store ? lp_decisions_read(last->decisions_file, err) : NULL;
    last->findings = last->decisions ? lp_store_findings(last->store, err) : NULL;
    return last->findings;
}

void lp_last_run_decide(lp_last_run *last)
{
    lp_ruling_apply(last->decisions, last->findings, last->store);
}

void lp_last_run_clear(lp_last_run *last)
{
    g_free(last->folder);
    g_free(last->decisions_file);
    g_clear_pointer(&last->findings, g_ptr_array_unref);
    lp_decisions_free(last->decisions);
    lp_store_free(last->store);
}
