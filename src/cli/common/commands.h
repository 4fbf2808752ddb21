/* The commands, in the order of --help. `NAME` is lp_command_NAME in NAME.c of src/cli or
 * src/lab/commands. It gets its own name as argv[0], and returns the exit code. One with no summary
 * is not for users. */
#ifndef LP_CLI_COMMON_COMMANDS_H
#define LP_CLI_COMMON_COMMANDS_H

// clang-format off
#define LP_COMMANDS(X) \
    /* Healing */ \
    X(run, "Run a test suite, and heal the locators that broke") \
    X(proxy, "Heal as a standing WebDriver endpoint") \
    X(shim, NULL) \
    X(report, "Write one HTML or Markdown file on the last run") \
    X(review, "Take or reject refusals and unconfirmed heals") \
    X(fix, "Put the last run's heals into the test source") \
    /* Matching */ \
    X(match, "Find the elements of an old page on a new one") \
    /* Locators */ \
    X(locate, "Write a locator that should last for each element") \
    X(fragility, "Show which kinds of locator break under which kinds of change") \
    /* Templates */ \
    X(hooks, "Add, check or remove hook attributes in templates") \
    /* Links */ \
    X(links, "Find links that are broken or lead to the wrong page") \
    /* Measuring */ \
    X(train, "Train a matcher on labelled page pairs") \
    X(eval, "Measure matchers on labelled page pairs") \
    X(mutate, "Change a page as a release would, with labels") \
    /* Upkeep */ \
    X(store, "List, accept, reject, merge or prune recordings") \
    X(models, "List or download sentence encoders") \
    X(doctor, "Say what is set up for healing, and what is missing") \
    X(version, "Print limpet's version")
// clang-format on

#define LP_DECLARE_COMMAND(name, summary) int lp_command_##name(int argc, char **argv);
LP_COMMANDS(LP_DECLARE_COMMAND)

#endif
