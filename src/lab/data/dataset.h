/* Labelled page pairs on disk, in the layout that docs/matching.md describes. */
#ifndef LP_LAB_DATA_DATASET_H
#define LP_LAB_DATA_DATASET_H

#include "base/json.h"
#include "page/page.h"

typedef struct {
    lp_node target;   /* on the old page */
    GArray *answers;  /* lp_node on the new page, best first; empty if it is gone */
    const char *kind; /* interned; "" if the data has none */
    int line;         /* in cases.jsonl, or 0 for a derived case */
} lp_case;

typedef struct {
    /* Interned. The set is the last part of the data folder's path. */
    const char *set, *site, *name;
    lp_page *old_page, *new_page;
    GArray *cases; /* lp_case */
} lp_pair;

/* The folders of the pairs in `root`, sorted: its subfolders that have a cases.jsonl, or itself.
 * Fails if there are none. */
GStrv lp_dataset_list(const char *root, lp_error *err);

/* A bad record is named by file and line. */
lp_pair *lp_pair_load(lp_html_parser *parser, const char *root, const char *folder, lp_error *err);

/* The same, without its cases. */
lp_pair *lp_pair_load_pages(lp_html_parser *parser, const char *root, const char *folder,
                            lp_error *err);

/* What a line of cases.jsonl names on each page. The answers are added to an array of lp_node. */
bool lp_label_target(json_object *record, const lp_page *old_page, lp_node *target, lp_error *err);
bool lp_label_answers(json_object *record, const lp_page *new_page, GArray *answers, lp_error *err);

/* Gives a page that has geometry the PNG at `path`, if there is one. */
bool lp_page_add_screenshot(lp_page *page, const char *path, lp_error *err);

/* The site of the pair in `folder`, without reading its pages. Interned. */
const char *lp_pair_site(const char *root, const char *folder, lp_error *err);

/* A pair with the names of `like`, and no pages or cases yet. It owns the pages it is given. */
lp_pair *lp_pair_new(const lp_pair *like);
lp_case *lp_pair_add_case(lp_pair *pair, lp_node target, const char *kind);
void lp_pair_free(lp_pair *pair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_pair, lp_pair_free)

/* The node's place among the answers, or -1. */
int lp_case_answer_place(const lp_case *labelled, lp_node node);

#endif
