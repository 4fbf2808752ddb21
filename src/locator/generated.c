#include "locator/generated.h"

#include <glib.h>
#include <string.h>

static const char framework_names[] =
    /* Counters */
    "^(ember|ext-gen|ext-comp-|ext-element-|yui[_-]|gwt-uid-|ui-id-|mui-|jss|rc[-_]\\w+[-_]|pr_id_|"
    "pn_id_|el-id-|downshift-|react-select-|react-tabs-|input-v-|v-|__BVID__|uid-?|id-?|"
    "(mat|cdk)-[a-z-]+-|makeStyles-\\w+-)\\d"
    "|(^|[:_$])(j_idt?|ctl)\\d"
    /* React's useId, and the libraries that build on it */
    "|[:«_][rR]_?[0-9a-zA-Z]{1,8}(:|»|_$)|^(radix-|headlessui-|react-aria)"
    /* Scoped and hashed styles */
    "|^(css|sc|jsx|svelte|emotion|astro|data-v|ng-tns)-[0-9a-zA-Z-]{5,}|^_ng(content|host)-"
    "|__(?=[\\w-]{5}$)[a-z_-]*[A-Z0-9]\\w*[A-Z0-9_-]"
    /* Database keys, times and UUIDs */
    "|\\d{4}";

static bool matches_framework(const char *name)
{
    static GRegex *pattern; /* written once, and immutable after that */
    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern, g_regex_new(framework_names, G_REGEX_RAW, 0, NULL));
    return g_regex_match(pattern, name, 0, NULL);
}

/* Words have vowels, keep their digits at one end, and change case only between words. */
static bool is_hash(const char *run, size_t length)
{
    size_t digit_edges = 0, short_words = 0, consonants = 0, most_consonants = 0;
    for (size_t i = 0; i < length; i++) {
        bool word_starts = i > 0 && g_ascii_isupper(run[i]) && g_ascii_islower(run[i - 1]);
        digit_edges += i > 0 && g_ascii_isdigit(run[i]) != g_ascii_isdigit(run[i - 1]);
        short_words += word_starts && (i + 2 >= length || !g_ascii_islower(run[i + 1]) ||
                                       !g_ascii_islower(run[i + 2]));
        bool consonant = g_ascii_isalpha(run[i]) && !strchr("aeiouy", g_ascii_tolower(run[i]));
        consonants = consonant ? (word_starts ? 0 : consonants) + 1 : 0;
        most_consonants = MAX(most_consonants, consonants);
    }
    if (length < 5)
        return digit_edges >= 3;
    return digit_edges >= 2 + (length > 8) || most_consonants >= 6 ||
           (short_words + (digit_edges > 0) >= 2 && length <= 8) || short_words * 5 >= length + 5;
}

bool lp_name_is_generated(const char *name)
{
    if (strlen(name) > 100 || !name[strspn(name, G_CSET_DIGITS "-_:.")] || matches_framework(name))
        return true;
    for (const char *at = name; *at; at += *at != '\0') {
        size_t length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
        if (is_hash(at, length))
            return true;
        at += length;
    }
    return false;
}
