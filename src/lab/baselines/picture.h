/* Pixels, for the baselines that look at a page. */
#ifndef LP_LAB_BASELINES_PICTURE_H
#define LP_LAB_BASELINES_PICTURE_H

#include "page/page.h"

/* Rows of red, green and blue bytes. Release with g_free(). */
typedef struct {
    int width, height;
    uint8_t pixels[];
} lp_picture;

/* The page's screenshot, on white. */
lp_picture *lp_picture_of(const lp_page *page, lp_error *err);

/* The part of `area` that lies in the picture, or NULL if there is none. */
lp_picture *lp_picture_crop(const lp_picture *picture, lp_rect area);

/* Smoothed, at half the size. */
lp_picture *lp_picture_halve(const lp_picture *picture);

/* From 0 to 255, by row. */
float *lp_picture_grey(const lp_picture *picture);

static inline const uint8_t *lp_picture_at(const lp_picture *picture, int x, int y)
{
    return picture->pixels + 3 * ((size_t)y * (size_t)picture->width + (size_t)x);
}

#endif
