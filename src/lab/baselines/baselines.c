#include "lab/baselines/baselines.h"

#include "base/text.h"
#include "text/distance.h"

enum { MAX_LETTERS = 400 };

const lp_method *const lp_baselines[] = {&lp_method_von_similo_llm,
                                         &lp_method_water,
                                         &lp_method_vista,
                                         &lp_method_sftm,
                                         &lp_method_webevo,
                                         &lp_method_healenium,
                                         NULL};

lp_letters *lp_letters_new(const char *text, bool lowers)
{
    size_t count = MIN((size_t)g_utf8_strlen(text, MAX_LETTERS * 4), MAX_LETTERS);
    lp_letters *made = g_malloc(sizeof *made + count * sizeof(gunichar));
    made->count = count;
    for (size_t i = 0; i < count; i++, text = g_utf8_next_char(text))
        made->letters[i] =
            lowers ? g_unichar_tolower(g_utf8_get_char(text)) : g_utf8_get_char(text);
    return made;
}

double lp_letters_likeness(const lp_letters *a, const lp_letters *b)
{
    return 1 - (double)lp_edit_distance(a->letters, a->count, b->letters, b->count) /
                   (double)MAX(MAX(a->count, b->count), 1);
}

char *lp_baseline_text(const lp_page *page, lp_node element)
{
    const char *value = lp_page_attribute(page, element, "value");
    return value && lp_text_equal(page->nodes[element].tag, "input")
               ? lp_text_squeeze(value)
               : lp_page_text(page, element, MAX_LETTERS);
}

GPtrArray *lp_node_slots_new(const lp_page *page)
{
    GPtrArray *slots = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(slots, page->count);
    return slots;
}
