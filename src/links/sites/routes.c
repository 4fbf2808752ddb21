/* A route is a page's address below its site, with no slash at either end and no extension. */
#include "links/sites/routes.h"

#include "base/file.h"
#include "base/pattern.h"
#include "base/text.h"
#include "edit/project_files.h"
#include "links/markup/front_matter.h"

enum { MOST_BASE_PARTS = 3 };

struct lp_routes {
    GHashTable *files;   /* a route -> its file */
    GHashTable *own;     /* a file -> its route */
    GHashTable *parents; /* the set of routes that have pages below them */
    GHashTable
        *namesakes; /* a base name, also without its extension -> its file, or "" for several */
};

void lp_routes_free(lp_routes *routes)
{
    if (!routes)
        return;
    g_hash_table_unref(routes->files);
    g_hash_table_unref(routes->own);
    g_hash_table_unref(routes->parents);
    g_hash_table_unref(routes->namesakes);
    g_free(routes);
}

static char *rewrite(lp_pattern *pattern, const char *text, const char *replacement)
{
    char *rewritten = g_regex_replace(lp_pattern_regex(pattern), text, -1, 0, replacement, 0, NULL);
    return rewritten ? rewritten : g_strdup(text);
}

/* `path` is relative to `folder`, which is a route. */
static char *route_of(const lp_docs_site *site, const char *folder, const char *path)
{
    static lp_pattern ending = {
        .text = "(/(_?index|README|readme))?(\\.(html|mdx?|markdown|rst|ipynb|adoc))?$"};
    g_autofree char *base = g_strconcat("/", folder, NULL),
                    *whole = g_canonicalize_filename(path, base);
    g_autofree char *bare = rewrite(&ending, whole, "");
    const char *route = bare + strspn(bare, "/");
    return site->dialect.generator == LP_HUGO ? g_strdelimit(g_ascii_strdown(route, -1), " ", '-')
                                              : g_strdup(route);
}

/* The part of a route that its address leaves out: a version, a language or a plug-in's folder. */
static char *tree_of(const lp_docs_site *site, const char *route)
{
    static lp_pattern docusaurus = {
        .text = "^([^/]*versioned_docs/[^/]+|i18n/[^/]+/[^/]+/[^/]+|src/pages|[^/]+).*"};
    static lp_pattern language = {.text = "^(?:([a-z]{2}(?:-[a-zA-Z]{2,4})?)/)?.*"};
    return rewrite(site->dialect.generator == LP_DOCUSAURUS ? &docusaurus : &language, route,
                   "\\1");
}

/* Takes the route. */
static void add_route(lp_routes *routes, char *route, const char *file)
{
    for (const char *slash = route; (slash = strchr(slash + (*slash == '/'), '/'));)
        g_hash_table_add(routes->parents, g_strndup(route, (size_t)(slash - route)));
    if (g_hash_table_contains(routes->files, route))
        g_free(route);
    else
        g_hash_table_insert(routes->files, route, g_strdup(file));
}

/* Front matter may give the last part of a page's route, or all of it, and add more. */
static char *read_route(const lp_docs_site *site, lp_routes *routes, const char *file,
                        const char *inner)
{
    static lp_pattern ordering = {.text = "(^|/)\\d+ *[-_.]+ *(?=[^-_.\\s\\d])"};
    static lp_pattern collection = {.text = "(^|/)_(?=[^/]*/)"};
    static lp_pattern language = {.text = "\\.[a-z]{2}(-[a-z]{2})?(?=\\.md$)"};
    lp_generator generator = site->dialect.generator;
    g_autofree char *path = generator == LP_DOCUSAURUS ? rewrite(&ordering, inner, "\\1")
                            : generator == LP_JEKYLL   ? rewrite(&collection, inner, "\\1")
                            : generator == LP_HUGO     ? rewrite(&language, inner, "")
                                                       : g_strdup(inner);
    g_autofree char *plain = route_of(site, "", path), *folder = g_path_get_dirname(path);
    if (generator != LP_DOCUSAURUS && generator != LP_HUGO && generator != LP_JEKYLL)
        return g_steal_pointer(&plain);
    g_autoptr(GString) read = lp_file_read_text(file, NULL);
    g_autofree char *tree = tree_of(site, path);
    const char *text = read ? read->str : "";
    size_t length = lp_front_matter_length(text);
    g_auto(GStrv) aliases =
        lp_front_matter_list(text, length, generator == LP_HUGO ? "aliases" : "redirect_from");
    for (char **alias = aliases; *alias; alias++)
        add_route(routes, route_of(site, folder, *alias), file);
    static const char *const keys[][2] = {[LP_DOCUSAURUS] = {"slug", "id"},
                                          [LP_HUGO] = {"url", "slug"},
                                          [LP_JEKYLL] = {"permalink", "permalink"}};
    g_autofree char *given = lp_front_matter_value(text, length, keys[generator][0]);
    bool is_whole =
        given && (*given == '/' || generator != LP_DOCUSAURUS || lp_text_equal(tree, "blog"));
    given = given ? given : lp_front_matter_value(text, length, keys[generator][1]);
    g_autofree char *name = g_path_get_basename(plain), *folder_name = g_path_get_basename(folder);
    if (generator == LP_DOCUSAURUS && lp_text_equal(name, folder_name))
        add_route(routes, route_of(site, "", folder), file);
    if (!given)
        return g_steal_pointer(&plain);
    g_autofree char *above = g_path_get_dirname(generator == LP_HUGO ? plain : path);
    return route_of(site,
                    !is_whole                    ? above
                    : generator == LP_DOCUSAURUS ? tree
                                                 : "",
                    given + strspn(given, "/"));
}

static void add_namesake(lp_routes *routes, char *name, const char *file)
{
    g_hash_table_insert(routes->namesakes, name,
                        g_strdup(g_hash_table_contains(routes->namesakes, name) ? "" : file));
}

static bool any_file(const char *path G_GNUC_UNUSED)
{
    return true;
}

static const lp_routes *routes_of(lp_docs_site *site)
{
    if (site->routes)
        return site->routes;
    lp_routes *routes = site->routes = g_new(lp_routes, 1);
    GHashTable **tables[] = {&routes->files, &routes->own, &routes->parents, &routes->namesakes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                           tables[i] == &routes->parents ? NULL : g_free);
    g_auto(GStrv) files = lp_project_files_list((const char *[]){site->content, site->more, NULL},
                                                NULL, any_file, NULL);
    for (char **file = files; file && *file; file++) {
        add_namesake(routes, g_path_get_basename(*file), *file);
        if (lp_format_of(*file) == LP_NO_FORMAT)
            continue;
        g_autofree char *inner = lp_path_is_within(*file, site->content)
                                     ? g_strdup(*file + strlen(site->content) + 1)
                                     : g_strconcat("docs", *file + strlen(site->more), NULL);
        char *route = read_route(site, routes, *file, inner);
        add_namesake(routes, g_path_get_basename(route), *file);
        g_hash_table_insert(routes->own, g_strdup(*file), g_strdup(route));
        g_hash_table_remove(routes->files, route);
        add_route(routes, route, *file);
    }
    return routes;
}

const char *lp_routes_namesake(lp_docs_site *site, const char *name)
{
    const char *file = g_hash_table_lookup(routes_of(site)->namesakes, name);
    return file && *file ? file : NULL;
}

static char *existing(const char *folder, const char *path)
{
    g_autofree char *whole = g_build_filename(folder, path, NULL);
    return g_file_test(whole, G_FILE_TEST_IS_REGULAR) ? g_canonicalize_filename(whole, NULL) : NULL;
}

typedef struct {
    lp_docs_site *site;
    const char *tree;   /* the source's */
    bool has_parent;    /* some reading of the link leads among known pages */
    bool is_redirected; /* or the site's settings name it */
} search;

static char *find_page(search *s, const char *route)
{
    const lp_routes *routes = routes_of(s->site);
    const char *file = g_hash_table_lookup(routes->files, route);
    if (file)
        return g_strdup(file);
    /* Hugo makes a list of the pages in a section. */
    if (s->site->dialect.generator == LP_HUGO && g_hash_table_contains(routes->parents, route))
        return g_strdup(s->site->content);
    g_autofree char *parent = g_path_get_dirname(route);
    s->has_parent |= g_hash_table_contains(routes->parents, parent);
    s->is_redirected |= strstr(s->site->settings, route) != NULL;
    return NULL;
}

/* An address may start with a base that the settings name, and leave out its page's tree. */
static char *find_from_top(search *s, const char *path)
{
    lp_docs_site *site = s->site;
    const char *trees[] = {"", s->tree, "docs", "src/pages", "en"};
    bool has_trees = site->dialect.generator == LP_DOCUSAURUS || site->dialect.generator == LP_HUGO;
    for (int parts = 0; parts <= MOST_BASE_PARTS; parts++) {
        path += strspn(path, "/");
        char *file = NULL;
        for (size_t i = 0; !file && i < (has_trees ? G_N_ELEMENTS(trees) : 1); i++) {
            g_autofree char *route = route_of(site, trees[i], path),
                            *tree = g_build_filename(site->content, trees[i], NULL);
            file = existing(tree, path);
            file = file ? file : find_page(s, route);
        }
        file = file || !site->more ? file : existing(site->more, path);
        for (char **folder = site->assets; !file && *folder; folder++)
            file = existing(*folder, path);
        g_autofree char *part = g_strdup_printf("/%.*s", (int)strcspn(path, "/"), path);
        if (file || !*path || !(strstr(site->settings, part) || lp_text_equal(part, "/docs")))
            return file;
        path += strlen(part) - 1;
    }
    return NULL;
}

static char *find_relative(search *s, const char *source, const char *own, const char *link)
{
    lp_generator generator = s->site->dialect.generator;
    g_autofree char *folder = g_path_get_dirname(source), *above = g_path_get_dirname(own);
    static lp_pattern served_ending = {.text = "\\.html$"};
    g_autofree char *bare = rewrite(&served_ending, link, "");
    /* MkDocs and Hugo turn only a file's own name into an address, and serve each page as a folder.
     */
    bool are_folders = generator == LP_MKDOCS
                           ? !strstr(s->site->settings, "use_directory_urls: false")
                           : generator == LP_HUGO;
    static const char *const endings[] = {".md",    ".mdx",      ".rst",      ".adoc",
                                          ".ipynb", "/index.md", "/README.md"};
    char *file = NULL;
    for (size_t i = 0;
         !file && !(are_folders && generator == LP_MKDOCS) && i < G_N_ELEMENTS(endings); i++) {
        g_autofree char *name = g_strconcat(bare, endings[i], NULL);
        file = existing(folder, name);
    }
    bool may_be_folder = generator != LP_VITEPRESS && generator != LP_MDBOOK;
    g_autofree char *name = g_path_get_basename(source);
    bool is_index =
        g_str_has_prefix(name + (*name == '_'), "index.") || g_str_has_prefix(name, "README.");
    const char *bases[] = {is_index || may_be_folder ? own : NULL,
                           are_folders || (is_index && !may_be_folder) ? NULL : above};
    for (size_t i = 0; !file && i < G_N_ELEMENTS(bases); i++) {
        g_autofree char *base = bases[i] ? g_strconcat("/", bases[i], NULL) : NULL;
        g_autofree char *whole = base ? g_canonicalize_filename(link, base) : NULL;
        file = whole ? find_from_top(s, whole) : NULL;
    }
    /* Docusaurus also tries a file's name from the top of its documents. */
    return file || !(generator == LP_DOCUSAURUS || s->site->rewrites_links) || *link == '.'
               ? file
               : find_from_top(s, link);
}

static bool has_top_folder(const lp_docs_site *site, const char *link)
{
    g_autofree char *top = g_strndup(link, 1 + strcspn(link + 1, "/"));
    for (char **folder = site->assets; *folder; folder++) {
        g_autofree char *path = g_strconcat(*folder, top, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_DIR))
            return true;
    }
    return false;
}

static char *find_in_repository(lp_docs_site *site, const char *source, const char *link,
                                bool is_route, const char **doubt)
{
    g_autofree char *folder = g_path_get_dirname(source),
                    *whole = g_canonicalize_filename(link, folder);
    g_autofree char *top = g_build_filename(site->repository, ".git", NULL);
    g_autofree char *rooted = *link == '/' ? g_strconcat(site->repository, link, NULL) : NULL;
    if (rooted && g_file_test(rooted, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&rooted);
    g_autofree char *route = route_of(site, "", link), *name = g_path_get_basename(route);
    if (!rooted && !lp_path_is_within(whole, site->repository) &&
        (is_route || g_file_test(top, G_FILE_TEST_EXISTS)))
        *doubt = "it leaves the repository, so only its host can resolve it";
    else if (rooted ? is_route || !(lp_format_of(link) > LP_HTML || has_top_folder(site, link))
                    : is_route && g_hash_table_contains(routes_of(site)->namesakes, name))
        *doubt = LP_ONLY_A_BUILD;
    return NULL;
}

char *lp_routes_find(lp_docs_site *site, const char *source, const char *link, const char **doubt)
{
    static lp_pattern file_name = {.text = "\\.(?!html$)[a-zA-Z][a-zA-Z0-9]{0,7}$"};
    lp_generator generator = site->dialect.generator;
    bool is_route = !lp_pattern_finds(&file_name, link);
    *doubt = NULL;
    if (g_str_has_suffix(link, ".md/")) {
        g_autofree char *bare = g_strndup(link, strlen(link) - 1),
                        *folder = g_path_get_dirname(source);
        return existing(*link == '/' ? site->content : folder, bare);
    }
    if (!*link)
        return NULL;
    if (generator == LP_GITHUB)
        return find_in_repository(site, source, link, is_route, doubt);
    const char *own = g_hash_table_lookup(routes_of(site)->own, source);
    g_autofree char *tree = tree_of(site, own ? own : "");
    search s = {site, tree, false, false};
    char *file =
        *link == '/' ? find_from_top(&s, link) : find_relative(&s, source, own ? own : "", link);
    if (file || (*link == '/' && (file = existing(site->repository, link))))
        return file;
    g_autofree char *folder = g_path_get_dirname(source),
                    *whole = g_canonicalize_filename(link, folder);
    bool stays = *link != '/' &&
                 (lp_path_is_within(whole, site->content) || lp_path_is_within(whole, site->more));
    bool is_sure = is_route
                       ? *link == '/' ? s.has_parent : stays || s.has_parent
                       : *link != '/' || lp_format_of(link) > LP_HTML || has_top_folder(site, link);
    /* A part that other pages include has its links resolved from those. */
    bool is_partial =
        strstr(source + strlen(site->folder) * lp_path_is_within(source, site->folder), "/_") &&
        generator != LP_JEKYLL && !strstr(source, "/_index.");
    bool is_made = is_route && ((site->rewrites_links && *link != '/') ||
                                (generator == LP_DOCUSAURUS && strstr(link, "/blog")));
    is_made |= generator == LP_MDBOOK && g_str_has_suffix(link, "print.html");
    /* A collection makes pages of any files, and a theme may resolve links in its own way. */
    g_autofree char *collection =
        g_strdup_printf("%s/_%.*s", site->content, (int)strcspn(link + 1, "/"), link + 1);
    is_made |=
        generator == LP_JEKYLL && *link == '/' && g_file_test(collection, G_FILE_TEST_IS_DIR);
    is_made |= generator == LP_HUGO && *link != '/' && strstr(site->settings, "module");
    /* A preprocessor may take any word for an address. */
    is_made |= generator == LP_MDBOOK && site->dialect.adds_ids && !strchr(link, '/') &&
               !lp_format_of(link);
    if (!is_sure || is_made || site->adds_pages || is_partial || generator == LP_ANTORA ||
        (is_route && generator == LP_SPHINX && strstr(link, ".html")))
        *doubt = LP_ONLY_A_BUILD;
    else if (s.is_redirected && is_route)
        *doubt = "the site's settings name it, perhaps for a redirect";
    return NULL;
}
