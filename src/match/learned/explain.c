#include "match/learned/explain.h"

#include "base/text.h"

enum { TEXT_BYTES = 1000, SHOWN_CHARACTERS = 50 };

static bool spells(const lp_profile *profile, const char *text, const lp_phrase *phrase)
{
    return text && lp_lexicon_text(profile->lexicon, text, strlen(text)) == phrase;
}

char *lp_explain_text(const lp_profile *profile, const lp_element *element, lp_trait trait)
{
    static const char *const names[] = {"value", "aria-label", "alt", "placeholder", "title"};
    const lp_phrase *phrase = element->traits[trait];
    if (!phrase)
        return g_strdup("");
    const lp_element *source = trait == LP_NAME && element->label ? element->label : element;
    g_autofree char *text = lp_page_text(profile->page, source->node, TEXT_BYTES);
    if (spells(profile, text, phrase))
        return g_steal_pointer(&text);
    for (int i = 0; i < MIN(element->size, 8); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(names); k++) {
            const char *value = lp_page_attribute(profile->page, element[i].node, names[k]);
            if (spells(profile, value, phrase))
                return lp_text_squeeze(value);
        }
    }
    return g_strdup(phrase->text);
}

static char *shown_name(const lp_profile *profile, const lp_element *element)
{
    g_autofree char *name = lp_explain_text(profile, element, LP_NAME);
    return lp_text_printable(name, SHOWN_CHARACTERS);
}

char *lp_explain_element(const lp_profile *profile, const lp_element *element)
{
    const char *id = lp_page_attribute(profile->page, element->node, "id");
    g_autofree char *head =
        g_strconcat(profile->page->nodes[element->node].tag, id && *id ? "#" : NULL, id, NULL);
    g_autofree char *shown = lp_text_printable(head, SHOWN_CHARACTERS);
    g_autofree char *name = shown_name(profile, element);
    return *name ? g_strdup_printf("%s \"%s\"", shown, name) : g_steal_pointer(&shown);
}

char *lp_explain_evidence(const lp_element *old, const lp_element *new)
{
    static const struct {
        lp_trait trait;
        const char *word;
    } shown[] = {
        {LP_TEST_ID, "test id"},  {LP_NAME, "wording"},    {LP_ID, "id"},
        {LP_SERIAL, "id"},        {LP_FIELD, "name"},      {LP_HREF, "address"},
        {LP_SOURCE, "image"},     {LP_ROW_KEY, "row"},     {LP_CLASS, "class"},
        {LP_TAG, "tag"},          {LP_HEADING, "heading"}, {LP_BEFORE, "text before"},
        {LP_AFTER, "text after"},
    };
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(shown); i++)
        if (old->traits[shown[i].trait] &&
            old->traits[shown[i].trait] == new->traits[shown[i].trait])
            g_string_append_printf(text, "%s%s", text->len ? ", " : "same ", shown[i].word);
    if (old->path == new->path && old->place == new->place)
        g_string_append(text, text->len ? ", place" : "same place");
    if (text->len == 0)
        g_string_append(text, "similar attributes and surroundings");
    return g_string_free(text, false);
}
