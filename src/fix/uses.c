#include "fix/uses.h"

#include "locator/query/chain.h"

/* Calls whose string is an address, an expected text or the page's own business. */
#define NOT_FINDERS                                                                                \
    "get goto url navigate to visit open print log format Format endswith startswith endsWith "    \
    "startsWith EndsWith StartsWith contains Contains includes include equals Equals equal "       \
    "strictEqual assertEqual assertEquals assertIn AreEqual EqualTo isEqualTo eq toBe toEqual "    \
    "toContain toHaveURL toHaveAttribute toHaveText toContainText url_contains urlContains "       \
    "send_keys sendKeys SendKeys querySelector querySelectorAll jQuery replace split"

typedef struct {
    const lp_suite *suite;
    const lp_spellings *old, *new; /* `new` is NULL when only places are wanted */
    GPtrArray *uses;
} search;

static void clear_change(void *change)
{
    g_free(((lp_source_edit *)change)->text);
}

static void free_use(void *data)
{
    lp_use *use = data;
    g_array_unref(use->changes);
    g_free(use);
}

lp_use *lp_use_add(GPtrArray *uses, lp_source *source, int token)
{
    lp_use *use = g_new(lp_use, 1);
    *use = (lp_use){source, token, NULL, g_array_new(false, false, sizeof(lp_source_edit))};
    g_array_set_clear_func(use->changes, clear_change);
    g_ptr_array_add(uses, use);
    return use;
}

void lp_use_change(lp_use *use, lp_source *source, int first, int end, char *text)
{
    lp_source_edit change = {source, lp_source_token(source, first)->start,
                             lp_source_token(source, end - 1)->end, text};
    if (text)
        g_array_append_val(use->changes, change);
}

/* A suite that finds by id or name goes on doing so where it can. One that writes CSS keeps to it.
 */
static lp_by choose_kind(const lp_site *site, const lp_spellings *new)
{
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
        use->problem = "the new locator cannot be written in this form";
}

/* NULL if there is no more to do. */
static lp_use *add_use(const search *s, const lp_site *site)
{
    lp_use *use = lp_use_add(s->uses, site->source, site->first);
    if (strchr(site->value, *LP_HOLE))
        use->problem = LP_BUILT_AT_RUN_TIME;
    return s->new && !use->problem ? use : NULL;
}

static void try_site(const search *s, const lp_site *site)
{
    bool is_test_code = g_hash_table_contains(s->suite->test_code, site->source);
    bool may_be_jquery = site->source->language == LP_JAVASCRIPT && site->kind_token < 0;
    if (!lp_site_could_be(site, s->old->values[site->kind]) || (may_be_jquery && !is_test_code))
        return;
    lp_use *use = add_use(s, site);
    if (!use)
        return;
    lp_by kind = choose_kind(site, s->new);
    change_kind(use, site, kind, s->new->values[kind]);
    if (!use->problem)
        change_value(use, site, site, kind, s->new->values[kind]);
}

static bool is_import(const lp_source *source, int index)
{
    while (index > 0 &&
           (lp_source_token(source, index)->type == LP_TOKEN_WORD ||
            lp_source_is(source, index, ", . ( {")) &&
           !lp_source_is(source, index, "import export") &&
           (lp_source_token(source, index)->indent < 0 || lp_source_is(source, index - 1, ", ( {")))
        index--;
    return lp_source_is(source, index, "import export");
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
            if (!lp_text_equal(lp_source_token(source, j)->name, name) || is_import(source, j))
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
            !lp_site_could_be(constant, s->old->values[reader->kind]))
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
    if (!selector || !lp_site_could_be(site, selector) || !strpbrk(selector, "#.[/>:=") ||
        !g_hash_table_contains(s->suite->test_code, site->source))
        return;
    /* A piece such as "/" could be part of anything, and so could one that is added to an address.
     */
    bool computed = strchr(site->value, *LP_HOLE);
    if (computed ? strlen(site->value) < 4 || lp_text_equal(site->value + 1, selector)
                 : is_other_text(site))
        return;
    lp_use *use = add_use(s, site);
    if (use && s->new->own != kind)
        use->problem = "the new locator is of another kind, and the kind is not written beside it";
    else if (use)
        change_value(use, site, site, kind, s->new->values[kind]);
}

static void find_in_source(const search *s, guint index)
{
    const GArray *sites = s->suite->sites->pdata[index];
    for (guint i = 0; i < sites->len; i++) {
        const lp_site *site = &g_array_index(sites, lp_site, i);
        if (site->style)
            try_site(s, site);
        else if (!(site->name >= 0 && try_constant(s, site)))
            try_loose_string(s, site);
    }
}

static void find_selenium_uses(const lp_suite *suite, const lp_replacement *r, bool of_new,
                               GPtrArray *uses)
{
    g_auto(lp_spellings) new = lp_spellings_of(LP_NO_LANGUAGE, r->new_strategy, r->new_value);
    for (lp_language language = LP_PYTHON; language < LP_LANGUAGE_COUNT && new.own != LP_BY_UNKNOWN;
         language++) {
        g_auto(lp_spellings) old = lp_spellings_of(language, r->strategy, r->value);
        search s = {suite, of_new ? &new : &old, of_new ? NULL : &new, uses};
        for (guint i = 0; i < suite->sources->len; i++)
            if (((lp_source *)suite->sources->pdata[i])->language == language)
                find_in_source(&s, i);
    }
}

static void find_playwright_uses(const lp_suite *suite, const lp_replacement *r, bool of_new,
                                 GPtrArray *uses)
{
    const char *chain = r->new_value;
    const char *wanted = of_new ? chain : r->value;
    for (guint i = 0; i < suite->sources->len; i++)
        if (((lp_source *)suite->sources->pdata[i])->language == LP_JAVASCRIPT)
            lp_playwright_find_uses(suite, suite->sources->pdata[i], wanted, chain, uses);
    if (uses->len)
        return;

    /* The selector may go through a helper, or to page.click(). Playwright tells CSS from XPath. */
    g_auto(lp_spellings)
        old = {.values[LP_BY_CSS] = lp_playwright_selector(wanted), .own = LP_BY_CSS};
    g_auto(lp_spellings) new = {.values[LP_BY_CSS] = lp_playwright_selector(chain)};
    new.own = new.values[LP_BY_CSS] ? LP_BY_CSS : LP_BY_UNKNOWN;
    search s = {suite, &old, of_new ? NULL : &new, uses};
    for (guint i = 0; i < suite->sources->len; i++) {
        const GArray *sites = suite->sites->pdata[i];
        for (guint j = 0; j < sites->len; j++) {
            const lp_site *site = &g_array_index(sites, lp_site, j);
            if (!site->style && site->source->language == LP_JAVASCRIPT)
                try_loose_string(&s, site);
        }
    }
}

GPtrArray *lp_uses_find(const lp_suite *suite, const lp_replacement *replacement, bool of_new)
{
    GPtrArray *uses = g_ptr_array_new_with_free_func(free_use);
    if (lp_text_equal(replacement->strategy, LP_CHAIN_STRATEGY))
        find_playwright_uses(suite, replacement, of_new, uses);
    else
        find_selenium_uses(suite, replacement, of_new, uses);
    return uses;
}
