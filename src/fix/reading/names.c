#include "fix/reading/names.h"

#include "base/limits.h"

enum { MOST_MENTIONS = 2000 };

struct lp_names {
    GHashTable *mentions; /* name -> GArray of lp_mention */
};

static void add_mention(lp_names *names, const char *name, lp_mention at)
{
    GArray *all = g_hash_table_lookup(names->mentions, name);
    if (!all)
        g_hash_table_insert(names->mentions, (char *)name,
                            all = g_array_new(false, false, sizeof at));
    g_array_append_val(all, at);
}

/* A cell mentions its variables, or with none, what it may be the name of. */
static void add_cell(lp_names *names, lp_mention at)
{
    const lp_token *cell = lp_source_token(at.source, at.token);
    const char *start = at.source->patch->bytes + cell->start,
               *end = at.source->patch->bytes + cell->end;
    if (!strchr(cell->text, *LP_HOLE))
        add_mention(names, cell->name, at);
    for (const char *variable; (variable = lp_robot_next_variable(start, end, &start));) {
        g_autofree char *text = g_strndup(variable, (size_t)(start - variable)),
                        *name = lp_robot_name(text);
        add_mention(names, g_string_chunk_insert_const(at.source->texts, name), at);
    }
}

lp_names *lp_names_new(const GPtrArray *sources)
{
    lp_names *names = g_new(lp_names, 1);
    names->mentions =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < sources->len; i++) {
        for (lp_mention at = {sources->pdata[i], 0}; at.token < lp_source_count(at.source);
             at.token++) {
            const lp_token *token = lp_source_token(at.source, at.token);
            if (at.source->language == LP_ROBOT)
                add_cell(names, at);
            else if (token->type == LP_TOKEN_WORD)
                add_mention(names, token->text, at);
        }
    }
    return names;
}

void lp_names_free(lp_names *names)
{
    if (!names)
        return;
    g_hash_table_unref(names->mentions);
    g_free(names);
}

const GArray *lp_names_mentions(const lp_names *names, const char *name)
{
    return g_hash_table_lookup(names->mentions, name);
}

static const char *text_of(lp_mention at)
{
    return lp_source_token(at.source, at.token)->text;
}

lp_name_use lp_name_use_at(lp_source *source, int token)
{
    lp_mention at = {source, token};
    return (lp_name_use){at, text_of(at),
                         !lp_source_is(source, token - 1, ". ::")           ? LP_BARE_NAME
                         : lp_source_is(source, token - 2, "self this cls") ? LP_OWN_MEMBER
                                                                            : LP_ANY_MEMBER,
                         lp_source_is(source, token + 1, "(")};
}

int lp_assigned_name(const lp_source *source, int first)
{
    int name = first - 2;
    if (!lp_source_is(source, first - 1, "= : =>"))
        return -1;
    if (lp_source_is(source, first - 1, "=") && lp_source_is(source, name - 1, ":") &&
        lp_source_token(source, name)->indent < 0)
        name -= 2;
    return lp_source_token(source, name)->type == LP_TOKEN_WORD ? name : -1;
}

bool lp_is_imported(const lp_source *source, int token)
{
    int first = lp_outline_statement(source->outline, token).first;
    return lp_source_is(source, first, "import from using") ||
           (lp_source_is(source, first, "export") && lp_source_is(source, first + 1, "{"));
}

/* The start of the value that is given to the name here, or -1. A keyword argument is none. */
static int given_value(lp_mention at)
{
    const lp_source *source = at.source;
    int opener = lp_outline_opener(source->outline, at.token);
    if (lp_source_is(source, opener, "( ["))
        return -1;
    if (lp_source_is(source, at.token + 1, ":") && lp_source_is(source, at.token + 3, "="))
        return at.token + 4;
    bool is_property = lp_source_is(source, at.token + 1, ":") &&
                       lp_source_is(source, at.token - 1, "{ ,") && source->language != LP_PYTHON;
    return is_property || lp_source_is(source, at.token + 1, "=") ? at.token + 2 : -1;
}

static bool is_member(lp_mention at)
{
    const lp_outline *outline = at.source->outline;
    return lp_source_is(at.source, at.token - 1, ".") ||
           (lp_source_is(at.source, at.token + 1, ":") &&
            !lp_source_is(at.source, at.token - 1, "const let var")) ||
           !lp_outline_function(outline, at.token);
}

static void add_value(GArray *values, lp_mention holder, lp_source *source, int first,
                      bool is_argument)
{
    first += lp_source_is(source, first, "await");
    int end = first < 0 ? first : lp_outline_value_end(source->outline, first);
    g_array_append_val(values, ((lp_name_value){source, {first, end}, holder, is_argument}));
}

static void add_results(GArray *values, lp_mention name, const lp_function *function)
{
    if (function->is_expression) {
        add_value(values, name, name.source, function->body.first, false);
        return;
    }
    for (int i = function->body.first; i < function->body.end; i++)
        if (lp_source_is(name.source, i, "return") &&
            lp_outline_function(name.source->outline, i) == function)
            add_value(values, name, name.source, i + 1, false);
}

/* The token of the parameter with this name, or -1. `*place` is among those that a caller gives,
 * and -1 for one that takes a part of an argument or several. */
static int find_parameter(const lp_source *source, const lp_function *function, const char *name,
                          int *place)
{
    *place = 0;
    for (int first = function->parameters.first, end; first < function->parameters.end;
         first = end + 1) {
        end = MIN(lp_source_argument_end(source, first), function->parameters.end);
        for (int i = first; i < end && !lp_source_is(source, i, "=") &&
                            !(lp_source_is(source, i, ":") && !lp_source_is(source, first, "{"));
             i++) {
            if (!lp_text_equal(lp_source_token(source, i)->name, name))
                continue;
            *place = lp_source_is(source, first, "{ [ * .") ? -1 : *place;
            return i;
        }
        *place += !lp_source_is(source, first, "self cls");
    }
    return -1;
}

/* The first token of the argument, or -1. */
static int find_argument(const lp_source *source, int open, int place, const char *name)
{
    int close = lp_outline_partner(source->outline, open);
    for (int first = open + 1; first < close; first = lp_source_argument_end(source, first) + 1) {
        bool is_keyword = source->language == LP_PYTHON && lp_source_is(source, first + 1, "=");
        if (is_keyword ? lp_text_equal(lp_source_token(source, first)->name, name) : place-- == 0)
            return first + (is_keyword ? 2 : 0);
    }
    return -1;
}

static void add_arguments(const lp_names *names, GArray *values, const lp_function *function,
                          lp_mention parameter, int place)
{
    lp_source *source = parameter.source;
    int name = function->name;
    if (lp_source_is(source, name, "constructor __init__ initialize"))
        name = lp_outline_class(source->outline, name) + 1;
    const GArray *calls = name < 0 || place < 0
                              ? NULL
                              : lp_names_mentions(names, lp_source_token(source, name)->text);
    guint before = values->len;
    for (guint i = 0; calls && i < MIN(calls->len, MOST_MENTIONS); i++) {
        lp_mention call = g_array_index(calls, lp_mention, i);
        if (call.source->language == source->language &&
            lp_source_is(call.source, call.token + 1, "(") &&
            !lp_source_is(call.source, call.token - 1, "class") &&
            !lp_outline_named(call.source->outline, call.token))
            add_value(values, parameter, call.source,
                      find_argument(call.source, call.token + 1, place, text_of(parameter)), true);
    }
    if (values->len == before)
        add_value(values, parameter, source, -1, true);
}

static void add_declared(GArray *values, lp_mention at, bool is_called)
{
    const lp_function *function = lp_outline_named(at.source->outline, at.token);
    bool is_getter = lp_source_is(at.source, at.token - 1, "get") ||
                     lp_source_is(at.source, at.token - 2, "property cached_property");
    if (function && is_called != is_getter)
        add_results(values, at, function);
    else if (!function && !is_called && given_value(at) >= 0)
        add_value(values, at, at.source, given_value(at), false);
}

/* A variable or parameter of a function around the use. */
static bool add_local(const lp_names *names, lp_name_use use, GArray *values)
{
    lp_source *source = use.at.source;
    const lp_outline *outline = source->outline;
    for (const lp_function *function = lp_outline_function(outline, use.at.token); function;
         function = lp_outline_outer(outline, function)) {
        int own_statement = lp_outline_statement(outline, use.at.token).first;
        int first = MAX(function->body.first, use.at.token - 10 * LP_MAX_CALL_TOKENS);
        for (lp_mention at = {source, MIN(own_statement, use.at.token)}; --at.token >= first;) {
            if (!lp_text_equal(lp_source_token(source, at.token)->name, use.name) ||
                lp_outline_function(outline, at.token) != function || is_member(at))
                continue;
            if (lp_source_is(source, at.token + 1, "in of +="))
                add_value(values, at, source, -1, false);
            add_declared(values, at, use.is_called);
            if (values->len)
                return true;
        }
        int place, parameter = find_parameter(source, function, use.name, &place);
        if (parameter >= 0) {
            add_arguments(names, values, function, (lp_mention){source, parameter},
                          use.is_called ? -1 : place);
            return true;
        }
    }
    return false;
}

/* 0 for the use's own class, 1 for its file, and 2 for another. */
static int distance(lp_name_use use, lp_mention at)
{
    if (use.form == LP_ANY_MEMBER) {
        int class = lp_outline_class(at.source->outline, at.token);
        const char *owner = lp_source_token(use.at.source, use.at.token - 2)->name;
        return class >= 0 && lp_text_equal(owner, lp_source_token(at.source, class + 1)->name) ? 0
                                                                                               : 2;
    }
    if (at.source != use.at.source)
        return 2;
    return lp_outline_class(at.source->outline, at.token) !=
           lp_outline_class(at.source->outline, use.at.token);
}

/* A variable that an outer scope declares may be given its value in any function. */
static bool may_declare(lp_name_use use, lp_mention at)
{
    if (at.source->language != use.at.source->language)
        return false;
    if (use.form != LP_BARE_NAME)
        return is_member(at) || at.source->language == LP_JAVA;
    bool is_dotted = lp_source_is(at.source, at.token - 1, ".");
    if (at.source->language == LP_JAVA || at.source->language == LP_CSHARP)
        return is_member(at) ||
               at.token == lp_outline_statement(at.source->outline, at.token).first;
    return !is_dotted && (!lp_outline_function(at.source->outline, at.token) ||
                          (at.source == use.at.source && at.source->language == LP_JAVASCRIPT &&
                           at.token == lp_outline_statement(at.source->outline, at.token).first));
}

GArray *lp_names_values(const lp_names *names, lp_name_use use)
{
    GArray *values = g_array_new(false, false, sizeof(lp_name_value));
    if (use.form == LP_BARE_NAME && add_local(names, use, values))
        return values;
    const GArray *all = lp_names_mentions(names, use.name);
    for (int reach = 0; all && reach <= 2 && !values->len; reach++)
        for (guint i = 0; i < MIN(all->len, MOST_MENTIONS); i++) {
            lp_mention at = g_array_index(all, lp_mention, i);
            if (distance(use, at) == reach && may_declare(use, at))
                add_declared(values, at, use.is_called);
        }
    return values;
}

/* The token of the type in Java's `Page a`, or in `a: Page`; or -1. */
static int declared_type(lp_mention at)
{
    const lp_source *source = at.source;
    bool is_java = source->language == LP_JAVA;
    int type = is_java ? at.token - 1 : at.token + 2;
    const char *name = lp_source_token(source, type)->name;
    return name && g_ascii_isupper(*name) && (is_java || lp_source_is(source, at.token + 1, ":"))
               ? type
               : -1;
}

const char *lp_names_type(const lp_names *names, lp_name_use use)
{
    const GArray *all = lp_names_mentions(names, use.name);
    const lp_function *function = lp_outline_function(use.at.source->outline, use.at.token);
    const char *local = NULL, *any = NULL;
    bool agree = true;
    for (guint i = 0; all && i < MIN(all->len, MOST_MENTIONS); i++) {
        lp_mention at = g_array_index(all, lp_mention, i);
        bool is_visible = use.form == LP_ANY_MEMBER ? at.source->language == use.at.source->language
                                                    : at.source == use.at.source;
        if (!is_visible || declared_type(at) < 0)
            continue;
        const char *type = lp_source_token(at.source, declared_type(at))->text;
        if (use.form == LP_BARE_NAME && function && at.token >= function->parameters.first &&
            at.token < use.at.token)
            local = type;
        agree &= !any || lp_text_equal(any, type);
        any = type;
    }
    return local ? local : agree ? any : NULL;
}

static bool may_read(const lp_names *names, lp_mention at, lp_mention holder)
{
    if (at.source->language != holder.source->language || given_value(at) >= 0 ||
        lp_outline_named(at.source->outline, at.token) || lp_is_imported(at.source, at.token) ||
        (at.source->language == LP_JAVA && declared_type(at) >= 0))
        return false;
    g_autoptr(GArray) values = lp_names_values(names, lp_name_use_at(at.source, at.token));
    for (guint i = 0; i < values->len; i++) {
        lp_mention declared = g_array_index(values, lp_name_value, i).holder;
        if (declared.source == holder.source && declared.token == holder.token)
            return true;
    }
    /* A field that is declared with no value, as under @FindBy. */
    return !values->len && is_member(holder) && given_value(holder) < 0 &&
           !lp_source_is(holder.source, lp_outline_opener(holder.source->outline, holder.token),
                         "(");
}

GArray *lp_names_readers(const lp_names *names, lp_mention holder)
{
    GArray *readers = g_array_new(false, false, sizeof(lp_mention));
    const GArray *all = lp_names_mentions(names, text_of(holder));
    for (guint i = 0; all && i < all->len; i++) {
        lp_mention at = g_array_index(all, lp_mention, i);
        if ((at.source != holder.source || at.token != holder.token) && may_read(names, at, holder))
            g_array_append_val(readers, at);
    }
    return readers;
}
