#include "lab/data/mutated_pair.h"

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "lab/mutate/html_writer.h"
#include "page/snapshot.h"

enum { TRIES = 30 };

static bool apply_requests(const lp_mutation_plan *job, lp_mutator *mutator)
{
    for (guint i = 0; i < job->requests->len; i++) {
        lp_change_request wanted = g_array_index(job->requests, lp_change_request, i);
        int relation = wanted.relation != LP_UNCHOSEN  ? wanted.relation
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

GString *lp_faithful_html(lp_html_parser *parser, const lp_page *page)
{
    g_autoptr(GString) html = lp_html_write(page);
    g_autoptr(lp_page) parsed = lp_html_parse(parser, html->str, html->len, NULL, NULL);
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

static GString *cases_of(const lp_mutation_plan *job, const lp_mutation *mutation)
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

static GString *changes_of(const lp_mutation_plan *job, const lp_mutation *mutation)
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

bool lp_mutated_pair_write(const lp_mutation_plan *job, const GString *old_html, const char *folder,
                           lp_error *err)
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
        g_autoptr(GString) changed = old_html ? lp_faithful_html(job->parser, mutation->page)
                                              : lp_snapshot_write(mutation->page);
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
