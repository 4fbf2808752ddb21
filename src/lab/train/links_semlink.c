/* SemLink's training (sections VI-C and VII-C). The encoder is frozen. The paper does not say which
 * of a pair's texts it trains on. Since the best score decides in use, this takes the target's text
 * that is nearest to the link's, for the wrong page as for the right one. Encoding is most of the
 * cost, so it encodes only the texts that share most words with some link. */
#include "lab/train/link_network.h"
#include "lab/train/link_training.h"
#include "links/drift/semlink.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 128,
    BATCH = 256,
    TEXTS_AT_ONCE = 512,
    VALIDATED_LINKS = 150,
    VALIDATION_FOLDS = 13
};
enum { MOST_REPEATS = 12 }; /* of a link that is on many pages, each with another wrong target */
enum { LINK, RIGHT, WRONG, ROLES };
#define THRESHOLD 0.7F
#define MARGIN 1.0F
#define DROPOUT 0.2F

typedef struct {
    GHashTable *rows; /* text -> its row in `vectors`, from 1 */
    GPtrArray *texts;
    float *vectors;
    size_t dimensions;
} text_table;

typedef struct {
    const float *vectors[ROLES];
} triplet;

static void add_text(text_table *table, const char *text)
{
    if (g_hash_table_contains(table->rows, text))
        return;
    g_ptr_array_add(table->texts, (void *)text);
    g_hash_table_insert(table->rows, (void *)text, GUINT_TO_POINTER(table->texts->len));
}

static const float *vector_of(const text_table *table, const char *text)
{
    size_t row = GPOINTER_TO_UINT(g_hash_table_lookup(table->rows, text));
    return row ? table->vectors + (row - 1) * table->dimensions : NULL;
}

/* A link that says nothing is paired through its nearest side text. */
static const char *link_text(const lp_link_corpus *corpus, const lp_link *link)
{
    lp_expectation expectation;
    lp_expectation_of(corpus->word_weights, link, &expectation);
    return expectation.kind > LP_EXPECT_CATEGORY && link->side && link->side[0] ? link->side[0]
                                                                                : expectation.text;
}

/* Where no heading shares a word with the link, the keywords stand for the page. */
static const char *likeliest_text(const lp_word_weights *word_weights, const char *said,
                                  GStrv outline)
{
    lp_stems link, page;
    lp_stems_set(&link, said);
    const char *likeliest = NULL;
    float best = 0;
    for (; *outline; outline++) {
        lp_stems_set(&page, *outline);
        float shared = lp_share_in_phrase(word_weights, &link, &page) +
                       lp_share_in_phrase(word_weights, &page, &link);
        likeliest = shared > best || best == 0 ? *outline : likeliest;
        best = MAX(best, shared);
    }
    return likeliest;
}

static void choose_texts(const lp_link_corpus *corpus, text_table *table)
{
    for (unsigned i = 0; i < corpus->samples->len; i++) {
        const lp_link *link = g_array_index(corpus->samples, lp_link_sample, i).link;
        const char *said = link_text(corpus, link);
        const char *shown =
            likeliest_text(corpus->word_weights, said, link->target->summary->outline);
        add_text(table, said);
        add_text(table, shown ? shown : "");
    }
}

static bool embed_all(const lp_link_corpus *corpus, lp_encoder *encoder, text_table *table,
                      lp_error *err)
{
    size_t count = table->texts->len;
    for (size_t done = 0; done < count;) {
        size_t taken = MIN(count - done, TEXTS_AT_ONCE);
        if (!lp_encoder_embed(encoder, (const char *const *)table->texts->pdata + done, taken,
                              table->vectors + done * table->dimensions, err))
            return false;
        lp_link_progress(corpus->graph->options, "Encoding", done += taken, count);
    }
    return true;
}

static const float *nearest_text(const text_table *table, const float *said,
                                 const lp_document *page)
{
    const float *nearest = NULL;
    float best = -INFINITY;
    for (GStrv text = page->summary->outline; *text; text++) {
        const float *vector = vector_of(table, *text);
        float cosine = vector ? lp_vector_dot(said, vector, table->dimensions) : -INFINITY;
        nearest = cosine > best ? vector : nearest;
        best = MAX(best, cosine);
    }
    return nearest;
}

static const lp_document *wrong_page(lp_link_corpus *corpus, const lp_link_sample *sample)
{
    lp_wrong_kind kind = g_rand_boolean(corpus->random) ? LP_WRONG_SAME_SITE : LP_WRONG_OTHER_SITE;
    const lp_document *page = lp_link_corpus_wrong_page(corpus, sample, kind);
    return page ? page
                : lp_link_corpus_wrong_page(corpus, sample,
                                            LP_WRONG_SAME_SITE + LP_WRONG_OTHER_SITE - kind);
}

static bool is_for_validation(const lp_link_sample *sample)
{
    return sample->site % VALIDATION_FOLDS == VALIDATION_FOLDS - 1;
}

static GArray *make_triplets(lp_link_corpus *corpus, const text_table *table, unsigned *chinese)
{
    GArray *triplets = g_array_new(false, false, sizeof(triplet));
    for (unsigned i = 0; i < corpus->samples->len; i++) {
        const lp_link_sample *sample = &g_array_index(corpus->samples, lp_link_sample, i);
        const float *said = vector_of(table, link_text(corpus, sample->link));
        const float *right =
            is_for_validation(sample) ? NULL : nearest_text(table, said, sample->link->target);
        for (unsigned n = 0; right && n < MIN(sample->repeats, MOST_REPEATS); n++) {
            const lp_document *wrong = wrong_page(corpus, sample);
            triplet made = {{said, right, wrong ? nearest_text(table, said, wrong) : NULL}};
            if (!made.vectors[WRONG])
                continue;
            g_array_append_val(triplets, made);
            *chinese += g_array_index(corpus->sites, lp_link_site, sample->site).chinese;
        }
    }
    return triplets;
}

/* Replaces one triplet's projected rows by their gradient (equations 5 and 6). `from_head` holds
 * the gradient of its two absolute differences. */
static void pass_back(float *rows, const float *from_head, float triplet_weight)
{
    float *link = rows + LINK * WIDTH, *right = rows + RIGHT * WIDTH, *wrong = rows + WRONG * WIDTH;
    float violation = MARGIN;
    for (size_t d = 0; d < WIDTH; d++)
        violation += (link[d] - right[d]) * (link[d] - right[d]) -
                     (link[d] - wrong[d]) * (link[d] - wrong[d]);
    float pull = violation > 0 ? 2 * triplet_weight / BATCH : 0;
    for (size_t d = 0; d < WIDTH; d++) {
        float to_right = link[d] - right[d], to_wrong = link[d] - wrong[d];
        right[d] = -(float)((to_right > 0) - (to_right < 0)) * from_head[d] - pull * to_right;
        wrong[d] =
            -(float)((to_wrong > 0) - (to_wrong < 0)) * from_head[WIDTH + d] + pull * to_wrong;
        link[d] = -right[d] - wrong[d];
    }
}

static void fit(lp_link_corpus *corpus, const GArray *triplets, size_t dimensions,
                lp_link_training settings, lp_link_model *model)
{
    GRand *random = corpus->random;
    g_autoptr(lp_trainer) projection =
        lp_trainer_new(&model->projection, (size_t[]){dimensions, WIDTH, 0}, 0, random);
    g_autoptr(lp_trainer) head =
        lp_trainer_new(&model->head, (size_t[]){WIDTH, WIDTH, WIDTH, 1, 0}, DROPOUT, random);
    g_autofree float *inputs = g_new(float, BATCH *ROLES *dimensions);
    g_autofree float *differences = g_new(float, BATCH * 2 * WIDTH);
    for (int epoch = 0; epoch < settings.epochs; epoch++) {
        int quarter = epoch * 4 / settings.epochs; /* every 50 of the paper's 200 */
        float rate = 1e-3F * powf(0.8F, (float)quarter);
        g_autofree unsigned *order = lp_shuffled(triplets->len, random);
        for (unsigned first = 0; first < triplets->len; first += BATCH) {
            size_t count = MIN(triplets->len - first, BATCH);
            for (size_t i = 0; i < count * ROLES; i++)
                memcpy(
                    inputs + i * dimensions,
                    g_array_index(triplets, triplet, order[first + i / ROLES]).vectors[i % ROLES],
                    dimensions * sizeof *inputs);
            float *rows = lp_trainer_forward(projection, inputs, count * ROLES);
            for (size_t i = 0; i < count * 2; i++) {
                const float *link = rows + i / 2 * ROLES * WIDTH,
                            *page = link + (RIGHT + i % 2) * WIDTH;
                for (size_t d = 0; d < WIDTH; d++)
                    differences[i * WIDTH + d] = fabsf(link[d] - page[d]);
            }
            float *logits = lp_trainer_forward(head, differences, count * 2);
            for (size_t i = 0; i < count * 2; i++)
                logits[i] = lp_cross_entropy_gradient(logits[i], i % 2 == 0) / BATCH;
            lp_trainer_learn(head, rate, differences);
            for (size_t i = 0; i < count; i++)
                pass_back(rows + i * ROLES * WIDTH, differences + i * 2 * WIDTH,
                          (float)settings.triplet_weight);
            lp_trainer_learn(projection, rate, NULL);
        }
        lp_link_progress(corpus->graph->options, "Training", (size_t)epoch + 1,
                         (size_t)settings.epochs);
    }
}

static bool validate(lp_link_corpus *corpus, lp_encoder *encoder, const lp_link_model *model,
                     lp_error *err)
{
    unsigned tried = 0, flagged[2] = {0};
    for (unsigned i = 0; i < corpus->samples->len && tried < VALIDATED_LINKS; i++) {
        const lp_link_sample *sample = &g_array_index(corpus->samples, lp_link_sample, i);
        const lp_document *pages[] = {
            sample->link->target, is_for_validation(sample) ? wrong_page(corpus, sample) : NULL};
        tried += pages[1] != NULL;
        for (size_t n = 0; pages[1] && n < 2; n++) {
            float scores[LP_CUES];
            if (!lp_semlink_score(model, encoder, sample->link, pages[n]->summary, scores, err))
                return false;
            flagged[n] += lp_semlink_best(scores) < model->threshold;
        }
    }
    if (tried)
        printf("On %u links of sites left out, it flags %.1f%% of wrong targets and %.1f%% of good "
               "ones.\n",
               tried, 100.0 * flagged[1] / tried, 100.0 * flagged[0] / tried);
    return true;
}

bool lp_train_semlink(lp_link_corpus *corpus, lp_encoder *encoder, lp_link_training settings,
                      lp_link_model *model, lp_error *err)
{
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    text_table table = {rows, texts, NULL, lp_encoder_dimensions(encoder)};
    choose_texts(corpus, &table);
    g_autofree float *vectors = g_new(float, texts->len *table.dimensions);
    table.vectors = vectors;
    if (!embed_all(corpus, encoder, &table, err))
        return false;
    unsigned chinese = 0;
    g_autoptr(GArray) triplets = make_triplets(corpus, &table, &chinese);
    if (triplets->len == 0)
        return lp_fail(err, LP_E_INPUT, "the sites have too few pages to give a link a wrong one");
    printf("Training on %u good pairs (%u in Chinese) and as many wrong ones, from %u texts.\n",
           triplets->len, chinese, texts->len);
    fflush(stdout);
    model->threshold = THRESHOLD;
    fit(corpus, triplets, table.dimensions, settings, model);
    return validate(corpus, encoder, model, err);
}
