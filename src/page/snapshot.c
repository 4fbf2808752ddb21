#include "page/snapshot.h"

#include "base/limits.h"
#include "base/text.h"
#include "page/builder.h"

#include <math.h>

typedef struct {
    char *at;
    bool line_ended;
} cursor;

/* Unescapes the next field in place. Past the end of the line, fields are empty. */
static const char *next_field(cursor *c)
{
    if (c->line_ended)
        return "";
    char *field = c->at;
    char *in = field + strcspn(field, "\t\n\\");
    char *out = in;
    for (; *in && *in != '\t' && *in != '\n'; in++) {
        char character = *in;
        if (character == '\\' && in[1]) {
            in++;
            character = *in == 't' ? '\t' : *in == 'n' ? '\n' : *in;
        }
        *out++ = character;
    }
    c->line_ended = *in != '\t';
    c->at = *in ? in + 1 : in;
    *out = '\0';
    return field;
}

static int next_number(cursor *c)
{
    long number = strtol(next_field(c), NULL, 10);
    return (int)CLAMP(number, 0, INT_MAX);
}

static void next_line(cursor *c)
{
    while (!c->line_ended)
        next_field(c);
    c->line_ended = false;
}

static void read_box(const char *text, lp_node_data *node)
{
    enum { RECT = 4, LOOK = 5 };
    long values[RECT + LOOK];
    int count = 0;
    for (char *end; count < RECT + LOOK; count++, text = end + (*end == ',')) {
        long value = strtol(text, &end, 10);
        if (end == text)
            break;
        values[count] = CLAMP(value, -(1L << 24), 1L << 24);
    }
    if (count >= RECT)
        node->rect =
            (lp_rect){(float)values[0], (float)values[1], (float)values[2], (float)values[3]};
    if (count == RECT + LOOK)
        node->look = (lp_look){true,
                               (uint8_t)values[7],
                               (int16_t)values[4],
                               (int16_t)values[5],
                               (int16_t)values[6],
                               (uint16_t)values[8]};
}

static const char kind_letters[] = {
    [LP_DOCUMENT] = 'D', [LP_ELEMENT] = 'E',     [LP_TEXT] = 'T',
    [LP_COMMENT] = 'C',  [LP_SHADOW_ROOT] = 'S',
};

static bool read_node(cursor *c, lp_builder *builder, lp_error *err)
{
    const char *letter = memchr(kind_letters + 1, *next_field(c), sizeof kind_letters - 1);
    if (!letter)
        return lp_fail(err, LP_E_SYNTAX, "a snapshot has a node of no known kind");
    lp_node_kind kind = (lp_node_kind)(letter - kind_letters);
    int depth = next_number(c);
    lp_node_data *node = lp_builder_add(builder, kind, depth, next_field(c), err);
    if (!node || kind != LP_ELEMENT)
        return node != NULL;
    node->flags = (unsigned)next_number(c);
    node->line = next_number(c);
    read_box(next_field(c), node);
    while (!c->line_ended) {
        const char *name = next_field(c);
        lp_builder_add_attribute(builder, name, next_field(c));
    }
    return true;
}

lp_page *lp_snapshot_read(const char *text, size_t length, lp_error *err)
{
    if (length > LP_MAX_SNAPSHOT_BYTES) {
        lp_fail(err, LP_E_LIMIT, "a snapshot is larger than the limit of %zu MiB",
                LP_MAX_SNAPSHOT_BYTES / LP_MIB);
        return NULL;
    }
    g_autofree char *copy = g_utf8_make_valid(text, (gssize)length);
    cursor c = {.at = copy};
    if (!lp_text_equal(next_field(&c), "limpet-page") || next_number(&c) != 1) {
        lp_fail(err, LP_E_SYNTAX, "not a snapshot that this limpet reads");
        return NULL;
    }
    g_autoptr(lp_builder) builder = lp_builder_new(next_field(&c));
    bool quirks = next_number(&c);
    const char *classes = c.line_ended ? NULL : next_field(&c);
    for (next_line(&c); *c.at; next_line(&c))
        if (!read_node(&c, builder, err))
            return NULL;
    lp_page *page = lp_builder_finish(builder);
    page->quirks = quirks;
    page->styled_classes = classes ? g_string_chunk_insert(page->strings, classes) : NULL;
    return page;
}

static void write_field(GString *out, const char *text)
{
    g_string_append_c(out, '\t');
    while (*text) {
        size_t plain = strcspn(text, "\t\n\\");
        g_string_append_len(out, text, (gssize)plain);
        text += plain;
        if (*text) {
            g_string_append(out, *text == '\t' ? "\\t" : *text == '\n' ? "\\n" : "\\\\");
            text++;
        }
    }
}

static void write_number(GString *out, int number)
{
    char digits[16];
    g_string_append_len(out, digits, g_snprintf(digits, sizeof digits, "\t%d", number));
}

static void write_element(GString *out, const lp_node_data *node)
{
    write_field(out, node->tag);
    write_number(out, (int)node->flags);
    write_number(out, node->line);
    g_string_append_c(out, '\t');
    if (!isnan(node->rect.x))
        g_string_append_printf(out, "%d,%d,%d,%d", (int)node->rect.x, (int)node->rect.y,
                               (int)node->rect.width, (int)node->rect.height);
    const lp_look *look = &node->look;
    if (!isnan(node->rect.x) && look->is_known)
        g_string_append_printf(out, ",%d,%d,%d,%d,%d", look->text, look->fill, look->edge,
                               look->marks, look->glyph);
    for (unsigned i = 0; i < node->attribute_count; i++) {
        write_field(out, node->attributes[i].name);
        write_field(out, node->attributes[i].value);
    }
}

GString *lp_snapshot_write(const lp_page *page)
{
    GString *out = g_string_new("limpet-page\t1");
    write_field(out, page->url);
    write_number(out, page->quirks);
    if (page->styled_classes)
        write_field(out, page->styled_classes);
    for (lp_node at = 1; at < page->count; at++) {
        const lp_node_data *node = &page->nodes[at];
        g_string_append_c(out, '\n');
        g_string_append_c(out, kind_letters[node->kind]);
        write_number(out, node->depth);
        if (node->kind == LP_ELEMENT)
            write_element(out, node);
        else if (node->kind == LP_TEXT)
            write_field(out, node->text);
    }
    return out;
}
