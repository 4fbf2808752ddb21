#include "locator/query/chain_words.h"

typedef struct {
    const char *javascript, *python, *java; /* NULL where it is as in JavaScript */
} name;

static const name methods[] = {
    {"locator", NULL, NULL},
    {"frameLocator", "frame_locator", NULL},
    {"contentFrame", "content_frame", NULL},
    {"getByRole", "get_by_role", NULL},
    {"getByText", "get_by_text", NULL},
    {"getByTestId", "get_by_test_id", NULL},
    {"getByLabel", "get_by_label", NULL},
    {"getByPlaceholder", "get_by_placeholder", NULL},
    {"getByAltText", "get_by_alt_text", NULL},
    {"getByTitle", "get_by_title", NULL},
    {"filter", NULL, NULL},
    {"visible", NULL, NULL},
    {"first", NULL, NULL},
    {"last", NULL, NULL},
    {"nth", NULL, NULL},
    {"and", "and_", NULL},
    {"or", "or_", NULL},
    {0},
};

static const name options[] = {
    {"name", NULL, "setName"},
    {"exact", NULL, "setExact"},
    {"level", NULL, "setLevel"},
    {"includeHidden", "include_hidden", "setIncludeHidden"},
    {"checked", NULL, "setChecked"},
    {"disabled", NULL, "setDisabled"},
    {"expanded", NULL, "setExpanded"},
    {"pressed", NULL, "setPressed"},
    {"selected", NULL, "setSelected"},
    {"description", NULL, "setDescription"},
    {"hasText", "has_text", "setHasText"},
    {"hasNotText", "has_not_text", "setHasNotText"},
    {"has", NULL, "setHas"},
    {"hasNot", "has_not", "setHasNot"},
    {"visible", NULL, "setVisible"},
    {0},
};

static const name flags[] = {
    {"i", "IGNORECASE", "CASE_INSENSITIVE"},
    {"m", "MULTILINE", "MULTILINE"},
    {"s", "DOTALL", "DOTALL"},
    {"i", "I", "CASE_INSENSITIVE"},
    {"m", "M", "MULTILINE"},
    {"s", "S", "DOTALL"},
    {0},
};

static const char *word_in(lp_language language, const name *row)
{
    const char *own = language == LP_PYTHON ? row->python : language == LP_JAVA ? row->java : NULL;
    return own ? own : row->javascript;
}

static const char *translate(const name *table, lp_language from, lp_language to, const char *word)
{
    for (const name *row = table; row->javascript; row++)
        if (lp_text_equal(word_in(from, row), word))
            return word_in(to, row);
    return NULL;
}

const char *lp_chain_method_named(lp_language language, const char *word)
{
    return translate(methods, language, LP_JAVASCRIPT, word);
}

const char *lp_chain_option_named(lp_language language, const char *word)
{
    return translate(options, language, LP_JAVASCRIPT, word);
}

const char *lp_chain_method_word(lp_language language, const char *method)
{
    return translate(methods, LP_JAVASCRIPT, language, method);
}

const char *lp_chain_option_word(lp_language language, const char *option)
{
    return translate(options, LP_JAVASCRIPT, language, option);
}

bool lp_chain_is_property(lp_language language, const char *method)
{
    return language == LP_PYTHON && lp_text_has_word("first last contentFrame visible", method);
}

char lp_chain_flag_named(lp_language language, const char *word)
{
    const char *flag = translate(flags, language, LP_JAVASCRIPT, word);
    return flag ? *flag : '\0';
}

const char *lp_chain_flag_word(lp_language language, char flag)
{
    return translate(flags, LP_JAVASCRIPT, language, (char[]){flag, '\0'});
}

bool lp_chain_is_java_role(const char *constant)
{
    return lp_text_has_word(
        "ALERT ALERTDIALOG APPLICATION ARTICLE BANNER BLOCKQUOTE BUTTON CAPTION CELL CHECKBOX CODE "
        "COLUMNHEADER COMBOBOX COMPLEMENTARY CONTENTINFO DEFINITION DELETION DIALOG DIRECTORY "
        "DOCUMENT EMPHASIS FEED FIGURE FORM GENERIC GRID GRIDCELL GROUP HEADING IMG INSERTION LINK "
        "LIST LISTBOX LISTITEM LOG MAIN MARQUEE MATH METER MENU MENUBAR MENUITEM MENUITEMCHECKBOX "
        "MENUITEMRADIO NAVIGATION NONE NOTE OPTION PARAGRAPH PRESENTATION PROGRESSBAR RADIO "
        "RADIOGROUP REGION ROW ROWGROUP ROWHEADER SCROLLBAR SEARCH SEARCHBOX SEPARATOR SLIDER "
        "SPINBUTTON STATUS STRONG SUBSCRIPT SUPERSCRIPT SWITCH TAB TABLE TABLIST TABPANEL TERM "
        "TEXTBOX TIME TIMER TOOLBAR TOOLTIP TREE TREEGRID TREEITEM",
        constant);
}
