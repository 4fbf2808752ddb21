#include "llm/reply.h"

#include "base/text.h"

enum { MAX_REASON_CHARACTERS = 400 };

static const char form[] =
    "^(?:\\s*<think>.*?</think>)?[\\s*#`\"'\\[({<]*"
    "(?:(?:the |best )*(?:answer|candidate|choice|rating(?: criteria)?|widget_id)(?: is)?"
    "[\\s*#`\"':=<]*)*"
    "(?<choice>none|[0-9]{1,9})"
    /* The choice ends its line or its clause, and is not one of several. */
    "(?![.,/-][0-9]|[ *]*(?:,|or|and)[ *]*[0-9])[*`\"'\\])}>]*"
    "(?:[ \\t]*(?:$|[\\r\\n.,:;(\\x{2013}\\x{2014}-])| because)[\\s*]*(?<reason>.*)";

lp_advice *lp_reply_read(const char *reply, const lp_question *question)
{
    g_autoptr(GRegex) pattern = g_regex_new(form, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    if (!g_utf8_validate(reply, -1, NULL) || !g_regex_match(pattern, reply, 0, &found))
        return NULL;
    g_autofree char *word = g_match_info_fetch_named(found, "choice");
    int choice = g_ascii_isdigit(*word) ? (int)g_ascii_strtoll(word, NULL, 10) : LP_NO_CHOICE;
    bool is_offered = choice == LP_NO_CHOICE && question->allows_none;
    for (size_t i = 0; i < question->offered_count; i++)
        is_offered |= question->offered[i] == choice;
    if (!is_offered)
        return NULL;
    g_autofree char *rest = g_match_info_fetch_named(found, "reason");
    g_autofree char *line = lp_text_squeeze(rest && question->wants_reason ? rest : "");
    g_autofree char *reason = lp_text_printable(line, MAX_REASON_CHARACTERS);
    lp_advice *advice = g_malloc(sizeof *advice + strlen(reason) + 1);
    advice->choice = choice;
    memcpy(advice->reason, reason, strlen(reason) + 1);
    return advice;
}
