/* A matcher with its model and encoder, as the commands that match set it up. */
#ifndef LP_CLI_COMMON_MATCHER_SETUP_H
#define LP_CLI_COMMON_MATCHER_SETUP_H

#include "cli/common/llm_options.h"
#include "match/method.h"

#define LP_MODEL_HELP "Use a model that 'limpet train' wrote"
#define LP_ENCODER_HELP "The sentence encoder of the matcher 'repath', by name or folder"

/* Any argument may be NULL: for the default matcher, its built-in model, and the usual encoder
 * if the matcher needs one. */
lp_matcher *lp_cli_open_matcher(const char *name, const char *model_file, const char *encoder,
                                lp_error *err);

/* Lets the matcher ask the language model that the flags name, if any. They must outlive its use.
 */
bool lp_cli_advise_matcher(lp_matcher *matcher, lp_llm_flags *flags, lp_error *err);

#endif
