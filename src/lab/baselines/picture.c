#include "lab/baselines/picture.h"

#include "base/limits.h"

#include <math.h>
#include <png.h>
#include <string.h>

static lp_picture *picture_new(int width, int height)
{
    lp_picture *picture = g_malloc(sizeof *picture + 3 * (size_t)width * (size_t)height);
    picture->width = width;
    picture->height = height;
    return picture;
}

lp_picture *lp_picture_of(const lp_page *page, lp_error *err)
{
    if (!page->screenshot) {
        lp_fail(err, LP_E_INPUT, "this matcher needs screenshots of both pages");
        return NULL;
    }
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&png, g_bytes_get_data(page->screenshot, NULL),
                                         g_bytes_get_size(page->screenshot))) {
        if ((uint64_t)png.width * png.height > LP_MAX_SCREENSHOT_PIXELS) {
            png_image_free(&png);
            lp_fail(err, LP_E_LIMIT, "a screenshot has more than the limit of %d pixels",
                    LP_MAX_SCREENSHOT_PIXELS);
            return NULL;
        }
        png.format = PNG_FORMAT_RGB;
        g_autofree lp_picture *picture = picture_new((int)png.width, (int)png.height);
        if (png_image_finish_read(&png, &(png_color){255, 255, 255}, picture->pixels, 0, NULL))
            return g_steal_pointer(&picture);
    }
    lp_fail(err, LP_E_INPUT, "a screenshot is no readable PNG: %s", png.message);
    return NULL;
}

static int edge_at(float place, int size)
{
    return (int)lroundf(fminf(fmaxf(place, 0), (float)size));
}

lp_picture *lp_picture_crop(const lp_picture *picture, lp_rect area)
{
    int left = edge_at(area.x, picture->width), top = edge_at(area.y, picture->height);
    int width = edge_at(area.x + area.width, picture->width) - left;
    int height = edge_at(area.y + area.height, picture->height) - top;
    if (width < 1 || height < 1)
        return NULL;
    lp_picture *crop = picture_new(width, height);
    for (int y = 0; y < height; y++)
        memcpy(crop->pixels + 3 * y * width, lp_picture_at(picture, left, top + y),
               3 * (size_t)width);
    return crop;
}

/* Weights of 1, 3, 3 and 1 each way, so that a shift by one pixel changes little. */
lp_picture *lp_picture_halve(const lp_picture *picture)
{
    lp_picture *half = picture_new(picture->width / 2, picture->height / 2);
    int length = 3 * picture->width;
    g_autofree uint16_t *sums = g_new0(uint16_t, (size_t)length);
    uint8_t *out = half->pixels;
    for (int y = 0; y < half->height; y++) {
        const uint8_t *above = lp_picture_at(picture, 0, MAX(2 * y - 1, 0));
        const uint8_t *first = lp_picture_at(picture, 0, 2 * y), *second = first + length;
        const uint8_t *below = lp_picture_at(picture, 0, MIN(2 * y + 2, picture->height - 1));
        for (int i = 0; i < length; i++)
            sums[i] = (uint16_t)(above[i] + 3 * (first[i] + second[i]) + below[i]);
        for (int x = 0; x < half->width; x++) {
            int left = 3 * MAX(2 * x - 1, 0), right = 3 * MIN(2 * x + 2, picture->width - 1);
            for (int c = 0; c < 3; c++)
                *out++ = (uint8_t)((sums[left + c] + 3 * (sums[6 * x + c] + sums[6 * x + 3 + c]) +
                                    sums[right + c] + 32) /
                                   64);
        }
    }
    return half;
}

float *lp_picture_grey(const lp_picture *picture)
{
    size_t count = (size_t)picture->width * (size_t)picture->height;
    float *grey = g_new(float, count);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = picture->pixels + 3 * i;
        grey[i] = 0.299F * pixel[0] + 0.587F * pixel[1] + 0.114F * pixel[2];
    }
    return grey;
}
