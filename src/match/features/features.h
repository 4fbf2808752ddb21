/* The default matcher's features. NaN means that a page does not say. The number is the direction
 * in which a feature may move the score: trees that must obey it carry over to unseen sites. */
#ifndef LP_MATCH_FEATURES_FEATURES_H
#define LP_MATCH_FEATURES_FEATURES_H

#include "match/features/alignment.h"

// clang-format off
#define LP_PAIR_FEATURES(X) \
    /* The spelling of each own trait, in the order of lp_trait */ \
    X(name, 1) X(test_id, 1) X(id, 1) X(field, 1) X(href, 1) X(source, 1) X(value, 1) X(hint, 1) \
    X(class, 1) X(type, 1) X(extras, 1) X(inner, 1) X(domain, 1) X(serial, 1) \
    /* Words */ \
    X(name_kept, 1) X(name_explained, 1) X(name_within, 1) \
    X(name_in_code, 1) X(code_in_name, 1) X(code_kept, 1) X(code_explained, 1) X(href_kept, 1) \
    X(href_tail, 1) X(class_kept, 1) X(only_digits_differ, 0) X(old_name_words, 0) \
    X(new_name_words, 0) X(own_words_kept, 1) X(own_code_kept, 1) X(senses_kept, 1) \
    X(senses_explained, 1) X(senses_within, 1) X(terms, 1) X(terms_kept, 1) X(terms_explained, 1) \
    X(rarest_term, 1) X(href_path, 1) \
    /* What the caption model says */ \
    X(name_meaning, 1) X(icon_meaning, 1) X(code_meaning, 1) X(meaning, 1) X(meaning_lead, 1) \
    /* How telling the equal and the unequal traits are */ \
    X(name_rarity, 1) X(identifier_rarity, 1) X(href_rarity, 1) X(class_rarity, 1) \
    X(identifiers_equal, 1) X(identifiers_unequal, -1) X(traits_lost, -1) X(traits_gained, -1) \
    X(target_lives_elsewhere, -1) X(candidate_lived_elsewhere, -1) X(name_copies_lost, -1) \
    X(old_name_copies, 0) X(tag_rarity, 1) X(address_rarity, 1) X(address_copies_lost, -1) \
    /* Kind */ \
    X(same_tag, 1) X(same_role, 1) X(role_fit, 1) X(target_kind, 0) X(same_shape, 1) \
    X(candidate_kind, 0) X(candidate_wraps, 0) X(size_ratio, 1) X(same_visibility, 1) \
    X(both_submit, 1) \
    /* Surroundings */ \
    X(before, 1) X(after, 1) X(heading, 1) X(region, 1) X(row_key, 1) X(column, 1) X(anchor, 1) \
    X(texts_before, 1) X(texts_after, 1) X(nearby_words, 1) X(ancestors_kept, 1) \
    X(same_zone, 1) X(path_head, 1) X(path_tail, 1) X(depth_change, -1) X(place_change, -1) \
    X(page_place_change, -1) X(same_twin_place, 1) X(section_kept, 1) \
    /* The whole page */ \
    X(paired, 1) X(unit_paired, 1) X(claimed, -1) X(target_paired_elsewhere, -1) \
    X(inside_old_parent, 1) X(inside_new_parent, 1) X(contents_kept, 1) X(neighbours_adjacent, 1) \
    X(between_neighbours, 1) X(old_neighbour_votes, 1) X(new_neighbour_votes, 1) X(gap_ratio, 0) \
    X(alone_of_its_kind, 1) X(page_kept, 0) X(is_sparse, 0) \
    /* Geometry */ \
    X(x_change, -1) X(y_change, -1) X(distance, -1) X(shift_from_neighbours, -1) X(overlap, 1) \
    X(width_ratio, 1) X(height_ratio, 1) \
    /* The cheap score, and its lead over other candidates and over other old elements */ \
    X(likeness, 1) X(likeness_around, 1) X(cheap_score, 1) X(cheap_lead, 1) X(wrapper_lead, 1) \
    X(rival_lead, 1) X(rival_likeness_lead, 1) X(terms_lead, 1) X(rival_terms_lead, 1)

/* What the acceptor sees besides. */
#define LP_RANK_FEATURES(X) X(rank_score, 1) X(rank_lead, 1) X(rank_share, 1)

#define LP_ALL_FEATURES(X) LP_PAIR_FEATURES(X) LP_RANK_FEATURES(X)
// clang-format on

#define LP_FEATURE_INDEX(name, direction) LP_F_##name,
enum {
    LP_ALL_FEATURES(LP_FEATURE_INDEX) LP_FEATURE_COUNT,
    LP_PAIR_FEATURE_COUNT = LP_F_rank_score,
};

extern const char *const lp_feature_names[LP_FEATURE_COUNT];
extern const int lp_feature_directions[LP_FEATURE_COUNT];

/* These fill their parts of one row. */
void lp_features_of_traits(const lp_alignment *alignment, const lp_element *old,
                           const lp_element *new, float *row);
void lp_features_of_place(const lp_alignment *alignment, const lp_element *old,
                          const lp_element *new, float *row);

#endif
