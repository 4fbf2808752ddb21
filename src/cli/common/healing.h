/* The settings that `run` and `proxy` share, and what is made from them. */
#ifndef LP_CLI_COMMON_HEALING_H
#define LP_CLI_COMMON_HEALING_H

#include "cli/common/matcher_setup.h"
#include "heal/ending/finish.h"

typedef struct {
    char *store, *upstream, *matcher_name, *model, *encoder, *decisions_file;
    char **ignore, **masks, **dismiss;
    gboolean no_heal;
    lp_llm_flags llm;
    lp_matcher *matcher, *drift_matcher;
    lp_decisions *decisions;
    char *review_options;
    lp_run_options run; /* after lp_healing_prepare */
} lp_healing;

void lp_healing_clear(lp_healing *healing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(lp_healing, lp_healing_clear)

// clang-format off
#define LP_HEALING_OPTIONS(healing) \
    {"store", 0, 0, G_OPTION_ARG_FILENAME, &(healing).store, \
     "Where recordings are kept (.limpet)", "DIR"}, \
    {"decisions", 0, 0, G_OPTION_ARG_FILENAME, &(healing).decisions_file, \
     "What was taken or rejected (" LP_DEFAULT_DECISIONS ")", "FILE"}, \
    {"upstream", 0, 0, G_OPTION_ARG_FILENAME, &(healing).upstream, \
     "The Selenium Grid or driver to send commands to", "URL"}, \
    {"no-heal", 0, 0, G_OPTION_ARG_NONE, &(healing).no_heal, \
     "Record and report, but change no answer", NULL}, \
    {"ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(healing).ignore, \
     "Never heal this locator; * and ? are wildcards", "PATTERN"}, \
    {"mask", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(healing).masks, \
     "Keep the text of these regions out of the store", "CSS"}, \
    {"dismiss", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &(healing).dismiss, \
     "Press this control when it stands in a step's way", "CSS"}, \
    {"matcher", 0, 0, G_OPTION_ARG_FILENAME, &(healing).matcher_name, \
     "Heal with another matcher than the default", "NAME"}, \
    {"model", 0, 0, G_OPTION_ARG_FILENAME, &(healing).model, LP_MODEL_HELP, "FILE"}, \
    {"encoder", 0, 0, G_OPTION_ARG_FILENAME, &(healing).encoder, LP_ENCODER_HELP, "NAME"}, \
    LP_LLM_OPTIONS((healing).llm)
// clang-format on

bool lp_healing_prepare(lp_healing *healing, lp_error *err);

#endif
