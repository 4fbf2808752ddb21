#include "mutate/mutate.h"

#include "base/file.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/commands.h"
#include "cli/inputs.h"
#include "cli/progress.h"
#include "mutate/html_writer.h"
#include "page/snapshot.h"

#include <stdio.h>

enum { TRIES = 30, ANY = -1 };

typedef struct {
    int kind, relation; /* the second may be ANY */
} request;

typedef struct {
    lp_html_parser *parser;
    const lp_page *page;
    GArray *targets; /* those named, or else all */
    bool has_named_targets;
    GArray *requests; /* none for a release */
    double strength;  /* negative for none */
    GRand *random;
} plan;

static bool parse_change(const char *text, GArray *requests, lp_error *err)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    request wanted = {ANY, ANY};
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (int kind = 0; kind < LP_CHANGE_KINDS; kind++) {
        g_string_append_printf(kinds, " %s", lp_change_kind_name((lp_change_kind)kind));
        if (lp_text_equal(parts[0], lp_change_kind_name((lp_change_kind)kind)))
            wanted.kind = kind;
    }
    if (wanted.kind == ANY)
        return lp_fail(err, LP_E_INPUT, "'%s' is no kind of change; use one of%s", text,
                       kinds->str);
    for (int relation = 0; relation < LP_RELATIONS; relation++)
        if (lp_text_equal(parts[1], lp_relation_name((lp_relation)relation)))
            wanted.relation = relation;
    if (parts[1] && wanted.relation == ANY)
        return lp_fail(err, LP_E_INPUT,
                       "'%s' is no relationship; use alpha, beta, gamma, delta or epsilon",
                       parts[1]);
    g_array_append_val(requests, wanted);
    return true;
}

static bool find_targets(const lp_page *page, char **locators, GArray *targets, lp_error *err)
{
    for (; *locators; locators++) {
        g_autoptr(GArray) hits = lp_cli_find(page, *locators, NULL, err);
        if (!hits)
            return false;
        g_array_append_vals(targets, hits->data, hits->len);
    }
    return true;
}

static bool apply_requests(const plan *job, lp_mutator *mutator)
{
    for (guint i = 0; i < job->requests->len; i++) {
        request wanted = g_array_index(job->requests, request, i);
        int relation = wanted.relation != ANY          ? wanted.relation
                       : wanted.kind >= LP_CHANGE_WRAP ? LP_RELATION_SELF
                       : wanted.kind >= LP_PAPER_CHANGE_KINDS
                           ? LP_RELATION_TEMPLATE
                           : g_rand_int_range(job->random, 0, LP_RELATIONS);
        int pick = g_rand_int_range(job->random, 0, (int)job->targets->len);
        lp_node target =
            job->has_named_targets ? g_array_index(job->targets, lp_node, pick) : LP_NO_NODE;
        if (!lp_mutator_apply(mutator, (lp_change_kind)wanted.kind, (lp_relation)relation, target))
            return false;
    }
    return true;
}

static bool has_same_elements(const lp_page *a, const lp_page *b)
{
    lp_node other = LP_ROOT;
    LP_EACH_ELEMENT (a, LP_ROOT, element) {
        other = lp_page_next_element(b, LP_ROOT, other);
        if (other == LP_NO_NODE || a->nodes[element].depth != b->nodes[other].depth ||
            !lp_text_equal(a->nodes[element].tag, b->nodes[other].tag))
            return false;
    }
    return lp_page_next_element(b, LP_ROOT, other) == LP_NO_NODE;
}

/* Labels are paths, so HTML will do only if it parses back to the same tree. */
static GString *html_of(const plan *job, const lp_page *page)
{
    g_autoptr(GString) html = lp_html_write(page);
    g_autoptr(lp_page) parsed = lp_html_parse(job->parser, html->str, html->len, NULL, NULL);
    return parsed && has_same_elements(page, parsed) ? g_steal_pointer(&html) : NULL;
}

static bool save(const char *folder, const char *name, const GString *text, lp_error *err)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return lp_file_write(path, text->str, text->len, err);
}

static void set_path(json_object *row, const char *key, const lp_page *page, lp_node element)
{
    g_autofree char *path = lp_page_xpath(page, element);
    lp_json_set_string(row, key, path);
}

static void describe(json_object *row, const lp_change *change)
{
    lp_json_set_string(row, "change", change ? lp_change_kind_name(change->kind) : "mixed");
    lp_json_set_string(row, "relationship", change ? lp_relation_name(change->relation) : "mixed");
}

static GString *cases_of(const plan *job, const lp_mutation *mutation)
{
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < job->targets->len; i++) {
        lp_node old = g_array_index(job->targets, lp_node, i), found = mutation->labels[old];
        if (mutation->doubtful[old] && !job->has_named_targets)
            continue;
        g_autoptr(json_object) row = json_object_new_object();
        set_path(row, "old", job->page, old);
        json_object *paths = found == LP_NO_NODE ? NULL : json_object_new_array();
        g_autofree char *path = paths ? lp_page_xpath(mutation->page, found) : NULL;
        if (paths)
            json_object_array_add(paths, json_object_new_string(path));
        json_object_object_add(row, "new", paths);
        describe(row, mutation->changes->len == 1 ? &g_array_index(mutation->changes, lp_change, 0)
                                                  : NULL);
        lp_json_set_string(row, "labels", "by-construction");
        if (mutation->doubtful[old])
            json_object_object_add(row, "doubtful", json_object_new_boolean(true));
        g_string_append_printf(lines, "%s\n", lp_json_text(row));
    }
    return lines;
}

static GString *changes_of(const plan *job, const lp_mutation *mutation)
{
    GString *lines = g_string_new(NULL);
    for (guint i = 0; i < mutation->changes->len; i++) {
        const lp_change *change = &g_array_index(mutation->changes, lp_change, i);
        g_autoptr(json_object) row = json_object_new_object();
        describe(row, change);
        set_path(row, "target", job->page, change->target);
        set_path(row, "subject", job->page, change->subject);
        g_string_append_printf(lines, "%s\n", lp_json_text(row));
    }
    return lines;
}

static bool write_pair(const plan *job, const GString *old_html, const char *folder, lp_error *err)
{
    for (int i = 0; i < TRIES; i++) {
        g_autoptr(lp_mutator) mutator = lp_mutator_new(job->page, g_rand_int(job->random), err);
        if (!mutator)
            return false;
        if (job->strength >= 0 || !job->requests->len)
            lp_mutator_release(mutator,
                               job->strength >= 0 ? job->strength : g_rand_double(job->random));
        if (!apply_requests(job, mutator))
            continue;
        g_autoptr(lp_mutation) mutation = lp_mutator_result(mutator, err);
        if (!mutation)
            return false;
        g_autoptr(GString) changed =
            old_html ? html_of(job, mutation->page) : lp_snapshot_write(mutation->page);
        if (!changed)
            continue;
        if (!lp_file_make_folder(folder, err))
            return false;
        g_autoptr(GString) old_snapshot = old_html ? NULL : lp_snapshot_write(job->page);
        g_autoptr(GString) cases = cases_of(job, mutation);
        g_autoptr(GString) changes = changes_of(job, mutation);
        return save(folder, old_html ? "old.html" : "old.snapshot",
                    old_html ? old_html : old_snapshot, err) &&
               save(folder, old_html ? "new.html" : "new.snapshot", changed, err) &&
               save(folder, "cases.jsonl", cases, err) &&
               save(folder, "changes.jsonl", changes, err);
    }
    return lp_fail(err, LP_E_INPUT, "the page has no place where these changes fit");
}

static bool write_pairs(const plan *job, const char *out, int count, lp_error *err)
{
    g_autoptr(GDir) existing = g_dir_open(out, 0, NULL);
    if (existing && g_dir_read_name(existing))
        return lp_fail(err, LP_E_INPUT, "%s is not empty; give --out a new folder", out);
    if (!job->targets->len)
        return lp_fail(err, LP_E_INPUT, "the page has no control or text to aim a change at");
    g_autoptr(GString) old_html = job->page->has_layout ? NULL : html_of(job, job->page);
    lp_progress progress = {.label = "Changing the page"};
    bool written = true;
    for (int i = 1; written && i <= count; i++) {
        g_autofree char *folder = g_strdup_printf("%s/%04d", out, i);
        lp_progress_show(&progress, (size_t)i, (size_t)count);
        written = write_pair(job, old_html, folder, err);
    }
    lp_progress_clear(&progress);
    if (written)
        printf("Wrote %d labelled %s to %s\n", count, count == 1 ? "pair" : "pairs", out);
    return written;
}

int lp_command_mutate(int argc, char **argv)
{
    g_autofree char *out = NULL;
    g_auto(GStrv) changes = NULL;
    int seed = 1, count = 1;
    double strength = -1;
    const GOptionEntry options[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "A new folder for the pairs", "DIR"},
        {"count", 0, 0, G_OPTION_ARG_INT, &count, "How many changed pages (1)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "The same seed gives the same pages (1)", "N"},
        {"change", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &changes,
         "Make this change, not a release; may be repeated", "KIND[:RELATIONSHIP]"},
        {"strength", 0, 0, G_OPTION_ARG_DOUBLE, &strength,
         "Make a release, from 0 (a patch) to 1 (a redesign)", "X"},
        {0},
    };
    const lp_usage usage = {
        "mutate", "PAGE [LOCATOR...] --out DIR",
        "Changes a page as a release would, and labels where its elements went.", options, false};
    lp_error err = {0};
    if (!lp_cli_parse(&usage, &argc, &argv, &err))
        return lp_cli_fail(&err);
    if (argc < 2 || !out || !*out) {
        lp_cli_say("usage: limpet mutate %s", usage.arguments);
        return LP_EXIT_FAILED;
    }
    if (count < 1 || count > LP_MAX_MUTATIONS ||
        !(strength == -1 || (strength >= 0 && strength <= 1))) {
        lp_cli_say("--count runs from 1 to %d, and --strength from 0 to 1", LP_MAX_MUTATIONS);
        return LP_EXIT_FAILED;
    }
    g_autoptr(GArray) requests = g_array_new(false, false, sizeof(request));
    for (char **change = changes; change && *change; change++)
        if (!parse_change(*change, requests, &err))
            return lp_cli_fail(&err);

    g_autoptr(lp_html_parser) parser = lp_html_parser_new(1, &err);
    g_autoptr(lp_page) page = parser ? lp_page_load(parser, argv[1], &err) : NULL;
    if (!page)
        return lp_cli_fail(&err);
    g_autoptr(GArray) targets =
        argc > 2 ? g_array_new(false, false, sizeof(lp_node)) : lp_mutation_targets(page);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)seed);
    plan job = {parser, page, targets, argc > 2, requests, strength, random};
    if (!find_targets(page, argv + 2, targets, &err) || !write_pairs(&job, out, count, &err))
        return lp_cli_fail(&err);
    return LP_EXIT_CLEAN;
}
