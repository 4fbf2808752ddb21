#include "links/content/page_language.h"

enum { LEAST_WORDS = 4 }; /* distinct ones: any one of them may be a name in another language */

/* The lists are of one length, and have no word that is common in English or in code. */
static const char *const commonest[] = {
    [LP_ENGLISH] = "the and of to is that with you this are be which",
    "le les des est une pour dans que vous sur pas avec",
    "der das und ist nicht ein eine mit den von zu sie",
    "el los las que para por una con es se como puede",
    "que para uma com não por são mais você pode ser também",
    "il di che per una con non sono della gli è questo",
    "het een van en niet voor met zijn dat wordt deze naar",
    "się nie jest na że jak przez lub można dla są oraz",
    "и в на не что для это как по или если при",
};

unsigned lp_page_summary_language(const lp_page_summary *page)
{
    unsigned best = LP_UNKNOWN_LANGUAGE, most = 0;
    for (unsigned language = LP_ENGLISH; language < G_N_ELEMENTS(commonest); language++) {
        lp_stems words;
        lp_stems_set(&words, commonest[language]);
        unsigned uses = 0, found = 0;
        for (unsigned i = 0; i < words.count; i++) {
            unsigned count = lp_page_summary_term(page, words.words[i]) & LP_TERM_COUNT;
            uses += count;
            found += count > 0;
        }
        /* Counts stop at 15, and a long page in any language may quote that much English. */
        if (found >= LEAST_WORDS && uses > (best == LP_ENGLISH ? most * 2 / 3 : most)) {
            best = language;
            most = uses;
        }
    }
    return best;
}
