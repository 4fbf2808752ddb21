/* What a matcher implements. To add one, write its file and list it in LP_METHODS. */
#ifndef LP_MATCH_METHOD_H
#define LP_MATCH_METHOD_H

#include "base/adviser.h"
#include "embed/encoder.h"
#include "match/forest.h"
#include "match/match.h"
#include "match/stopwatch.h"

enum { LP_KEPT_CANDIDATES = 25 };

typedef struct {
    const char *name;
    /* For a trained matcher: the text of its built-in model, and whether a model fits it. */
    const char *model;
    bool (*check_model)(const lp_match_model *model, lp_error *err);
    bool takes_any_size; /* otherwise it refuses pages past LP_MAX_BASELINE_NODES */
    bool needs_encoder, needs_adviser, needs_screenshots, needs_whole_page;
    /* The work that queries on these pages share. */
    void *(*prepare)(const lp_matcher *matcher, const lp_page *old_page, const lp_page *new_page);
    void (*release)(void *work);
    /* Fills the candidates, verdict, confidence and reason for the query's first target. `match`
     * starts as LP_GONE with empty arrays. */
    void (*match)(void *work, const lp_query *query, lp_match *match);
    /* The same for a list, with its elements. If NULL, each target is matched on its own. */
    void (*match_list)(void *work, const lp_query *query, lp_match *match);
} lp_method;

// clang-format off
#define LP_METHODS(X) \
    X(default) \
    X(multi_locator) \
    X(repath) \
    X(similo) \
    X(von_similo)
// clang-format on

#define LP_DECLARE_METHOD(name) extern const lp_method lp_method_##name;
LP_METHODS(LP_DECLARE_METHOD)

struct lp_matcher {
    const lp_method *method;
    lp_match_model *model;     /* or NULL */
    lp_encoder *encoder;       /* for a method that needs one; or NULL */
    const lp_adviser *adviser; /* borrowed; or NULL */
    lp_stopwatch *stopwatch;   /* the same */
};

/* Whether lp_matcher_new knows the name. */
bool lp_matcher_is_in_library(const char *name);
/* As lp_matcher_new, with more methods to choose from, up to a NULL. */
lp_matcher *lp_matcher_new_among(const lp_method *const *more, const char *name, lp_error *err);

lp_match *lp_match_new(void);

void lp_match_add(lp_match *match, lp_node node, double score);

/* Orders the candidates by falling score, then by document order, and keeps the best few. */
void lp_match_rank(lp_match *match);

/* Moves a candidate to the front. Returns false if the node is none. */
bool lp_match_promote(lp_match *match, lp_node node);

/* Sets the verdict and its reason. */
void lp_match_decide(lp_match *match, lp_verdict verdict, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Whether a search from the query's scope could return this node of the new page. */
bool lp_query_reaches(const lp_query *query, const lp_page *new_page, lp_node node);

#endif
