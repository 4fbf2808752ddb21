#include "match/features/twins.h"

static void *key_of(const lp_element *element)
{
    static const lp_trait looks[] = {LP_NAME, LP_INNER, LP_CLASS};
    lp_role role = element->role == LP_ROLE_BUTTON ? LP_ROLE_LINK : element->role;
    for (size_t i = 0; i < G_N_ELEMENTS(looks); i++)
        if (element->traits[looks[i]])
            return (char *)element->traits[looks[i]] + role;
    return NULL;
}

void lp_twins_find(const lp_profile *profile)
{
    g_autoptr(GHashTable) lasts = g_hash_table_new(NULL, NULL);
    /* A wrapper stands for what is inside it. */
    g_autofree const lp_element **wrappers = g_new0(const lp_element *, (size_t)profile->count);
    lp_element *first = profile->elements, *end = first + profile->count;
    for (lp_element *at = first; at < end; at++) {
        void *key = key_of(at);
        lp_element *last = key ? g_hash_table_lookup(lasts, key) : NULL;
        if (last && lp_element_contains(last, at)) {
            wrappers[at - first] = last;
            continue;
        }
        if (last) {
            last->twin_after = at;
            at->twin_before = last;
            at->twin_place = last->twin_place + 1;
        }
        if (key)
            g_hash_table_insert(lasts, key, at);
    }
    for (lp_element *at = end - 1; at > first; at--)
        at->twin_count = at->twin_after ? at->twin_after->twin_count : at->twin_place + 1;
    for (lp_element *at = first; at < end; at++) {
        const lp_element *wrapper = wrappers[at - first];
        if (!wrapper)
            continue;
        at->twin_before = wrapper->twin_before;
        at->twin_after = wrapper->twin_after;
        at->twin_place = wrapper->twin_place;
        at->twin_count = wrapper->twin_count;
    }
}

const lp_element *lp_twins_section(const lp_element *element)
{
    const lp_element *section = element;
    while (section->parent &&
           !(element->twin_before && lp_element_contains(section->parent, element->twin_before)) &&
           !(element->twin_after && lp_element_contains(section->parent, element->twin_after)))
        section = section->parent;
    return section;
}
