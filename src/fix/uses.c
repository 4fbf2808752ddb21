#include "fix/uses.h"

#include "base/pattern.h"
#include "fix/chain_code.h"
#include "fix/reading/chain_calls.h"
#include "page/page.h"

/* Calls whose string is an address, an expected text or the page's own business. */
#define NOT_FINDERS                                                                                \
    "get goto url navigate to visit open print log format Format endswith startswith endsWith "    \
    "startsWith EndsWith StartsWith contains Contains includes include equals Equals equal "       \
    "strictEqual assertEqual assertEquals assertIn AreEqual EqualTo isEqualTo eq toBe toEqual "    \
    "toContain toHaveURL toHaveAttribute toHaveText toContainText url_contains urlContains "       \
    "to_have_url to_have_attribute to_have_text to_contain_text hasURL hasAttribute hasText "      \
    "containsText send_keys sendKeys SendKeys querySelector querySelectorAll jQuery replace split"

#define PAGE_ACTIONS                                                                               \
    "check click dblclick dispatchevent fill focus hover innerhtml innertext inputvalue "          \
    "ischecked "                                                                                   \
    "isdisabled iseditable isenabled selectoption setchecked setinputfiles tap textcontent "       \
    "uncheck waitforselector"

#define OTHER_KIND "the new locator is of another kind, and the kind is not written beside it"

typedef struct {
    const lp_suite *suite;
    const lp_replacement *replacement;
    const lp_spellings *old, *new; /* `new` is NULL when only places are wanted */
    GPtrArray *uses;
} search;

static bool is_computed(const lp_site *site)
{
    return !site->value || strchr(site->value, *LP_HOLE);
}

/* A store does not keep the application's origin. */
static bool spells(const lp_site *site, const char *wanted)
{
    static lp_pattern origin = {.text = "https?://[^/'\"\\s\\]]+"};
    if (!wanted || is_computed(site) || !strstr(wanted, LP_MASK))
        return !is_computed(site) && lp_text_equal(site->value, wanted);
    g_autofree char *masked =
        g_regex_replace_literal(lp_pattern_regex(&origin), site->value, -1, 0, LP_MASK, 0, NULL);
    return lp_text_equal(masked, wanted);
}

/* A suite that finds by id or name goes on doing so where it can. One that writes CSS keeps to it.
 */
static lp_by choose_kind(const lp_site *site, const lp_spellings *new)
{
    if (site->kind == LP_BY_TAG && new->values[LP_BY_TAG])
        return LP_BY_TAG;
    if (site->kind < LP_BY_CSS && new->values[site->kind])
        return site->kind;
    for (lp_by kind = LP_BY_ID; site->kind != LP_BY_CSS && kind < LP_BY_CSS; kind++)
        if (new->values[kind] && lp_site_can_take(site, kind, new->values[kind]))
            return kind;
    return new->own;
}

/* `holder` has the string: it is `site` itself, or the constant that `site` names. */
static void change_value(lp_use *use, const lp_site *holder, const lp_site *site, lp_by kind,
                         const char *value)
{
    g_autofree char *whole = lp_site_spell_value(site, kind, value);
    if ((kind == site->kind || !site->style) && lp_text_equal(holder->value, value))
        return;
    char quote = lp_source_token(holder->source, holder->first)->quote;
    lp_use_change(use, holder->source, holder->first, holder->end,
                  lp_string_spell(holder->source, quote, whole));
}

static void change_kind(lp_use *use, const lp_site *site, lp_by kind, const char *value)
{
    if (lp_site_can_take(site, kind, value))
        lp_use_change(use, site->source, site->kind_token, site->kind_token + 1,
                      lp_site_spell_kind(site, kind));
    else
        use->problem = LP_CANNOT_BE_WRITTEN;
}

/* NULL if there is no more to do. */
static lp_use *add_use(const search *s, const lp_site *site)
{
    lp_use *use = lp_use_new(site->source, site->first);
    g_ptr_array_add(s->uses, use);
    lp_use_read(use, site->source, site->first, site->end);
    return s->new ? use : NULL;
}

/* A client makes XPath of Robot's bare "Save" or WebdriverIO's "button=Save". If only that text
 * changed, the short form stays. */
static char *new_short_form(const search *s, const lp_site *site)
{
    const lp_replacement *r = s->replacement;
    g_auto(lp_spellings) new =
        lp_spellings_of(site->source->language, r->new_strategy, r->new_value);
    const char *was = s->old->values[site->kind], *now = new.values[site->kind];
    if (s->old->own != LP_BY_XPATH || site->kind == LP_BY_XPATH || !now)
        return NULL;
    bool has_tag = site->kind == LP_BY_CSS;
    g_autoptr(GString) expected = g_string_new(r->value);
    g_string_replace(expected, has_tag ? strchr(was, '=') + 1 : was,
                     has_tag ? strchr(now, '=') + 1 : now, 0);
    /* A choice that held a mask is left out, before the closing brackets. */
    return strncmp(expected->str, r->new_value, strlen(r->new_value) - 2) == 0 ? g_strdup(now)
                                                                               : NULL;
}

static void rewrite_template(lp_use_draft *draft, const lp_site *site,
                             const lp_string_template *template, lp_token_span span, lp_by kind,
                             const char *value)
{
    g_autofree char *whole = lp_site_spell_value(site, kind, value);
    /* Under another kind, a constant that the template shares must stay as it is. */
    if ((kind == site->kind || site->kind_token < 0 ||
         !lp_string_template_is_spread(template, site->source, span)) &&
        lp_use_draft_rewrite(draft, template, whole, kind == site->kind || site->kind_token < 0))
        return;
    char quote = lp_source_token(site->source, span.first)->quote;
    char *text =
        lp_use_draft_spell(draft, (const lp_string_template *[]){template, NULL}, site->source,
                           quote ? quote : lp_source_quote(site->source), whole);
    lp_use_change(draft->use, site->source, span.first, span.end, text);
    if (!text || !lp_use_draft_kept_holes(draft, template))
        draft->use->problem = LP_BUILT_AT_RUN_TIME;
}

/* Unless a literal is known to fill it, a template must say something of its own. */
static bool is_telling(const lp_site *site, const lp_string_template *template,
                       const lp_use_draft *draft)
{
    g_autofree char *text = lp_string_template_text(template);
    size_t known = 0;
    for (const char *at = text + site->prefix; *at; at++)
        known += *at != *LP_HOLE;
    return known >= (site->style ? 1 : 3) || (site->style && lp_use_draft_is_filled(draft));
}

static bool may_build(const search *s, const lp_site *site, const char *old)
{
    lp_token_span span;
    return is_computed(site) &&
           (site->prefix ||
            lp_string_template_may_give(lp_suite_template(s->suite, site, &span), old));
}

static void try_template(const search *s, const lp_site *site, const char *old)
{
    lp_token_span span;
    const lp_string_template *template = lp_suite_template(s->suite, site, &span);
    g_autofree char *wanted = g_strdup_printf("%.*s%s", (int)site->prefix,
                                              site->prefix ? site->value - site->prefix : "", old);
    g_auto(lp_use_draft) draft = lp_use_draft_start(site->source, site->first);
    if (!lp_use_draft_match(&draft, template, wanted) || !is_telling(site, template, &draft))
        return;
    lp_use_read(draft.use, site->source, span.first, span.end);
    if (site->kind_token >= 0)
        lp_use_read(draft.use, site->source, site->kind_token, site->kind_token + 1);
    lp_by kind = !s->new ? LP_BY_UNKNOWN : site->style ? choose_kind(site, s->new) : s->old->own;
    if (s->new && site->style)
        change_kind(draft.use, site, kind, s->new->values[kind]);
    else if (s->new && s->new->own != kind)
        draft.use->problem = OTHER_KIND;
    if (s->new && !draft.use->problem)
        rewrite_template(&draft, site, template, span, kind, s->new->values[kind]);
    lp_use_draft_finish(&draft, s->uses);
}

/* A name that stands for one literal is a matter for try_constant. */
static bool names_constant(const search *s, const lp_site *site)
{
    const lp_site *constant =
        site->value ? NULL : lp_suite_constant(s->suite, site->source, site->name);
    if (!constant || is_computed(constant) || site->source->language == LP_ROBOT)
        return !site->value && site->source->language == LP_ROBOT;
    g_autoptr(GArray) values =
        lp_names_values(s->suite->names, lp_name_use_at(site->source, site->name));
    return !values->len || !g_array_index(values, lp_name_value, 0).is_argument;
}

static void try_site(const search *s, const lp_site *site)
{
    bool is_test_code = g_hash_table_contains(s->suite->test_code, site->source);
    bool may_be_jquery = site->source->language == LP_JAVASCRIPT && site->kind_token < 0;
    const char *old = s->old->values[site->kind];
    if (!old || (may_be_jquery && !is_test_code))
        return;
    if (may_build(s, site, old) && !names_constant(s, site))
        try_template(s, site, old);
    lp_use *use = spells(site, old) ? add_use(s, site) : NULL;
    if (!use)
        return;
    g_autofree char *short_form = new_short_form(s, site);
    lp_by kind = short_form ? site->kind : choose_kind(site, s->new);
    if (!short_form)
        change_kind(use, site, kind, s->new->values[kind]);
    if (!use->problem)
        change_value(use, site, site, kind, short_form ? short_form : s->new->values[kind]);
}

/* How often the constant's name stands in the suite, apart from its assignment and imports. */
static guint count_mentions(const lp_suite *suite, const lp_site *constant)
{
    const char *name = lp_source_token(constant->source, constant->name)->name;
    guint count = 0;
    for (guint i = 0; i < suite->sources->len; i++) {
        const lp_source *source = suite->sources->pdata[i];
        for (int j = 0;
             source->language == constant->source->language && j < lp_source_count(source); j++) {
            if (!lp_text_equal(lp_source_token(source, j)->name, name) || lp_is_imported(source, j))
                continue;
            const lp_site *meant = lp_suite_constant(suite, source, j);
            count += !meant || meant == constant;
        }
    }
    return count - 1;
}

/* A constant that holds the value, while its kind stands where it is used. False if nothing finds
 * the locator by it. */
static bool try_constant(const search *s, const lp_site *constant)
{
    const GPtrArray *all = g_hash_table_lookup(
        s->suite->readers, lp_source_token(constant->source, constant->name)->name);
    g_autoptr(GPtrArray) readers = g_ptr_array_new(); /* those that surely mean it */
    const lp_site *model = NULL;
    for (guint i = 0; all && i < all->len; i++) {
        const lp_site *reader = all->pdata[i];
        if (reader->source->language != constant->source->language ||
            !spells(constant, s->old->values[reader->kind]) || !names_constant(s, reader))
            continue;
        const lp_site *meant = lp_suite_constant(s->suite, reader->source, reader->name);
        if (meant == constant)
            g_ptr_array_add(readers, (void *)reader);
        model = !meant || meant == constant ? reader : model;
    }
    lp_use *use = model ? add_use(s, constant) : NULL;
    if (!use)
        return model;
    lp_by kind = choose_kind(model, s->new);
    bool only = readers->len && count_mentions(s->suite, constant) == readers->len;
    /* An id such as "save" may also be a text or a key. A selector is nothing else. */
    if (!only && (kind != model->kind || (kind != LP_BY_CSS && kind != LP_BY_XPATH)))
        use->problem = "the constant that holds it may be used for something else too";
    for (guint i = 0; i < readers->len && !use->problem && only; i++)
        change_kind(use, readers->pdata[i], kind, s->new->values[kind]);
    if (!use->problem)
        change_value(use, constant, model, kind, s->new->values[kind]);
    return true;
}

/* Whether what is done with the string shows that it is no locator. */
static bool is_other_text(const lp_site *site)
{
    const lp_source *source = site->source;
    int before = site->first - 1;
    before -= lp_source_is(source, before, "=") && lp_source_is(source, before - 1, "== !=");
    return lp_source_is(source, before, "== != in") ||
           lp_source_is(source, site->end, "== != in not") ||
           lp_text_has_word(NOT_FINDERS, lp_source_callee(source, site->first));
}

/* A selector that goes to one of the suite's own helpers. */
static void try_loose_string(const search *s, const lp_site *site)
{
    lp_by kind = s->old->own;
    const char *selector = kind == LP_BY_CSS || kind == LP_BY_XPATH ? s->old->values[kind] : NULL;
    if (!selector || !strpbrk(selector, "#.[/>:=") ||
        !g_hash_table_contains(s->suite->test_code, site->source) ||
        !(spells(site, selector) || may_build(s, site, selector)) || is_other_text(site))
        return;
    if (is_computed(site)) {
        bool is_read = site->name >= 0 &&
                       g_hash_table_contains(s->suite->readers,
                                             lp_source_token(site->source, site->name)->name);
        if (!is_read)
            try_template(s, site, selector);
        return;
    }
    lp_use *use = add_use(s, site);
    if (use && s->new->own != kind)
        use->problem = OTHER_KIND;
    else if (use)
        change_value(use, site, site, kind, s->new->values[kind]);
}

static int compare_places(const void *a, const void *b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

/* The sites that may have any of `count` sets of spellings, each once and in order. */
static GPtrArray *list_sites(const lp_suite *suite, const lp_spellings *spellings, size_t count)
{
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(guint));
    for (size_t i = 0; i < count; i++)
        lp_suite_sites_for(suite, &spellings[i], places);
    g_array_sort(places, compare_places);
    GPtrArray *sites = g_ptr_array_new();
    for (guint i = 0; i < places->len; i++)
        if (!i || g_array_index(places, guint, i) != g_array_index(places, guint, i - 1))
            g_ptr_array_add(sites, suite->sites->pdata[g_array_index(places, guint, i)]);
    return sites;
}

static void find_selenium_uses(const lp_suite *suite, const lp_replacement *r,
                               lp_uses_wanted wanted, GPtrArray *uses)
{
    g_auto(lp_spellings) new = lp_spellings_of(LP_NO_LANGUAGE, r->new_strategy, r->new_value);
    if (new.own == LP_BY_UNKNOWN && wanted != LP_USES_OF_OLD)
        return;
    lp_spellings sought[LP_LANGUAGE_COUNT];
    for (lp_language language = 0; language < LP_LANGUAGE_COUNT; language++)
        sought[language] = !suite->has_language[language] ? (lp_spellings){.own = LP_BY_UNKNOWN}
                           : wanted == LP_USES_OF_NEW
                               ? lp_spellings_of(language, r->new_strategy, r->new_value)
                               : lp_spellings_of(language, r->strategy, r->value);
    g_autoptr(GPtrArray) sites = list_sites(suite, sought, LP_LANGUAGE_COUNT);
    for (guint i = 0; i < sites->len; i++) {
        const lp_site *site = sites->pdata[i];
        search s = {suite, r, &sought[site->source->language],
                    wanted == LP_USES_WITH_CHANGES ? &new : NULL, uses};
        if (site->style)
            try_site(&s, site);
        else if (!(site->name >= 0 && try_constant(&s, site)))
            try_loose_string(&s, site);
    }
    for (size_t i = 0; i < LP_LANGUAGE_COUNT; i++)
        lp_spellings_clear(&sought[i]);
}

static bool has_sure_use(const GPtrArray *uses)
{
    for (guint i = 0; i < uses->len; i++)
        if (!((lp_use *)uses->pdata[i])->is_guess)
            return true;
    return false;
}

/* In any language's case. */
static bool is_page_action(const lp_source *source, int name)
{
    g_autoptr(GString) word = g_string_new(NULL);
    for (const char *at = lp_source_token(source, name)->name; at && *at; at++)
        if (*at != '_')
            g_string_append_c(word, g_ascii_tolower(*at));
    return lp_source_is(source, name + 1, "(") && lp_text_has_word(PAGE_ACTIONS, word->str);
}

static bool has_chains(const lp_source *source)
{
    return source->language == LP_JAVASCRIPT || source->language == LP_PYTHON ||
           source->language == LP_JAVA;
}

static void find_playwright_uses(const lp_suite *suite, const lp_replacement *r,
                                 lp_uses_wanted wanted, GPtrArray *uses)
{
    const char *chain = wanted == LP_USES_OF_NEW ? r->new_value : r->value;
    bool changes = wanted == LP_USES_WITH_CHANGES;
    lp_playwright_find_uses(suite, r, wanted, uses);

    /* The selector may go to page.click(), or through a helper. Playwright tells CSS from XPath. */
    bool is_found = has_sure_use(uses);
    g_auto(lp_spellings)
        old = {.values[LP_BY_CSS] = lp_playwright_selector(chain), .own = LP_BY_CSS};
    g_auto(lp_spellings) new = {.values[LP_BY_CSS] = lp_playwright_selector(r->new_value)};
    new.own = new.values[LP_BY_CSS] ? LP_BY_CSS : LP_BY_UNKNOWN;
    search s = {suite, r, &old, changes ? &new : NULL, uses};
    g_autoptr(GPtrArray) sites = list_sites(suite, &old, old.values[LP_BY_CSS] != NULL);
    for (guint i = 0; i < sites->len; i++) {
        const lp_site *site = sites->pdata[i];
        if (has_chains(site->source) && !site->style &&
            lp_call_around(site->source, site->first) < 0 &&
            (!is_found || is_page_action(site->source, site->first - 2)))
            try_loose_string(&s, site);
    }
}

/* An argument may be found both as a string and through its helper, which knows more. */
static void drop_repeats(GPtrArray *uses)
{
    for (guint i = uses->len; i-- > 0;) {
        const lp_use *use = uses->pdata[i];
        bool is_repeat = false;
        for (guint j = 0; j < uses->len && !use->is_shared && !is_repeat; j++) {
            const lp_use *other = uses->pdata[j];
            is_repeat =
                other->is_shared && other->source == use->source && other->token == use->token;
        }
        if (is_repeat)
            g_ptr_array_remove_index(uses, i);
    }
}

GPtrArray *lp_uses_find(const lp_suite *suite, const lp_replacement *replacement,
                        lp_uses_wanted wanted)
{
    GPtrArray *uses = g_ptr_array_new_with_free_func((GDestroyNotify)lp_use_free);
    if (lp_text_equal(replacement->strategy, LP_CHAIN_STRATEGY))
        find_playwright_uses(suite, replacement, wanted, uses);
    else
        find_selenium_uses(suite, replacement, wanted, uses);
    drop_repeats(uses);
    return uses;
}
