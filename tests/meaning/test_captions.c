#include "meaning/captions.h"
#include "meaning/weights.h"
#include "support/support.h"

typedef enum { EQUAL, SAME, OTHER, UNJUDGED } verdict;

/* The SAME and OTHER rows guard against a worse model, and are no measurement: many are in the
 * training data. */
static const struct pair_case {
    const char *name, *a, *b;
    verdict want;
} captions[] = {
    {"case and punctuation", "Sign in", "SIGN IN…", EQUAL},
    {"full-width letters", "ＯＫ", "ok", EQUAL},
    {"a sharp s", "Schließen", "SCHLIESSEN", EQUAL},
    {"a mnemonic", "Sa&ve:", "_Save", EQUAL},
    {"a mnemonic in brackets", "保存(&S)", "保存", EQUAL},
    {"a soft hyphen", "Ein\u00ADstellungen", "Einstellungen", EQUAL},
    {"numbers", "Page 2", "Page 31", EQUAL},
    {"a symbol on one side", "Next →", "Next", EQUAL},
    {"both empty", "", "", EQUAL},
    {"one symbol", " × ", "×", EQUAL},

    {"one empty", "", "Save", UNJUDGED},
    {"only punctuation", "«", "»", UNJUDGED},
    {"plus and minus", "Zoom +", "Zoom -", UNJUDGED},
    {"arrows", "Price ↑", "Price ↓", UNJUDGED},
    {"an unknown script", "ᏌᏊ", "ᏔᎵ", UNJUDGED},
    {"not UTF-8", "Gr\xFCn", "Grün", UNJUDGED},

    {"a synonym", "Sign in", "Log in", SAME},
    {"a synonym in a phrase", "Delete photo", "Remove picture", SAME},
    {"a sentence", "Settings saved", "Your settings have been saved.", SAME},
    {"German", "Anlegen", "Erzeugen", SAME},
    {"Spanish", "Eliminar", "Borrar", SAME},
    {"Japanese", "ログイン", "サインイン", SAME},
    {"Chinese", "删除", "移除", SAME},
    {"Russian", "Войти", "Вход", SAME},
    {"a translation", "Save", "Speichern", SAME},

    {"narrowed", "Save", "Save as draft", OTHER},
    {"widened", "Delete", "Delete all", OTHER},
    {"another object", "Cancel", "Cancel order", OTHER},
    {"a status", "Paid", "Pending", OTHER},
    {"an action and its state", "Follow", "Following", OTHER},
    {"failure", "Your booking is confirmed", "Your booking could not be confirmed", OTHER},
    {"word order", "Price: low to high", "Price: high to low", OTHER},
    {"a German opposite", "kaufen", "verkaufen", OTHER},
    {"a French negation", "Enregistrer", "Ne pas enregistrer", OTHER},
    {"a Japanese negation", "保存する", "保存しない", OTHER},
    {"a Chinese status", "已支付", "未支付", OTHER},
    {"widened in Korean", "삭제", "모두 삭제", OTHER},
    {"a Russian opposite", "Войти", "Выйти", OTHER},
    {"an Arabic negation", "مدفوع", "غير مدفوع", OTHER},
    {"a language that it cannot read", "Mentés", "Törlés", OTHER},
};

static const struct pair_case identifiers[] = {
    {"styles of writing", "exportPDFButton", "export_pdf-button", EQUAL},
    {"digits", "trash3", "trash", EQUAL},
    {"only digits", "17", "18", UNJUDGED},

    {"a role", "btn-save", "saveButton", SAME},
    {"two icon sets", "fa-trash", "bi-trash3", SAME},
    {"an icon and its action", "fa-trash", "icon-delete", SAME},
    {"an alias", "fa-cog", "fa-gear", SAME},
    {"a framework's new class", "badge-success", "text-bg-success", SAME},
    {"a caption", "Delete", "fa-trash", SAME},
    {"a German caption", "Löschen", "fa-trash", SAME},

    {"stock", "in-stock", "backorder", OTHER},
    {"opposite icons", "fa-check", "fa-times", OTHER},
    {"an icon struck through", "bi-eye", "bi-eye-slash", OTHER},
    {"severity", "alert-success", "alert-danger", OTHER},
    {"a status", "status-paid", "status-pending", OTHER},
    {"an action", "btn-archive", "btn-delete", OTHER},
    {"widened", "deleteUser", "deleteAllUsers", OTHER},
};

static void check_verdict(float sameness, verdict want)
{
    if (want == EQUAL || want == UNJUDGED)
        assert_float_equal(sameness, want == EQUAL, 0);
    else if ((sameness >= LP_SAME_MEANING) != (want == SAME))
        fail_msg("the sameness is %.3f", sameness);
}

static void check_captions(void **state)
{
    const struct pair_case *c = *state;
    check_verdict(lp_captions_sameness(c->a, c->b), c->want);
}

static void check_identifiers(void **state)
{
    const struct pair_case *c = *state;
    check_verdict(lp_identifiers_sameness(c->a, c->b), c->want);
}

extern const char lp_caption_weights[];
extern const size_t lp_caption_weights_size;

static const struct file_case {
    const char *name;
    size_t changed_byte, cut_bytes;
    bool accepted;
} files[] = {
    {"the built-in file", SIZE_MAX, 0, true},
    {"another kind of file", offsetof(lp_caption_header, magic), 0, false},
    {"another format", offsetof(lp_caption_header, format), 0, false},
    {"too many pieces", offsetof(lp_caption_header, piece_count) + 3, 0, false},
    {"cut short", SIZE_MAX, 1, false},
};

static void check_file(void **state)
{
    const struct file_case *c = *state;
    size_t size = lp_caption_weights_size - c->cut_bytes;
    g_autofree char *bytes = g_memdup2(lp_caption_weights, size);
    if (c->changed_byte < size)
        bytes[c->changed_byte] ^= 0x40;
    lp_caption_model model;
    assert_int_equal(lp_caption_model_view(bytes, size, &model), c->accepted);
}

static char *random_text(GRand *random)
{
    static const char *const parts[] = {"save", "Delete", " ",       " ",   " all", "nicht ",
                                        "保存", "しない", "удалить", "حذف", "-",    "_",
                                        "&",    "(&",     ")",       "7",   "→",    "İ",
                                        "ß",    "\u0301", "\u200D",  "Ꮜ",   "Ã¶",   "{"};
    GString *text = g_string_new(NULL);
    for (int n = g_rand_int_range(random, 0, g_rand_int_range(random, 0, 8) ? 7 : 90); n > 0; n--) {
        int choice = g_rand_int_range(random, 0, 200);
        if (choice == 0)
            g_string_append_c(text, (char)g_rand_int_range(random, 1, 256));
        else if (choice < 6)
            g_string_append_unichar(text, (gunichar)g_rand_int_range(random, 1, 0x20000));
        else
            g_string_append(text, parts[(size_t)choice % G_N_ELEMENTS(parts)]);
    }
    return g_string_free(text, FALSE);
}

static const struct property_case {
    const char *name;
    float (*sameness)(const char *, const char *);
} properties[] = {
    {"captions give a symmetric probability", lp_captions_sameness},
    {"identifiers give a symmetric probability", lp_identifiers_sameness},
};

static void check_properties(void **state)
{
    const struct property_case *c = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    for (int i = 0; i < 2000; i++) {
        g_autofree char *a = random_text(random), *b = random_text(random);
        g_autofree char *spaced = g_strconcat(" ", a, "\n", NULL);
        float sameness = c->sameness(a, b);
        assert_true(sameness >= 0 && sameness <= 1);
        assert_true(sameness == c->sameness(b, a));
        assert_true(c->sameness(a, a) == 1);
        assert_int_equal(lp_captions_differ_in_language(a, b),
                         lp_captions_differ_in_language(b, a));
        assert_int_equal(lp_text_is_broken(a), lp_text_is_broken(spaced));
        if (g_utf8_validate(a, -1, NULL))
            assert_true(sameness == c->sameness(spaced, b));
    }
}

static const struct length_case {
    const char *name;
    size_t words;
} lengths[] = {{"more pieces than fit", 60}, {"a megabyte", 200000}};

/* Cutting the texts short would hide the difference at their ends. */
static void check_length(void **state)
{
    const struct length_case *c = *state;
    g_autoptr(GString) start = g_string_new(NULL);
    for (size_t i = 0; i < c->words; i++)
        g_string_append(start, "very ");
    g_autofree char *a = g_strconcat(start->str, "good", NULL);
    g_autofree char *b = g_strconcat(start->str, "bad", NULL);
    check_verdict(lp_captions_sameness(a, b), UNJUDGED);
    check_verdict(lp_captions_sameness(a, a), EQUAL);
    assert_false(lp_text_is_broken(a));
    assert_false(lp_captions_differ_in_language(a, "Speichern"));
}

int main(void)
{
    return TEST_ROWS(captions, check_captions) + TEST_ROWS(identifiers, check_identifiers) +
           TEST_ROWS(files, check_file) + TEST_ROWS(properties, check_properties) +
           TEST_ROWS(lengths, check_length);
}
