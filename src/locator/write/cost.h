/* What a locator can rest on, and what each costs. The default strategy takes the cheapest locator
 * that finds its target.
 *
 * The costs here are a judgement of what lasts and reads well. bench/locator_preference.py measures
 * them on labelled page pairs, beside costs that it learns there. */
#ifndef LP_LOCATOR_WRITE_COST_H
#define LP_LOCATOR_WRITE_COST_H

// clang-format off
#define LP_BASES(X) \
    /* What a step tests. Hooks and test ids are put there for tests, and outrank all else. */ \
    X(HOOK, -9.0) \
    X(TEST_ID, -9.5) \
    X(ID, 1.0) \
    X(NAME, 0.6)       /* of a form field */ \
    X(LABEL, 1.2)      /* the text of its <label> */ \
    X(ARIA_LABEL, 1.2) \
    X(PLACEHOLDER, 1.5) \
    X(ALT, 1.5) \
    X(TITLE, 1.7) \
    X(VALUE, 1.5)      /* of a button or a choice, never what a user typed */ \
    X(CAPTION, 1.0)    /* the text of a control or heading */ \
    X(PROSE, 1.8)      /* any other text */ \
    X(PART_TEXT, 1.9) \
    X(HREF, 1.3) \
    X(HREF_PATH, 1.4) \
    X(HREF_END, 1.6) \
    X(HREF_HOST, 1.7) \
    X(SOURCE, 2.4)     /* an image's file name */ \
    X(TYPE, 2.0) \
    X(ROLE, 2.0) \
    X(CLASS, 2.0) \
    X(CLASSES, 2.4)    /* the whole attribute */ \
    X(STEM, 2.2)       /* the chosen part of a generated name */ \
    X(ATTRIBUTE, 2.2) \
    X(LANDMARK, 1.5)   /* a tag that says what the element is for */ \
    X(TAG, 3.0) \
    /* What makes a test better or worse */ \
    X(INNER, 0.4)      /* it is of a descendant */ \
    X(DIGITS, 1.0) \
    X(NUMERIC, 1.5)    /* more digits than letters */ \
    X(LENGTH, 0.3)     /* for each doubling past 24 bytes */ \
    X(ODD, 0.6)        /* characters that are hard to see or type */ \
    X(ECHO, -0.3)      /* a name that repeats a word of the element's text */ \
    X(STYLE, 1.2)      /* a class that says how it looks */ \
    X(CRYPTIC, 0.8)    /* a name with no word in it */ \
    X(PIECES, 0.6)     /* text that several elements make up */ \
    X(ANY_TAG, -0.05) \
    X(PAIR, -0.5)      /* two tests in one step */ \
    X(OR_ADDRESS, -1.1) /* its wording or its address; each test then counts half */ \
    X(OR_NAME, -1.1) \
    X(OR_CLASS, -1.1) \
    X(OR_OTHER, -0.9) \
    X(RIVALS, 0.2)     /* for each doubling of what the last step finds alone */ \
    /* What an ancestor adds */ \
    X(IN_HOOK, 0.1) \
    X(IN_LANDMARK, 0.6) \
    X(IN_ID, 0.7) \
    X(IN_LABELLED, 0.7) \
    X(IN_CLASS, 1.0) \
    X(IN_OTHER, 1.2) \
    X(IN_TAG, 1.8) \
    X(IN_ROW, 1.0)     /* it is known by the text of something else in it */ \
    X(IN_PLAIN_ROW, 0.3) /* and by nothing more than a tag such as div */ \
    X(HEIGHT, 0.05)    /* for each doubling of its distance */ \
    /* Structure, which finds the wrong element without a word once things move */ \
    X(AFTER, 1.5)      /* the next such sibling of a caption */ \
    X(CHILD, 0.4)      /* for each step */ \
    X(POSITION, 1.5)   /* for each */ \
    X(COUNTING, 0.5)   /* for each doubling of a position */ \
    X(COUNTED_MARK, 0.3) /* a test id that needs a position */ \
    X(FIRST_MATCH, 2.5) \
    X(LATER_MATCH, 3.5)
// clang-format on

#define LP_NAME_BASIS(name, cost) LP_BASIS_##name,
typedef enum { LP_BASES(LP_NAME_BASIS) LP_BASIS_COUNT } lp_basis;

/* How much of each trait a locator has. */
typedef struct {
    float of[LP_BASIS_COUNT];
} lp_basis_amounts;

#endif
