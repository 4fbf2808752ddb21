#include "report/page_drawing.h"

#include "base/markup.h"
#include "base/text.h"

#include <math.h>

enum { WIDTH = 560, MAX_WIDTH = 1280, MARGIN = 24, FONT = 15, MAX_SHAPES = 600, MAX_TEXT = 600 };
static const float SHAPE = 0.5F;  /* height over width */
static const float LETTER = 0.5F; /* a letter's width over the font's size */

static bool overlaps(lp_rect a, lp_rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

static lp_rect frame_around(const lp_page *page, const GArray *marked, lp_rect box)
{
    for (unsigned i = 0; i < marked->len; i++) {
        lp_rect next = page->nodes[g_array_index(marked, lp_node, i)].rect;
        float x = i ? fminf(box.x, next.x) : next.x, y = i ? fminf(box.y, next.y) : next.y;
        box = i ? (lp_rect){x, y, fmaxf(box.x + box.width, next.x + next.width) - x,
                            fmaxf(box.y + box.height, next.y + next.height) - y}
                : next;
    }
    float width = CLAMP(fmaxf(box.width, box.height / SHAPE) + 2 * MARGIN, WIDTH, MAX_WIDTH);
    float height = width * SHAPE;
    return (lp_rect){fmaxf(0, box.x - fmaxf(MARGIN, (width - box.width) / 2)),
                     fmaxf(0, box.y - fmaxf(MARGIN, (height - box.height) / 2)), width, height};
}

static void draw_box(GString *out, const char *style, lp_rect box, float outset)
{
    lp_markup(out, "<rect class='%s' x='%.0f' y='%.0f' width='%.0f' height='%.0f' rx='3'/>", style,
              box.x - outset, box.y - outset, box.width + 2 * outset, box.height + 2 * outset);
}

/* Snapshots have no fonts, so the size is guessed and each line is squeezed into its box. */
static void draw_text(GString *out, const char *style, const char *raw, lp_rect box)
{
    g_autofree char *squeezed = lp_text_squeeze(raw);
    g_autofree char *text = lp_text_printable(squeezed, MAX_TEXT);
    float size = lp_text_equal(style, "heading") ? CLAMP(box.height * 0.8F, FONT, 26)
                                                 : CLAMP(box.height * 0.85F, 9, FONT);
    long letters = g_utf8_strlen(text, -1);
    if (!letters || box.width < 4)
        return;
    long lines = (long)fmaxf(
        1, fminf(box.height / (size * 1.15F), ceilf((float)letters * size * LETTER / box.width)));
    float top = box.height > 4 * size * (float)lines
                    ? box.y
                    : box.y + (box.height - size * 1.15F * (float)lines) / 2;
    bool is_centred = lp_text_equal(style, "label");
    for (long line = 0; line < lines; line++) {
        long from = letters * line / lines, to = letters * (line + 1) / lines;
        g_autofree char *part = g_utf8_substring(text, from, to);
        lp_markup(out, "<text class='%s' x='%.0f' y='%.0f' font-size='%.0f'", style,
                  box.x + (is_centred ? box.width / 2 : 0),
                  top + size * (1.15F * (float)line + 0.9F), size);
        if ((float)(to - from) * size * (LETTER + 0.1F) > box.width)
            lp_markup(
                out, " textLength='%.0f' lengthAdjust='spacingAndGlyphs'",
                fminf(box.width - (is_centred ? 8.0F : 0), (float)(to - from) * size * LETTER));
        lp_markup(out, ">%s</text>", part);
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

static bool draw_node(GString *out, const lp_page *page, lp_node at, lp_rect frame)
{
    const lp_node_data *node = &page->nodes[at];
    bool is_text = node->kind == LP_TEXT;
    const lp_node_data *element = is_text ? &page->nodes[node->parent] : node;
    lp_rect box = is_text ? room_for_text(page, at) : node->rect;
    if (element->flags & LP_HIDDEN || !overlaps(box, frame))
        return false;
    size_t length = out->len;
    const char *value = lp_page_attribute(page, at, "value");
    const char *type = lp_page_attribute(page, at, "type");
    if (is_text) {
        draw_text(out, text_style(page, node->parent), node->text, box);
    } else if (lp_text_equal(node->tag, "button") ||
               (type && lp_text_has_word("submit reset button", type))) {
        draw_box(out, "button", box, 0);
        if (value && lp_text_equal(node->tag, "input"))
            draw_text(out, "label", value, box);
    } else if (lp_text_has_word("input select textarea", node->tag)) {
        draw_box(out, "field", box, 0);
    } else if (lp_text_has_word("img svg video canvas iframe", node->tag)) {
        draw_box(out, "image", box, 0);
    } else if (lp_text_has_word("tr li fieldset header nav aside dialog", node->tag)) {
        draw_box(out, "group", box, 0);
    }
    return out->len > length;
}

void lp_page_draw(GString *out, const lp_page *page, const GArray *marked, lp_rect around)
{
    lp_rect frame = frame_around(page, marked, around);
    lp_markup(out, "<svg role='img' aria-label='The page' viewBox='%.0f %.0f %.0f %.0f'>", frame.x,
              frame.y, frame.width, frame.height);
    for (lp_node at = 1, shapes = 0; at < page->count && shapes < MAX_SHAPES; at++)
        shapes += draw_node(out, page, at, frame);
    for (unsigned i = 0; i < MIN(marked->len, MAX_SHAPES); i++)
        draw_box(out, "marked", page->nodes[g_array_index(marked, lp_node, i)].rect, 3);
    g_string_append(out, "</svg>");
}
