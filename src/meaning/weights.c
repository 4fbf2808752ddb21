#include "meaning/weights.h"

#include <glib.h>
#include <string.h>

extern const char lp_caption_weights[];
extern const size_t lp_caption_weights_size;

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

bool lp_caption_model_view(const char *bytes, size_t size, lp_caption_model *model)
{
    const lp_caption_header *header = (const void *)bytes;
    if (size < sizeof *header || memcmp(header->magic, "limpetCM", sizeof header->magic) != 0 ||
        header->format != LP_CAPTION_FORMAT || header->piece_count < LP_RESERVED_PIECES)
        return false;
    uint64_t count = header->piece_count;
    uint64_t starts = sizeof *header + sizeof *model->layers;
    uint64_t vectors = starts + (count + 1) * sizeof *model->starts;
    uint64_t costs = vectors + count * LP_PIECE_WIDTH;
    uint64_t text = costs + count;
    if (text + header->text_bytes != size)
        return false;
    *model = (lp_caption_model){
        .header = header,
        .layers = (const void *)(header + 1),
        .starts = (const void *)(bytes + starts),
        .vectors = (const void *)(bytes + vectors),
        .costs = (const void *)(bytes + costs),
        .text = bytes + text,
    };
    return model->starts[count] == header->text_bytes;
}

lp_caption_model lp_caption_model_built_in(void)
{
    lp_caption_model model;
    if (!lp_caption_model_view(lp_caption_weights, lp_caption_weights_size, &model))
        g_error("models/captions.bin is not of format %d; see docs/captions.md", LP_CAPTION_FORMAT);
    return model;
}
