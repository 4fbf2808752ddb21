#include "fix/step_code.h"

#include "fix/chain_code.h"
#include "fix/reading/robot_browser.h"
#include "fix/reading/root.h"
#include "fix/reading/sites.h"
#include "fix/robot_clauses.h"
#include "fix/selector_chain.h"

/* In each, $1 is the driver, the page or a search context, and $2 a locator. */
typedef struct {
    const char *find, *click, *wait_and_click, *dismiss, *enter, *leave, *shadow;
    const char *waits; /* what a file has if it waits for elements */
} dialect;

// clang-format off
static const dialect
    python = {"$1.find_element($2)", "$1.find_element($2).click()",
              "WebDriverWait($1, 10).until(EC.element_to_be_clickable(($2))).click()",
              "for overlay in $1.find_elements($2):\n    overlay.click()",
              "$1.switch_to.frame($2)", "$1.switch_to.parent_frame()", "$2.shadow_root",
              "WebDriverWait EC"},
    javascript = {"$1.findElement($2)", "await $1.findElement($2).click()",
                  "await $1.wait(until.elementLocated($2), 10000).click()",
                  "for (const overlay of await $1.findElements($2)) await overlay.click()",
                  "await $1.switchTo().frame(await $2)", "await $1.switchTo().parentFrame()",
                  "(await (await $2).getShadowRoot())", "until"},
    java = {"$1.findElement($2)", "$1.findElement($2).click()",
            "new WebDriverWait($1, Duration.ofSeconds(10)).until(ExpectedConditions.elementToBeClickable($2)).click()",
            "$1.findElements($2).forEach(overlay -> overlay.click())",
            "$1.switchTo().frame($2)", "$1.switchTo().parentFrame()", "$2.getShadowRoot()",
            "WebDriverWait Duration ExpectedConditions"},
    playwright[LP_LANGUAGE_COUNT] = {
        [LP_JAVASCRIPT] = {.click = "await $1.$2.click()",
                           .dismiss = "await $1.addLocatorHandler($1.$2, (overlay) => overlay.click())"},
        [LP_PYTHON] = {.click = "$1.$2.click()",
                       .dismiss = "$1.add_locator_handler($1.$2, lambda overlay: overlay.click())"},
        [LP_JAVA] = {.click = "$1.$2.click()",
                     .dismiss = "$1.addLocatorHandler($1.$2, overlay -> overlay.click())"},
        [LP_ROBOT] = {.click = "Click    $2", .dismiss = "Add Locator Handler Click    $2    $2"}};
// clang-format on

static char *fill(const char *pattern, const char *first, const char *second)
{
    GString *text = g_string_new(NULL);
    for (const char *at = pattern; *at; at++) {
        if (*at == '$')
            g_string_append(text, *++at == '1' ? first : second);
        else
            g_string_append_c(text, *at);
    }
    return g_string_free(text, false);
}

static int find_word(const lp_source *source, const char *word)
{
    for (int i = 0; i < lp_source_count(source); i++)
        if (lp_source_is(source, i, word) &&
            (!lp_source_is(source, i - 1, ".") || lp_is_imported(source, i)))
            return i;
    return -1;
}

static bool has_words(const lp_source *source, const char *words)
{
    g_auto(GStrv) each = g_strsplit(words ? words : "", " ", -1);
    bool has_all = words;
    for (char **word = each; *word; word++)
        has_all &= find_word(source, *word) >= 0;
    return has_all;
}

/* A locator knows its page. */
static char *page_of_locator(lp_mention at)
{
    int first = lp_outline_operand_start(at.source->outline, at.token);
    if (lp_source_reference(at.source, first, at.token + 1) < 0 ||
        lp_source_is(at.source, at.token + 1, "("))
        return NULL;
    g_autofree char *locator = lp_source_text(at.source, first, at.token + 1);
    return g_strconcat(locator, at.source->language == LP_PYTHON ? ".page" : ".page()", NULL);
}

static char *spell_chain(const lp_chain_pen *pen, const char *text)
{
    bool is_cell = pen->at.source->language == LP_ROBOT;
    g_autofree char *selectors = is_cell ? lp_chain_as_selectors(text) : NULL;
    if (is_cell && !selectors)
        pen->use->problem = "a step's locator cannot be written as one selector";
    g_autoptr(lp_chain) chain = lp_chain_parse(selectors ? selectors : text);
    g_autofree char *code =
        chain && !pen->use->problem ? lp_chain_code(pen, chain->steps, chain->count) : NULL;
    g_autoptr(GString) cell = g_string_new(code);
    return code && (!is_cell || lp_clauses_join(cell, text, text)) ? g_strdup(cell->str) : NULL;
}

static char *spell_locator(const lp_chain_pen *pen, const lp_finding *heal, const lp_lead *lead)
{
    const lp_source *source = pen->at.source;
    if (!*lead->locator || !g_utf8_validate(lead->locator, -1, NULL))
        return NULL;
    /* A driver is in the find's frame already, and a page is not. */
    g_autofree char *chain = g_strdup_printf(
        "%.*s%s", (int)lp_playwright_frames_length(heal->value), heal->value, lead->locator);
    return lp_text_equal(lead->strategy, LP_CHAIN_STRATEGY)
               ? spell_chain(pen, chain)
               : lp_sites_spell_locator(source, lead->strategy, lead->locator,
                                        find_word(source, "By") >= 0);
}

static bool may_await(lp_mention at)
{
    const lp_function *function = lp_outline_function(
        at.source->outline, lp_outline_statement(at.source->outline, at.token).first);
    for (int i = 1; function && i <= 4; i++)
        if (lp_source_is(at.source, function->parameters.first - i, "async"))
            return true;
    return !function && at.source->language == LP_JAVASCRIPT;
}

static bool must_await(const lp_source *source, bool is_chain)
{
    return source->language == LP_JAVASCRIPT ||
           (is_chain && source->language == LP_PYTHON &&
            (has_words(source, "await") || has_words(source, "async_api")) &&
            !has_words(source, "sync_api"));
}

/* A keyword of the suite's own may do something else first. */
static bool is_plain_row(lp_mention at)
{
    int first = lp_outline_statement(at.source->outline, at.token).first;
    const lp_token *cell = lp_source_token(at.source, first);
    const char *start = at.source->patch->bytes + cell->start;
    return lp_robot_is_selector(at) && cell->indent > 0 && *start != '[' &&
           strspn(start - cell->indent, " \t") == (size_t)cell->indent &&
           (cell->start < (guint)cell->indent + 2 || start[-cell->indent - 2] != '|') &&
           at.token - first <= 1 + (*cell->text == *LP_HOLE);
}

static const dialect *dialect_of(const lp_source *source, bool is_chain)
{
    if (is_chain)
        return playwright[source->language].click ? &playwright[source->language] : NULL;
    if (source->language == LP_JAVASCRIPT)
        return strstr(source->patch->bytes, "wdio") ? NULL : &javascript;
    return source->language == LP_PYTHON ? &python : source->language == LP_JAVA ? &java : NULL;
}

static char *find_page(const lp_names *names, lp_mention at, const lp_use *use)
{
    if (at.source->language == LP_ROBOT)
        return g_strdup("");
    char *page = use->is_off_page ? NULL : lp_find_root(names, at, true);
    return page || use->is_off_page ? page : page_of_locator(at);
}

static bool ends_with_semicolons(lp_mention at)
{
    return lp_source_is(at.source, lp_outline_statement(at.source->outline, at.token).end - 1, ";");
}

void lp_step_code_clear(lp_step_code *code)
{
    if (code->before)
        g_string_free(code->before, true);
    if (code->after)
        g_string_free(code->after, true);
    g_free(code->finder);
}

static void add_statement(GString *to, lp_mention at, const char *pattern, const char *root,
                          const char *locator)
{
    g_autofree char *text = fill(pattern, root, locator);
    g_string_append_printf(to, "%s%s\n", text, ends_with_semicolons(at) ? ";" : "");
}

const char *lp_step_code_write(const lp_names *names, const lp_finding *heal, lp_mention at,
                               const char *finder, lp_use *use, lp_step_code *code)
{
    const lp_source *source = at.source;
    bool is_chain = lp_text_equal(heal->strategy, LP_CHAIN_STRATEGY);
    const dialect *d = dialect_of(source, is_chain);
    *code = (lp_step_code){g_string_new(NULL), g_string_new(NULL), NULL};
    if (!d)
        return "limpet writes no statements in this language";
    if (must_await(source, is_chain) && !may_await(at))
        return "the function that uses it is not async";
    if (source->language == LP_ROBOT && !is_plain_row(at))
        return "it is not used in a row that only calls a keyword of the Browser library";
    g_autofree char *root = is_chain ? find_page(names, at, use) : lp_find_root(names, at, false);
    lp_chain_pen pen = {use,    names,
                        at,     lp_source_quote(source),
                        "Page", .is_in_page = !lp_playwright_frames_length(heal->value)};
    /* A find that starts from no element starts from the driver, whatever that is called. */
    if (!root && !is_chain && heal->before.scope == LP_ROOT)
        root = g_strdup(finder);
    bool is_scoped = heal->before.scope != LP_ROOT;
    g_autofree char *context = g_strdup(finder ? finder : is_scoped ? NULL : root);
    for (guint i = 0; i < heal->steps->len; i++) {
        const lp_lead *lead = heal->steps->pdata[i];
        bool moves = lead->kind == LP_STEP_FRAME || lead->kind == LP_STEP_SHADOW;
        if (moves && is_chain)
            continue;
        g_autofree char *locator = spell_locator(&pen, heal, lead);
        if (!locator)
            return use->problem ? use->problem : "a step has no locator";
        if (!root && lead->kind != LP_STEP_SHADOW)
            return "the statement that uses it cannot name the driver or the page";
        if (!moves) {
            if (is_chain && source->language == LP_PYTHON && may_await(at))
                g_string_append(code->before, "await ");
            add_statement(code->before, at,
                          lead->kind == LP_STEP_DISMISS ? d->dismiss
                          : has_words(source, d->waits) ? d->wait_and_click
                                                        : d->click,
                          root, locator);
            continue;
        }
        if (!context || (lead->kind == LP_STEP_SHADOW && !finder))
            return "a helper makes the find, and cannot be told where to start";
        g_autofree char *element = fill(d->find, context, locator);
        lp_text_take(&context,
                     lead->kind == LP_STEP_FRAME ? g_strdup(root) : fill(d->shadow, "", element));
        if (lead->kind == LP_STEP_FRAME) {
            add_statement(code->before, at, d->enter, root, element);
            add_statement(code->after, at, d->leave, root, "");
        }
    }
    if (finder && !lp_text_equal(finder, context))
        code->finder = g_steal_pointer(&context);
    return NULL;
}
