/* Turns a run's heals into edits of the suite's source. A use of a locator changes only if nothing
 * that the run showed could be broken by it. Nothing is written here. */
#ifndef LP_FIX_FIX_H
#define LP_FIX_FIX_H

#include "edit/patch.h"
#include "store/store.h"

typedef enum {
    LP_FIX_MADE,
    LP_FIX_ALREADY_MADE,
    LP_FIX_OTHER_USE, /* the same locator, rightly left, while the heal's own use was changed */
    LP_FIX_REFUSED,
} lp_fix_verdict;

typedef struct {
    const lp_finding *heal;
    lp_fix_verdict verdict;
    const char *path; /* NULL if it concerns no one place */
    size_t line;
    const char *reason; /* of a fix that is made: its steps, or NULL */
} lp_fix_note;

typedef struct {
    GPtrArray *findings; /* lp_finding, grouped */
    GPtrArray *sources;  /* private */
    GPtrArray *patches;  /* lp_patch: the files that change */
    GArray *notes;       /* lp_fix_note: one or more for each heal */
    GStringChunk *texts; /* private */
} lp_fix;

/* Readies the store's findings for lp_fix_plan: without the heals that a user rejected, and with
 * what the store knows of pages that the run did not visit. */
bool lp_fix_add_history(const GPtrArray *findings, lp_store *store, lp_error *err);

/* Each lp_finding of kind LP_HEALED is a replacement. The others say where else its locator is
 * used. `paths` and `exclude` are as for lp_project_files_list. */
lp_fix *lp_fix_plan(const GPtrArray *findings, lp_store *store, const char *const *paths,
                    const char *const *exclude, lp_error *err);

/* An lp_finding for each recorded locator that has none, and that a change must not break. It
 * `works_elsewhere` if the last run saw it work; otherwise that run left out its test. */
GPtrArray *lp_fix_working_locators(const GPtrArray *findings, lp_store *store, lp_error *err);

/* lp_fix_plan for an array of lp_patch, which it empties. `working` may be NULL. */
lp_fix *lp_fix_plan_patches(const GPtrArray *findings, const GPtrArray *working,
                            GPtrArray *patches);

/* One patch of every change. */
GString *lp_fix_diff(const lp_fix *fix);

void lp_fix_free(lp_fix *fix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_fix, lp_fix_free)

#endif
