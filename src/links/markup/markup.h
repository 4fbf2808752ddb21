/* The formats that people write documents in, as HTML with the same line numbers.
 *
 * What HTML cannot say is passed on in these marks. */
#ifndef LP_LINKS_MARKUP_MARKUP_H
#define LP_LINKS_MARKUP_MARKUP_H

#include "base/error.h"

#define LP_MARK_LINE "data-limpet-line" /* on a link: its line, where it stands elsewhere */
#define LP_MARK_UNDEFINED "data-limpet-undefined" /* on a reference: a label like its own */
#define LP_MARK_OWN_ID "data-limpet-id"           /* in a heading that was given an id */
#define LP_MARK_OPEN "limpet-open"                /* the name of a <meta>: a build adds content */

typedef enum {
    LP_NO_FORMAT,
    LP_HTML,
    LP_MARKDOWN,
    LP_MDX,
    LP_NOTEBOOK,
    LP_RESTRUCTURED_TEXT,
    LP_ASCIIDOC
} lp_format;

typedef enum {
    LP_GITHUB,
    LP_MKDOCS,
    LP_DOCUSAURUS,
    LP_VITEPRESS,
    LP_MDBOOK,
    LP_HUGO,
    LP_JEKYLL,
    LP_SPHINX,
    LP_ANTORA
} lp_generator;

typedef struct {
    lp_generator generator;
    bool keeps_unicode;      /* MkDocs is set to keep all letters in ids */
    bool has_own_references; /* a plug-in defines labels for references */
    bool adds_ids;           /* a plug-in may add ids to any page */
    bool runs_comments;      /* a hook may turn a comment into markup */
} lp_markup_dialect;

/* By the file's extension. */
lp_format lp_format_of(const char *path);
/* Whether it is a document in a format that limpet does not read. */
bool lp_format_is_unread(const char *path);

/* For any format after LP_HTML. */
GString *lp_markup_to_html(const char *bytes, size_t length, lp_format format,
                           lp_markup_dialect dialect, lp_error *err);

/* The readers behind it. Their text is UTF-8 with "\n" for each line's end, and they append. */
void lp_markdown_to_html(GString *html, const char *text, lp_format format,
                         lp_markup_dialect dialect);
void lp_restructured_text_to_html(GString *html, const char *text);
void lp_asciidoc_to_html(GString *html, const char *text);
/* A notebook's Markdown cells, on the lines that they have in its file. NULL if it is none. */
char *lp_notebook_to_markdown(const char *text);

/* Appends a link, or a resource if there is no text. */
void lp_markup_add_link(GString *html, const char *href, const char *text);
/* Appends text in which bare web addresses are links. Returns the end of the last of those, which
 * may lie past `end`; or NULL. */
const char *lp_markup_add_prose(GString *html, const char *text, const char *end);
void lp_markup_add_open_mark(GString *html);

#endif
