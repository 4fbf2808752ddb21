/* VON Similo (Nass, Alégroth and Feldt, 2024): elements that overlap on screen share their values,
 * and each property scores its best pair. The operators are those that its authors revised for it.
 */
#include "base/text.h"
#include "match/published/similo.h"

enum { MAX_MERGED = 16, MAX_TEXT_CHARACTERS = 100 };

static char *plain_words(const char *text)
{
    g_autoptr(GString) kept = g_string_new(NULL);
    for (int i = 0; text && *text && i < MAX_TEXT_CHARACTERS; i++, text = g_utf8_next_char(text))
        if (*text == ' ' || g_unichar_isalnum(g_utf8_get_char(text)))
            g_string_append_unichar(kept, g_utf8_get_char(text));
    return lp_text_squeeze(kept->str);
}

char *lp_von_similo_text(const lp_page *page, lp_node element)
{
    static const char *const others[] = {"value", "title", "placeholder", "alt"};
    g_autofree char *own = lp_page_text(page, element, 4 * MAX_TEXT_CHARACTERS);
    char *text = plain_words(own);
    for (size_t i = 0; !*text && i < G_N_ELEMENTS(others); i++)
        lp_text_take(&text, plain_words(lp_page_attribute(page, element, others[i])));
    return text;
}

/* The authors' code divides by the box around both, and not by their union. */
static bool overlaps(lp_rect a, lp_rect b, float least_share)
{
    float width = MIN(a.x + a.width, b.x + b.width) - MAX(a.x, b.x);
    float height = MIN(a.y + a.height, b.y + b.height) - MAX(a.y, b.y);
    float around = (a.width + b.width - width) * (a.height + b.height - height);
    return width > 0 && height > 0 && width * height >= least_share * around;
}

static bool wraps_same_text(const lp_page *page, lp_node wrapper, lp_node element)
{
    if (!lp_page_contains(page, wrapper, element) ||
        (page->has_layout && !overlaps(page->nodes[wrapper].rect, page->nodes[element].rect, 0)))
        return false;
    g_autofree char *outer = lp_von_similo_text(page, wrapper);
    g_autofree char *inner = lp_von_similo_text(page, element);
    return *inner && lp_text_equal(outer, inner);
}

static void merge(const lp_page *page, const GArray *candidates, lp_node element, GArray *others)
{
    for (guint i = 0; i < candidates->len && others->len < MAX_MERGED; i++) {
        lp_node other = g_array_index(candidates, lp_node, i);
        if (other != element &&
            (overlaps(page->nodes[element].rect, page->nodes[other].rect, 0.85F) ||
             wraps_same_text(page, other, element)))
            g_array_append_val(others, other);
    }
}

static void *prepare(const lp_matcher *matcher G_GNUC_UNUSED, const lp_page *old_page,
                     const lp_page *new_page)
{
    static const lp_similo_version revised = {.tags = LP_SIMILO_TAGS " h6",
                                              .radius = 200,
                                              .ratio_steps = 1000,
                                              .equal_text_bonus = 1.5,
                                              .keeps_punctuation = true,
                                              .text = lp_von_similo_text,
                                              .merge = merge};
    return lp_similo_new(old_page, new_page, &revised);
}

const lp_method lp_method_von_similo = {.name = "von-similo",
                                        .prepare = prepare,
                                        .release = lp_similo_release,
                                        .match = lp_similo_match};
