#include "fix/reading/robot_variables.h"

#include "base/limits.h"
#include "fix/reading/robot_browser.h"

enum { MOST_MENTIONS = 2000, LONGEST_BLOCK = 10 * LP_MAX_CALL_TOKENS };

static const lp_token *cell_at(lp_mention at, int offset)
{
    return lp_source_token(at.source, at.token + offset);
}

static bool is_named(lp_mention at, int offset, const char *names)
{
    return cell_at(at, offset)->name && lp_text_has_word(names, cell_at(at, offset)->name);
}

static lp_token_span row_of(lp_mention at)
{
    return lp_outline_statement(at.source->outline, at.token);
}

/* The first cell of the test or keyword around this one. */
static int header_of(lp_mention at)
{
    int first = MAX(0, at.token - LONGEST_BLOCK);
    while (at.token > first && cell_at(at, 0)->indent)
        at.token--;
    return at.token;
}

/* An argument that is given by name is left unknown, since its cell is more than the value. */
static void add_value(GArray *values, lp_mention holder, lp_mention row, int cell, bool is_argument)
{
    bool is_known = cell >= 0 && cell < row_of(row).end;
    lp_name_value value = {row.source, {cell, cell + is_known}, holder, is_argument};
    g_array_append_val(values, value);
}

static const GArray *mentions_of(const lp_names *names, const char *variable)
{
    g_autofree char *name = lp_robot_name(variable);
    return lp_names_mentions(names, name);
}

bool lp_robot_names_parameter(const lp_names *names, const char *keyword, const char *argument)
{
    g_autofree char *label = g_strndup(argument, (size_t)(lp_after_word(argument) - argument));
    const GArray *all = argument[strlen(label)] == '=' ? mentions_of(names, label) : NULL;
    for (guint i = 0; all && i < MIN(all->len, MOST_MENTIONS); i++) {
        lp_mention at = g_array_index(all, lp_mention, i);
        if (*cell_at(at, 0)->text == *LP_HOLE &&
            is_named(at, row_of(at).first - at.token, "[arguments]") &&
            (!keyword || is_named(at, header_of(at) - at.token, keyword)))
            return true;
    }
    return false;
}

static void add_arguments(const lp_names *names, lp_mention parameter, GArray *values)
{
    const char *keyword = lp_source_token(parameter.source, header_of(parameter))->name;
    const GArray *calls = lp_names_mentions(names, keyword);
    int place = parameter.token - row_of(parameter).first;
    for (guint i = 0; calls && i < MIN(calls->len, MOST_MENTIONS); i++) {
        lp_mention call = g_array_index(calls, lp_mention, i);
        if (call.source->language != LP_ROBOT || !cell_at(call, 0)->indent ||
            strchr(cell_at(call, 0)->text, *LP_HOLE))
            continue;
        const char *argument = call.source->patch->bytes + cell_at(call, place)->start;
        add_value(values, parameter, call,
                  lp_robot_names_parameter(names, keyword, argument) ? -1 : call.token + place,
                  true);
    }
    if (!values->len)
        add_value(values, parameter, parameter, -1, true);
}

/* Adds nothing unless the cell gives the variable a value inside a test or keyword. */
static void add_local(const lp_names *names, lp_mention at, GArray *values)
{
    lp_mention first = {at.source, row_of(at).first};
    bool is_whole = *cell_at(at, 0)->text == *LP_HOLE;
    if (is_whole && is_named(first, 0, "[arguments]"))
        add_arguments(names, at, values);
    else if (is_whole && is_named(at, -1, "var"))
        add_value(values, at, at, at.token + 1, false);
    else if (is_whole && at.token == first.token && is_named(at, 1, "setvariable getelement"))
        add_value(values, at, at, at.token + 2, false);
    else if (at.token == first.token || is_named(first, 0, "for"))
        add_value(values, at, at, -1, false);
}

static bool is_global(lp_mention at)
{
    return *cell_at(at, 0)->text == *LP_HOLE &&
           (!cell_at(at, 0)->indent ||
            is_named(at, -1, "setglobalvariable setsuitevariable settestvariable"));
}

GArray *lp_robot_values(const lp_names *names, lp_mention cell, const char *variable)
{
    GArray *values = g_array_new(false, false, sizeof(lp_name_value));
    const GArray *all = mentions_of(names, variable);
    guint count = all ? MIN(all->len, MOST_MENTIONS) : 0;
    int header = header_of(cell), row = row_of(cell).first;
    for (guint i = count; i-- > 0 && !values->len;) {
        lp_mention at = g_array_index(all, lp_mention, i);
        if (at.source == cell.source && at.token >= header && at.token < row &&
            strchr(cell_at(at, 0)->text, *LP_HOLE))
            add_local(names, at, values);
    }
    /* A file's own variable hides those of its resources. */
    for (int reach = 0; reach < 2 && !values->len; reach++)
        for (guint i = 0; i < count; i++) {
            lp_mention at = g_array_index(all, lp_mention, i);
            if (at.source->language == LP_ROBOT && (reach || at.source == cell.source) &&
                is_global(at))
                add_value(values, at, at, at.token + 1, false);
        }
    return values;
}

static bool has_other_use(const lp_names *names, const lp_template_part *hole, lp_mention holder)
{
    const GArray *all = mentions_of(names, hole->text);
    int header = header_of(holder);
    bool is_local = !is_global(holder);
    for (guint i = 0; i < MIN(all->len, MOST_MENTIONS); i++) {
        lp_mention at = g_array_index(all, lp_mention, i);
        bool is_own = at.source == holder.source && at.token == holder.token;
        if (!is_own && strchr(cell_at(at, 0)->text, *LP_HOLE) && !lp_robot_is_selector(at) &&
            (!is_local || (at.source == holder.source && header_of(at) == header)))
            return true;
    }
    return all->len > MOST_MENTIONS;
}

void lp_robot_find_fillings(lp_template_part *hole, const lp_names *names)
{
    g_autoptr(GArray) values = lp_robot_values(names, hole->at, hole->text);
    hole->is_open = !values->len;
    lp_mention judged = {0};
    lp_filling filling = {0};
    for (guint i = 0; i < values->len; i++) {
        const lp_name_value *value = &g_array_index(values, lp_name_value, i);
        filling.at = (lp_mention){value->source, value->span.first};
        filling.is_argument = value->is_argument;
        if (value->span.first == value->span.end ||
            strchr(cell_at(filling.at, 0)->text, *LP_HOLE)) {
            hole->is_open = true;
            continue;
        }
        if (judged.source != value->holder.source || judged.token != value->holder.token)
            filling.has_other_use = has_other_use(names, hole, judged = value->holder);
        g_array_append_val(hole->fillings, filling);
    }
}
