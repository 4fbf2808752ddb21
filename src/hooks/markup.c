/* Goes through markup once. The stack of open elements is a guess, since tags need not balance: it
 * tells roots from other tags and finds the end of a message, and never says where a hook goes. */
#include "hooks/scanner.h"

#define VOID_ELEMENTS "area base br col embed hr img input link meta param source track wbr"
#define RAW_ELEMENTS "script style textarea title xmp iframe noembed noframes noscript plaintext"
#define SELF_ENDING_ELEMENTS "li p td th tr dd dt option"

typedef struct {
    lp_span name;
    int rendered;    /* how many of the open elements, with this one, take hooks */
    bool drawing;    /* inside svg or math, where the outer element's hook is enough */
    bool translated; /* inside a message */
    bool literal;    /* delimiters are text */
} element;

typedef struct {
    guint elements;
    int outer_floor;
} branch;

typedef struct {
    lp_scanner *scanner;
    GArray *elements, *branches, *attributes;
    int floor; /* the `rendered` at which a tag is a root */
} walk;

static element innermost(const walk *w)
{
    return w->elements->len ? g_array_index(w->elements, element, w->elements->len - 1)
                            : (element){0};
}

static bool same_name(lp_span a, lp_span b)
{
    return a.length == b.length && g_ascii_strncasecmp(a.start, b.start, a.length) == 0;
}

static void close_element(walk *w, lp_span name, bool implied)
{
    for (guint i = w->elements->len; i-- > 0 && lp_scanner_spend(w->scanner, 1);) {
        lp_span open = g_array_index(w->elements, element, i).name;
        if (same_name(open, name))
            g_array_set_size(w->elements, i);
        if (same_name(open, name) || (implied && !lp_span_in_any_case(open, SELF_ENDING_ELEMENTS)))
            return;
    }
}

static void follow_branch(walk *w, lp_directive_kind kind, bool section)
{
    if (kind == LP_DIRECTIVE_OPEN) {
        branch opened = {w->elements->len, w->floor};
        g_array_append_val(w->branches, opened);
        w->floor = section ? innermost(w).rendered : w->floor;
    } else if (kind != LP_DIRECTIVE_PLAIN && w->branches->len) {
        branch last = g_array_index(w->branches, branch, w->branches->len - 1);
        if (kind == LP_DIRECTIVE_ELSE) {
            g_array_set_size(w->elements, MIN(w->elements->len, last.elements));
        } else {
            w->floor = last.outer_floor;
            g_array_set_size(w->branches, w->branches->len - 1);
        }
    }
}

/* The place after the template code at `at`, or NULL if there is none. */
static const char *after_directive(walk *w, const char *at)
{
    lp_directive code = lp_directive_read(w->scanner, at);
    if (code.kind)
        follow_branch(w, code.kind, code.section);
    return code.end;
}

/* The start of `closer`, or of the end tag `name` after it. A text engine's code is live even in
 * comments and scripts. */
static const char *skip_to(walk *w, const char *at, const char *closer, lp_span name)
{
    bool textual = lp_dialect_is_textual(w->scanner->dialect);
    size_t length = strlen(closer);
    for (const char *start = at; true;) {
        if (!*at) {
            lp_scanner_add_skip(w->scanner, start - 1,
                                "this is never closed, so the rest of the file is left alone");
            return at;
        }
        if (lp_at(at, closer) &&
            (!name.length || (g_ascii_strncasecmp(at + length, name.start, name.length) == 0 &&
                              !g_ascii_isalnum(at[length + name.length]))))
            return at;
        const char *next = textual ? after_directive(w, at) : NULL;
        at = next ? next : at + 1;
    }
}

static const lp_tag_attribute *find_attribute(const walk *w, const char *names)
{
    for (guint i = 0; i < w->attributes->len; i++)
        if (lp_span_in(g_array_index(w->attributes, lp_tag_attribute, i).name, names))
            return &g_array_index(w->attributes, lp_tag_attribute, i);
    return NULL;
}

static bool holds_message(const walk *w, lp_span name)
{
    /* HTML's own translate attribute has a value. A bare one makes the content a key. */
    const lp_tag_attribute *translate = find_attribute(w, "translate");
    return find_attribute(w, "i18n v-translate i18n:translate") || lp_span_in(name, "translate") ||
           (translate && !translate->value.length);
}

static bool has_hook(walk *w)
{
    bool found = false;
    for (guint i = 0; i < w->attributes->len; i++) {
        const lp_tag_attribute *attribute = &g_array_index(w->attributes, lp_tag_attribute, i);
        found |= lp_scanner_add_if_hook(w->scanner, attribute->name, attribute->end);
    }
    return found;
}

/* <{{ tag }}> is a tag, and not an address in angle brackets, if some end tag is computed too. */
static bool has_computed_end_tag(lp_scanner *scanner, const char *from)
{
    char start[] = {'<', '/', from[1], '\0'};
    return lp_scanner_after(scanner, from, start);
}

/* One of a Vue file's outer blocks. Only a template in HTML is entered. */
static const char *read_vue_block(walk *w, const char *at, const lp_start_tag *tag)
{
    has_hook(w);
    if (tag->self_closed || tag->unfinished)
        return tag->end;
    const lp_tag_attribute *language = find_attribute(w, "lang");
    if (lp_span_in(tag->name, "template")) {
        if (!language || lp_span_in(language->value, "html")) {
            element block = {.name = tag->name};
            g_array_append_val(w->elements, block);
            return tag->end;
        }
        lp_scanner_add_skip(w->scanner, at, "the template is not written in HTML");
    }
    return skip_to(w, tag->end, "</", tag->name);
}

/* Vue's style guide, and so its linter, wants these after the plain attributes. */
static bool comes_last_in_vue(const lp_tag_attribute *attribute)
{
    const char *name = attribute->name.start;
    return *name == '@' || lp_at(name, "v-on:") ||
           lp_span_in(attribute->name, "v-on v-html v-text");
}

static void add_slot(walk *w, const char *at, const lp_start_tag *tag, bool root)
{
    lp_dialect dialect = w->scanner->dialect;
    bool is_vue = dialect == LP_DIALECT_VUE || dialect == LP_DIALECT_VUE_FILE;
    const char *insert_at = tag->insert_at, *neighbour = NULL;
    const lp_tag_attribute *all = (const void *)w->attributes->data;
    for (guint i = 0; i < w->attributes->len && all[i].end <= tag->insert_at; i++) {
        const char *before = i ? all[i - 1].end : tag->name.start + tag->name.length;
        if (is_vue && comes_last_in_vue(&all[i]) && g_ascii_isspace(*before)) {
            insert_at = before;
            neighbour = all[i].name.start;
            break;
        }
        neighbour = all[i].end == insert_at ? all[i].name.start : NULL;
    }
    lp_scanner_add_slot(w->scanner, at, insert_at, neighbour, root, tag->needs_value);
}

static const char *read_element(walk *w, const char *at)
{
    lp_scanner *scanner = w->scanner;
    const char *frozen = at < scanner->frozen_until ? scanner->frozen_reason : NULL;
    lp_start_tag tag = lp_start_tag_read(scanner, at, w->attributes);
    if (scanner->dialect == LP_DIALECT_VUE_FILE && !w->elements->len)
        return read_vue_block(w, at, &tag);
    for (int i = 0; i < abs(tag.open_branches); i++)
        follow_branch(w, tag.open_branches > 0 ? LP_DIRECTIVE_OPEN : LP_DIRECTIVE_CLOSE, false);
    if (lp_span_in_any_case(tag.name, SELF_ENDING_ELEMENTS) &&
        lp_dialect_is_textual(scanner->dialect))
        close_element(w, tag.name, true);

    element outer = innermost(w);
    bool wanted =
        !outer.drawing &&
        (lp_element_takes_hook(scanner->dialect, tag.name) ||
         (tag.computed_name && (lp_span_in_any_case(tag.name, "h t") ||
                                (!tag.name.length && has_computed_end_tag(scanner, at)))));
    const char *problem = outer.translated ? LP_IN_MESSAGE : frozen ? frozen : tag.problem;
    if (tag.unfinished || !has_hook(w)) {
        if (wanted && !problem)
            add_slot(w, at, &tag, outer.rendered <= w->floor);
        else if (wanted || (tag.unfinished && !*tag.end))
            lp_scanner_add_skip(scanner, at, problem);
    }

    bool component = lp_element_is_component(scanner->dialect, tag.name);
    bool raw = !component && lp_span_in_any_case(tag.name, RAW_ELEMENTS);
    /* A browser takes no notice of the slash in <script/>. */
    bool closed = tag.self_closed && (!raw || outer.drawing || scanner->needs_values ||
                                      !lp_dialect_is_textual(scanner->dialect));
    if (tag.unfinished || closed || (!component && lp_span_in_any_case(tag.name, VOID_ELEMENTS)))
        return tag.end;
    element inner = {
        .name = tag.name,
        .rendered = outer.rendered + wanted,
        .drawing = (!component && lp_span_in_any_case(tag.name, "svg math")) ||
                   (outer.drawing && !lp_span_in_any_case(tag.name, "foreignobject")),
        .translated = outer.translated || holds_message(w, tag.name),
        .literal = outer.literal || (!lp_dialect_is_textual(scanner->dialect) &&
                                     find_attribute(w, "v-pre ngNonBindable")),
    };
    g_array_append_val(w->elements, inner);
    return raw ? skip_to(w, tag.end, "</", tag.name) : tag.end;
}

static const char *read_end_tag(walk *w, const char *at)
{
    lp_span name = {at + 2, 0};
    while (lp_is_word_byte(name.start[name.length]) ||
           (name.start[name.length] && strchr("-:.@", name.start[name.length])))
        name.length++;
    name.length -= name.length && name.start[name.length - 1] == '$'; /* </h${level}> */
    close_element(w, name, false);
    return at + 2;
}

static const char *read_markup(walk *w, const char *at)
{
    if (lp_at(at, "<!--"))
        return skip_to(w, at + 2, "-->", (lp_span){0});
    if (lp_at(at, "<![CDATA["))
        return skip_to(w, at + 2, "]]>", (lp_span){0});
    if (at[1] == '!' || at[1] == '?')
        return skip_to(w, at + 2, ">", (lp_span){0});
    if (at[1] == '/')
        return read_end_tag(w, at);
    lp_scanner ahead = *w->scanner;
    bool computed = lp_dialect_is_textual(ahead.dialect) && at[1] != '<' &&
                    lp_directive_read(&ahead, at + 1).kind;
    return g_ascii_isalpha(at[1]) || computed ? read_element(w, at) : at + 1;
}

void lp_markup_scan(lp_scanner *scanner)
{
    g_autoptr(GArray) elements = g_array_new(false, false, sizeof(element));
    g_autoptr(GArray) branches = g_array_new(false, false, sizeof(branch));
    g_autoptr(GArray) attributes = g_array_new(false, false, sizeof(lp_tag_attribute));
    walk w = {scanner, elements, branches, attributes, 0};
    for (const char *at = scanner->text; *at && *scanner->budget >= 0;) {
        if (g_ascii_isalnum(*at) || g_ascii_isspace(*at)) {
            at++;
            continue;
        }
        const char *next = innermost(&w).literal ? NULL : after_directive(&w, at);
        at = next ? next : *at == '<' ? read_markup(&w, at) : at + 1;
    }
}
