/* The HTML standard's states for a start tag (section 13.2.5), with template code as single tokens.
 * A hook goes in the last gap between attributes that every branch of that code passes through. */
#include "base/limits.h"
#include "hooks/scanner.h"

typedef enum { GAP, NAME, BEFORE_VALUE, UNQUOTED, IN_SINGLE_QUOTES, IN_DOUBLE_QUOTES } tag_state;

typedef struct {
    lp_scanner *scanner;
    GArray *attributes;
    lp_start_tag tag;
    tag_state state;
    tag_state at_branch[LP_MAX_TEMPLATE_DEPTH]; /* the state in which each open branch began */
    int depth;
    const char *token_end;
    bool after_code;   /* the last token was template code */
    bool gap_unusable; /* that code eats the next space, or is a value that may be empty */
    bool gap_is_plain; /* tag.insert_at leaves the engine's handling of line ends alone */
} reader;

static lp_tag_attribute *last_attribute(reader *r)
{
    return &g_array_index(r->attributes, lp_tag_attribute, r->attributes->len - 1);
}

/* `next` is the first thing after the gap. */
static void offer_gap(reader *r, const char *next)
{
    if (r->depth || r->gap_unusable || r->state == BEFORE_VALUE || *next == '=')
        return;
    /* Engines drop a line that holds only a statement, which a hook on that line would undo. */
    bool plain = !r->after_code || !memchr(r->token_end, '\n', (size_t)(next - r->token_end));
    if (!plain && r->gap_is_plain)
        return;
    r->tag.insert_at = r->token_end;
    r->gap_is_plain = plain;
    r->tag.needs_value = false;
}

static void take_directive(reader *r, const char *at, const lp_directive *code)
{
    bool textual = lp_dialect_is_textual(r->scanner->dialect);
    /* With the space after it gone, only a quote ends the hook's name. */
    if (code->trims_before && r->tag.insert_at == r->token_end)
        r->tag.needs_value = true;
    bool maybe_empty = r->state == BEFORE_VALUE || (r->state == UNQUOTED && r->gap_unusable);
    if (code->kind == LP_DIRECTIVE_OPEN) {
        if (r->depth < LP_MAX_TEMPLATE_DEPTH)
            r->at_branch[r->depth++] = r->state;
        else
            *r->scanner->budget = -1;
    } else if (code->kind == LP_DIRECTIVE_PLAIN) {
        if (r->state == BEFORE_VALUE)
            r->state = UNQUOTED;
        if (r->state == NAME && r->attributes->len && last_attribute(r)->end == at)
            last_attribute(r)->name.length = 0; /* the name is computed */
    } else if (!r->depth) {
        r->tag.problem = "the tag starts inside a branch and ends outside it";
        r->tag.open_branches -= code->kind == LP_DIRECTIVE_CLOSE;
    } else if (code->kind == LP_DIRECTIVE_ELSE) {
        r->state = r->at_branch[r->depth - 1];
    } else {
        maybe_empty |= r->at_branch[--r->depth] == BEFORE_VALUE;
    }
    r->token_end = code->end;
    r->after_code = textual;
    r->gap_unusable = code->trims_after || (textual && maybe_empty);
}

static void take_byte(reader *r, const char *at)
{
    lp_tag_attribute *attribute = r->attributes->len ? last_attribute(r) : NULL;
    if (r->state == IN_SINGLE_QUOTES || r->state == IN_DOUBLE_QUOTES) {
        if (*at == (r->state == IN_SINGLE_QUOTES ? '\'' : '"'))
            r->state = GAP;
        else if (attribute && attribute->value.start)
            attribute->value.length = (size_t)(at + 1 - attribute->value.start);
    } else if (r->state == BEFORE_VALUE) {
        r->state = *at == '"' ? IN_DOUBLE_QUOTES : *at == '\'' ? IN_SINGLE_QUOTES : UNQUOTED;
        if (attribute)
            attribute->value = (lp_span){at + (r->state != UNQUOTED), r->state == UNQUOTED};
    } else if (r->state == UNQUOTED) {
        if (attribute && attribute->value.start)
            attribute->value.length = (size_t)(at + 1 - attribute->value.start);
    } else if (*at == '=') {
        if (r->tag.insert_at && (!attribute || attribute->end <= r->tag.insert_at)) {
            r->tag.insert_at = NULL; /* only code lies between, so this would give a hook a value */
            r->gap_is_plain = false;
        }
        r->state = BEFORE_VALUE;
    } else if (*at == '/') {
        r->state = GAP;
        attribute = NULL;
    } else {
        if (*at == '"' || *at == '\'')
            r->tag.problem = "the tag has a stray quote";
        /* A partial may be included in a script, where "i <b; i++) if (x >" is no tag. */
        if (lp_dialect_is_textual(r->scanner->dialect) &&
            (strchr(";&|", *at) || at == r->tag.name.start + r->tag.name.length))
            r->tag.problem = "it reads more like a comparison than a tag";
        if (r->state == GAP || !attribute || attribute->end != at) {
            lp_tag_attribute added = {.name = {at, 0}};
            g_array_append_val(r->attributes, added);
            attribute = last_attribute(r);
        }
        attribute->name.length++;
        r->state = NAME;
    }
    if (attribute)
        attribute->end = at + 1;
    r->token_end = at + 1;
    r->after_code = r->gap_unusable = false;
}

/* Svelte and Angular allow JavaScript's comments between attributes. */
static const char *after_comment(reader *r, const char *at)
{
    if (r->state != GAP || (!lp_at(at, "//") && !lp_at(at, "/*")))
        return NULL;
    return lp_scanner_after(r->scanner, at + 2, at[1] == '/' ? "\n" : "*/");
}

static lp_start_tag finish(reader *r, const char *end, bool unfinished)
{
    if (unfinished)
        r->tag.problem = *end ? "the tag has no end of its own"
                              : "the tag never ends, so the rest of the file is left alone";
    else if (r->depth)
        r->tag.problem = "the tag ends inside a branch";
    else if (!r->tag.insert_at && !r->tag.problem)
        r->tag.problem = "its template code leaves no safe place for an attribute";
    if (r->tag.problem)
        r->tag.insert_at = NULL;
    r->tag.end = end;
    r->tag.unfinished = unfinished;
    r->tag.open_branches += r->depth;
    return r->tag;
}

lp_start_tag lp_start_tag_read(lp_scanner *scanner, const char *at, GArray *attributes)
{
    lp_dialect dialect = scanner->dialect;
    bool has_code = lp_dialect_is_textual(dialect) || dialect == LP_DIALECT_SVELTE;
    bool own_parser = dialect == LP_DIALECT_SVELTE || dialect == LP_DIALECT_ANGULAR;
    const char *name = ++at;
    while (g_ascii_isalnum(*at) || (unsigned char)*at >= 0x80 || (*at && strchr("-_:.@", *at)))
        at++;
    reader r = {scanner, g_array_set_size(attributes, 0), .token_end = at, .state = NAME};
    r.tag.name = (lp_span){name, (size_t)(at - name)};

    while (*at) {
        lp_directive code = has_code ? lp_directive_read(scanner, at) : (lp_directive){0};
        bool quoted = r.state == IN_SINGLE_QUOTES || r.state == IN_DOUBLE_QUOTES;
        bool in_value = r.state == BEFORE_VALUE || r.state == UNQUOTED;
        const char *comment_end = own_parser ? after_comment(&r, at) : NULL;
        if (code.kind) {
            r.tag.computed_name |= at == name + r.tag.name.length;
            take_directive(&r, at, &code);
            at = code.end;
        } else if (comment_end) {
            r.gap_unusable |= at == r.token_end; /* it would join the hook's name */
            at = comment_end;
        } else if (!quoted && g_ascii_isspace(*at)) {
            at = lp_after_spaces(at);
            offer_gap(&r, at);
            r.state = r.state == BEFORE_VALUE ? BEFORE_VALUE : GAP;
        } else if (!quoted && (*at == '>' || (lp_at(at, "/>") && (own_parser || !in_value)))) {
            offer_gap(&r, at);
            r.tag.self_closed = *at == '/';
            return finish(&r, at + 1 + r.tag.self_closed, false);
        } else if (!quoted && *at == '<') {
            return finish(&r, at, true);
        } else {
            take_byte(&r, at++);
        }
    }
    return finish(&r, at, true);
}
