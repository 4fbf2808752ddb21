#include "links/markup/html_skim.h"

#include "base/limits.h"
#include "base/text.h"
#include "links/markup/entities.h"
#include "page/builder.h"
#include "page/html_charset.h"

#define SPACE " \t\r\n\f"

/* What a tag is. The first few are also what another tag may close. */
enum {
    PARAGRAPH = 1 << 0,
    ITEM = 1 << 1,
    CELL = 1 << 2,
    ROW = 1 << 3,
    OPTION = 1 << 4,
    ANCHOR = 1 << 5,
    HEADING = 1 << 6,
    HEAD = 1 << 7,
    BLOCK = 1 << 8,
    LIST = 1 << 9,
    TABLE = 1 << 10,
    VOID = 1 << 11,
    UNPARSED = 1 << 12, /* its content is not markup */
    TEXTUAL = 1 << 13,  /* and is text */
    IN_HEAD = 1 << 14,
    FOREIGN = 1 << 15,
    INERT = 1 << 16,
};

static const struct {
    unsigned traits;
    const char *tags;
} kinds[] = {
    {PARAGRAPH | BLOCK, "p"},
    {ITEM | BLOCK, "li dt dd"},
    {CELL, "td th"},
    {ROW, "tr"},
    {OPTION, "option"},
    {ANCHOR, "a"},
    {HEADING | BLOCK, "h1 h2 h3 h4 h5 h6"},
    {HEAD, "head"},
    {LIST | BLOCK, "ul ol dl menu"},
    {TABLE | BLOCK, "table"},
    {BLOCK, "address article aside blockquote center details div fieldset figure footer form "
            "header hr main nav pre section"},
    {VOID, "area base br col embed frame hr img input link meta param source track wbr"},
    {UNPARSED, "script style noscript iframe noembed noframes title textarea xmp"},
    {TEXTUAL, "title textarea xmp"},
    {IN_HEAD, "base link meta noscript script style template title"},
    {FOREIGN, "svg math"},
    {INERT, "template"},
};

static void *index_kinds(void *unused)
{
    (void)unused;
    GHashTable *traits = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_auto(GStrv) tags = g_strsplit(kinds[i].tags, " ", -1);
        for (char **tag = tags; *tag; tag++)
            g_hash_table_insert(
                traits, (void *)g_intern_string(*tag),
                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(traits, *tag)) |
                                 kinds[i].traits));
    }
    return traits;
}

typedef struct {
    unsigned hash, traits; /* FOREIGN and INERT are inherited */
} open_element;

typedef struct {
    const char *at, *counted;
    int line;
    lp_builder *builder;
    GHashTable *traits;
    lp_entities entities;
    GString *name, *value;
    open_element open[LP_MAX_PAGE_DEPTH + 1]; /* from 1 */
    int depth;
    lp_error *err;
    bool has_failed;
} skimmer;

static lp_node_data *add(skimmer *s, lp_node_kind kind, const char *name)
{
    if (s->open[s->depth].traits & INERT || s->has_failed)
        return NULL;
    lp_node_data *node = lp_builder_add(s->builder, kind, s->depth + 1, name, s->err);
    s->has_failed = !node;
    return node;
}

static void add_text(skimmer *s, const char *end)
{
    if (end == s->at)
        return;
    if (s->open[s->depth].traits & HEAD && s->at + strspn(s->at, SPACE) < end)
        s->depth--;
    lp_entities_decode(&s->entities, g_string_truncate(s->value, 0), s->at, end);
    add(s, LP_TEXT, s->value->str);
    s->at = end;
}

/* Closes the nearest open element that has one of `traits`, unless one with `barriers` is nearer.
 */
static void close_nearest(skimmer *s, unsigned traits, unsigned barriers)
{
    for (int depth = s->depth; depth > 0; depth--) {
        if (s->open[depth].traits & traits)
            s->depth = depth - 1;
        if (s->open[depth].traits & (traits | barriers))
            return;
    }
}

static void close_implied(skimmer *s, unsigned traits)
{
    if (s->open[s->depth].traits & HEAD && !(traits & IN_HEAD))
        s->depth--;
    if (traits & BLOCK)
        close_nearest(s, PARAGRAPH | (traits & HEADING), BLOCK | CELL);
    if (traits & (ITEM | CELL | ROW))
        close_nearest(s, traits & (ITEM | CELL | ROW), traits & ITEM ? LIST | CELL : TABLE);
    if (traits & (ANCHOR | OPTION))
        close_nearest(s, traits & (ANCHOR | OPTION), BLOCK | CELL);
}

static void read_name(skimmer *s, const char *enders)
{
    size_t length = 1 + strcspn(s->at + 1, enders);
    g_string_set_size(s->name, length);
    for (size_t i = 0; i < length; i++)
        s->name->str[i] = s->at[i] >= 'A' && s->at[i] <= 'Z' ? (char)(s->at[i] + 32) : s->at[i];
    s->at += length;
}

/* Returns whether the tag closes itself. */
static bool read_attributes(skimmer *s, bool keeps)
{
    for (;;) {
        const char *start = s->at;
        s->at += strspn(s->at, SPACE "/");
        if (!*s->at || *s->at == '>') {
            bool closes = s->at > start && s->at[-1] == '/';
            s->at += *s->at == '>';
            return closes;
        }
        read_name(s, SPACE "/>=");
        g_string_truncate(s->value, 0);
        const char *after = s->at + strspn(s->at, SPACE);
        if (*after == '=') {
            start = after + 1 + strspn(after + 1, SPACE);
            char quote = *start == '"' || *start == '\'' ? *start++ : '\0';
            s->at = quote ? strchrnul(start, quote) : start + strcspn(start, SPACE ">");
            lp_entities_decode(&s->entities, s->value, start, s->at);
            s->at += quote && *s->at;
        }
        if (keeps)
            lp_builder_add_attribute(s->builder, s->name->str, s->value->str);
    }
}

static const char *find_end_tag(const char *at, const char *tag)
{
    size_t length = strlen(tag);
    for (const char *found; (found = strstr(at, "</")); at = found + 2)
        if (g_ascii_strncasecmp(found + 2, tag, length) == 0 &&
            strchr(SPACE "/>", found[2 + length]))
            return found;
    return at + strlen(at);
}

static void read_start_tag(skimmer *s)
{
    for (; (s->counted = strchrnul(s->counted, '\n')) < s->at; s->counted++)
        s->line++;
    s->at++;
    read_name(s, SPACE "/>");
    void *tag = NULL, *known = NULL;
    g_hash_table_lookup_extended(s->traits, s->name->str, &tag, &known);
    unsigned traits = GPOINTER_TO_UINT(known);
    close_implied(s, traits);
    s->depth -= s->depth == LP_MAX_PAGE_DEPTH;
    open_element opened = {g_str_hash(s->name->str),
                           traits | (s->open[s->depth].traits & (FOREIGN | INERT))};
    lp_node_data *node = add(s, LP_ELEMENT, s->name->str);
    if (node) {
        node->line = s->line;
        node->flags = opened.traits & FOREIGN ? LP_FOREIGN : 0;
    }
    if (read_attributes(s, node) || traits & VOID)
        return;
    s->open[++s->depth] = opened;
    if (traits & TEXTUAL)
        add_text(s, find_end_tag(s->at, tag));
    else if (traits & UNPARSED)
        s->at = find_end_tag(s->at, tag);
}

static void read_end_tag(skimmer *s)
{
    s->at += 2;
    read_name(s, SPACE "/>");
    unsigned hash = g_str_hash(s->name->str);
    unsigned traits = GPOINTER_TO_UINT(g_hash_table_lookup(s->traits, s->name->str));
    read_attributes(s, false);
    for (int depth = s->depth; depth > 0; depth--) {
        if (s->open[depth].hash == hash || s->open[depth].traits & traits & HEADING) {
            s->depth = depth - 1;
            return;
        }
        if (s->open[depth].traits & TABLE)
            return;
    }
}

static void skip_past(skimmer *s, const char *ending)
{
    const char *found = strstr(s->at + 2, ending);
    s->at = found ? found + strlen(ending) : s->at + strlen(s->at);
}

static bool starts_markup(const char *at)
{
    return g_ascii_isalpha(at[1]) || (at[1] && strchr("/!?", at[1]));
}

lp_page *lp_html_skim(const char *bytes, size_t length, const char *charset, lp_error *err)
{
    static GOnce once = G_ONCE_INIT;
    g_autoptr(GString) text = lp_html_decode(bytes, length, charset, err);
    if (!text)
        return NULL;
    for (char *zero = text->str; (zero = memchr(zero, 0, text->len - (size_t)(zero - text->str)));)
        *zero = ' ';
    g_autoptr(lp_builder) builder = lp_builder_new("");
    g_autoptr(GString) name = g_string_new(""), value = g_string_new("");
    skimmer s = {text->str,    text->str,      1,         builder, g_once(&once, index_kinds, NULL),
                 .name = name, .value = value, .err = err};
    while (*s.at && !s.has_failed) {
        const char *next = strchrnul(s.at, '<');
        while (*next && !starts_markup(next))
            next = strchrnul(next + 1, '<');
        add_text(&s, next);
        if (!*next)
            break;
        if (g_ascii_isalpha(next[1]))
            read_start_tag(&s);
        else if (next[1] == '/' && g_ascii_isalpha(next[2]))
            read_end_tag(&s);
        else
            skip_past(&s, strncmp(next, "<!--", 4) == 0 ? "-->" : ">");
    }
    lp_entities_clear(&s.entities);
    return s.has_failed ? NULL : lp_builder_finish(builder);
}
