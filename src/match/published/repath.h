/* REPATH as published: a shortlist of 25, 50 features, a LambdaRank forest, and acceptance by the
 * margin between the top two. Its faults are kept, since it is the baseline: text outside a-z and
 * 0-9 is erased in places, and two absent values count as equal. */
#ifndef LP_MATCH_PUBLISHED_REPATH_H
#define LP_MATCH_PUBLISHED_REPATH_H

#include "match/method.h"
#include "match/published/repath_tree.h"

enum { LP_REPATH_FEATURES = 50 };
extern const char *const lp_repath_feature_names[LP_REPATH_FEATURES];

/* The candidates (lp_group) for the query's first target, in pool order. */
GPtrArray *lp_repath_shortlist(const lp_group_tree *old, const lp_group_tree *new,
                               const lp_query *query);

/* One row for each candidate. Fails only if the encoder does. */
bool lp_repath_features(const lp_group_tree *old, const lp_group *target, const lp_group_tree *new,
                        const GPtrArray *shortlist, lp_encoder *encoder, lp_stopwatch *watch,
                        float *rows, lp_error *err);

/* The member of the group to act on: the one with the target's tag, or else the outermost. */
lp_node lp_repath_member(const lp_group_tree *tree, const lp_group *group, const char *tag,
                         const lp_query *query);

/* Jaccard's index of the runs of a-z and 0-9 that are long enough. 0 if either text has none. */
double lp_repath_jaccard(const char *a, const char *b, size_t least_length);

#endif
