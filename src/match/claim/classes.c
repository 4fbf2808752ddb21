/* Whether a class names a thing or tells its state. */
#include "base/text.h"
#include "locator/write/generated_names.h"
#include "match/claim/inquiry.h"
#include "page/styles.h"

#define SPACES " \t\r\n"

bool lp_class_is_used(const lp_profile *profile, const char *class)
{
    for (const lp_element *at = profile->elements + 1; at < profile->elements + profile->count;
         at++)
        if (lp_text_has_word(lp_page_attribute(profile->page, at->node, "class"), class))
            return true;
    return false;
}

bool lp_class_is_known(const lp_profile *profile, const char *class)
{
    return lp_page_styles_class(profile->page, class) || lp_class_is_used(profile, class);
}

bool lp_class_is_modifier(const lp_inquiry *in, lp_counterparts pair, const char *class)
{
    const char *classes = lp_old_attribute(in, pair.old, "class");
    g_auto(GStrv) others = g_strsplit_set(classes ? classes : "", SPACES, -1);
    for (char **other = others; *other; other++)
        if (**other && !lp_text_equal(*other, class) &&
            lp_text_has_word(lp_new_attribute(in, pair.new, "class"), *other) &&
            (!lp_class_is_layout(*other) || g_str_has_prefix(class, *other)))
            return true;
    /* Cells that are read differ by their columns. */
    if (!pair.old->has_fellow || pair.old->control || in->is_one_of_many ||
        (pair.old->role == LP_ROLE_CELL && (in->use == LP_USE_READ || in->use == LP_USE_ACTION)))
        return false;
    LP_EACH_CHILD_ELEMENT (pair.old->parent, sibling)
        if (sibling->path == pair.old->path && sibling->shape == pair.old->shape &&
            !lp_text_has_word(lp_old_attribute(in, sibling, "class"), class))
            return true;
    return false;
}

bool lp_class_follows_a_name(const lp_inquiry *in, const lp_element *element, const char *class)
{
    const char *classes = lp_old_attribute(in, element, "class");
    g_auto(GStrv) all = g_strsplit_set(classes ? classes : "", SPACES, -1);
    for (char **other = all; *other && !lp_text_equal(*other, class); other++)
        if (**other && !lp_name_says_nothing("class", *other))
            return true;
    return false;
}

bool lp_siblings_have_own_classes(const lp_inquiry *in, const lp_element *element)
{
    const char *own = lp_old_attribute(in, element, "class");
    LP_EACH_CHILD_ELEMENT (element->parent, sibling) {
        const char *classes = lp_old_attribute(in, sibling, "class");
        g_auto(GStrv) names = g_strsplit_set(classes ? classes : "", SPACES, -1);
        bool has_own = sibling == element || sibling->path != element->path;
        for (char **class = names; *class; class ++)
            has_own |= **class && !lp_text_has_word(own, *class);
        if (!has_own)
            return false;
    }
    return true;
}
