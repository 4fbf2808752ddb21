/* Small formats that limpet or a language model wrote earlier. The first byte picks one. */
#include "fuzz/fuzz.h"
#include "fuzz/interning.h"
#include "lab/measure/records.h"
#include "links/content/page_summary.h"
#include "links/drift/model.h"
#include "llm/reply.h"
#include "report/links.h"
#include "store/findings.h"

static void apply(const lp_network *network)
{
    if (!network->depth)
        return;
    g_autofree float *input = g_new0(float, network->layers[0].inputs + 1);
    g_autofree float *output = g_new(float, network->layers[network->depth - 1].outputs);
    lp_network_apply(network, input, output);
}

static void read_link_model(const char *bytes, size_t size)
{
    for (lp_link_method method = LP_METHOD_DEFAULT; method <= LP_METHOD_SEMLINK; method++) {
        g_autoptr(lp_link_model) model = lp_link_model_load(method, fuzz_file(bytes, size), NULL);
        if (!model)
            continue;
        apply(&model->by_words);
        apply(&model->projection);
        apply(&model->head);
    }
}

static void read_finding(const char *bytes, size_t size)
{
    g_autoptr(json_object) json = lp_json_parse(bytes, size, NULL);
    g_autoptr(lp_finding) finding = lp_finding_from_json(json);
    json_object_put(lp_finding_to_json(finding));
}

static void read_summary(const char *bytes, size_t size)
{
    g_autoptr(GBytes) packed = g_bytes_new(bytes, size);
    g_autoptr(lp_page_summary) summary = lp_page_summary_unpack(packed);
    if (summary)
        lp_page_summary_links_to(summary, "a");
}

static void read_link_results(const char *bytes, size_t size)
{
    static const char *const formats[] = {"text", "jsonl", "junit",  "markdown",
                                          "html", "json",  "github", "sarif"};
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
    if (!lp_link_results_read(fuzz_file(bytes, size), results, strings, NULL))
        return;
    lp_link_results_sort(results);
    lp_link_report report = lp_link_report_of(results, true, false);
    FILE *nowhere = fopen("/dev/null", "we");
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        lp_link_writer_named(formats[i], NULL)(&report, nowhere);
    fclose(nowhere);
}

static void read_measurements(const char *bytes, size_t size)
{
    g_autoptr(lp_records) records = lp_records_new();
    lp_records_read(records, fuzz_file(bytes, size), NULL);
}

static void read_reply(const char *bytes, size_t size)
{
    g_autofree char *reply = g_strndup(bytes, size);
    lp_question question = {.offered = (int[]){2}, .offered_count = 1, .wants_reason = true};
    g_autofree lp_advice *advice = lp_reply_read(reply, &question);
    g_assert(!advice || (advice->choice == 2 && g_utf8_validate(advice->reason, -1, NULL)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const readers[])(const char *, size_t) = {read_link_model,   read_finding,
                                                            read_summary,      read_link_results,
                                                            read_measurements, read_reply};
    if (size)
        readers[*data % G_N_ELEMENTS(readers)]((const char *)data + 1, size - 1);
    return 0;
}
