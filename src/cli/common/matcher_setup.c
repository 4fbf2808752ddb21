#include "cli/common/matcher_setup.h"

#include "base/file.h"
#include "base/limits.h"
#include "cli/common/cli.h"
#include "cli/common/lab.h"

static bool use_model(lp_matcher *matcher, const char *path, lp_error *err)
{
    size_t length;
    g_autofree char *text = lp_file_read(path, LP_MAX_TEXT_FILE_BYTES, &length, err);
    return text &&
           (lp_matcher_use_model(matcher, text, length, err) || lp_error_prefix(err, "%s", path));
}

lp_matcher *lp_cli_open_matcher(const char *name, const char *model_file, const char *encoder,
                                lp_error *err)
{
    g_autoptr(lp_matcher) matcher = lp_matcher_new_among(lp_lab_matchers(), name, err);
    if (!matcher && !lp_lab_matchers() && !lp_matcher_is_in_library(name)) {
        lp_error cause = *err;
        lp_fail(err, cause.code,
                "%s. The other baselines are in " LP_LAB_PROGRAM ": " LP_HOW_TO_GET_LAB,
                cause.message);
    }
    if (!matcher || (model_file && !use_model(matcher, model_file, err)) ||
        !lp_matcher_open_encoders(matcher, encoder, err))
        return NULL;
    return g_steal_pointer(&matcher);
}

bool lp_cli_advise_matcher(lp_matcher *matcher, lp_llm_flags *flags, lp_error *err)
{
    if (!lp_llm_flags_open(flags, err))
        return false;
    matcher->adviser = flags->adviser;
    return matcher->adviser || !matcher->method->needs_adviser ||
           lp_fail(err, LP_E_INPUT, "the matcher '%s' needs --llm-url", matcher->method->name);
}
