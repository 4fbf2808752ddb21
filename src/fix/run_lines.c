#include "fix/run_lines.h"

#include "fix/steps.h"

#include <stdlib.h>

typedef struct {
    const lp_source *source; /* or NULL */
    bool is_as_run;
} file;

struct lp_run_lines {
    const lp_suite *suite;
    GHashTable *files;      /* lp_place -> file */
    GHashTable *statements; /* lp_use -> GArray of lp_mention */
};

lp_run_lines *lp_run_lines_new(const lp_suite *suite)
{
    lp_run_lines lines = {suite, g_hash_table_new_full(NULL, NULL, NULL, g_free),
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
    return g_memdup2(&lines, sizeof lines);
}

void lp_run_lines_free(lp_run_lines *lines)
{
    if (!lines)
        return;
    g_hash_table_unref(lines->files);
    g_hash_table_unref(lines->statements);
    g_free(lines);
}

static bool is_file_of(const lp_place *place, const lp_patch *patch)
{
    const char *slash = strrchr(place->file, '/');
    if (!g_str_has_suffix(patch->path, slash ? slash + 1 : place->file))
        return false;
    g_autofree char *real = realpath(place->file, NULL), *own = realpath(patch->path, NULL);
    return lp_text_equal(real, own) || lp_text_equal(place->file, patch->path);
}

static const file *file_of(lp_run_lines *lines, const lp_place *place)
{
    file *found = g_hash_table_lookup(lines->files, place);
    if (found)
        return found;
    g_hash_table_insert(lines->files, (void *)place, found = g_new0(file, 1));
    for (guint i = 0; i < lines->suite->sources->len && !found->source; i++) {
        const lp_source *source = lines->suite->sources->pdata[i];
        if (!is_file_of(place, source->patch))
            continue;
        g_autofree char *digest = lp_place_digest(source->patch->bytes, source->patch->length);
        *found = (file){source, lp_text_equal(digest, place->digest)};
    }
    return found;
}

static const GArray *statements_of(lp_run_lines *lines, const lp_use *use)
{
    if (!g_hash_table_contains(lines->statements, use))
        g_hash_table_insert(lines->statements, (void *)use,
                            lp_steps_find_actions(lines->suite, use));
    return g_hash_table_lookup(lines->statements, use);
}

/* A client may name any line of a statement, but for those of a function inside it. */
static bool is_on_line(lp_mention at, int line)
{
    const lp_outline *outline = at.source->outline;
    lp_token_span statement = lp_outline_statement(outline, at.token);
    for (int i = statement.first; i < statement.end; i++)
        if (lp_outline_statement(outline, i).first == statement.first &&
            lp_patch_line(at.source->patch, lp_source_token(at.source, i)->start) == (size_t)line)
            return true;
    return false;
}

static bool is_now_at(lp_run_lines *lines, const lp_use *use, const lp_place *place)
{
    const lp_source *source = file_of(lines, place)->source;
    const GArray *statements = source ? statements_of(lines, use) : NULL;
    for (guint i = 0; statements && i < statements->len; i++) {
        lp_mention at = g_array_index(statements, lp_mention, i);
        if (at.source == source && is_on_line(at, place->line))
            return true;
    }
    return false;
}

static bool acts_at(lp_run_lines *lines, const lp_use *use, const lp_place *place)
{
    return file_of(lines, place)->is_as_run && is_now_at(lines, use, place);
}

static bool has_sure_use_at(lp_run_lines *lines, const GPtrArray *uses, const lp_place *place)
{
    for (guint i = 0; i < uses->len; i++)
        if (!((lp_use *)uses->pdata[i])->is_guess && is_now_at(lines, uses->pdata[i], place))
            return true;
    return false;
}

bool lp_run_lines_are_fixed(lp_run_lines *lines, const GPtrArray *places, const GPtrArray *uses,
                            const GPtrArray *new_uses)
{
    for (guint i = 0; places && i < places->len; i++)
        if (has_sure_use_at(lines, uses, places->pdata[i]) ||
            !has_sure_use_at(lines, new_uses, places->pdata[i]))
            return false;
    return places && places->len;
}

bool lp_run_lines_reach(lp_run_lines *lines, const GPtrArray *places, const lp_use *use)
{
    for (guint i = 0; places && i < places->len; i++)
        if (acts_at(lines, use, places->pdata[i]))
            return true;
    return false;
}

bool lp_run_lines_single_out(lp_run_lines *lines, const GPtrArray *places, const lp_use *use,
                             const GPtrArray *uses)
{
    for (guint i = 0; places && i < places->len; i++) {
        bool is_alone = acts_at(lines, use, places->pdata[i]);
        for (guint j = 0; j < uses->len && is_alone; j++) {
            const lp_use *other = uses->pdata[j];
            is_alone =
                (other->site.source == use->site.source && other->site.token == use->site.token) ||
                !acts_at(lines, other, places->pdata[i]);
        }
        if (is_alone)
            return true;
    }
    return false;
}

bool lp_run_lines_pass_by(lp_run_lines *lines, const GPtrArray *places, const lp_use *use,
                          const GPtrArray *uses)
{
    if (!places || !places->len || !statements_of(lines, use)->len)
        return false;
    for (guint i = 0; i < places->len; i++) {
        const lp_place *place = places->pdata[i];
        if (!file_of(lines, place)->is_as_run || !has_sure_use_at(lines, uses, place) ||
            acts_at(lines, use, place))
            return false;
    }
    return true;
}

bool lp_run_lines_spare(lp_run_lines *lines, const GPtrArray *places, const lp_use *use,
                        const GPtrArray *uses)
{
    if (!lp_run_lines_pass_by(lines, places, use, uses))
        return false;
    for (guint i = 0; i < uses->len; i++)
        for (guint j = 0; j < use->changes->len; j++)
            if (lp_use_reads(uses->pdata[i], lp_edit_at(use->changes, j)) &&
                lp_run_lines_reach(lines, places, uses->pdata[i]))
                return false;
    return true;
}
