/* Each link is shown in two views: as it is, and blind, with an opaque address and no link back, as
 * on a site that numbers its pages. The rates that it prints are of sites that the networks did not
 * see. */
#include "base/text.h"
#include "lab/train/link_network.h"
#include "lab/train/link_training.h"
#include "links/drift/default_method.h"
#include "text/url.h"

#include <stdio.h>

enum { FOLDS = 3, BATCH = 128, HIDDEN = 48 };
enum { GOOD = LP_WRONG_KINDS, MOVED /* good, but on a page of another site */ };

#define PASSING_SCORE 0.5F

typedef struct {
    const lp_link *link;
    float score; /* from a network that did not see its site */
    float features[LP_WORD_FEATURES];
    int label;
    bool blind, passed; /* passed: by a rule, before any network */
    unsigned site, repeats;
} example;

static bool is_good(const example *each)
{
    return each->label >= GOOD;
}

static void add_example(lp_link_corpus *corpus, GPtrArray *examples, const lp_link_sample *sample,
                        lp_link_pair pair, int label, bool blind)
{
    lp_expectation expectation;
    lp_expectation_of(corpus->word_weights, sample->link, &expectation);
    if (blind) {
        pair.address += strcspn(pair.address, "#");
        pair.links_back = false;
    }
    example *added = g_new(example, 1);
    *added = (example){.label = label,
                       .blind = blind,
                       .passed = lp_passes_by_rule(corpus->word_weights, &expectation, &pair),
                       .link = sample->link,
                       .site = sample->site,
                       .repeats = blind ? 1 : sample->repeats};
    if (!added->passed)
        lp_word_evidence(corpus->word_weights, &expectation, &pair, added->features);
    g_ptr_array_add(examples, added);
}

/* A fragment that is still found, by chance, at some heading or paragraph of the wrong page. */
static const char *random_section(const lp_page_summary *page, GRand *random)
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
                             : roll < 75 ? LP_WRONG_OTHER_SITE
                                         : LP_WRONG_HOME;
        const lp_document *page = lp_link_corpus_wrong_page(corpus, sample, kind);
        if (!page || (!blind && g_rand_boolean(random)))
            continue;
        lp_link_pair wrong = good;
        wrong.target = page->summary;
        wrong.links_back = *source_name && lp_page_summary_links_to(page->summary, source_name);
        wrong.section = *good.section ? random_section(page->summary, random) : "";
        /* Either the page was replaced, or the author gave the wrong address. A replaced page
         * lacks the fragment, and without it the link is plainly broken. */
        if (!blind && g_rand_int_range(random, 0, 4) == 0) {
            wrong.address = page->url;
            wrong.section = "";
        } else if (!blind && *good.section) {
            continue;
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

/* On a real site nearly every link is good. */
static float weight_of(const example *each)
{
    return !is_good(each) ? 1 : each->blind ? 2 : 16;
}

/* Leaves out the sites of `fold`, or none if that is FOLDS. A network that is free to let support
 * lower a score learns the quirks of its sites, and raises false alarms on others. */
static void fit(lp_network *network, const GPtrArray *examples, unsigned fold, int epochs,
                GRand *random)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (unsigned i = 0; i < examples->len; i++) {
        example *each = examples->pdata[i];
        if (!each->passed && each->site % FOLDS != fold)
            g_ptr_array_add(used, each);
    }
    g_autoptr(lp_trainer) trainer = lp_trainer_new(
        network, (size_t[]){LP_WORD_FEATURES, HIDDEN, HIDDEN / 3, 1, 0}, 0.05F, random);
    float inputs[BATCH][LP_WORD_FEATURES];
    for (int epoch = 0; epoch < epochs; epoch++) {
        g_autofree unsigned *order = lp_shuffled(used->len, random);
        for (unsigned first = 0; first < used->len; first += BATCH) {
            size_t rows = MIN(used->len - first, BATCH);
            for (size_t i = 0; i < rows; i++)
                memcpy(inputs[i], ((example *)used->pdata[order[first + i]])->features,
                       sizeof *inputs);
            float *logits = lp_trainer_forward(trainer, (const float *)inputs, rows);
            for (size_t i = 0; i < rows; i++) {
                const example *each = used->pdata[order[first + i]];
                logits[i] =
                    weight_of(each) * lp_cross_entropy_gradient(logits[i], is_good(each)) / BATCH;
            }
            lp_trainer_learn(trainer, 0.004F * (float)(epochs - epoch) / (float)epochs, NULL);
            lp_network_keep_rising(network, LP_SUPPORT_FEATURES);
        }
    }
}

static void cross_validate(lp_network *network, const GPtrArray *examples, int epochs,
                           GRand *random)
{
    for (unsigned fold = 0; fold <= FOLDS; fold++) {
        fit(network, examples, fold, epochs, random);
        for (unsigned i = 0; i < examples->len; i++) {
            example *each = examples->pdata[i];
            if (each->site % FOLDS == fold && !each->passed)
                each->score = lp_network_score(network, each->features);
        }
    }
}

/* The share of such examples that is flagged, on the average site that has any. */
static double rate(const GPtrArray *examples, bool blind, int label)
{
    unsigned sites = 0;
    for (unsigned i = 0; i < examples->len; i++)
        sites = MAX(sites, ((const example *)examples->pdata[i])->site + 1);
    g_autofree double *all = g_new0(double, sites);
    g_autofree double *flagged = g_new0(double, sites);
    for (unsigned i = 0; i < examples->len; i++) {
        const example *each = examples->pdata[i];
        if (each->label != label || each->blind != blind)
            continue;
        double weight = label == GOOD ? each->repeats : 1;
        all[each->site] += weight;
        flagged[each->site] += !each->passed && each->score < PASSING_SCORE ? weight : 0;
    }
    double sum = 0, counted = 0;
    for (unsigned site = 0; site < sites; site++) {
        sum += all[site] > 0 ? flagged[site] / all[site] : 0;
        counted += all[site] > 0;
    }
    return sum / MAX(counted, 1);
}

static void print_rates(const GPtrArray *examples)
{
    puts("Links whose words disagree with their page, on the average site when it is left out:\n"
         "View    Same site  Other site        Home        Good Good, moved");
    for (int blind = 0; blind < 2; blind++) {
        printf("%-5s", blind ? "blind" : "as is");
        for (int label = 0; label <= MOVED; label++)
            printf(" %10.2f%%", 100 * rate(examples, blind, label));
        putchar('\n');
    }
}

static void list_doubted(const GPtrArray *examples)
{
    for (unsigned i = 0; i < examples->len; i++) {
        const example *each = examples->pdata[i];
        const lp_link *link = each->link;
        if (each->label != GOOD || each->passed || each->score >= PASSING_SCORE)
            continue;
        g_autofree char *line =
            g_strdup_printf("%s: %s -> %s: %s", link->source->name, lp_link_says(link),
                            link->result.href, link->target->summary->heading);
        g_autofree char *printable = lp_text_printable(line, 300);
        printf("%.3f %s %ux %s\n", each->score, each->blind ? "blind" : "as-is", each->repeats,
               printable);
    }
}

bool lp_train_default_links(lp_link_corpus *corpus, lp_link_training settings, lp_link_model *model,
                            lp_error *err)
{
    if (corpus->sites->len < FOLDS)
        return lp_fail(err, LP_E_INPUT, "name at least %d sites, so that some can be left out",
                       FOLDS);
    g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < corpus->samples->len; i++)
        add_examples(corpus, examples, &g_array_index(corpus->samples, lp_link_sample, i));
    model->rarities = g_array_ref(corpus->rarities);
    cross_validate(&model->by_words, examples, settings.epochs, corpus->random);
    print_rates(examples);
    if (settings.verbose)
        list_doubted(examples);
    return true;
}
