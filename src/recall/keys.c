#include "recall/keys.h"

#include "base/pattern.h"
#include "base/text.h"
#include "page/page.h"

enum {
    SHORTEST = 16,
    FEWEST_TURNS = 4,
    LONG_WORD = 20,
    SHORTEST_WITHOUT_DIGIT = 32,
    LONGEST_HANDLE = 24,
    /* The snapshot's line for an element has this many fields before its attributes. */
    FIXED_FIELDS = 6,
};

#define HANDLES                                                                                    \
    "id class name for form list headers popovertarget aria-controls aria-describedby "            \
    "aria-labelledby aria-owns aria-activedescendant data-testid"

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
        .text = "(#(\\\\3\\d )?|(?<!\u2022\\d{5})\\.|\\b(id|class|name|for|data-testid|getByTestId)"
                "[~*^$]?[=(,] ?\\\\?['\"]?)$"};
    const char *last = before->str + before->len - MIN(before->len, LONGEST_HANDLE);
    g_autofree char *valid = g_utf8_make_valid(last, -1);
    return lp_pattern_finds(&handle, valid);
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
        if ((card || is_key(start, at)) && !(is_locator && is_handle_at(out))) {
            g_autofree char *key = g_strndup(start, (size_t)(at - start));
            g_string_append_printf(out, LP_MASK "%05u", g_str_hash(key) % 65521);
        } else {
            g_string_append_len(out, start, at - start);
        }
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

static bool is_handle(const char *name, const char *end)
{
    g_autofree char *copy = g_strndup(name, (size_t)(end - name));
    return lp_text_has_word(HANDLES, copy);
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
        if (is_value && end - at >= SHORTEST - 1 && !(*line == 'E' && is_handle(name, at - 1)))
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
