#include "fix/reading/chain_calls.h"

#include "base/limits.h"
#include "locator/query/chain.h"
#include "locator/query/chain_words.h"

const char *lp_call_method(const lp_source *source, int name)
{
    return lp_chain_method_at(source->tokens, source->language, name);
}

bool lp_call_is(const lp_source *source, int name, const char *methods)
{
    const char *method = lp_call_method(source, name);
    return method && lp_text_has_word(methods, method);
}

int lp_call_last(const lp_source *source, int name)
{
    return lp_source_is(source, name + 1, "(") ? lp_outline_partner(source->outline, name + 1)
                                               : name;
}

int lp_call_ending_at(const lp_source *source, int last)
{
    int open = lp_source_is(source, last, ")") ? lp_outline_partner(source->outline, last) : -1;
    return open >= 0 ? open - 1 : last;
}

/* Whether the bracket only gathers options, or the values of a format. */
static bool is_transparent(const lp_source *source, int open)
{
    return lp_source_is(source, open - 1, "% format formatted") ||
           (lp_source_is(source, open, "{") && lp_source_is(source, open - 1, "( ,")) ||
           (source->language == LP_JAVA &&
            lp_chain_option_named(LP_JAVA, lp_source_token(source, open - 1)->name));
}

int lp_call_around(const lp_source *source, int token)
{
    int open = lp_outline_opener(source->outline, token);
    for (int depth = 0; depth < LP_MAX_CHAIN_DEPTH && is_transparent(source, open); depth++)
        open = lp_outline_opener(source->outline, open);
    if (!lp_source_is(source, open, "(") || !lp_call_method(source, open - 1))
        return -1;
    /* Arrays and streams have a filter too, which takes a function. */
    bool takes_options = source->language == LP_PYTHON || lp_source_is(source, open + 1, "{ new") ||
                         lp_source_reference(source, open + 1, lp_call_last(source, open - 1)) >= 0;
    return takes_options || !lp_call_is(source, open - 1, "filter") ? open - 1 : -1;
}
