#include "links/content/stand_in.h"

#include "base/pattern.h"
#include "base/text.h"

#include <string.h>

/* Phrases are in lower case and end with '|'. */
static const struct {
    lp_stand_in_kind kind;
    unsigned most_words; /* a longer page is about the subject, and not a case of it */
    const char *anywhere;
    const char *headings; /* too common in prose: these count only as a part of the heading */
} stocks[] = {
    {LP_STAND_IN_BOT_WALL, 120,
     "checking your browser|verify you are human|verify that you are human|are you a robot|"
     "not a robot|not a bot|unusual traffic|enable javascript and cookies|complete the captcha|"
     "too many requests|rate limit exceeded|before you continue "
     "to|人机验证|访问过于频繁|请输入验证码|",
     "just a moment|attention required|security check|captcha|access denied|403 "
     "forbidden|forbidden|"
     "安全验证|"},
    {LP_STAND_IN_PARKED, 600,
     "domain is for sale|domain may be for sale|domain name is for sale|domain for sale|"
     "buy this domain|domain is available|purchase this domain|offer on this domain|"
     "domain has expired|domain name has expired|domain expired|domain is parked|domain parking|"
     "parked free|parked domain|domain has been registered|domain was recently registered|"
     "renew this domain|account has been suspended|account suspended|website has expired|"
     "site has been suspended|welcome to nginx|default page: it works|web server is installed|"
     "default web page for this server|default website page|future home of|"
     "no website configured|server test page|test page for the|"
     "域名出售|域名正在出售|域名转让|域名可以转让|购买此域名|域名已过期|域名已到期|域名停放|"
     "网站建设中|网站正在建设|站点创建成功|没有找到站点|网站未备案|網域出售|網域已過期|",
     "is for sale|it works|coming soon|under construction|related searches|iis windows server|"
     "敬请期待|"},
    {LP_STAND_IN_NOT_FOUND, 200,
     "page not found|404 not found|error 404|404 error|page cannot be found|page can't be found|"
     "page could not be found|page couldn't be found|page was not found|page does not exist|"
     "page doesn't exist|page no longer exists|page is no longer available|page has been removed|"
     "page has been deleted|page is gone|page you are looking for|page you're looking for|"
     "page you were looking for|page you requested|can't find that page|can't find the page|"
     "cannot find the page|couldn't find that page|couldn't find the page|could not find the page|"
     "could not find that page|can't seem to find|was not found on this server|"
     "nothing was found at this|content is no longer available|article is no longer available|"
     "article has been removed|post has been removed|content isn't available|page isn't available|"
     "there's nothing here|no such page|"
     "页面不存在|页面未找到|找不到页面|找不到该页|未找到页面|页面找不到|页面没有找到|页面丢失|"
     "页面走丢|"
     "页面不见了|网页不存在|找不到网页|页面已被删除|内容不存在|文章不存在|内容已被删除|"
     "您访问的页面|"
     "你访问的页面|頁面不存在|找不到頁面|找不到網頁|ページが見つかりません|ページは見つかりません|"
     "お探しのページ|ページは存在しません|페이지를 찾을 수 없|"
     "seite nicht gefunden|seite wurde nicht gefunden|page introuvable|page non trouvée|"
     "página que buscas|página no existe|encontrar la página|encontrado la página|página no "
     "encontrada|página não encontrada|pagina non trovata|pagina niet gevonden|"
     "страница не найдена|",
     "404|410 gone|not found|file not found|nothing found|nothing here|no longer "
     "available|未找到|"},
    {LP_STAND_IN_ERROR, 200,
     "internal server error|service unavailable|service temporarily unavailable|bad gateway|"
     "gateway timeout|gateway time-out|something went wrong|down for maintenance|"
     "under maintenance|undergoing maintenance|scheduled maintenance|be back soon|be right back|"
     "be back shortly|temporarily unavailable|currently unavailable|please try again later|"
     "error establishing a database connection|database connection failed|unreachable server|"
     "an unexpected error has occurred|an unexpected error occurred|server encountered an|"
     "no server is available|technical difficulties|critical error on this website|"
     "fatal error: call to|fatal error: uncaught|fatal error: allowed memory|"
     "服务器错误|服务器内部错误|内部服务器错误|服务不可用|服务暂时不可用|系统维护中|网站维护中|"
     "正在维护|"
     "系统繁忙|服务器繁忙|请稍后再试|请稍后重试|数据库连接失败|数据库连接错误|服务器开小差|"
     "伺服器錯誤|系統維護中|請稍後再試|",
     "server error|application error|database error|an error occurred|400 bad request|"
     "maintenance mode|出错了|"},
    {LP_STAND_IN_LOGIN, 150,
     "sign in to continue|log in to continue|login to continue|please log in|please sign in|"
     "login required|authentication required|you must be logged in|sign in to your account|"
     "log in to your account|请先登录|请登录|請先登入|",
     "sign in|log in|login|sign-in|single sign-on|登录|用户登录|登入|anmelden|connexion|ログイン|"},
};

/* Sites word their notices freely, but one sentence names a thing and says what is wrong with it.
 */
static const char things[] =
    "page|article|post|story|content|document|url|address|link|resource|item|product|listing|video|"
    "topic|thread|site|server|service|domain|account|hosting|search|looking for|requested|we |we'|"
    "页|頁|文章|内容|內容|文档|地址|链接|连结|资源|商品|帖|主题|视频|站|服务|服務|系统|系統|域名|"
    "網域|请求|搜索|";
static const char troubles[] =
    "not exist|n't exist|not found|not be found|n't be found|not find|n't find|n't locate|"
    "not locate|unable to find|no longer|anymore|been removed|was removed|been deleted|"
    "was deleted|withdrawn|taken down|been retired|gone missing|is missing|is gone|"
    "not available|n't available|unavailable|is offline|is down|has expired|suspended|"
    "for sale|no results|returned 0|no match|not match any|maintenance|back online|online "
    "again|try again|overloaded|"
    "不存在|未找到|找不到|没有找到|没找到|沒有找到|已删除|被删除|已刪除|下线|下架|失效|过期|過期|"
    "不可用|无法访问|無法存取|暂停|停止运行|已关闭|维护中|維護中|升级中|出售|转让|稍后|稍後|";
static const char apologies[] = "sorry|oops|uh oh|uh-oh|we apologi|nothing here|fatal error:|"
                                "traceback (most recent|抱歉|对不起|對不起|哎呀|糟糕|";

static const char moves[] =
    "moved|relocated|now lives|now located|now at|now available at|can now be found|renamed "
    "to|been merged into|migrated to|"
    "移至|移到|移动到|迁移|遷移|搬到|移動しました|移転|이동|옮겨|verschoben|umgezogen|déplacé|"
    "movido|trasladado|movida|spostat|verplaatst|"
    "przeniesion|перемещ|перенес|переех|taşındı|";

enum { FEW_WORDS = 12, BRIEF_WORDS = 80, STUB_WORDS = 45, MOST_STUB_LINKS = 2 };

static char *lower_case(const char *text)
{
    g_autofree char *lower = g_utf8_strdown(text, -1);
    GString *plain = g_string_new(lower);
    g_string_replace(plain, "’", "'", 0);
    return g_string_free(plain, false);
}

/* "404" in "404 | Acme", and not in "Handling 404 responses". */
static bool is_whole_part(const char *text, const char *start, const char *end)
{
    while (start > text && start[-1] == ' ')
        start--;
    end += strspn(end, " ");
    return (start == text || !g_unichar_isalnum(g_utf8_get_char(g_utf8_prev_char(start)))) &&
           !g_unichar_isalnum(g_utf8_get_char(end)) && *end != '_' &&
           !(*end == '.' && g_ascii_isalnum(end[1]));
}

static const char *find_phrase(const char *text, const char *phrases, bool whole_part)
{
    for (size_t length, size = strlen(text); *phrases; phrases += length + 1) {
        length = strcspn(phrases, "|");
        const char *found = memmem(text, size, phrases, length);
        if (found && (!whole_part || is_whole_part(text, found, found + length) ||
                      g_str_has_prefix(phrases, "is ")))
            return phrases;
    }
    return NULL;
}

static bool sounds_like_notice(const char *text)
{
    g_auto(GStrv) sentences = g_strsplit_set(text, "\n.!?", -1);
    for (char **sentence = sentences; *sentence; sentence++)
        if (find_phrase(*sentence, troubles, false) && find_phrase(*sentence, things, false))
            return true;
    return find_phrase(text, apologies, false);
}

/* One short note, which names another place. */
static const char *find_move(const lp_page_summary *page, const char *lead)
{
    static lp_pattern file_name = {.text = "\\w\\.(md|html|rst|adoc)\\b"};
    const lp_page_counts *counts = &page->counts;
    if (counts->prose_words - counts->unspaced_words / 2 > STUB_WORDS || counts->headings > 2 ||
        page->link_count > MOST_STUB_LINKS || page->is_open ||
        !(page->link_count || lp_pattern_finds(&file_name, lead)))
        return NULL;
    const char *phrase = find_phrase(lead, moves, false),
               *at = phrase ? memmem(lead, strlen(lead), phrase, strcspn(phrase, "|")) : NULL;
    return at && (at == lead || !g_ascii_isalpha(at[-1]) || !g_ascii_isalpha(*at)) ? phrase : NULL;
}

lp_stand_in lp_stand_in_of(const lp_page_summary *page)
{
    const lp_page_counts *counts = &page->counts;
    if (counts->prose_words > 600)
        return (lp_stand_in){.kind = LP_STAND_IN_NONE, .phrase = ""};
    g_autofree char *both = g_strconcat(page->title, "\n", page->heading, NULL);
    g_autofree char *headings = lower_case(both);
    g_autofree char *lead = lower_case(page->lead);
    const char *move = find_move(page, lead);
    if (move)
        return (lp_stand_in){LP_STAND_IN_MOVED, move, false, false};
    /* A page of a few words is all heading. */
    if (counts->prose_words + counts->listed_words <= FEW_WORDS && !*page->heading)
        lp_text_take(&headings, g_strconcat(headings, "\n", lead, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(stocks); i++) {
        if (counts->prose_words > stocks[i].most_words)
            continue;
        const char *phrase = find_phrase(headings, stocks[i].anywhere, false);
        phrase = phrase ? phrase : find_phrase(headings, stocks[i].headings, true);
        if (phrase)
            return (lp_stand_in){stocks[i].kind, phrase, true, false};
        bool brief = counts->prose_words <= BRIEF_WORDS || stocks[i].kind == LP_STAND_IN_PARKED;
        if (brief && (phrase = find_phrase(lead, stocks[i].anywhere, false)))
            return (lp_stand_in){stocks[i].kind, phrase, false, false};
    }
    bool wordless = counts->prose_words + counts->listed_words <
                    (counts->images || counts->scripts ? FEW_WORDS : 3);
    bool asks_password = counts->password_fields && counts->prose_words <= BRIEF_WORDS;
    bool notice = counts->prose_words <= BRIEF_WORDS &&
                  (sounds_like_notice(headings) || sounds_like_notice(lead));
    wordless &= !notice;
    return (lp_stand_in){asks_password ? LP_STAND_IN_LOGIN
                         : wordless    ? LP_STAND_IN_WORDLESS
                                       : LP_STAND_IN_NONE,
                         "", false, notice};
}

const char *lp_stand_in_name(lp_stand_in_kind kind)
{
    static const char *const names[] = {
        [LP_STAND_IN_NONE] = "a page",
        [LP_STAND_IN_NOT_FOUND] = "a not-found page",
        [LP_STAND_IN_ERROR] = "an error or maintenance page",
        [LP_STAND_IN_PARKED] = "a parked or placeholder page",
        [LP_STAND_IN_MOVED] = "a page that has moved",
        [LP_STAND_IN_LOGIN] = "a login page",
        [LP_STAND_IN_BOT_WALL] = "a wall against bots",
        [LP_STAND_IN_WORDLESS] = "a page with almost no text",
    };
    return names[kind];
}
