#include "fix/reading/test_scope.h"

#include <stdlib.h>

#define SETUP_WORDS                                                                                \
    "__init__ constructor initialize setUp setUpClass setup setup_method setup_class "             \
    "setup_module "                                                                                \
    "setup_function tearDown teardown_method autouse before beforeEach beforeAll after afterEach " \
    "Before BeforeEach BeforeAll BeforeMethod BeforeClass SetUp OneTimeSetUp TestInitialize "      \
    "testsetup suitesetup"

/* A line with the deeper lines after it, and any decorators before it. */
typedef struct block block;
struct block {
    const lp_source *source;
    block *parent, *first_child, *next_sibling;
    int first, header, header_end, end; /* tokens */
    const char *name;                   /* that it defines, or NULL */
    bool is_class, is_namespace;
};

struct lp_test_scope {
    GHashTable *blocks;  /* lp_source -> GPtrArray of block, in order */
    GHashTable *by_name; /* name -> GPtrArray of block */
    GHashTable *trails;  /* a test's name -> trail */
};

typedef struct {
    const lp_test_scope *reach;
    const block *test;
    GHashTable *names, *whole, *open; /* mentioned; blocks that may run; classes that are in use */
    GPtrArray *pending;
} trail;

static bool header_has(const block *b, const char *words)
{
    for (int i = b->first; i < b->header_end; i++)
        if (lp_text_has_word(words, lp_source_token(b->source, i)->name))
            return true;
    return false;
}

static void name_block(block *b)
{
    const lp_source *source = b->source;
    if (source->language == LP_ROBOT) {
        b->name = b->parent ? NULL : lp_source_token(source, b->header)->name;
        return;
    }
    bool in_class = b->parent && b->parent->is_class;
    for (int i = b->header; i < b->header_end && !b->name; i++) {
        if (lp_source_is(source, i, "class def function module namespace")) {
            b->is_class = lp_source_is(source, i, "class");
            b->is_namespace =
                lp_source_is(source, i, "module namespace") && !lp_source_is(source, i + 1, ".");
            b->name = lp_source_token(source, i + (lp_source_is(source, i + 2, ".") ? 3 : 1))->name;
        } else if (lp_source_is(source, i, "= : => ; {") ||
                   (in_class && lp_source_is(source, i, "("))) {
            b->name = lp_source_token(source, i - 1)->name;
            return;
        } else if (lp_source_is(source, i, "(")) {
            return;
        }
    }
}

/* The token after the decorators at `index`: @a.b(...) or C#'s [...]. */
static int after_decorators(const lp_source *source, int index)
{
    const char *opener = source->language == LP_CSHARP ? "["
                         : source->language == LP_RUBY ? ""
                                                       : "@";
    while (lp_source_is(source, index, opener)) {
        while (*opener == '@' && lp_source_is(source, index, "@ ."))
            index += 2;
        if (lp_source_is(source, index, "( [")) {
            do
                index = lp_source_argument_end(source, index + 1);
            while (lp_source_is(source, index, ","));
            index++;
        }
    }
    return MIN(index, lp_source_count(source) - 1);
}

static void add_to_list(GHashTable *lists, const char *key, block *b)
{
    if (!g_hash_table_contains(lists, key))
        g_hash_table_insert(lists, (char *)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(lists, key), b);
}

static GPtrArray *read_blocks(lp_test_scope *reach, const lp_source *source)
{
    GPtrArray *blocks = g_ptr_array_new_with_free_func(g_free);
    block *open = NULL;
    for (int i = 0; i < lp_source_count(source); i++) {
        int indent = lp_source_token(source, i)->indent;
        bool continues = lp_source_is(source, i, ") ] } { end");
        if (indent < 0)
            continue;
        for (; open && lp_source_token(source, open->first)->indent >= indent + continues;
             open = open->parent)
            open->end = i;
        if (continues)
            continue;
        block *b = g_new(block, 1);
        int header = after_decorators(source, i);
        *b = (block){source, open,   NULL,       open ? open->first_child : NULL,
                     i,      header, header + 1, .end = lp_source_count(source)};
        while (lp_source_token(source, b->header_end)->indent < 0)
            b->header_end++;
        name_block(b);
        if (b->name)
            add_to_list(reach->by_name, b->name, b);
        if (open)
            open->first_child = b;
        g_ptr_array_add(blocks, open = b);
        i = b->header_end - 1;
    }
    return blocks;
}

static void free_trail(void *data)
{
    trail *t = data;
    g_hash_table_unref(t->names);
    g_hash_table_unref(t->whole);
    g_hash_table_unref(t->open);
    g_ptr_array_unref(t->pending);
    g_free(t);
}

lp_test_scope *lp_test_scope_new(const GPtrArray *sources)
{
    lp_test_scope *reach = g_new(lp_test_scope, 1);
    *reach = (lp_test_scope){
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_trail),
    };
    for (guint i = 0; i < sources->len; i++)
        g_hash_table_insert(reach->blocks, sources->pdata[i],
                            read_blocks(reach, sources->pdata[i]));
    return reach;
}

void lp_test_scope_free(lp_test_scope *reach)
{
    if (!reach)
        return;
    g_hash_table_unref(reach->blocks);
    g_hash_table_unref(reach->by_name);
    g_hash_table_unref(reach->trails);
    g_free(reach);
}

static const block *block_at(const lp_test_scope *reach, const lp_source *source, int token)
{
    const GPtrArray *blocks = g_hash_table_lookup(reach->blocks, source);
    const block *found = NULL;
    for (guint low = 0, high = blocks->len; low < high;) {
        guint middle = (low + high) / 2;
        if (((block *)blocks->pdata[middle])->first > token) {
            high = middle;
        } else {
            found = blocks->pdata[middle];
            low = middle + 1;
        }
    }
    while (found && found->end <= token)
        found = found->parent;
    return found;
}

static bool looks_like_test(const block *b)
{
    const lp_source *source = b->source;
    if (b->is_class || b->is_namespace)
        return false;
    if (source->language == LP_PYTHON)
        return b->name && g_str_has_prefix(b->name, "test") && header_has(b, "def");
    if (source->language == LP_JAVA || source->language == LP_CSHARP)
        return b->header > b->first &&
               header_has(b, "Test ParameterizedTest TestCase TestMethod Fact Theory");
    return lp_source_is(source, b->header, "test it scenario") &&
           !lp_source_is(source, b->header + 2, "describe use extend step " SETUP_WORDS);
}

bool lp_test_scope_is_in_a_test(const lp_test_scope *reach, const lp_source *source, int token)
{
    for (const block *b = block_at(reach, source, token); b; b = b->parent)
        if (looks_like_test(b))
            return true;
    return false;
}

/* A runner's path may start from another folder than ours. */
static bool is_in_file(const lp_source *source, const char *file)
{
    const char *slash = strrchr(file, '/');
    if (!g_str_has_suffix(source->patch->path, slash ? slash + 1 : file))
        return false;
    g_autofree char *path = g_canonicalize_filename(source->patch->path, NULL);
    g_autofree char *tail = g_canonicalize_filename(file, "/");
    g_autofree char *real = realpath(file, NULL), *own = realpath(path, NULL);
    return real ? lp_text_equal(real, own) : g_str_has_suffix(path, tail);
}

/* Whether the block, or the title that it starts with, is the last part of the test's name. */
static bool is_named_by(const block *b, const char *test_name)
{
    if (b->source->language == LP_ROBOT) {
        g_autofree char *name = lp_robot_name(test_name);
        return b->name && *b->name && g_str_has_suffix(name, b->name);
    }
    for (int i = b->header; !b->name && looks_like_test(b) && i < b->header + 5; i++)
        if (lp_source_token(b->source, i)->type == LP_TOKEN_STRING)
            return g_str_has_suffix(test_name, lp_source_token(b->source, i)->text);
    g_autofree char *name = g_strndup(test_name, strcspn(test_name, "[("));
    if (!b->name || !g_str_has_suffix(g_strchomp(name), b->name))
        return false;
    name[strlen(name) - strlen(b->name)] = '\0';
    /* Two classes of one file may have tests of one name. */
    const char *owner = b->parent && b->parent->is_class ? b->parent->name : NULL;
    return !*name || (strchr(":.# ", name[strlen(name) - 1]) && (!owner || strstr(name, owner)));
}

/* The one block with the test's name; among several, or with none, the one at its line. */
static const block *find_test(const lp_test_scope *reach, const lp_test *test)
{
    const char *colons = strstr(test->name, "::");
    g_autofree char *file = *test->file || !colons
                                ? g_strdup(test->file)
                                : g_strndup(test->name, (size_t)(colons - test->name));
    const block *named = NULL, *at_line = NULL;
    guint count = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, reach->blocks);
    for (void *source, *list; g_hash_table_iter_next(&each, &source, &list);) {
        const GPtrArray *blocks = list;
        lp_patch *patch = ((lp_source *)source)->patch;
        if (*file && !is_in_file(source, file))
            continue;
        for (guint i = 0; i < blocks->len; i++) {
            const block *b = blocks->pdata[i];
            bool has_name = b->first_child && !b->is_class && is_named_by(b, test->name);
            named = has_name ? b : named;
            count += has_name;
            if (*file && (has_name || looks_like_test(b)) &&
                (int)lp_patch_line(patch, lp_source_token(source, b->first)->start) <= test->line &&
                test->line <= (int)lp_patch_line(patch, lp_source_token(source, b->end - 1)->start))
                at_line = b;
        }
    }
    return count == 1 ? named : at_line;
}

static bool is_available(const trail *t, const block *b)
{
    return !b->parent || b->parent->is_namespace || g_hash_table_contains(t->open, b->parent);
}

static void mention(trail *t, const lp_source *source, int first, int end)
{
    for (int i = first; i < end; i++) {
        const char *name = lp_source_token(source, i)->name;
        const GPtrArray *blocks = name ? g_hash_table_lookup(t->reach->by_name, name) : NULL;
        if (!blocks)
            continue;
        /* A file's own definition hides those of other files. */
        bool is_own = false, bare = !lp_source_is(source, i - 1, ". ::");
        for (guint j = 0; bare && j < blocks->len; j++)
            is_own |= ((block *)blocks->pdata[j])->source == source &&
                      !((block *)blocks->pdata[j])->parent;
        if (!is_own && !g_hash_table_add(t->names, (char *)name))
            continue;
        for (guint j = 0; j < blocks->len; j++) {
            block *b = blocks->pdata[j];
            if ((!is_own || b->source == source) && is_available(t, b))
                g_ptr_array_add(t->pending, b);
        }
    }
}

static void open_block(trail *t, const block *b)
{
    if (!g_hash_table_add(t->open, (void *)b))
        return;
    mention(t, b->source, b->first, b->header_end);
    for (block *child = b->first_child; child; child = child->next_sibling)
        if (header_has(child, SETUP_WORDS) ||
            (child->name && g_hash_table_contains(t->names, child->name)))
            g_ptr_array_add(t->pending, child);
}

static void follow(trail *t)
{
    for (const block *b = t->test->parent; b; b = b->parent)
        open_block(t, b);
    GHashTableIter each;
    g_hash_table_iter_init(&each, t->reach->blocks);
    for (void *source, *list; g_hash_table_iter_next(&each, &source, &list);) {
        const GPtrArray *blocks = list;
        if (source != t->test->source &&
            !g_str_has_suffix(((lp_source *)source)->patch->path, "conftest.py"))
            continue;
        for (guint i = 0; i < blocks->len; i++)
            if (!((block *)blocks->pdata[i])->parent && header_has(blocks->pdata[i], SETUP_WORDS))
                g_ptr_array_add(t->pending, blocks->pdata[i]);
    }
    g_ptr_array_add(t->pending, (void *)t->test);
    while (t->pending->len) {
        const block *b = g_ptr_array_steal_index(t->pending, t->pending->len - 1);
        if (b->is_class || b->is_namespace)
            open_block(t, b);
        else if ((b == t->test || !looks_like_test(b)) && g_hash_table_add(t->whole, (void *)b))
            mention(t, b->source, b->first, b->end);
    }
}

lp_in_scope lp_test_scope_of(lp_test_scope *reach, const lp_test *test, const lp_source *source,
                             int token)
{
    trail *t = g_hash_table_lookup(reach->trails, test->name);
    if (!t) {
        t = g_new(trail, 1);
        *t = (trail){reach,
                     find_test(reach, test),
                     g_hash_table_new(g_str_hash, g_str_equal),
                     g_hash_table_new(NULL, NULL),
                     g_hash_table_new(NULL, NULL),
                     g_ptr_array_new()};
        g_hash_table_insert(reach->trails, g_strdup(test->name), t);
        if (t->test)
            follow(t);
    }
    for (const block *b = block_at(reach, source, token); b; b = b->parent)
        if (g_hash_table_contains(t->whole, b))
            return b == t->test ? LP_IN_TEST_BODY : LP_IN_SCOPE;
    return LP_OUT_OF_SCOPE;
}
