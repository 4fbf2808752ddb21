#include "locator/write/generated_names.h"

#include "base/text.h"

enum { LONGEST_NAME = 100 };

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

static const char state_names[] =
    "^(ng|is|has|ui-state)-|^(in|show|shown|hide|fade|on|off|first|last|odd|even|js|no-js)$"
    "|(^|[_-])((in)?active|selected|current|open(ed)?|closed|collapsed|expanded|focus(ed)?|"
    "hover(ed)?|disabled|enabled|checked|hidden|(in)?visible|(lazy)?load(ing|ed)|dirty|touched|"
    "(in)?valid|state|index|idx|count|pos|position|initiali[sz]ed|ready|animat\\w+)$";

static const char style_names[] =
    "[:/[!]|^-?([mp][trblxyse]?|[wh]|z|gap|col|span|offset|order|d|fs|fw)-?\\d"
    "|^([mp][trblxy]?|[wh]|d|u|col|grid|flex|text|font|bg|border|rounded|shadow|align|justify|"
    "items|float|pull|hidden|visible|min|max|position|overflow|cursor|leading|tracking|space)-"
    "|^(btn|alert|badge|label)-(default|primary|success|info|warning|danger|link)$"
    "|^(row|col|columns?|container(-fluid)?|wrap(per)?|inner|outer|clearfix|flex|grid|block|inline|"
    "relative|absolute|fixed|rounded|border|shadow|btn|fa[bsr]?)$"
    "|(^|[_-])(left|right|center|small|medium|large|xs|sm|md|lg|xl|bold|dark|light|white|black|"
    "gr[ae]y|red|green|blue|orange|secondary|outline|padding|margin|spacing)($|[_-])";

static const char layout_names[] =
    "^(\\w+:)*-?([mp][trblxyse]?|[wh]|z|gap|col|span|offset|order|fs|row-cols|grid-cols)(-[a-z]{1,"
    "3})?-?(\\d|auto|full)"
    "|^(\\w+:)*(flex|grid|align|justify|items|float|pull|position|rounded|shadow|space|col|leading)"
    "-"
    "|^(row|col|columns?|container(-fluid)?|wrap(per)?|inner|outer|clearfix|flex|d-flex|grid|"
    "relative|"
    "absolute|rounded|shadow|fa[bsr]?|(text|btn)-(left|right|center|start|end|xs|sm|lg|xl|block))$";

/* What comes before the hash of a CSS module, or after the containers of ASP.NET and JSF. */
static const char stems[] = "^[A-Za-z][\\w-]{4,}?(?=__+[\\w-]{5}$)"
                            "|(ctl|j_idt?)\\d.*[_:$]\\K[A-Za-z]{5,}$";

/* `compiled` is written once, and immutable after that. */
static const GRegex *pattern(GRegex **compiled, const char *source)
{
    if (g_once_init_enter(compiled))
        g_once_init_leave(compiled, g_regex_new(source, G_REGEX_RAW, 0, NULL));
    return *compiled;
}

/* Words have vowels, keep their digits at one end, and change case only between words. */
static bool is_hash(const char *run, size_t length)
{
    size_t digit_edges = 0, short_words = 0, consonants = 0, most_consonants = 0;
    size_t lower = 0, most_lower = 0;
    for (size_t i = 0; i < length; i++) {
        bool word_starts = i > 0 && g_ascii_isupper(run[i]) && g_ascii_islower(run[i - 1]);
        digit_edges += i > 0 && g_ascii_isdigit(run[i]) != g_ascii_isdigit(run[i - 1]);
        short_words += word_starts && (i + 2 >= length || !g_ascii_islower(run[i + 1]) ||
                                       !g_ascii_islower(run[i + 2]));
        bool consonant = g_ascii_isalpha(run[i]) && !strchr("aeiouy", g_ascii_tolower(run[i]));
        consonants = consonant ? (word_starts ? 0 : consonants) + 1 : 0;
        most_consonants = MAX(most_consonants, consonants);
        lower = g_ascii_islower(run[i]) ? lower + 1 : 0;
        most_lower = MAX(most_lower, lower);
    }
    if (length < 5)
        return digit_edges >= 3;
    if (length <= 8 && short_words > 0 && most_lower <= 2)
        return true;
    return digit_edges >= 2 + (length > 8) || most_consonants >= 6 ||
           (short_words + (digit_edges > 0) >= 2 && length <= 8) || short_words * 5 >= length + 5;
}

bool lp_name_is_generated(const char *name)
{
    static GRegex *compiled;
    if (strlen(name) > LONGEST_NAME || !name[strspn(name, G_CSET_DIGITS "-_:.")] ||
        g_regex_match(pattern(&compiled, framework_names), name, 0, NULL))
        return true;
    for (const char *at = name; *at; at += *at != '\0') {
        size_t length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
        if (is_hash(at, length))
            return true;
        at += length;
    }
    return false;
}

char *lp_name_stem(const char *name)
{
    static GRegex *compiled;
    g_autoptr(GMatchInfo) match = NULL;
    if (strlen(name) > LONGEST_NAME || !g_regex_match(pattern(&compiled, stems), name, 0, &match))
        return NULL;
    g_autofree char *stem = g_match_info_fetch(match, 0);
    return lp_name_is_generated(stem) ? NULL : g_steal_pointer(&stem);
}

bool lp_name_is_state(const char *name)
{
    static GRegex *compiled;
    return g_regex_match(pattern(&compiled, state_names), name, 0, NULL);
}

bool lp_class_is_style(const char *name)
{
    static GRegex *compiled;
    return g_regex_match(pattern(&compiled, style_names), name, 0, NULL);
}

bool lp_class_is_layout(const char *name)
{
    static GRegex *compiled;
    return g_regex_match(pattern(&compiled, layout_names), name, 0, NULL);
}
