#include "links/drift/expectation.h"

#include "base/text.h"
#include "text/url.h"

static const char *next_letter(const char *text)
{
    while (*text && g_ascii_ispunct(*text))
        text++;
    return text;
}

bool lp_is_identifier(const char *text)
{
    return g_str_is_ascii(text) && !strchr(text, ' ') &&
           (strpbrk(text, "_(") || !strpbrk(text, "abcdefghijklmnopqrstuvwxyz"));
}

static bool spells_page_name(const char *text, const char *address)
{
    if (!lp_is_identifier(text))
        return false;
    g_autofree char *name = lp_url_page_name(address);
    const char *said = next_letter(text), *named = next_letter(name);
    for (; *said && g_ascii_tolower(*said) == g_ascii_tolower(*named); said = next_letter(said + 1))
        named = next_letter(named + 1);
    return !*said && !*named;
}

/* "https://example.org/a", "www.example.org", or the very file name that the link leads to. */
static bool spells_address(const char *text, const char *address)
{
    if (spells_page_name(text, address))
        return true;
    if (strchr(text, ' ') || !strchr(text, '.'))
        return strstr(text, "://") && !strchr(text, ' ');
    g_autofree char *decoded = lp_url_decode(address);
    g_autofree char *host = lp_url_host(address);
    return strstr(text, "://") || g_str_has_prefix(text, "www.") ||
           (*host && strstr(decoded, text) && strchr(text, '/')) || g_str_has_suffix(host, text) ||
           (g_str_has_suffix(decoded, text) &&
            lp_text_has_word(".html .htm .md", strrchr(text, '.')));
}

static lp_expectation_kind read_text(const lp_word_weights *word_weights, const char *text,
                                     lp_stems *words)
{
    lp_stems all;
    lp_stems_set(&all, text);
    unsigned seen = 0, telling = 0, numbers = 0, categories = 0;
    words->count = 0;
    for (unsigned i = 0; i < all.count; i++) {
        lp_word word = all.words[i];
        unsigned classes = lp_word_classes(word_weights, word);
        seen |= classes;
        numbers += (word & LP_WORD_NUMBER) && (word & LP_WORD_WHOLE || seen & LP_PLACE);
        categories += classes == LP_CATEGORY;
        telling += !classes && !(word & LP_WORD_NUMBER);
        if (!(classes & (LP_VAGUE | LP_PLACE)) &&
            !(i == 0 && all.count > 1 && classes && strchr(text, ':')))
            words->words[words->count++] = word;
    }
    if (telling && g_utf8_strlen(text, -1) > 1)
        return LP_EXPECT_TOPIC;
    *words = all;
    return categories             ? LP_EXPECT_CATEGORY
           : numbers              ? LP_EXPECT_NUMBER
           : seen & LP_NAVIGATION ? LP_EXPECT_NAVIGATION
                                  : LP_EXPECT_NOTHING;
}

void lp_expectation_of(const lp_word_weights *word_weights, const lp_link *link,
                       lp_expectation *expectation)
{
    const char *texts[] = {link->words, link->label, link->read};
    expectation->kind = LP_EXPECT_NOTHING;
    expectation->text = lp_link_says(link);
    expectation->words.count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(texts) && expectation->kind != LP_EXPECT_TOPIC; i++) {
        lp_stems words;
        lp_expectation_kind kind = read_text(word_weights, texts[i], &words);
        if (kind != LP_EXPECT_NOTHING && spells_address(texts[i], link->address))
            kind = LP_EXPECT_ADDRESS;
        if (kind < expectation->kind || (kind == expectation->kind && !expectation->words.count)) {
            expectation->kind = kind;
            expectation->text = texts[i];
            expectation->words = words;
        }
    }
    lp_stems_set(&expectation->aside, expectation->text == link->label ? link->words : link->label);
    lp_stems_add(&expectation->aside, link->hint, strlen(link->hint));
    for (unsigned i = 0; expectation->kind == LP_EXPECT_NOTHING && i < expectation->aside.count;
         i++)
        if (lp_word_classes(word_weights, expectation->aside.words[i]) & LP_NAVIGATION)
            expectation->kind = LP_EXPECT_NAVIGATION;
}
