#include "page/styles.h"

#include "base/text.h"

static bool has_class_selector(const char *sheet, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = strchr(sheet, '.'); at; at = strchr(at + 1, '.')) {
        if (strncmp(at + 1, name, length) != 0)
            continue;
        char next = at[1 + length];
        if (!g_ascii_isalnum(next) && next != '-' && next != '_' && (guchar)next < 0x80)
            return true;
    }
    return false;
}

bool lp_page_styles_class(const lp_page *page, const char *name)
{
    if (page->styled_classes)
        return lp_text_has_word(page->styled_classes, name);
    for (lp_node at = 1; at < page->count; at++)
        if (page->nodes[at].kind == LP_TEXT &&
            lp_text_equal(page->nodes[page->nodes[at].parent].tag, "style") &&
            has_class_selector(page->nodes[at].text, name))
            return true;
    return false;
}

lp_look lp_element_look(const lp_page *page, lp_node element)
{
    if (page->nodes[element].look.is_known || page->nodes[element].flags & LP_HIDDEN)
        return page->nodes[element].look;
    while (element != LP_ROOT && !page->nodes[element].look.is_known)
        element = page->nodes[element].parent;
    lp_look above = page->nodes[element].look;
    return (lp_look){above.is_known, above.marks, above.text, -1, -1, 0};
}

const char *lp_colour_name(int colour)
{
    static const struct {
        int below_degrees;
        const char *name;
    } hues[] = {{17, "red"},   {68, "yellow"},  {172, "green"},
                {255, "blue"}, {330, "purple"}, {361, "red"}};
    int red = colour >> 8 & 15, green = colour >> 4 & 15, blue = colour & 15;
    int most = MAX(red, MAX(green, blue)), chroma = most - MIN(red, MIN(green, blue));
    /* A pale tint is still a colour, while dark text with a cast is not. */
    if (colour < 0 || chroma < (most >= 14 ? 2 : 4))
        return "plain";
    int degrees = most == red     ? (60 * (green - blue) / chroma + 360) % 360
                  : most == green ? 60 * (blue - red) / chroma + 120
                                  : 60 * (red - green) / chroma + 240;
    size_t i = 0;
    while (degrees >= hues[i].below_degrees)
        i++;
    return hues[i].name;
}
