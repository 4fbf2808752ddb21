/* Keypoints with their descriptors, for asking whether a patch's details occur in a picture. */
#ifndef LP_LAB_BASELINES_KEYPOINTS_H
#define LP_LAB_BASELINES_KEYPOINTS_H

#include "lab/baselines/picture.h"

/* FAST-9 corners (Rosten and Drummond), each described by 128 comparisons of nearby pixels. */
GArray *lp_fast_keypoints(const lp_picture *picture);

/* SIFT (Lowe), by VLFeat. None in a build without it. */
GArray *lp_sift_keypoints(const lp_picture *picture);

/* Whether more than `share` of the patch's keypoints have a nearest one in the scene that is no
 * further than `ratio` times the second nearest. Both arrays are of one kind. */
bool lp_keypoints_occur(const GArray *patch, const GArray *scene, double ratio, double share);

#endif
