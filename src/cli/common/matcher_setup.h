/* A matcher with its model and encoders, as the commands that match set it up. */
#ifndef LP_CLI_COMMON_MATCHER_SETUP_H
#define LP_CLI_COMMON_MATCHER_SETUP_H

#include "cli/common/llm_options.h"
#include "match/method.h"

#define LP_MODEL_HELP "Use a model that 'limpet train' wrote"
#define LP_ENCODER_HELP "A sentence encoder's name or folder, or 'none'"

/* Any argument may be NULL: for the default matcher, its built-in model, and whichever encoders
 * have been fetched. No encoder loads until a query needs it. */
lp_matcher *lp_cli_open_matcher(const char *name, const char *model_file, const char *encoder,
                                lp_error *err);

/* Lets the matcher ask the language model that the flags name, if any. They must outlive its use.
 */
bool lp_cli_advise_matcher(lp_matcher *matcher, lp_llm_flags *flags, lp_error *err);

/* Call once, after the last query. */
void lp_cli_say_if_encoder_missed(const lp_matcher *matcher);

#endif
