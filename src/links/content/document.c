#include "links/content/document.h"

#include <stdarg.h>

const char *lp_link_status_name(lp_link_status status)
{
    static const char *const names[] = {"ok",      "broken",     "drift",
                                        "suspect", "unverified", "excluded"};
    return names[status];
}

void lp_document_free(lp_document *document)
{
    if (!document)
        return;
    g_free(document->url);
    g_free(document->name);
    g_free(document->reason);
    g_free(document->final_url);
    g_free(document->text);
    g_free(document->moved_to);
    lp_page_summary_free(document->summary);
    g_clear_pointer(&document->given, g_bytes_unref);
    g_clear_pointer(&document->links, g_array_unref);
    g_clear_pointer(&document->owned, g_ptr_array_unref);
    g_clear_pointer(&document->strings, g_string_chunk_free);
    g_free(document);
}

void lp_document_fail(lp_document *document, lp_link_status status, char *reason)
{
    g_free(document->reason);
    document->reason = reason;
    document->status = status;
}

lp_link *lp_document_add_link(lp_document *source, lp_link_kind kind, const char *href, int line)
{
    if (!source->links) {
        source->links = g_array_new(false, false, sizeof(lp_link));
        source->strings = g_string_chunk_new(1024);
        source->owned = g_ptr_array_new_with_free_func(g_free);
    }
    lp_link link = {.result = {.href = lp_document_keep(source, href), .line = line},
                    .source = source,
                    .kind = kind};
    link.result.text = link.result.reason = link.result.url = link.address = "";
    link.words = link.label = link.hint = link.image = link.read = link.heading = "";
    g_array_append_val(source->links, link);
    return &g_array_index(source->links, lp_link, source->links->len - 1);
}

const char *lp_document_keep(lp_document *source, const char *text)
{
    return text && *text ? g_string_chunk_insert(source->strings, text) : "";
}

void lp_link_settle(lp_link *link, lp_link_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    link->result.reason = g_string_chunk_insert_const(link->source->strings, reason);
    link->result.status = status;
    link->settled = true;
}

void lp_link_pass(lp_link *link)
{
    link->result.reason = "";
    link->result.status = LP_LINK_OK;
    link->settled = true;
}

const char *lp_link_says(const lp_link *link)
{
    return *link->words ? link->words : *link->label ? link->label : link->read;
}
