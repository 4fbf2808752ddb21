#include "text/wording_change.h"

#include "base/text.h"

extern const char lp_opposites[], lp_common_words[];

static const char negations[] = "not no never cannot without t nicht kein keine ohne pas sans не "
                                "不 未 无 没 非";
static const char qualifiers[] = "all later permanently forever everything everyone";

static const char *next_word(const char *word)
{
    const char *space = strchr(word, ' ');
    return space ? space + 1 : NULL;
}

static bool holds(const lp_phrase *phrase, const char *words, size_t length)
{
    for (const char *at = phrase->text; at; at = next_word(at))
        if (*at == *words && strncmp(at, words, length) == 0 && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

/* From the hash of a wording's first word to the lines that have it. */
static void *index_opposites(void *data G_GNUC_UNUSED)
{
    GHashTable *index = g_hash_table_new(NULL, NULL);
    const char *line = strchr(lp_opposites, '\n') + 1;
    for (const char *at = line; *at; at++) {
        void *key = GUINT_TO_POINTER(lp_phrase_word_hash(at, strcspn(at, " ,|\n")));
        GSList *lines = g_hash_table_lookup(index, key);
        if (!lines || lines->data != line)
            g_hash_table_insert(index, key, g_slist_prepend(lines, (void *)line));
        at += strcspn(at, ",|\n");
        line = *at == '\n' ? at + 1 : line;
    }
    return index;
}

static void compare_on_line(const char *at, const lp_phrase *a, const lp_phrase *b, bool *differ,
                            bool *agree)
{
    unsigned side = 1, a_sides = 0, b_sides = 0, a_own = 0, b_own = 0;
    do {
        size_t length = strcspn(at, ",|\n");
        bool in_a = holds(a, at, length), in_b = holds(b, at, length);
        a_sides |= in_a ? side : 0;
        b_sides |= in_b ? side : 0;
        a_own |= in_a && !in_b ? side : 0;
        b_own |= in_b && !in_a ? side : 0;
        at += length;
        side <<= *at == '|';
    } while (*at++ != '\n');
    *differ |= a_sides && b_sides && !(a_sides & b_sides);
    *agree |= side == 1 && a_own && b_own;
}

/* Whether some choice has the phrases on different sides, and whether one has them on the same. */
static void compare_sides(const lp_phrase *a, const lp_phrase *b, bool *differ, bool *agree)
{
    static GOnce once = G_ONCE_INIT;
    GHashTable *index = g_once(&once, index_opposites, NULL);
    *differ = *agree = false;
    for (unsigned i = 0; i < a->word_count; i++)
        for (GSList *line = g_hash_table_lookup(index, GUINT_TO_POINTER(a->words[i])); line;
             line = line->next)
            compare_on_line(line->data, a, b, differ, agree);
}

/* "Unsubscribe" against "Subscribe". */
static bool negates(const lp_phrase *a, const lp_phrase *b)
{
    static const char *const prefixes[] = {"un", "dis", "de", "dé", "dés", "des", "non"};
    for (const char *at = a->text; at; at = next_word(at)) {
        size_t length = strcspn(at, " ");
        for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
            size_t cut = strlen(prefixes[i]);
            if (length >= cut + 3 && strncmp(at, prefixes[i], cut) == 0 &&
                holds(b, at + cut, length - cut) && !holds(b, at, length))
                return true;
        }
    }
    return false;
}

int lp_wording_agreement(const lp_phrase *a, const lp_phrase *b)
{
    if (!a || !b || a == b)
        return 0;
    bool differ, agree;
    compare_sides(a, b, &differ, &agree);
    return differ || negates(a, b) || negates(b, a) ? -1 : agree;
}

bool lp_wording_opposes(const lp_phrase *a, const lp_phrase *b)
{
    return lp_wording_agreement(a, b) < 0;
}

static bool holds_any(const lp_phrase *phrase, const char *words)
{
    for (const char *at = words; at; at = next_word(at))
        if (holds(phrase, at, strcspn(at, " ")))
            return true;
    return false;
}

bool lp_wording_repeats(const lp_phrase *label)
{
    return holds_any(label,
                     "confirm confirmation repeat retype reenter re verify again wiederholen");
}

static bool is_common(const char *word)
{
    const char *words = strchr(lp_common_words, '\n');
    g_autofree char *singular = g_strdup(word);
    size_t length = strlen(word);
    if (g_str_has_suffix(word, "ies"))
        memcpy(singular + length - 3, "y", 2);
    else if (g_str_has_suffix(word, "sses"))
        singular[length - 2] = '\0';
    else if (g_str_has_suffix(word, "s"))
        singular[length - 1] = '\0';
    return !*singular || lp_text_has_word(words, word) || lp_text_has_word(words, singular);
}

/* The digits, with the signs, separators and units that give them their value. */
static char *numbers_in(const char *text)
{
    GString *numbers = g_string_new(NULL);
    gunichar last = ' ';
    bool has_digit = false;
    for (; *text; last = g_utf8_get_char(text), text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text), next = g_utf8_get_char(g_utf8_next_char(text));
        bool is_sign =
            (letter == '-' || letter == 0x2212) && !g_unichar_isalnum(last) &&
            (g_unichar_isdigit(next) || g_unichar_type(next) == G_UNICODE_CURRENCY_SYMBOL);
        has_digit |= g_unichar_isdigit(letter);
        if (g_unichar_isdigit(letter) || is_sign || letter == '%' ||
            g_unichar_type(letter) == G_UNICODE_CURRENCY_SYMBOL)
            g_string_append_unichar(numbers, letter);
        if (g_unichar_isdigit(letter) && !g_unichar_isdigit(next))
            g_string_append_c(numbers, ' ');
    }
    if (!has_digit)
        g_string_truncate(numbers, 0);
    return g_string_free(numbers, false);
}

/* Whether `a` has an uncommon word that `b` lacks. With `text`, it must also stand there with a
 * capital. "Sign up" and "Signup" lack nothing. */
static bool has_own_rare_word(const lp_phrase *a, const lp_phrase *b, const char *text)
{
    g_auto(GStrv) words = g_strsplit(a->text, " ", -1);
    g_auto(GStrv) others = g_strsplit(b->text, " ", -1);
    g_autofree char *joined = g_strjoinv("", words), *others_joined = g_strjoinv("", others);
    for (char **word = words; *word && !lp_text_equal(joined, others_joined); word++)
        if (!holds(b, *word, strlen(*word)) && !is_common(*word) && !(text && strstr(text, *word)))
            return true;
    return false;
}

lp_text_change lp_wording_change(const char *old_text, const char *new_text)
{
    g_autoptr(lp_lexicon) lexicon = lp_lexicon_new();
    const lp_phrase *old = lp_lexicon_text(lexicon, old_text, strlen(old_text));
    const lp_phrase *new = lp_lexicon_text(lexicon, new_text, strlen(new_text));
    if (old && new &&
        (lp_wording_opposes(old, new) || holds_any(old, negations) != holds_any(new, negations)))
        return LP_SENSE_CHANGED;
    g_autofree char *old_numbers = numbers_in(old_text), *new_numbers = numbers_in(new_text);
    if (!lp_text_equal(old_numbers, new_numbers))
        return LP_NUMBER_CHANGED;
    if (old && old->length >= LP_MAX_PHRASE_BYTES && !lp_text_equal(old_text, new_text))
        return LP_QUALIFIED; /* the change may lie beyond what is compared */
    if (!old || !new || old == new)
        return old == new ? LP_SAME_WORDS : LP_REWORDED;
    if (has_own_rare_word(old, new, old_text) ||
        (has_own_rare_word(old, new, NULL) && has_own_rare_word(new, old, NULL)))
        return LP_NAME_CHANGED;
    return holds_any(old, qualifiers) != holds_any(new, qualifiers) ? LP_QUALIFIED : LP_REWORDED;
}
