#include "report/page_drawing.h"

#include "base/markup.h"
#include "base/text.h"
#include "page/accessibility.h"
#include "page/element_state.h"

#include <math.h>

/* A picture is shown about as wide as WIDTH, so its text has about its real size. */
enum { WIDTH = 500, MAX_WIDTH = 620, MARGIN = 24, FONT = 15, SMALL_FONT = 12, HEADING_FONT = 24 };
enum { MAX_SHAPES = 600, MAX_TEXT = 600, BADGE = 10 };
static const float SHAPE = 0.5F;     /* height over width */
static const float LETTER = 0.5F;    /* a letter's width over the font's size */
static const float LINE = 1.15F;     /* a line's height over the font's size */
static const float NARROWEST = 0.8F; /* that a line may be squeezed to */

typedef struct {
    const char *style, *text;
    lp_rect box;
    int kinship; /* the depth of what it and the marked element are both in */
} caption;

typedef struct {
    GString *out;
    const lp_page *page;
    lp_rect frame;
    lp_node focus;   /* the first marked element, or LP_ROOT */
    lp_node overlay; /* the dialog or menu that it is in, or LP_ROOT */
    GArray *captions;
} drawing;

static bool overlaps(lp_rect a, lp_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static bool has_area(lp_rect box)
{
    return box.width > 1 && box.height > 1;
}

static lp_rect join(lp_rect a, lp_rect b)
{
    float x = fminf(a.x, b.x), y = fminf(a.y, b.y);
    return (lp_rect){x, y, fmaxf(a.x + a.width, b.x + b.width) - x,
                     fmaxf(a.y + a.height, b.y + b.height) - y};
}

/* An option of a closed select has no box of its own. */
static lp_rect box_of(const lp_page *page, lp_node element)
{
    while (page->nodes[element].parent > LP_ROOT && !has_area(page->nodes[element].rect))
        element = page->nodes[element].parent;
    return page->nodes[element].rect;
}

/* A field says nothing by itself. */
static lp_rect with_label(const lp_page *page, lp_node field, lp_rect box)
{
    if (!lp_element_takes_label(page, field))
        return box;
    LP_EACH_ELEMENT (page, page->nodes[field].tree, label) {
        lp_rect own = page->nodes[label].rect;
        if (has_area(own) && fabsf(own.y - box.y) < 2 * MARGIN &&
            fabsf(own.x - box.x) < WIDTH * SHAPE && lp_element_labels(page, label, field))
            return join(box, own);
    }
    return box;
}

/* What does not fit is cut off at the right and below, so that the text stays legible. */
static lp_rect frame_around(const lp_page *page, const GArray *marked, lp_rect box)
{
    for (unsigned i = 0; i < marked->len; i++) {
        lp_rect next = box_of(page, g_array_index(marked, lp_node, i));
        lp_rect both = i ? join(box, next) : next;
        if (!i || (both.width <= fmaxf(box.width, WIDTH - 2 * MARGIN) &&
                   both.height <= WIDTH * SHAPE - 2 * MARGIN))
            box = both;
    }
    if (marked->len)
        box = with_label(page, g_array_index(marked, lp_node, 0), box);
    float width = box.width + 2 * MARGIN > MAX_WIDTH ? WIDTH : fmaxf(box.width + 2 * MARGIN, WIDTH);
    float height = width * SHAPE;
    return (lp_rect){fmaxf(-BADGE, box.x - fmaxf(MARGIN, (width - box.width) / 2)),
                     fmaxf(-BADGE, box.y - fmaxf(MARGIN, (height - box.height) / 2)), width,
                     height};
}

static void draw_box(GString *out, const char *style, lp_rect box, float outset)
{
    lp_markup(out, "<rect class='%s' x='%.0f' y='%.0f' width='%.0f' height='%.0f' rx='3'/>", style,
              box.x - outset, box.y - outset, box.width + 2 * outset, box.height + 2 * outset);
}

/* The next line of at most `most` letters, broken at a space. The last takes all, or is cut. */
static char *take_line(const char **rest, long most, bool is_last)
{
    const char *start = *rest;
    long room = is_last ? (long)((float)most / NARROWEST) : most;
    if (g_utf8_strlen(start, -1) <= room) {
        *rest += strlen(start);
        return g_strdup(start);
    }
    const char *end = g_utf8_offset_to_pointer(start, MAX(room - is_last, 1));
    const char *space = is_last ? NULL : g_strrstr_len(start, end - start + 1, " ");
    *rest = space ? space + 1 : end;
    return g_strdup_printf("%.*s%s", (int)((space ? space : end) - start), start,
                           is_last ? "…" : "");
}

static bool is_taken(const GArray *taken, lp_rect box)
{
    for (unsigned i = 0; i < taken->len; i++)
        if (overlaps(g_array_index(taken, lp_rect, i), box))
            return true;
    return false;
}

/* Snapshots have no fonts, so the size is guessed. A line that would cross one in `taken` is left
 * out. */
static void draw_text(const drawing *d, const caption *words, GArray *taken)
{
    g_autofree char *squeezed = lp_text_squeeze(words->text);
    g_autofree char *text = lp_text_printable(squeezed, MAX_TEXT);
    lp_rect box = words->box;
    float size = lp_text_equal(words->style, "heading")
                     ? CLAMP(box.height * 0.75F, FONT, HEADING_FONT)
                     : CLAMP(box.height * 0.8F, SMALL_FONT, FONT);
    float letter = size * LETTER, line_height = size * LINE;
    float needed = ceilf((float)g_utf8_strlen(text, -1) * letter / box.width);
    int lines = (int)fmaxf(1, fminf(box.height / line_height, needed));
    float top = box.height > 4 * size * (float)lines
                    ? box.y
                    : box.y + (box.height - line_height * (float)lines) / 2;
    const char *rest = text;
    for (int i = 0; i < lines && *rest; i++) {
        g_autofree char *part =
            take_line(&rest, (long)fminf(box.width / letter + 1, MAX_TEXT), i == lines - 1);
        float natural = (float)g_utf8_strlen(part, -1) * letter, width = fminf(natural, box.width);
        lp_rect ink = {box.x, top + line_height * (float)i + size * 0.2F, width, size * 0.7F};
        /* The middle of a wide button may be outside the picture. */
        if (lp_text_equal(words->style, "label")) {
            float left = fmaxf(box.x, d->frame.x);
            float right = fminf(box.x + box.width, d->frame.x + d->frame.width);
            ink.x =
                right - left > width ? (left + right - width) / 2 : box.x + (box.width - width) / 2;
        }
        if (!overlaps(ink, d->frame) || is_taken(taken, ink))
            continue;
        g_array_append_val(taken, ink);
        lp_markup(d->out, "<text class='%s' x='%.0f' y='%.0f' font-size='%.0f'", words->style,
                  ink.x, ink.y + ink.height, size);
        if (natural * 1.2F > box.width)
            lp_markup(d->out, " textLength='%.0f' lengthAdjust='spacingAndGlyphs'", width);
        lp_markup(d->out, ">%s</text>", part);
    }
}

static const char *text_style(const lp_page *page, lp_node element)
{
    for (; element != LP_ROOT; element = page->nodes[element].parent) {
        const char *tag = page->nodes[element].tag;
        if (lp_text_has_word("h1 h2 h3 h4", tag))
            return "heading";
        if (lp_text_has_word("a button", tag))
            return *tag == 'a' ? "link" : "label";
    }
    return "words";
}

/* A text node has the room that its parent's other children leave beside it. */
static lp_rect room_for_text(const lp_page *page, lp_node text)
{
    const lp_node_data *node = &page->nodes[text], *parent = &page->nodes[node->parent];
    lp_rect room = parent->rect;
    const lp_node_data *before = node->previous == LP_NO_NODE ? NULL : &page->nodes[node->previous];
    const lp_node_data *after = node->end < parent->end ? &page->nodes[node->end] : NULL;
    float right = room.x + room.width;
    if (after && after->rect.height > 0) {
        bool is_beside = after->rect.x > room.x + 8;
        right = is_beside ? after->rect.x - 3 : right;
        room = (lp_rect){room.x, is_beside ? after->rect.y : room.y, 0,
                         is_beside ? after->rect.height : after->rect.y - room.y};
    }
    if (before && before->rect.height > 0 && before->rect.x + before->rect.width < right)
        room = (lp_rect){before->rect.x + before->rect.width + 3, before->rect.y, 0,
                         before->rect.height};
    room.width = right - room.x;
    return room;
}

static void add_caption(drawing *d, const char *style, const char *text, lp_rect box, lp_node at)
{
    if (!text || lp_is_blank(text) || box.width < 4)
        return;
    while (!lp_page_contains(d->page, at, d->focus))
        at = d->page->nodes[at].parent;
    caption words = {style, text, box, d->page->nodes[at].depth};
    g_array_append_val(d->captions, words);
}

static bool is_shown(const drawing *d, lp_node at, lp_rect box)
{
    const lp_page *page = d->page;
    lp_node element = page->nodes[at].kind == LP_TEXT ? page->nodes[at].parent : at;
    return !(page->nodes[element].flags & LP_HIDDEN) && overlaps(box, d->frame) &&
           (lp_page_contains(page, d->overlay, at) || !overlaps(box, page->nodes[d->overlay].rect));
}

/* Draws its box at once, and keeps its text for later, so that no box hides text. */
static bool draw_node(drawing *d, lp_node at)
{
    const lp_page *page = d->page;
    const lp_node_data *node = &page->nodes[at];
    lp_rect box = node->kind == LP_TEXT ? room_for_text(page, at) : node->rect;
    if (!is_shown(d, at, box))
        return false;
    size_t length = d->out->len + d->captions->len;
    const char *type = lp_page_attribute(page, at, "type");
    if (node->kind == LP_TEXT) {
        add_caption(d, text_style(page, node->parent), node->text, box, at);
    } else if (lp_text_equal(node->tag, "button") ||
               (type && lp_text_has_word("submit reset button", type))) {
        draw_box(d->out, "button", box, 0);
        if (lp_text_equal(node->tag, "input"))
            add_caption(d, "label", lp_page_attribute(page, at, "value"), box, at);
    } else if (lp_text_has_word("input select textarea", node->tag)) {
        draw_box(d->out, "field", box, 0);
        add_caption(d, "hint", lp_page_attribute(page, at, "placeholder"),
                    (lp_rect){box.x + 6, box.y, box.width - 6, box.height}, at);
    } else if (lp_text_has_word("img svg video canvas iframe", node->tag) ||
               (node->look.glyph && node->end == at + 1)) {
        draw_box(d->out, "image", box, 0);
    } else if (at == d->overlay ||
               lp_text_has_word("tr li fieldset header nav aside dialog", node->tag)) {
        draw_box(d->out, "group", box, 0);
    }
    return d->out->len + d->captions->len > length;
}

static lp_node find_overlay(const lp_page *page, lp_node element)
{
    for (; element != LP_ROOT; element = page->nodes[element].parent) {
        const char *role = lp_page_attribute(page, element, "role");
        if (lp_text_equal(page->nodes[element].tag, "dialog") ||
            (role && lp_text_has_word("dialog alertdialog menu listbox", role)))
            break;
    }
    return element;
}

static int nearest_first(const void *left, const void *right)
{
    return ((const caption *)right)->kinship - ((const caption *)left)->kinship;
}

static void draw_number(const drawing *d, lp_rect box, unsigned number)
{
    if (!overlaps(box, d->frame))
        return;
    float x = fminf(box.x + box.width + 3, d->frame.x + d->frame.width - BADGE - 2);
    float y = fmaxf(box.y - 3, d->frame.y + BADGE + 2);
    lp_markup(
        d->out,
        "<circle cx='%.0f' cy='%.0f' r='%d'/><text class='number' x='%.0f' y='%.0f'>%u</text>", x,
        y, BADGE, x, y + 5, number);
}

void lp_page_draw(GString *out, const lp_page *page, const GArray *marked, bool are_candidates,
                  lp_rect around)
{
    g_autoptr(GArray) captions = g_array_new(false, false, sizeof(caption));
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(lp_rect));
    lp_node focus = marked->len ? g_array_index(marked, lp_node, 0) : LP_ROOT;
    drawing d = {
        out, page, frame_around(page, marked, around), focus, find_overlay(page, focus), captions};
    lp_markup(out, "<svg role='img' aria-label='The page' viewBox='%.0f %.0f %.0f %.0f'>",
              d.frame.x, d.frame.y, d.frame.width, d.frame.height);
    for (lp_node at = 1, shapes = 0; at < page->count && shapes < MAX_SHAPES; at++)
        shapes += draw_node(&d, at);
    for (unsigned i = 0; i < MIN(marked->len, MAX_SHAPES); i++)
        draw_box(out, are_candidates ? "candidate" : "marked",
                 box_of(page, g_array_index(marked, lp_node, i)), 3);
    g_array_sort(captions, nearest_first);
    for (unsigned i = 0; i < captions->len; i++)
        draw_text(&d, &g_array_index(captions, caption, i), taken);
    for (unsigned i = are_candidates ? marked->len : 0; i--;)
        draw_number(&d, box_of(page, g_array_index(marked, lp_node, i)), i + 1);
    g_string_append(out, "</svg>");
}
