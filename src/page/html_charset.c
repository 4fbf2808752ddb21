#include "page/html_charset.h"

#include "base/pattern.h"
#include "base/text.h"

static char *meta_charset(const char *bytes, size_t length)
{
    static lp_pattern pattern = {
        .text = "(?is)<!--.*?-->(*SKIP)(*F)|<meta\\s[^>]*?charset\\s*=\\s*[\"']?\\s*([\\w:.-]+)"};
    return lp_pattern_capture(&pattern, bytes, MIN(length, 1 << 14));
}

/* Where the WHATWG Encoding Standard reads a label as another charset than ICU does. */
static const char *charset_as_browsers_read_it(const char *label, bool from_meta)
{
    g_autofree char *lower = g_ascii_strdown(label, -1);
    if (lp_text_has_word("iso-8859-1 iso8859-1 latin1 ascii us-ascii", lower))
        return "windows-1252";
    if (lp_text_has_word("gb2312 gbk x-gbk", lower))
        return "gb18030";
    if (lp_text_has_word("big5 x-x-big5", lower))
        return "big5-hkscs";
    if (lp_text_has_word("euc-kr", lower))
        return "windows-949";
    return from_meta && g_str_has_prefix(lower, "utf-16") ? "UTF-8" : label;
}

GString *lp_html_decode(const char *bytes, size_t length, const char *charset, lp_error *err)
{
    const char *marked = lp_text_marked_charset(bytes, length);
    g_autofree char *meta = marked ? NULL : meta_charset(bytes, length);
    const char *labels[] = {marked, charset, meta};
    bool is_utf8 = g_utf8_validate_len(bytes, length, NULL);
    /* A browser passes over a label that it does not know. */
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (labels[i] && !marked && is_utf8 && g_ascii_strcasecmp(labels[i], "UTF-8") == 0)
            break;
        GString *text =
            labels[i]
                ? lp_text_decode(bytes, length,
                                 charset_as_browsers_read_it(labels[i], labels[i] == meta), NULL)
                : NULL;
        if (text)
            return text;
    }
    return is_utf8
               ? g_string_new_len(bytes, (gssize)length)
               : lp_text_decode(bytes, length, "windows-1252", err); /* the standard's default */
}
