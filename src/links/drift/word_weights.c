#include "links/drift/word_weights.h"

#include <math.h>
#include <string.h>

enum { KEYWORDS = 32, CLASS_SHIFT = 8, CLASS_BITS = 4, RAREST = 255 };

static const struct {
    lp_word_class class;
    const char *words;
} lists[] = {
    {LP_VAGUE,
     "a an the this that these those it its our my your of on in at to for from by with and or "
     "here there click tap link page site website web read learn see view show find out open go "
     "visit follow check more further full all other details detailed info information continue "
     "above below earlier later following elsewhere described explained documented article post "
     "file code document documentation docs doc manual reference source online official available "
     "now "
     "permalink logo icon image img picture banner button external new window tab edit "
     "hier mehr weiterlesen diese seite ici plus suite cette lien voir aquí más esta página qui "
     "aqui "
     "здесь тут этот эта страница документ ссылка подробнее "
     "点击这里 点此 此处 这里 這裡 此處 點擊這裡 查看更多 了解更多 阅读更多 閱讀更多 阅读全文 "
     "查看详情 详情 "
     "详细信息 更多信息 链接 连结 网站 官网 官方网站 文档 参见 上文 下文 本页 此页 原文 源代码 "
     "こちら 詳細"},
    {LP_NAVIGATION,
     "next previous prev up top back forward home homepage start main first last older newer index "
     "contents toc table parent return beginning cover reading order level node sibling skip "
     "weiter zurück anfang suivant précédent sommaire accueil siguiente anterior inicio avanti "
     "indietro "
     "上一页 下一页 上一頁 下一頁 上一级 上一層 上一章 下一章 上一节 下一节 上一篇 下一篇 起始页 "
     "起始頁 首页 首頁 "
     "主页 主頁 返回首页 返回顶部 目录 目錄 索引 后退 前进 次へ 前へ 上へ 戻る ホーム zum"},
    {LP_CATEGORY,
     "news announcements notices updates events blog posts articles archive stories press latest "
     "recent featured popular resources products shop catalog gallery publications activities "
     "headlines bulletin topics categories tags sports business politics world culture opinion "
     "新闻 新聞 最新消息 通知公告 最新公告 新闻动态 新闻中心 活动 活動 资讯 博客 产品 產品 资源 "
     "分类"},
    {LP_PLACE, "section chapter part appendix figure fig example step note footnote item "
               "第 节 章 節 图 圖 表 例 部分 附录 附錄"},
};

struct lp_word_weights {
    GHashTable *entries; /* key -> classes << CLASS_SHIFT | how far the word is from rarest */
};

typedef struct {
    lp_word_weights *word_weights;
    unsigned bits;
} addition;

static unsigned entry_of(const lp_word_weights *word_weights, lp_word word)
{
    return GPOINTER_TO_UINT(
        g_hash_table_lookup(word_weights->entries, GUINT_TO_POINTER(lp_word_key(word))));
}

static void add_word(lp_word word, void *data)
{
    const addition *adding = data;
    g_hash_table_insert(adding->word_weights->entries, GUINT_TO_POINTER(lp_word_key(word)),
                        GUINT_TO_POINTER(entry_of(adding->word_weights, word) | adding->bits));
}

/* "Learn" says little and "Learning" names a subject, so the two forms have classes of their own.
 */
static unsigned class_shift(lp_word word)
{
    return CLASS_SHIFT + (word & LP_WORD_INFLECTED ? CLASS_BITS : 0);
}

static void add_to_class(lp_word word, void *data)
{
    const addition *adding = data;
    add_word(word, &(addition){adding->word_weights, adding->bits << class_shift(word)});
}

lp_word_weights *lp_word_weights_new(const GArray *rarities)
{
    lp_word_weights *word_weights = g_new(lp_word_weights, 1);
    word_weights->entries = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < rarities->len; i++) {
        uint32_t entry = g_array_index(rarities, uint32_t, i);
        add_word(entry, &(addition){word_weights, RAREST - (entry & RAREST)});
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        lp_words_each(lists[i].words, strlen(lists[i].words), add_to_class,
                      &(addition){word_weights, lists[i].class});
    return word_weights;
}

void lp_word_weights_free(lp_word_weights *word_weights)
{
    if (!word_weights)
        return;
    g_hash_table_unref(word_weights->entries);
    g_free(word_weights);
}

float lp_word_weight(const lp_word_weights *word_weights, lp_word word)
{
    float rarity = (float)(RAREST + 5 - (entry_of(word_weights, word) & RAREST)) / (RAREST + 5);
    /* Pairs of characters overlap, so a word of them is counted about twice. */
    return word & LP_WORD_UNSPACED ? 0.6F * rarity : rarity;
}

float lp_stems_weight(const lp_word_weights *word_weights, const lp_stems *phrase)
{
    float sum = 0;
    for (unsigned i = 0; i < phrase->count; i++)
        sum += lp_word_weight(word_weights, phrase->words[i]);
    return sum;
}

unsigned lp_word_classes(const lp_word_weights *word_weights, lp_word word)
{
    return entry_of(word_weights, word) >> class_shift(word) & ((1U << CLASS_BITS) - 1);
}

const lp_stems *lp_keywords(const lp_word_weights *word_weights, lp_page_summary *page)
{
    if (page->keywords)
        return page->keywords;
    lp_stems *best = page->keywords = g_new0(lp_stems, 1);
    float scores[KEYWORDS + 1];
    for (unsigned i = 0; i < page->terms->len; i++) {
        uint32_t term = g_array_index(page->terms, uint32_t, i);
        if (!(term & LP_TERM_COUNT) || !(term & (LP_TERM_PROSE | LP_TERM_HEADING)))
            continue;
        float weight = lp_word_weight(word_weights, lp_word_key(term));
        float score =
            weight * sqrtf((float)(term & LP_TERM_COUNT)) * (term & LP_TERM_HEADING ? 1.5F : 1);
        unsigned at = best->count;
        for (; at > 0 && scores[at - 1] < score; at--) {
            scores[at] = scores[at - 1];
            best->words[at] = best->words[at - 1];
        }
        scores[at] = score;
        best->words[at] = lp_word_key(term);
        best->count = MIN(best->count + 1, KEYWORDS);
    }
    return best;
}

float lp_share_in_phrase(const lp_word_weights *word_weights, const lp_stems *phrase,
                         const lp_stems *other)
{
    float found = 0;
    for (unsigned i = 0; i < phrase->count; i++)
        if (lp_stems_has(other, phrase->words[i]))
            found += lp_word_weight(word_weights, phrase->words[i]);
    return found > 0 ? found / lp_stems_weight(word_weights, phrase) : 0;
}

float lp_share_in_page(const lp_word_weights *word_weights, const lp_stems *phrase,
                       const lp_page_summary *page, uint32_t places)
{
    float found = 0, all = 0;
    for (unsigned i = 0; i < phrase->count; i++) {
        float weight = lp_word_weight(word_weights, phrase->words[i]);
        all += weight;
        found += lp_page_summary_term(page, phrase->words[i]) & places ? weight : 0;
    }
    return found > 0 ? found / all : 0;
}
