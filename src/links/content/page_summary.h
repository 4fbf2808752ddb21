/* What is kept of a page so that any link to it can be judged: its headings, which words it uses
 * and where, and its ids. It takes four bytes for each distinct word. */
#ifndef LP_LINKS_CONTENT_PAGE_SUMMARY_H
#define LP_LINKS_CONTENT_PAGE_SUMMARY_H

#include "links/content/readable_text.h"
#include "text/hashed_words.h"

/* A term is a key with these in its low byte: a word's, or the digest of a heading or link. */
enum {
    LP_TERM_COUNT = 15, /* uses in the page's own content, up to 15 */
    LP_TERM_TITLE = 16,
    LP_TERM_HEADING = 32,
    LP_TERM_PROSE = 64,
    LP_TERM_LISTED = 128, /* in the text of a link or image */
};

#define LP_OPENING_BYTES 320
#define LP_FINGERPRINT_SIZE 64

typedef struct {
    uint32_t id;     /* hashed */
    uint32_t offset; /* in the summary's text */
    int heading;     /* the one that it stands at, or -1 */
} lp_section;

typedef struct {
    char *text, *id; /* the id may be NULL */
    uint32_t start;  /* in the summary's text, if all of that is kept */
    int level;
} lp_heading;

typedef struct {
    uint32_t prose_words, listed_words, unspaced_words; /* of its own content */
    uint32_t headings, images, scripts, password_fields;
} lp_page_counts;

/* Which optional parts to keep. */
enum {
    LP_KEEP_OPENINGS = 1, /* the text that follows each id */
    LP_KEEP_TEXT = 2,     /* all the text, at the offsets of the reading */
    LP_KEEP_FINGERPRINT = 4,
};

typedef struct {
    char *title, *heading;
    char *lead;    /* how its own content starts */
    char *refresh; /* where a <meta> refresh leads, as written, or "" */
    char *text;
    GArray *terms;       /* sorted */
    GArray *sections;    /* lp_section, sorted */
    GArray *headings;    /* lp_heading, of its own content */
    GArray *fingerprint; /* the least hashes of its runs of three words, sorted */
    lp_page_counts counts;
    char *first_link;    /* in its own content and to another page, as written; or NULL */
    unsigned link_count; /* of such links */
    bool has_text;       /* all of it */
    bool is_open;        /* a build adds content and ids to it */
    GStrv outline;       /* SemLink's texts, or NULL */
    lp_stems *keywords;  /* filled on first use by lp_keywords() */
} lp_page_summary;

lp_page_summary *lp_page_summary_new(const lp_readable_text *reading, unsigned keep);
void lp_page_summary_free(lp_page_summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lp_page_summary, lp_page_summary_free)

static inline const char *lp_main_heading(const lp_page_summary *page)
{
    return *page->heading ? page->heading : page->title;
}

/* 0 if the page lacks the word. */
uint32_t lp_page_summary_term(const lp_page_summary *summary, lp_word word);

/* Whether one of its links ends in this lp_url_page_name(). */
bool lp_page_summary_links_to(const lp_page_summary *summary, const char *page_name);

/* The text from the element with this id onward: "" if that was not kept, NULL for no such id. */
const char *lp_page_summary_section(const lp_page_summary *summary, const char *id);

/* The heading that the element with this id stands at, or NULL. */
const lp_heading *lp_page_summary_heading(const lp_page_summary *summary, const char *id);

/* For the store: only the headings, terms, fingerprint and counts. Unpacking accepts any bytes, and
 * returns NULL for some. */
GBytes *lp_page_summary_pack(const lp_page_summary *summary);
lp_page_summary *lp_page_summary_unpack(GBytes *bytes);

#endif
