#include "meaning/captions.h"
#include "support/support.h"

static const struct broken_case {
    const char *name, *text;
    bool broken;
} cases[] = {
    {"undefined", "undefined", true},
    {"undefined in a greeting", "Hola, undefined!", true},
    {"undefined in Japanese", "undefinedさん", true},
    {"not a number", "Total: $NaN", true},
    {"not a number in Chinese", "共NaN件", true},
    {"null alone", " null ", true},
    {"null as a name", "Willkommen null", true},
    {"null in Japanese", "nullさん", true},
    {"an object", "[object Object]", true},
    {"a Python object", "<shop.Order object at 0x7f00>", true},
    {"a date", "Invalid Date", true},
    {"a key with dots", "checkout.button.pay", true},
    {"a key of two parts", "cart.title", true},
    {"a key with a namespace", "common:save", true},
    {"a key in capitals", "BTN_SAVE", true},
    {"a key with underscores", "label_save", true},
    {"a key between question marks", "???cart.title???", true},
    {"a missing translation", "translation missing: de.cart.title", true},
    {"double braces", "Hello {{ name }}", true},
    {"a numbered placeholder", "{0} items", true},
    {"a template literal", "Pay ${total}", true},
    {"printf", "%s を削除", true},
    {"Python's printf", "%(count)d results", true},
    {"a replacement character", "Gr\xEF\xBF\xBDn", true},
    {"not UTF-8", "Gr\xFCn", true},
    {"German as Windows-1252", "LÃ¶schen", true},
    {"an apostrophe as Windows-1252", "Donâ€™t save", true},
    {"Chinese as Windows-1252", "ä¿å\u00AD˜", true},
    {"Russian as Windows-1252", "Ð”Ð°", true},
    {"Russian as Windows-1251", "РЎРѕС…СЂР°РЅРёС‚СЊ", true},
    {"Chinese as GBK", "鐧诲綍", true},
    {"Japanese as Shift JIS", "繝ｭ繧ｰ繧､繝ｳ", true},
    {"question marks for letters", "???? ??", true},
    {"escaped twice", "Terms &amp; conditions", true},

    {"empty", "", false},
    {"a caption", "Save changes", false},
    {"a word in capitals", "SAVE", false},
    {"null as a word", "Allow null values", false},
    {"Undefined as a word", "Undefined", false},
    {"a percentage", "20% discount, 5%s off", false},
    {"a Turkish percentage", "%20 indirim", false},
    {"a label and its value", "Status:Open", false},
    {"Chinese", "大小写", false},
    {"a price", "$1.50", false},
    {"a host", "example.com", false},
    {"an email address", "first_last@example.com", false},
    {"a file", "annual_report.pdf", false},
    {"an abbreviation", "e.g.", false},
    {"an ampersand", "R&D; Q&A", false},
    {"German quotes", "„groß“", false},
    {"French quotes", "«\u00A0Annulé\u00A0»", false},
    {"Portuguese capitals", "NÃO", false},
    {"Czech capitals", "ZRUŠÍŠ", false},
    {"Russian capitals", "РЕСУРСЫ", false},
};

static void check_text(void **state)
{
    const struct broken_case *c = *state;
    assert_int_equal(lp_text_is_broken(c->text), c->broken);
}

int main(void)
{
    return TEST_ROWS(cases, check_text);
}
