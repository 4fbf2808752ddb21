/* The link checker: inputs in, a verdict on every link out.
 *
 * It reads the inputs, crawls from them round by round, loads every other target once, and then
 * judges. A verdict rests on the link and on the pages and links of all the inputs, so
 * it is the same in any shard. Time and memory are linear in the links and pages. */
#ifndef LP_LINKS_CHECKER_H
#define LP_LINKS_CHECKER_H

#include "links/content/link.h"

lp_link_options lp_link_defaults(void);

typedef struct lp_checker lp_checker;

/* Borrows `options`. */
lp_checker *lp_checker_new(const lp_link_options *options, lp_error *err);
void lp_checker_free(lp_checker *checker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_checker, lp_checker_free)

/* A file, a folder, a glob, a URL, or "-" for standard input. */
bool lp_checker_add(lp_checker *checker, const char *input, lp_error *err);

/* Call once. The results (lp_link_result *) are in the order of the inputs. A broken link is a
 * result; an input that cannot be read is an error. */
const GPtrArray *lp_checker_run(lp_checker *checker, lp_error *err);

#endif
