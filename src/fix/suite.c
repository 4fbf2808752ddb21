#include "fix/uses.h"

#include "base/limits.h"
#include "base/pattern.h"

/* An application has "#save" in its scripts too, and that must stay. */
static void find_test_code(lp_suite *suite)
{
    static lp_pattern library = {.text =
                                     "(?i)selenium|selenide|webdriver|@wdio|playwright|"
                                     "capybara|protractor|\\bbrowser\\.url\\(|\\bpage\\.goto\\("};
    static lp_pattern test_path = {
        .text =
            "(?i)(^|[/_.-])(tests?|specs?|e2e|steps|page[_-]?objects?|locators|selectors)[/_.-]"};
    g_autofree char *here = g_get_current_dir();
    bool drives_browser[LP_LANGUAGE_COUNT] = {[LP_ROBOT] = true};
    for (guint i = 0; i < suite->sources->len; i++) {
        lp_source *source = suite->sources->pdata[i];
        /* navigator.webdriver is how an application tells that it is under test. */
        if (source->language == LP_ROBOT ||
            (lp_pattern_finds(&library, source->patch->bytes) &&
             !strstr(source->patch->bytes, "navigator.webdriver"))) {
            g_hash_table_add(suite->test_code, source);
            drives_browser[source->language] = true;
        }
    }
    for (guint i = 0; i < suite->sources->len; i++) {
        lp_source *source = suite->sources->pdata[i];
        const char *path = source->patch->path;
        path += g_str_has_prefix(path, here) ? strlen(here) : 0;
        if (drives_browser[source->language] && lp_pattern_finds(&test_path, path))
            g_hash_table_add(suite->test_code, source);
    }
}

static void index_site(lp_suite *suite, lp_site *site)
{
    bool is_literal = site->value && !strchr(site->value, *LP_HOLE) && !strstr(site->value, "://");
    const char *value = is_literal ? site->value : LP_HOLE;
    if (!g_hash_table_contains(suite->by_value, value))
        g_hash_table_insert(suite->by_value, (char *)value,
                            g_array_new(false, false, sizeof(guint)));
    g_array_append_val((GArray *)g_hash_table_lookup(suite->by_value, value), suite->sites->len);
    g_ptr_array_add(suite->sites, site);
}

static void add_sites(const lp_suite *suite, const char *value, GArray *places)
{
    const GArray *found = g_hash_table_lookup(suite->by_value, value);
    if (found)
        g_array_append_vals(places, found->data, found->len);
}

void lp_suite_sites_for(const lp_suite *suite, const lp_spellings *spellings, GArray *places)
{
    bool has_any = false;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings->values); i++) {
        has_any |= spellings->values[i] != NULL;
        if (spellings->values[i])
            add_sites(suite, spellings->values[i], places);
    }
    if (has_any)
        add_sites(suite, LP_HOLE, places);
}

lp_suite *lp_suite_new(GPtrArray *sources)
{
    lp_suite *suite = g_new(lp_suite, 1);
    *suite = (lp_suite){
        sources,
        lp_names_new(sources),
        NULL,
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)lp_string_template_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .test_code = g_hash_table_new(NULL, NULL),
        .sites = g_ptr_array_new(),
        .by_value =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref),
    };
    find_test_code(suite);
    for (guint i = 0; i < sources->len; i++) {
        lp_sites_find(sources->pdata[i]);
        suite->has_language[((lp_source *)sources->pdata[i])->language] = true;
        const GArray *sites = ((lp_source *)sources->pdata[i])->sites;
        for (guint j = 0; j < sites->len; j++) {
            lp_site *site = &g_array_index(sites, lp_site, j);
            index_site(suite, site);
            if (site->name < 0)
                continue;
            GHashTable *index = site->style ? suite->readers : suite->constants;
            const char *name = lp_source_token(site->source, site->name)->name;
            if (!g_hash_table_contains(index, name))
                g_hash_table_insert(index, (char *)name, g_ptr_array_new());
            g_ptr_array_add(g_hash_table_lookup(index, name), site);
        }
    }
    suite->chains = lp_chain_paths_find(sources, suite->names);
    return suite;
}

void lp_suite_free(lp_suite *suite)
{
    if (!suite)
        return;
    lp_chain_paths_free(suite->chains);
    g_hash_table_unref(suite->templates);
    lp_names_free(suite->names);
    g_hash_table_unref(suite->constants);
    g_hash_table_unref(suite->readers);
    g_hash_table_unref(suite->test_code);
    g_ptr_array_unref(suite->sites);
    g_hash_table_unref(suite->by_value);
    g_free(suite);
}

const lp_site *lp_suite_constant(const lp_suite *suite, const lp_source *source, int name)
{
    const GPtrArray *all =
        g_hash_table_lookup(suite->constants, lp_source_token(source, name)->name);
    bool local =
        !lp_source_is(source, name - 1, ". ::") || lp_source_is(source, name - 2, "self this cls");
    const lp_site *nearest = NULL, *any = NULL;
    guint count = 0;
    for (guint i = 0; all && i < all->len; i++) {
        const lp_site *site = all->pdata[i];
        if (site->source->language != source->language)
            continue;
        if (site->source == source &&
            (site->name == name || (local && (!nearest || site->name < name))))
            nearest = site;
        any = site;
        count++;
    }
    return nearest ? nearest : count == 1 ? any : NULL;
}

/* A string that goes to a helper has no kind to say where its expression starts. */
static lp_token_span expression_of(const lp_site *site)
{
    const lp_source *source = site->source;
    if (site->style || source->language == LP_ROBOT)
        return (lp_token_span){site->first, site->end};
    int first = site->first + lp_source_is(source, site->first, "+ +=");
    while (lp_source_is(source, first - 1, "+") && site->first - first < LP_MAX_CALL_TOKENS &&
           first > 1)
        first = lp_outline_operand_start(source->outline, first - 2);
    return (lp_token_span){first, lp_outline_value_end(source->outline, first)};
}

const lp_string_template *lp_suite_template(const lp_suite *suite, const lp_site *site,
                                            lp_token_span *span)
{
    *span = expression_of(site);
    lp_string_template *template = g_hash_table_lookup(suite->templates, site);
    if (!template) {
        g_hash_table_insert(suite->templates, (void *)site, template = lp_string_template_new());
        lp_string_template_add_expression(template, suite->names, site->source, *span, true);
    }
    return template;
}
