/* Each link is shown in two views: as it is, and blind, with an opaque address and no link back, as
 * on a site that numbers its pages. Thresholds come from sites that the networks did not see. */
#include "base/text.h"
#include "eval/link_network.h"
#include "eval/link_training.h"
#include "links/judge.h"
#include "links/url.h"

#include <math.h>
#include <stdio.h>

enum { FOLDS = 4, BATCH = 128, HIDDEN = 32 };
enum { ENCODED_ONE_IN = 6 }; /* of the wrong pairs, which are nearly all in doubt */
enum { GOOD = LP_WRONG_KINDS, MOVED /* good, but on a page of another site */ };

/* The most that may be flagged: of distinct good links seen blind, and of all good links. */
#define BLIND_FALSE_ALARMS 0.007
#define FALSE_ALARMS 0.0007

typedef struct {
    lp_link_case doubt;
    int label;
    bool blind, passed; /* passed: by a rule, before any network */
    bool encoded;
    unsigned site, repeats, number;
    float by_meaning; /* like the word score, from a network that did not see its site */
    bool left_out;    /* of the stage with the encoder */
} example;

static bool is_good(const example *each)
{
    return each->label >= GOOD;
}

static const float *features_of(const example *each, bool with_meaning)
{
    return with_meaning ? each->doubt.meaning : each->doubt.features;
}

static void add_example(lp_link_corpus *corpus, GPtrArray *examples, const lp_link_sample *sample,
                        lp_link_pair pair, int label, bool blind)
{
    lp_promise promise;
    lp_promise_of(corpus->glossary, sample->link, &promise);
    if (blind) {
        pair.address += strcspn(pair.address, "#");
        pair.links_back = false;
    }
    example *added = g_new(example, 1);
    *added = (example){.doubt = {.pair = pair, .kind = promise.kind, .text = promise.text},
                       .label = label,
                       .blind = blind,
                       .passed = lp_passes_by_rule(corpus->glossary, &promise, &pair),
                       .site = sample->site,
                       .repeats = sample->repeats,
                       .number = g_str_hash(sample->link->words) >> 2};
    if (!added->passed)
        lp_word_evidence(corpus->glossary, &promise, &pair, added->doubt.features);
    g_ptr_array_add(examples, added);
}

/* A fragment that is still found, by chance, at some heading or paragraph of the wrong page. */
static const char *random_section(const lp_summary *page, GRand *random)
{
    if (page->sections->len > 0 && g_rand_boolean(random))
        return page->text + g_array_index(page->sections, lp_section,
                                          g_rand_int_range(random, 0, (int)page->sections->len))
                                .offset;
    const char *start = page->text + g_rand_int_range(random, 0, (int)strlen(page->text) + 1);
    while (start > page->text && start[-1] != '\n')
        start--;
    return start;
}

static void add_examples(lp_link_corpus *corpus, GPtrArray *examples, const lp_link_sample *sample)
{
    GRand *random = corpus->random;
    const lp_link *link = sample->link;
    lp_link_pair good = lp_link_pair_of(link);
    g_autofree char *source_name = lp_url_page_name(link->source->url);
    for (int blind = 0; blind < 2; blind++) {
        add_example(corpus, examples, sample, good, GOOD, blind);
        int roll = g_rand_int_range(random, 0, 100);
        lp_wrong_kind kind = roll < 45   ? LP_WRONG_SAME_SITE
                             : roll < 82 ? LP_WRONG_OTHER_SITE
                                         : LP_WRONG_HOME;
        const lp_document *page = lp_link_corpus_wrong_page(corpus, sample, kind);
        if (!page || (!blind && g_rand_boolean(random)))
            continue;
        lp_link_pair wrong = good;
        wrong.target = page->summary;
        wrong.links_back = *source_name && lp_summary_links_to(page->summary, source_name);
        wrong.section = *good.section ? random_section(page->summary, random) : "";
        /* Either the page was replaced, or the author gave the wrong address. A replaced page
         * seldom keeps a fragment, and without it the link is plainly broken. */
        if (!blind && *good.section && g_rand_int_range(random, 0, 3) > 0)
            continue;
        if (!blind && g_rand_int_range(random, 0, 4) == 0) {
            wrong.address = page->url;
            wrong.section = "";
        }
        add_example(corpus, examples, sample, wrong, (int)kind, blind);
    }
    const lp_document *elsewhere = lp_link_corpus_wrong_page(corpus, sample, LP_WRONG_OTHER_SITE);
    if (elsewhere && g_rand_int_range(random, 0, 4) == 0) {
        good.source = elsewhere->summary;
        good.links_back = false;
        add_example(corpus, examples, sample, good, MOVED, g_rand_boolean(random));
    }
}

/* On a real site nearly every link is good, and a false alarm in a menu sounds on every page. */
static float weight_of(const example *each, bool with_meaning)
{
    if (!is_good(each))
        return with_meaning ? ENCODED_ONE_IN : 1;
    return each->blind || with_meaning ? 2 : 16 * sqrtf((float)MIN(each->repeats, 16));
}

/* Leaves out the sites of `fold`, or none if that is FOLDS. */
static void fit(lp_network *network, const GPtrArray *examples, bool with_meaning, unsigned fold,
                int epochs, GRand *random)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (unsigned i = 0; i < examples->len; i++) {
        example *each = examples->pdata[i];
        if (!each->passed && each->site % FOLDS != fold && (each->encoded || !with_meaning))
            g_ptr_array_add(used, each);
    }
    size_t width = with_meaning ? LP_MEANING_FEATURES : LP_WORD_FEATURES;
    g_autoptr(lp_trainer) trainer =
        lp_trainer_new(network,
                       with_meaning ? (size_t[]){width, HIDDEN / 2, 1, 0}
                                    : (size_t[]){width, HIDDEN, HIDDEN / 2, 1, 0},
                       with_meaning ? 0 : 0.1F, random);
    float inputs[BATCH * LP_WORD_FEATURES];
    for (int epoch = 0; epoch < epochs; epoch++) {
        g_autofree unsigned *order = lp_shuffled(used->len, random);
        for (unsigned first = 0; first < used->len; first += BATCH) {
            size_t rows = MIN(used->len - first, BATCH);
            for (size_t i = 0; i < rows; i++)
                memcpy(inputs + i * width, features_of(used->pdata[order[first + i]], with_meaning),
                       width * sizeof *inputs);
            float *logits = lp_trainer_forward(trainer, inputs, rows);
            for (size_t i = 0; i < rows; i++) {
                const example *each = used->pdata[order[first + i]];
                float weight = weight_of(each, with_meaning);
                logits[i] = weight * lp_cross_entropy_gradient(logits[i], is_good(each)) / BATCH;
            }
            lp_trainer_learn(trainer, 0.004F * (float)(epochs - epoch) / (float)epochs, NULL);
        }
    }
}

static void cross_validate(lp_network *network, const GPtrArray *examples, bool with_meaning,
                           int epochs, GRand *random)
{
    for (unsigned fold = 0; fold <= FOLDS; fold++) {
        fit(network, examples, with_meaning, fold, epochs, random);
        for (unsigned i = 0; i < examples->len; i++) {
            example *each = examples->pdata[i];
            if (each->site % FOLDS != fold)
                continue;
            bool sure = each->passed || (with_meaning && !each->encoded);
            *(with_meaning ? &each->by_meaning : &each->doubt.word_score) =
                sure ? 1 : lp_network_score(network, features_of(each, with_meaning));
        }
    }
}

typedef struct {
    double flagged[2][MOVED + 1], all[2][MOVED + 1]; /* by view and label */
} tally;

static tally count_flags(const GPtrArray *examples, bool with_meaning, float threshold)
{
    tally counts = {0};
    for (unsigned i = 0; i < examples->len; i++) {
        const example *each = examples->pdata[i];
        if (with_meaning && each->left_out)
            continue;
        double weight = each->label == GOOD && !each->blind ? MIN(each->repeats, 50) : 1;
        counts.all[each->blind][each->label] += weight;
        if ((with_meaning ? each->by_meaning : each->doubt.word_score) < threshold &&
            lp_may_accuse(&each->doubt, with_meaning))
            counts.flagged[each->blind][each->label] += weight;
    }
    return counts;
}

static double rate(const tally *counts, bool blind, int label)
{
    return counts->flagged[blind][label] / MAX(counts->all[blind][label], 1);
}

static void print_rates(const GPtrArray *examples, bool with_meaning, float threshold)
{
    tally counts = count_flags(examples, with_meaning, threshold);
    for (int blind = 0; blind < 2; blind++)
        printf("%-8s %-6s %9.3f %9.1f%% %9.1f%% %6.1f%% %6.2f%% %9.2f%%\n",
               with_meaning ? "encoder" : "words", blind ? "blind" : "as is", threshold,
               100 * rate(&counts, blind, LP_WRONG_SAME_SITE),
               100 * rate(&counts, blind, LP_WRONG_OTHER_SITE),
               100 * rate(&counts, blind, LP_WRONG_HOME), 100 * rate(&counts, blind, GOOD),
               100 * rate(&counts, blind, MOVED));
}

static float choose_threshold(const GPtrArray *examples, bool with_meaning)
{
    float low = 0, high = 0.5F;
    for (int round = 0; round < 10; round++) {
        float middle = (low + high) / 2;
        tally counts = count_flags(examples, with_meaning, middle);
        bool quiet = rate(&counts, true, GOOD) <= BLIND_FALSE_ALARMS &&
                     rate(&counts, false, GOOD) <= FALSE_ALARMS;
        *(quiet ? &low : &high) = middle;
    }
    print_rates(examples, with_meaning, low);
    return low;
}

static void list_doubted(const GPtrArray *examples)
{
    for (unsigned i = 0; i < examples->len; i++) {
        const example *each = examples->pdata[i];
        const lp_link *link = each->doubt.pair.link;
        if (each->label != GOOD || each->doubt.word_score > 0.15F ||
            !lp_may_accuse(&each->doubt, false))
            continue;
        g_autofree char *line =
            g_strdup_printf("%s: %s -> %s: %s", link->source->name, each->doubt.text,
                            link->result.href, link->target->summary->heading);
        g_autofree char *printable = lp_text_printable(line, 300);
        printf("%.3f %s %ux %s\n", each->doubt.word_score, each->blind ? "blind" : "as-is",
               each->repeats, printable);
    }
}

static bool encode_doubts(lp_encoder *encoder, const GPtrArray *examples, lp_error *err)
{
    g_autoptr(GPtrArray) doubts = g_ptr_array_new();
    for (unsigned i = 0; i < examples->len; i++) {
        example *each = examples->pdata[i];
        each->left_out = !is_good(each) && each->number % ENCODED_ONE_IN != 0;
        each->encoded = !each->left_out && each->doubt.word_score < LP_SURE_SCORE;
        if (each->encoded)
            g_ptr_array_add(doubts, &each->doubt);
    }
    return lp_add_meaning_evidence(encoder, (lp_link_case **)doubts->pdata, doubts->len, err);
}

bool lp_train_default_links(lp_link_corpus *corpus, lp_encoder *encoder, lp_link_training settings,
                            lp_link_model *model, lp_error *err)
{
    if (corpus->sites->len < FOLDS)
        return lp_fail(err, LP_E_INPUT, "name at least %d sites, so that some can be left out",
                       FOLDS);
    g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < corpus->samples->len; i++)
        add_examples(corpus, examples, &g_array_index(corpus->samples, lp_link_sample, i));
    model->rarities = g_array_ref(corpus->rarities);
    puts("Flagged on sites left out:\n"
         "Evidence View   Threshold  Same site Other site    Home    Good Good, moved");
    cross_validate(&model->by_words, examples, false, settings.epochs, corpus->random);
    model->words_threshold = choose_threshold(examples, false);
    for (int power = 0; settings.verbose && power < 6; power++)
        print_rates(examples, false, 0.01F * (float)(1 << power));
    if (settings.verbose)
        list_doubted(examples);
    fflush(stdout);
    if (!encode_doubts(encoder, examples, err))
        return false;
    cross_validate(&model->by_meaning, examples, true, 3 * settings.epochs, corpus->random);
    model->threshold = choose_threshold(examples, true);
    for (int power = 0; settings.verbose && power < 6; power++)
        print_rates(examples, true, 0.01F * (float)(1 << power));
    return true;
}
