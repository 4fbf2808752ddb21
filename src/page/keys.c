#include "page/keys.h"

#include "base/pattern.h"
#include "base/text.h"
#include "page/page.h"
#include "page/test_attributes.h"

enum {
    SHORTEST = 16,
    FEWEST_TURNS = 4,
    LONG_WORD = 20,
    SHORTEST_WITHOUT_DIGIT = 32,
    LONGEST_HANDLE = 24,
    UUID_LENGTH = 36,
    LONGEST_PLAIN_VALUE = 100,
    LONGEST_PLAIN_WORD = 32,
    SHORTEST_CODE = 8,
    /* The snapshot's line for an element has this many fields before its attributes. */
    FIXED_FIELDS = 6,
};

#define HANDLES                                                                                    \
    "id class name for form list headers popovertarget aria-controls aria-describedby "            \
    "aria-labelledby aria-owns aria-activedescendant"

/* What people read, and what tells where an element leads and how it looks. */
#define KNOWN_ATTRIBUTES                                                                           \
    "action alt aria-description aria-label aria-placeholder aria-valuetext d formaction href "    \
    "label placeholder points src style title value xlink:href"

static bool is_key_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '-' || c == '+';
}

static bool is_uuid_at(const char *at, const char *end)
{
    static const char shape[] = "00000000-0000-0000-0000-000000000000";
    for (const char *wanted = shape; *wanted; wanted++, at++)
        if (at == end || (*wanted == '-' ? *at != '-' : !g_ascii_isxdigit(*at)))
            return false;
    return true;
}

/* Words turn from letters to digits, or from small letters to capitals, once in six characters or
 * less often. Random text does so at nearly every second one. */
static bool is_key(const char *start, const char *end)
{
    if (end - start < SHORTEST)
        return false;
    int count = 0, capitals = 0, turns = 0, digit_turns = 0, word = 0, word_turns = 0;
    for (const char *at = start; at < end; at++) {
        if (is_uuid_at(at, end))
            return true;
        if (!g_ascii_isalnum(*at)) {
            word = word_turns = 0;
            continue;
        }
        bool turns_digit = word && !g_ascii_isdigit(at[-1]) != !g_ascii_isdigit(*at);
        turns += turns_digit || (word && g_ascii_islower(at[-1]) && g_ascii_isupper(*at));
        digit_turns += turns_digit;
        word_turns += turns_digit;
        count++;
        capitals += g_ascii_isupper(*at);
        word++;
        if (word >= SHORTEST && word_turns >= (word >= LONG_WORD ? 2 : FEWEST_TURNS))
            return true;
    }
    return digit_turns
               ? count >= SHORTEST && turns > FEWEST_TURNS && 4 * turns >= count
               : count >= SHORTEST_WITHOUT_DIGIT && 6 * turns >= count && 3 * capitals >= count;
}

/* The end of 15 or 16 digits, in groups or not, that pass Luhn's check; or NULL. */
static const char *after_card(const char *at, const char *end)
{
    int digits[16], count = 0, sum = 0;
    while (at < end && g_ascii_isdigit(*at) && count < (int)G_N_ELEMENTS(digits)) {
        digits[count++] = *at++ - '0';
        at += count < 15 && at + 1 < end && strchr(" -", *at) && g_ascii_isdigit(at[1]);
    }
    for (int i = 0; i < count; i++) {
        int digit = digits[count - 1 - i] << i % 2;
        sum += digit / 10 + digit % 10;
    }
    bool is_card = count >= 15 && digits[0] >= 2 && digits[0] <= 6 && sum % 10 == 0;
    return is_card && (at == end || !is_key_byte(*at)) ? at : NULL;
}

/* Whether a locator names an id or a class here. The parts of a signed token follow a dot too. */
static bool is_handle_at(const GString *before)
{
    static lp_pattern handle = {
        .text =
            "(#(\\\\3\\d "
            ")?|(?<!\u2022\\d{5})\\.|\\b(id|class|name|for|data-(test[-\\w]*|cy|qa)|getByTestId)"
            "[~*^$]?[=(,] ?\\\\?['\"]?)$"};
    const char *last = before->str + before->len - MIN(before->len, LONGEST_HANDLE);
    g_autofree char *valid = g_utf8_make_valid(last, -1);
    return lp_pattern_finds(&handle, valid);
}

static void append_hash(GString *out, const char *start, const char *end)
{
    g_autofree char *key = g_strndup(start, (size_t)(end - start));
    g_string_append_printf(out, LP_MASK "%05u", g_str_hash(key) % 65521);
}

static const char *end_of_word(const char *at, const char *end)
{
    while (at < end && g_ascii_isalnum(*at))
        at++;
    return at;
}

/* The rest stays, so that a locator for "row-" and anything after it still holds. */
static void append_handle(GString *out, const char *at, const char *end)
{
    while (at < end) {
        const char *after =
            is_uuid_at(at, end) ? at + UUID_LENGTH : MAX(end_of_word(at, end), at + 1);
        if (after - at >= LONG_WORD && is_key(at, after))
            append_hash(out, at, after);
        else
            g_string_append_len(out, at, after - at);
        at = after;
    }
}

static void append_hidden(GString *out, const char *at, const char *end, bool is_locator)
{
    while (at < end) {
        const char *start = at, *card = g_ascii_isdigit(*at) ? after_card(at, end) : NULL;
        while (at < end && is_key_byte(*at))
            at++;
        at = card ? card : at;
        if (at == start) /* The letter of an escape is no part of what follows. */
            at += 1 + (*at == '\\' && at + 1 < end && strchr("nt\\", at[1]));
        if (!card && !is_key(start, at))
            g_string_append_len(out, start, at - start);
        else if (is_locator && is_handle_at(out))
            append_handle(out, start, at);
        else
            append_hash(out, start, at);
    }
}

static char *hide(const char *text, bool is_locator)
{
    GString *out = g_string_new(NULL);
    append_hidden(out, text, text + strlen(text), is_locator);
    return g_string_free(out, false);
}

char *lp_keys_hide(const char *text)
{
    return hide(text, false);
}

char *lp_keys_hide_in_locator(const char *locator)
{
    return hide(locator, true);
}

/* Not data for a script, and with no word that mixes letters and digits as a code does. */
static bool is_plain(const char *at, const char *end)
{
    if (end - at > LONGEST_PLAIN_VALUE || memchr(at, '{', (size_t)(end - at)) || *at == '[')
        return false;
    while (at < end) {
        const char *after = end_of_word(at, end);
        int turns = 0;
        for (const char *letter = at + 1; letter < after; letter++)
            turns += !g_ascii_isdigit(letter[-1]) != !g_ascii_isdigit(*letter);
        if (after - at > LONGEST_PLAIN_WORD || (after - at >= SHORTEST_CODE && turns > 1))
            return false;
        at = after + 1;
    }
    return true;
}

static void append_attribute(GString *out, const char *name, const char *at, const char *end)
{
    if (end - at < SHORTEST_CODE)
        g_string_append_len(out, at, end - at);
    else if (lp_text_has_word(HANDLES, name) || lp_attribute_is_test_id(name))
        append_handle(out, at, end);
    else if (lp_text_has_word(KNOWN_ATTRIBUTES, name))
        append_hidden(out, at, end, false);
    else {
        size_t start = out->len;
        append_hidden(out, at, end, false);
        g_autofree char *left =
            is_plain(out->str + start, out->str + out->len) ? NULL : g_strdup(out->str + start);
        if (left)
            append_hash(g_string_truncate(out, start), left, left + strlen(left));
    }
}

char *lp_keys_hide_in_attribute(const char *name, const char *value)
{
    GString *out = g_string_new(NULL);
    append_attribute(out, name, value, value + strlen(value));
    return g_string_free(out, false);
}

/* See page/snapshot.h. The third field of the head is the address, and of a text's line the text.
 */
char *lp_keys_hide_in_snapshot(const char *snapshot)
{
    GString *out = g_string_sized_new(strlen(snapshot));
    const char *line = snapshot, *name = NULL;
    int field = 0;
    for (const char *at = snapshot; *at;) {
        const char *end = at + strcspn(at, "\t\n");
        bool is_value = *line == 'E' ? field > FIXED_FIELDS && field % 2 : field == 2;
        g_autofree char *attribute =
            is_value && *line == 'E' ? g_strndup(name, (size_t)(at - 1 - name)) : NULL;
        if (attribute)
            append_attribute(out, attribute, at, end);
        else if (is_value && end - at >= SHORTEST - 1)
            append_hidden(out, at, end, false);
        else
            g_string_append_len(out, at, end - at);
        if (!*end)
            break;
        g_string_append_c(out, *end);
        name = at;
        at = end + 1;
        field = *end == '\n' ? 0 : field + 1;
        line = field ? line : at;
    }
    return g_string_free(out, false);
}
