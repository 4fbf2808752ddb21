/* The literals that reach a hole through variables and parameters. */
#include "fix/reading/chain_calls.h"
#include "fix/reading/sites.h"
#include "fix/reading/template.h"

enum { MOST_DEPTH = 4, MOST_FILLINGS = 2000 };

static bool is_in_locator(lp_mention at)
{
    return lp_call_around(at.source, at.token) >= 0 || lp_sites_cover(at.source, at.token);
}

static bool interpolates(lp_mention at, const char *name)
{
    const lp_token *token = lp_source_token(at.source, at.token);
    if (token->type != LP_TOKEN_STRING || !strchr(token->text, *LP_HOLE))
        return false;
    g_autofree char *opening = g_strconcat("{", name, NULL);
    return g_strstr_len(at.source->patch->bytes + token->start, token->end - token->start, opening);
}

static bool is_same(lp_mention a, lp_mention b)
{
    return a.source == b.source && a.token == b.token;
}

/* Whether anything but a locator, or the mention on the way to one, reads what is declared here. */
static bool has_other_use(const lp_names *names, lp_mention holder, lp_mention way)
{
    g_autoptr(GArray) readers = lp_names_readers(names, holder);
    for (guint i = 0; i < readers->len; i++) {
        lp_mention at = g_array_index(readers, lp_mention, i);
        if (!is_same(at, way) && !is_in_locator(at))
            return true;
    }
    const lp_function *around = lp_outline_function(holder.source->outline, way.token);
    bool is_local = around && holder.source == way.source &&
                    holder.token >= around->parameters.first && holder.token < around->body.end;
    const char *name = lp_source_token(holder.source, holder.token)->text;
    for (lp_mention at = {holder.source, holder.token};
         at.token < (is_local ? around->body.end : lp_source_count(holder.source)); at.token++)
        if (interpolates(at, name) && !is_same(at, way) && !is_in_locator(at))
            return true;
    return false;
}

static void follow(lp_template_part *hole, const lp_names *names, lp_name_use use,
                   lp_filling so_far, int depth)
{
    g_autoptr(GArray) values = lp_names_values(names, use);
    hole->is_open |= !values->len;
    lp_mention judged = {0};
    lp_filling filling = so_far;
    for (guint i = 0; i < values->len; i++) {
        const lp_name_value *value = &g_array_index(values, lp_name_value, i);
        const lp_token *token = lp_source_token(value->source, value->span.first);
        int name = lp_source_reference(value->source, value->span.first, value->span.end);
        bool is_literal = value->span.end == value->span.first + 1 &&
                          token->type == LP_TOKEN_STRING && !strchr(token->text, *LP_HOLE);
        if (hole->fillings->len >= MOST_FILLINGS ||
            !(is_literal || (name >= 0 && depth < MOST_DEPTH))) {
            hole->is_open = true;
            continue;
        }
        if (!is_same(judged, value->holder))
            filling.has_other_use =
                so_far.has_other_use || has_other_use(names, value->holder, use.at);
        judged = value->holder;
        filling.at = (lp_mention){value->source, value->span.first};
        filling.is_argument = value->is_argument;
        if (is_literal)
            g_array_append_val(hole->fillings, filling);
        else
            follow(hole, names, lp_name_use_at(value->source, name), filling, depth + 1);
    }
}

void lp_hole_find_fillings(lp_template_part *hole, const lp_names *names, lp_name_use use)
{
    follow(hole, names, use, (lp_filling){0}, 0);
}
