#include "meaning/captions.h"
#include "support/support.h"

/* These guard against a worse table, and are no measurement: many are in the training data. */
static const struct language_case {
    const char *name, *a, *b;
    bool differ;
} cases[] = {
    {"German falls back", "Speichern", "Save", true},
    {"French falls back", "Ajouter au panier", "Add to cart", true},
    {"a phrase", "Add address", "Adresse hinzufügen", true},
    {"neither is English", "Eliminar archivo", "Datei löschen", true},
    {"two languages in Cyrillic", "Сохранить изменения", "Зберегти зміни", true},
    {"Japanese and Chinese", "ファイルを削除する", "删除文件", true},
    {"a name in both", "PDF をダウンロード", "Download PDF", true},
    {"another script", "保存", "Save", true},
    {"an unknown script", "ᏌᏊ", "Save", true},
    {"two unknown scripts", "Αποθήκευση 2", "บันทึก 2", true},

    {"English synonyms", "Sign in", "Log in", false},
    {"English opposites", "Save", "Discard changes", false},
    {"German synonyms", "Anlegen", "Erzeugen", false},
    {"Spanish synonyms", "Eliminar", "Borrar", false},
    {"kanji and kana", "取消", "キャンセル", false},
    {"a name added", "Скачать", "Скачать PDF", false},
    {"one unknown script", "ᏌᏊ", "ᏔᎵ", false},
    {"equal texts", "Speichern", "Speichern", false},
    {"one empty", "", "保存", false},
    {"only a number", "12", "Speichern", false},
    {"only a symbol", "×", "Закрыть", false},
    {"not UTF-8", "Gr\xFCn", "保存", false},
};

static void check_languages(void **state)
{
    const struct language_case *c = *state;
    assert_int_equal(lp_captions_differ_in_language(c->a, c->b), c->differ);
    assert_int_equal(lp_captions_differ_in_language(c->b, c->a), c->differ);
}

int main(void)
{
    return TEST_ROWS(cases, check_languages);
}
