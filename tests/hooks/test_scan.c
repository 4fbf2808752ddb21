#include "support/support.h"

#include "fuzz/hooks_laws.h"

/* In a row's text, "§" stands where a tag's hook goes and "¶" where a root's does. A "=" after
 * either means that the hook has a value. */
static const struct scan_case {
    const char *name, *path, *text;
    guint skips;
} cases[] = {
    {"roots and tags", "a.html", "<p¶><b§>a</b></p><p¶>", 0},
    {"a whole page", "a.html",
     "<!doctype html><html¶><head><title><b></title><meta a><link a></head><body§>", 0},
    {"capitals", "a.html", "<TABLE¶><TR§><TD§>", 0},
    {"items end themselves", "a.html", "<li¶><b§>a</b><li¶>b", 0},
    {"a bracket in quotes", "a.html", "<a title='a > b'¶>", 0},
    {"slashes", "a.html", "<br¶/><br¶ /><a href=/x/¶></a><img src='x'¶/>", 0},
    {"a tag over several lines", "a.html", "<a\r\n  href='x'¶\r\n>", 0},
    {"spaces around an equals sign", "a.html", "<a b = c¶ >", 0},
    {"a missing value", "a.html", "<a¶ href=>", 0},
    {"comments", "a.html", "<!-- <b> --><!--[if IE]><b><![endif]--><!--><i¶>", 0},
    {"raw text", "a.html",
     "<script>if (a<b) s = '<p>'</script><style>a>b{}</style><textarea¶><b></textarea><i¶>", 0},
    {"a slash does not end a script", "a.html", "<script src=a />'<b>'</script><i¶>", 0},
    {"drawings", "a.html",
     "<svg viewBox='0 0 1 1'¶><a><path/></a><title/><foreignObject><p§></p></foreignObject></svg>",
     0},
    {"names that are not HTML", "a.html", "<ann@example.com> <VirtualHost> <o:p> <my-card¶>", 0},
    {"PHP", "a.html", "<?php $a->b; echo '<b>' ?><a <?= $a->b ?>¶>", 0},
    {"XHTML", "a.xhtml", "<?xml version='1.0'?><html¶=><br§=/></html>", 0},
    {"hooks are kept", "a.html", "<p x-test-tpl-1><b x934107962964-x-test-hook-10 id=a><i§>", 0},
    {"a hook's name in a value", "a.html", "<p title='a x-test-hook-1 b'¶>", 0},
    {"a byte order mark and Latin-1", "a.html", "\xEF\xBB\xBF<p title=\xE9¶>", 0},
    {"an unclosed quote", "a.html", "<p¶><a title='x><b>", 1},
    {"an unclosed comment", "a.html", "<p¶><!-- <b>", 1},
    {"a script with no script tag", "a.twig", "for (;i <b; i++) if (x >y) f(n <a) && m > 1", 2},
    {"less than", "a.html", "<p¶>1 <a 2</p>", 1},

    {"a bracket in an expression", "a.twig", "<td class=\"{{ n > 1 ? 'a' : \"b\" }}\"¶>", 0},
    {"nested quotes", "a.html", "<img src=\"{% static \"a.png\" %}\"¶>", 0},
    {"nested braces", "a.twig", "<a {{ f({a: {b: '>'}}) }}¶>", 0},
    {"a branch in a tag", "a.html", "<li{% if on %} class='x'{% endif %}¶>", 0},
    {"a value for each branch", "a.html", "<a id={% if a %}'x'{% else %}'y'{% endif %} b¶>", 0},
    {"a quote for each branch", "a.html", "<a id='{% if a %}x'{% else %}y'{% endif %}¶>", 0},
    {"computed names", "a.html", "<h{{ n }}¶></h{{ n }}><body{{ attrs }}¶>", 0},
    {"a wholly computed name", "a.html", "<{{ tag }} a¶></{{ tag }}>", 0},
    {"an address in angle brackets", "a.html", "Ann <{{ address }}>", 0},
    {"a value that may be empty", "a.html", "<a¶ href={{ url }}>", 0},
    {"a trimmed end", "a.html", "<a id='a'¶ {% if a %}b{% endif -%} >", 0},
    {"trimmed on both sides", "a.html", "<a id='a'¶= {{- attrs -}}>", 0},
    {"statements on lines of their own", "a.html", "<a b¶\n{% if c %}\nd\n{% endif %}\n>", 0},
    {"two ends", "a.html", "<a {% if u %}href='u'>{% else %}>{% endif %}<b¶>", 1},
    {"two starts", "a.html", "{% if u %}<a{% else %}<b{% endif %}>", 2},
    {"unbalanced tags", "a.html", "{% if u %}<a¶>{% else %}<i¶>{% endif %}x", 0},
    {"Django messages", "a.html", "{% blocktranslate %}<b>a</b>{% endblocktranslate %}<i¶>", 1},
    {"Jinja messages", "a.html", "{% trans 'a' %}<p¶>{% trans n=1 %}<b>{% endtrans %}", 1},
    {"filtered text", "a.html", "{% filter escape %}<b></b>{% endfilter %}<i¶>", 1},
    {"a harmless filter", "a.twig", "{% apply spaceless %}<b¶>{% endapply %}", 0},
    {"strings and comments", "a.html",
     "{{ '<b>%s</b>'|format(x) }}{# <b> #}{% comment %}<b>{% endcomment %}{% if n <a %}", 0},
    {"verbatim", "a.html", "{% verbatim %}<b¶>{{</b>{% endverbatim %}{{ '<b>' }}", 0},
    {"raw", "a.j2", "{%- raw %}{# <b¶> #}{% endraw %}", 0},
    {"code in a script", "a.html", "<script>{{ '</script><b>' }}</script>", 0},
    {"blocks have roots", "a.html", "<body¶>{% block a %}<p¶><b§></b></p>{% endblock %}<p§>", 0},
    {"a block with no body", "a.twig", "<p¶>{% block a 'b' %}<b§>", 0},
    {"text", "a.txt.twig", "<b>", 1},
    {"XML", "feed.twig", "<?xml version='1.0'?><a>", 1},
    {"a mail", "emails/welcome.html", "<p>Hello", 1},
    {"a page about mail", "account/email.html", "<form¶>", 0},

    {"FreeMarker in a tag", "a.ftl", "<input <#if (n > 1)>disabled</#if>¶>", 0},
    {"FreeMarker values", "a.html", "<#-- <b> --><a b=\"${c(\"}>\")}\"¶><@m a='<b>'/>", 0},
    {"FreeMarker in square brackets", "a.ftl", "[#if a <b]<i¶>[/#if]", 0},
    {"FreeMarker unparsed", "a.ftl", "<#noparse>${<b¶>}</#noparse>${'<b>'}", 0},

    {"Smarty in a tag", "a.tpl", "<a {$a->b} c=\"{f x=\">\"}\"¶>", 0},
    {"Smarty text", "a.tpl", "{* <b> *}{ <i¶></i> }{literal}{<b¶>}{/literal}", 0},
    {"Smarty messages", "a.html", "{t}<b>a</b>{/t}", 1},

    {"Handlebars eats the space", "a.hbs", "<li{{#if a}} id='x'{{/if~}}>", 1},
    {"Handlebars, an earlier gap", "a.hbs", "<li¶ a{{#if a}} id='x'{{/if~}}>", 0},
    {"Handlebars comments", "a.html", "{{!-- }} <b> --}}{{! <b> }}{{{a}}}<i¶>", 0},
    {"Ember", "a.hbs", "<Table as |t|><t.row><:a><td {{on 'a' b}} ...attributes¶>", 0},

    {"Angular bindings", "a.html", "<b *ngIf='a > b' [x]=\"c\"¶>{{ a <b }}</b><app-card¶/>", 0},
    {"Angular wrappers", "a.html", "<ng-container><p¶><ng-content/></p></ng-container>", 0},
    {"Angular messages", "a.html", "<p i18n¶><b>a</b> <b>c</b></p><b¶>", 2},
    {"Angular plurals", "a.html", "{n, plural, =1 {<b>a</b>}}<b¶>", 1},
    {"Angular blocks", "a.html", "@if (a <b) {<p¶></p>} @else if (a <i) {<p¶></p>}", 0},
    {"Angular inline", "a.ts",
     "const template = '<b>'; f({template: '<b>'});\n"
     "@Component({a: {template: '<b>'}, template: `<p¶>${'<b>'}<b§></b></p>`}) class A {}",
     0},
    {"Angular inline with escapes", "a.ts", "@Component({template: \"<a b=\\\">\\\"¶\\n>\"})", 0},
    {"Angular inline in pieces", "a.ts", "@Component({template: '<a' + '>'})", 1},

    {"Vue blocks", "a.vue",
     "<script>'<b>'</script><docs><b></docs><template><b :x='i => i'¶>{{ a <b }}</b></template>",
     0},
    {"Vue wrappers", "a.vue",
     "<template><template "
     "v-if='x'><Transition><slot><p¶/></slot></Transition></template></template>",
     0},
    {"Vue components", "a.vue", "<template><Button/><my-card/><component :is='t'¶/></template>", 0},
    {"Vue v-pre", "a.vue", "<template><p v-pre¶>{{ <b§></b> }}</p>{{ '<b>' }}</template>", 0},
    {"Vue in Pug", "a.vue", "<template lang='pug'>p <b></template>", 1},

    {"Svelte expressions", "a.svelte", "<a on:click|once={() => go('}')} b=\"{c ? \">\" : 1}\"¶=>",
     0},
    {"Svelte blocks", "a.svelte", "{#if a <b}<p¶=/>{:else}<p a=b¶=/>{/if}{@html '<b>'}<i¶=/>", 0},
    {"Svelte's own tags", "a.svelte",
     "<svelte:head><title>a</title></svelte:head><Input/><svelte:element this={t}¶=/>", 0},

    {"JSX expressions", "a.jsx", "x = <a onClick={() => go('}', `}${1}`) /* } */}¶=>it's</a>", 0},
    {"JSX nesting", "a.jsx", "x = <><p¶=>{a && <b§=/>}</p><Card icon={<i¶=/>}/></>", 0},
    {"JSX comments", "a.jsx", "x = <a b¶= // c\n/>", 0},
    {"TypeScript's brackets", "a.tsx",
     "useRef<a>(); f = <T extends X>(a: T) => a <b; type G = <a>(x: a) => a; i++ <b; x = <i¶=/>",
     0},
    {"type arguments", "a.tsx", "x = <List<Row<() => 1>> dense><b¶=/></List>", 0},
    {"JavaScript's strings", "a.js", "'<b/>'; `<b/>${<i¶=/>}`; x = /<b'[/]/; a / b; // <b/>", 0},
    {"another renderer", "a.jsx", "x = <mesh><group/></mesh>", 0},
    {"JSX messages", "a.jsx", "x = <Trans><b>a</b></Trans>", 1},
    {"JSX in parentheses", "a.jsx", "x = <p¶=>(a)</p>", 0},
    {"a comment right after a value", "a.html", "<a¶ (b)=''/* <c> */>", 0},
    {"a value after a branch", "a.twig", "<a b\n{% if c %}\n=d\n{% endif %}¶\n>", 0},
    {"a hook that would be misread", "a.svelte", "<b{/>}/", 1},
    {"broken JSX", "a.jsx", "x = <i¶=/>; y = <p><b></p>", 1},
};

static char *replaced(const char *pattern, const char *text, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static void check_scan(void **state)
{
    const struct scan_case *c = *state;
    g_autofree char *text = replaced("(§|¶)=?", c->text, "");
    g_autoptr(lp_template) template =
        lp_template_new(lp_patch_new(c->path, text, strlen(text)), LP_DIALECT_NONE, false);
    for (guint i = 0; i < template->scan->slots->len; i++) {
        const lp_hook_slot *slot = &g_array_index(template->scan->slots, lp_hook_slot, i);
        g_autofree char *mark =
            g_strconcat(slot->root ? "¶" : "§", slot->needs_value ? "=" : "", NULL);
        lp_patch_replace(template->patch, slot->insert_at, slot->insert_at, mark);
    }
    g_autoptr(GString) marked = lp_patch_result(template->patch);
    assert_string_equal(marked->str, c->text);
    assert_int_equal(template->scan->skips->len, c->skips);
    assert_null(hooks_broken_law(c->path, text, strlen(text)));
}

static const struct strip_case {
    const char *name, *path, *text, *want;
} strips[] = {
    {"every spelling", "a.html", "<a x-test-tpl-1 b x9-x-test-hook-2='' x-test-hook-c=d>", "<a b>"},
    {"where none would be added", "a.html", "<ng-container x-test-tpl-1>", "<ng-container>"},
    {"on a line of its own", "a.jsx", "x = <a\r\n  b\r\n  x-test-tpl-1=''\r\n/>",
     "x = <a\r\n  b\r\n/>"},
    {"no space after it", "a.html", "<a x-test-hook-1=''b>", "<a b>"},
    {"text is left", "a.html", "<p> x-test-hook-1 <!-- x-test-hook-1 -->", NULL},
    {"a computed name is left", "a.html", "<p x-test-hook-1{{ n }}>", NULL},
};

static void check_strip(void **state)
{
    const struct strip_case *c = *state;
    g_autoptr(lp_template) template =
        lp_template_new(lp_patch_new(c->path, c->text, strlen(c->text)), LP_DIALECT_NONE, false);
    lp_hooks_strip(template);
    g_autoptr(GString) stripped = lp_patch_result(template->patch);
    assert_string_equal(stripped->str, c->want ? c->want : c->text);
}

static const struct tangle_case {
    const char *name, *path, *piece;
} tangles[] = {
    {"unclosed expressions", "a.twig", "{{ <b>"},     {"unclosed comments", "a.tpl", "{* "},
    {"stray end tags", "a.html", "<b></i>"},          {"nested elements", "a.jsx", "(<b>{"},
    {"nested type parameters", "a.tsx", "<T>({x="},   {"nested strings", "a.svelte", "{`$"},
    {"nested branches", "a.hbs", "<a {{#a}}{{#b}} "},
};

static void check_tangle(void **state)
{
    const struct tangle_case *c = *state;
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < 20000; i++)
        g_string_append(text, c->piece);
    g_autoptr(lp_template) template =
        lp_template_new(lp_patch_new(c->path, text->str, text->len), LP_DIALECT_NONE, false);
    assert_int_equal(template->scan->slots->len, 0);
    assert_true(template->scan->skips->len > 0);
}

/* Pieces of the rows above, spliced at random, make half-valid text in every dialect. */
static void spliced_templates_keep_the_laws(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 4000; round++) {
        g_autoptr(GString) marked = g_string_new(NULL);
        const struct scan_case *row = NULL;
        for (int i = 0; i < 5; i++) {
            row = &cases[g_rand_int_range(random, 0, G_N_ELEMENTS(cases))];
            int length = (int)strlen(row->text);
            int start = g_rand_boolean(random) ? 0 : g_rand_int_range(random, 0, length);
            int end = g_rand_boolean(random) ? length : g_rand_int_range(random, start, length);
            g_string_prepend_len(marked, row->text + start, end - start);
        }
        g_string_replace(marked, "§", "", 0);
        g_string_replace(marked, "¶", "", 0);
        const char *law = hooks_broken_law(row->path, marked->str, marked->len);
        if (law)
            fail_msg("%s, in %s: %s", law, row->path, marked->str);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(spliced_templates_keep_the_laws)};
    return TEST_ROWS(cases, check_scan) + TEST_ROWS(strips, check_strip) +
           TEST_ROWS(tangles, check_tangle) + cmocka_run_group_tests(tests, NULL, NULL);
}
