#include "llm/llm.h"

#include "base/file.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/lock.h"
#include "base/text.h"
#include "llm/reply.h"
#include "net/client.h"
#include "net/curl_handle.h"

#include <errno.h>

enum { FAILURES_BEFORE_PAUSE = 3, PAUSE_SECONDS = 60, MAX_SHOWN_CHARACTERS = 200 };

struct lp_llm {
    char *url, *host, *model, *key, *cache;
    long timeout_ms;
    void (*notice)(const char *format, ...);
    GMutex lock;          /* for the rest */
    GHashTable *replies;  /* by the hash of their request */
    GHashTable *reported; /* failures */
    lp_llm_usage usage;
    int failures_in_a_row;
    int refuses_temperature; /* atomic */
    int64_t paused_until_us;
};

static bool check(const lp_llm_options *options, GUri *uri, const char *key, lp_error *err)
{
    /* The URL is never repeated, since it may hold a secret. */
    if (!uri || !lp_text_has_word("http https", g_uri_get_scheme(uri)) || !g_uri_get_host(uri) ||
        !*g_uri_get_host(uri))
        return lp_fail(err, LP_E_INPUT, "--llm-url must be a URL such as http://localhost:8080/v1");
    if (g_uri_get_userinfo(uri))
        return lp_fail(err, LP_E_INPUT, "--llm-url may hold no password; set LIMPET_LLM_KEY");
    for (const char *at = key; *at; at++)
        if (!g_ascii_isgraph(*at))
            return lp_fail(err, LP_E_INPUT, "LIMPET_LLM_KEY has a character that no key has");
    if (*key && lp_text_equal(g_uri_get_scheme(uri), "http") &&
        !lp_host_is_loopback(g_uri_get_host(uri)))
        return lp_fail(err, LP_E_INPUT,
                       "LIMPET_LLM_KEY would cross the network in the clear; use an https URL");
    if (!(options->timeout_s > 0 && options->timeout_s <= LP_MAX_LLM_SECONDS))
        return lp_fail(err, LP_E_INPUT, "--llm-timeout must be over 0 and at most %d seconds",
                       LP_MAX_LLM_SECONDS);
    return !options->cache || g_mkdir_with_parents(options->cache, 0700) == 0 ||
           lp_fail(err, LP_E_IO, "cannot make %s: %s", options->cache, g_strerror(errno));
}

static char *chat_url(GUri *base)
{
    g_autoptr(GString) path = g_string_new(g_uri_get_path(base));
    while (g_str_has_suffix(path->str, "/"))
        g_string_truncate(path, path->len - 1);
    if (!g_str_has_suffix(path->str, "/chat/completions"))
        g_string_append(path, path->len ? "/chat/completions" : "/v1/chat/completions");
    return g_uri_join(G_URI_FLAGS_ENCODED, g_uri_get_scheme(base), NULL, g_uri_get_host(base),
                      g_uri_get_port(base), path->str, g_uri_get_query(base), NULL);
}

lp_llm *lp_llm_new(const lp_llm_options *options, lp_error *err)
{
    g_autoptr(GUri) uri = g_uri_parse(options->url, G_URI_FLAGS_ENCODED, NULL);
    g_autofree char *key = g_strstrip(g_strdup(options->key ? options->key : ""));
    if (!check(options, uri, key, err))
        return NULL;
    lp_llm *llm = g_new(lp_llm, 1);
    *llm = (lp_llm){.url = chat_url(uri),
                    .host = g_strdup(g_uri_get_host(uri)),
                    .model = g_strdup(options->model),
                    .key = g_steal_pointer(&key),
                    .cache = g_strdup(options->cache),
                    .timeout_ms = MAX((long)(1000 * options->timeout_s), 1),
                    .notice = options->notice,
                    .replies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                    .reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_mutex_init(&llm->lock);
    return llm;
}

void lp_llm_free(lp_llm *llm)
{
    if (!llm)
        return;
    g_free(llm->url);
    g_free(llm->host);
    g_free(llm->model);
    g_free(llm->key);
    g_free(llm->cache);
    g_hash_table_unref(llm->replies);
    g_hash_table_unref(llm->reported);
    g_mutex_clear(&llm->lock);
    g_free(llm);
}

static json_object *request_for(const lp_llm *llm, const lp_question *question)
{
    json_object *request = json_object_new_object(), *messages = json_object_new_array();
    if (llm->model)
        lp_json_set_string(request, "model", llm->model);
    lp_json_set_int(request, "temperature", 0); /* or a server may draw its choice at random */
    json_object_object_add(request, "messages", messages);
    for (size_t i = 0; question->messages[i]; i++) {
        json_object *message = lp_json_with("role", i == 0  ? "system"
                                                    : i % 2 ? "user"
                                                            : "assistant");
        lp_json_set_string(message, "content", question->messages[i]);
        json_object_array_add(messages, message);
    }
    return request;
}

static size_t take_bytes(char *bytes, size_t size, size_t count, void *data)
{
    GString *body = data;
    if (body->len + size * count > LP_MAX_LLM_REPLY_BYTES)
        return 0;
    g_string_append_len(body, bytes, (gssize)(size * count));
    return size * count;
}

/* Follows no redirect, which could take the key elsewhere. */
static CURLcode post(const lp_llm *llm, const char *request, GString *body, long *status)
{
    CURL *curl = lp_client_new_handle(llm->host);
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    headers = curl_slist_append(headers, "Expect:");
    g_autofree char *authorization = g_strconcat("Authorization: Bearer ", llm->key, NULL);
    if (*llm->key)
        headers = curl_slist_append(headers, authorization);
    curl_easy_setopt(curl, CURLOPT_URL, llm->url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, llm->timeout_ms);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body);
    CURLcode code = curl_easy_perform(curl);
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, status);
    curl_easy_cleanup(curl);
    curl_slist_free_all(headers);
    return code;
}

static char *without_key(const lp_llm *llm, const char *text)
{
    GString *cleaned = g_string_new(text ? text : "");
    /* Local servers take placeholders such as "1" or "none", which are no secret. */
    if (strlen(llm->key) >= 8)
        g_string_replace(cleaned, llm->key, "[key]", 0);
    return g_string_free(cleaned, false);
}

static void explain_status(const lp_llm *llm, long status, json_object *answer, lp_error *err)
{
    /* These two tend to quote a part of the key. */
    if (status == 401 || status == 403) {
        lp_fail(err, LP_E_IO, "HTTP %ld; check LIMPET_LLM_KEY", status);
        return;
    }
    g_autofree char *said = without_key(
        llm, status == 429 ? "too many requests"
                           : lp_json_string(lp_json_member(answer, "error"), "message"));
    g_autofree char *shown = lp_text_printable(said, MAX_SHOWN_CHARACTERS);
    lp_fail(err, LP_E_IO, "HTTP %ld%s%s", status, *shown ? ": " : "", shown);
}

/* A refusal is an empty reply. */
static char *call(lp_llm *llm, const char *request, lp_error *err)
{
    g_autoptr(GString) body = g_string_new(NULL);
    long status = 0;
    CURLcode code = post(llm, request, body, &status);
    g_autoptr(json_object) answer = lp_json_parse(body->str, body->len, NULL);
    json_object *usage = lp_json_member(answer, "usage");
    json_object *message =
        lp_json_member(lp_json_item(lp_json_member(answer, "choices"), 0), "message");
    LP_HOLD(&llm->lock);
    llm->usage.calls++;
    llm->usage.prompt_tokens += json_object_get_int(lp_json_member(usage, "prompt_tokens"));
    llm->usage.reply_tokens += json_object_get_int(lp_json_member(usage, "completion_tokens"));
    if (code == CURLE_WRITE_ERROR)
        lp_fail(err, LP_E_LIMIT, "more than the limit of %zu MiB", LP_MAX_LLM_REPLY_BYTES / LP_MIB);
    else if (code != CURLE_OK)
        lp_fail(err, LP_E_IO, "%s", lp_curl_explain(code));
    else if (status != 200)
        explain_status(llm, status, answer, err);
    else if (!message)
        lp_fail(err, LP_E_SYNTAX, "something that is no chat completion");
    else
        return without_key(llm, lp_json_string(message, "content"));
    return NULL;
}

/* Reasoning models refuse to be given a temperature. */
static char *call_as_accepted(lp_llm *llm, json_object *request, lp_error *err)
{
    if (!g_atomic_int_get(&llm->refuses_temperature)) {
        char *reply = call(llm, lp_json_text(request), err);
        if (reply || !g_str_has_prefix(err->message, "HTTP 400") ||
            !strstr(err->message, "temperature"))
            return reply;
        g_atomic_int_set(&llm->refuses_temperature, true);
    }
    json_object_object_del(request, "temperature");
    return call(llm, lp_json_text(request), err);
}

static char *recall(lp_llm *llm, const char *hash, const char *path)
{
    LP_HOLD(&llm->lock);
    size_t length;
    char *reply = g_strdup(g_hash_table_lookup(llm->replies, hash));
    if (!reply && path)
        reply = lp_file_read(path, LP_MAX_LLM_REPLY_BYTES, &length, NULL);
    llm->usage.cached += reply != NULL;
    return reply;
}

static bool may_call(lp_llm *llm)
{
    LP_HOLD(&llm->lock);
    bool is_paused = g_get_monotonic_time() < llm->paused_until_us;
    llm->usage.failed += is_paused;
    return !is_paused;
}

static void report(lp_llm *llm, const char *what, const char *cause)
{
    if (g_hash_table_add(llm->reported, g_strdup(cause)) && llm->notice)
        llm->notice("%s (%s); going on without", what, cause);
}

static char *fetch(lp_llm *llm, json_object *request, const char *hash)
{
    lp_error err = {0};
    char *reply = call_as_accepted(llm, request, &err);
    LP_HOLD(&llm->lock);
    llm->failures_in_a_row = reply ? 0 : llm->failures_in_a_row + 1;
    if (llm->failures_in_a_row >= FAILURES_BEFORE_PAUSE)
        llm->paused_until_us = g_get_monotonic_time() + PAUSE_SECONDS * G_TIME_SPAN_SECOND;
    if (!reply) {
        llm->usage.failed++;
        report(llm, "the language model did not answer", err.message);
        return NULL;
    }
    g_hash_table_insert(llm->replies, g_strdup(hash), g_strdup(reply));
    return reply;
}

lp_advice *lp_llm_ask(void *data, const lp_question *question)
{
    lp_llm *llm = data;
    g_autoptr(json_object) request = request_for(llm, question);
    g_autofree char *identity = g_strconcat(llm->url, "\n", lp_json_text(request), NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *path = llm->cache ? g_build_filename(llm->cache, hash, NULL) : NULL;
    g_autofree char *reply = recall(llm, hash, path);
    bool is_new = !reply;
    if (is_new && (!may_call(llm) || !(reply = fetch(llm, request, hash))))
        return NULL;
    lp_advice *advice = lp_reply_read(reply, question);
    LP_HOLD(&llm->lock);
    /* A reply of no use may have been cut off, so a later run asks again. */
    if (is_new && advice && path && !lp_file_write(path, reply, strlen(reply), NULL))
        report(llm, "cannot write to the cache of answers", llm->cache);
    llm->usage.unreadable += !advice;
    if (!advice)
        report(llm, "the language model's reply was of no use",
               "it names nothing that was offered");
    return advice;
}

lp_llm_usage lp_llm_used(lp_llm *llm)
{
    LP_HOLD(&llm->lock);
    return llm->usage;
}
