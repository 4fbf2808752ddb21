#include "links/drift/semlink.h"

#include <math.h>

lp_encoder *lp_link_encoder_open(const char *name, lp_error *err)
{
    g_autofree char *folder = lp_model_find(name, err);
    return folder ? lp_encoder_open(folder, NULL, err) : NULL;
}

/* `texts` are borrowed. Returns their rows after the projection. */
static float *project(const lp_link_model *model, lp_encoder *encoder, const GPtrArray *texts,
                      size_t width, lp_error *err)
{
    size_t dimensions = lp_encoder_dimensions(encoder);
    if (dimensions != model->projection.layers[0].inputs) {
        lp_fail(err, LP_E_INPUT, "the model was not trained on the encoder %s", model->encoder);
        return NULL;
    }
    g_autofree float *vectors = g_new(float, (texts->len + 1) * dimensions);
    if (!lp_encoder_embed(encoder, (const char *const *)texts->pdata, texts->len, vectors, err))
        return NULL;
    float *rows = g_new(float, (texts->len + 1) * width);
    for (size_t i = 0; i < texts->len; i++)
        lp_network_apply(&model->projection, vectors + i * dimensions, rows + i * width);
    return rows;
}

bool lp_semlink_score(const lp_link_model *model, lp_encoder *encoder, const lp_link *link,
                      const lp_page_summary *target, float scores[LP_CUES], lp_error *err)
{
    struct {
        const char *text;
        lp_link_cue kind;
        float weight;
    } cues[3 + LP_SIDE_TEXTS] = {{link->words, LP_CUE_ANCHOR, 1},
                                 {link->pictured ? link->label : "", LP_CUE_ATTRIBUTES, 1},
                                 {link->read, LP_CUE_OCR, 1}};
    size_t cue_count = 3;
    for (size_t i = 0; link->side && link->side[i]; i++, cue_count++) {
        float weight = (float)(9 - i) / 10;
        if (weight <= model->threshold)
            break; /* no score of these could pass the link, so spare the encoder */
        cues[cue_count].text = link->side[i];
        cues[cue_count].kind = LP_CUE_SIDE;
        cues[cue_count].weight = weight;
    }
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (size_t i = 0; i < cue_count; i++)
        g_ptr_array_add(texts, (void *)cues[i].text);
    for (GStrv text = target->outline; *text; text++)
        g_ptr_array_add(texts, *text);
    size_t width = model->head.layers[0].inputs;
    g_autofree float *rows = project(model, encoder, texts, width, err);
    memset(scores, 0, LP_CUES * sizeof *scores);
    for (size_t i = 0; rows && i < cue_count; i++) {
        for (size_t n = cue_count; *cues[i].text && n < texts->len; n++) {
            float difference[LP_NETWORK_WIDTH];
            for (size_t d = 0; d < width; d++)
                difference[d] = fabsf(rows[i * width + d] - rows[n * width + d]);
            float score = cues[i].weight * lp_network_score(&model->head, difference);
            scores[cues[i].kind] = MAX(scores[cues[i].kind], score);
        }
    }
    return rows != NULL;
}

float lp_semlink_best(const float scores[LP_CUES])
{
    float best = 0;
    for (size_t i = 0; i < LP_CUES; i++)
        best = MAX(best, scores[i]);
    return best;
}

bool lp_judge_by_semlink(const lp_link_model *model, const GPtrArray *links,
                         const lp_link_options *options, lp_error *err)
{
    g_autoptr(lp_encoder) encoder = lp_link_encoder_open(model->encoder, err);
    for (unsigned i = 0; encoder && i < links->len; i++) {
        lp_link *link = links->pdata[i];
        lp_link_pass(link);
        if (link->kind != LP_HYPERLINK)
            continue;
        float *scores = g_new(float, LP_CUES);
        g_ptr_array_add(link->source->owned, scores);
        if (!lp_semlink_score(model, encoder, link, link->target->summary, scores, err))
            return false;
        link->result.scores = scores;
        if (lp_semlink_best(scores) < model->threshold)
            lp_link_settle(link, LP_LINK_DRIFT, "SemLink's score of %.2f is below %.2f",
                           lp_semlink_best(scores), model->threshold);
        lp_link_progress(options, "Judging", i + 1, links->len);
    }
    return encoder != NULL;
}
