/* limpet keeps web tests and links pointing at what they meant. This is the whole public API.
 *
 * A returned const pointer is borrowed. Any other is yours, and has an lp_*_free that accepts NULL.
 * A function that fails returns false or NULL and fills the caller's lp_error. Text is UTF-8. */
#ifndef LIMPET_H
#define LIMPET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

typedef enum {
    LP_OK,
    LP_E_INPUT,       /* the input cannot be used */
    LP_E_SYNTAX,      /* the input is malformed */
    LP_E_UNSUPPORTED, /* the input is valid, and limpet does not handle it */
    LP_E_LIMIT,       /* the input is past a stated limit */
    LP_E_IO,          /* a file, process or connection failed */
} lp_code;

typedef struct {
    lp_code code;
    char message[512];
} lp_error;

/* Pages */

typedef struct lp_page lp_page; /* immutable, so any thread may read it */
typedef int32_t lp_node;        /* a node's place in its page, in document order */
#define LP_NO_NODE ((lp_node)-1)
#define LP_ROOT ((lp_node)0) /* the document */

/* Parses HTML in worker processes, so that no page can crash or hang the caller. It forks: make it
 * before you start threads. Any thread may then use it, `workers` of them at a time. */
typedef struct lp_html_parser lp_html_parser;
lp_html_parser *lp_html_parser_new(unsigned workers, lp_error *err);
void lp_html_parser_free(lp_html_parser *parser);

/* `charset` is the one that HTTP declared, or NULL. */
lp_page *lp_html_parse(lp_html_parser *parser, const char *bytes, size_t length,
                       const char *charset, lp_error *err);
/* Reads an HTML file, a snapshot, or an element list if the name ends in ".jsonl". */
lp_page *lp_page_load(lp_html_parser *parser, const char *path, lp_error *err);
void lp_page_free(lp_page *page);

/* The element's path within its own tree, as "/html[1]/body[1]/div[2]". Release with free(). */
char *lp_page_xpath(const lp_page *page, lp_node element);

#ifdef __cplusplus
}
#endif

#endif
