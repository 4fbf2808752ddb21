#include "syntax/tokens.h"

#include "base/limits.h"

const lp_token *lp_tokens_at(const GArray *tokens, int index)
{
    static const lp_token outside = {.text = "", .type = LP_TOKEN_END};
    return index >= 0 && index < (int)tokens->len ? &g_array_index(tokens, lp_token, index)
                                                  : &outside;
}

bool lp_tokens_is(const GArray *tokens, int index, const char *choices)
{
    const lp_token *token = lp_tokens_at(tokens, index);
    return token->type != LP_TOKEN_STRING && lp_text_has_word(choices, token->text);
}

int lp_tokens_nesting(const GArray *tokens, int index)
{
    const lp_token *token = lp_tokens_at(tokens, index);
    char mark = token->type == LP_TOKEN_MARK ? *token->text : ' ';
    return (mark == '(' || mark == '[' || mark == '{') -
           (mark == ')' || mark == ']' || mark == '}');
}

int lp_tokens_argument_end(const GArray *tokens, int index)
{
    int last = MIN((int)tokens->len, index + LP_MAX_CALL_TOKENS);
    for (int depth = 0; index < last; index++)
        if ((depth += lp_tokens_nesting(tokens, index)) < 0 ||
            (!depth && lp_tokens_is(tokens, index, ", ;")))
            break;
    return index;
}

int lp_tokens_reference(const GArray *tokens, int first, int end)
{
    for (int i = first; i < end; i += 2)
        if (lp_tokens_at(tokens, i)->type != LP_TOKEN_WORD ||
            (i + 1 < end && !lp_tokens_is(tokens, i + 1, ". ::")))
            return -1;
    return end > first && (end - first) % 2 ? end - 1 : -1;
}

typedef struct {
    GArray *tokens;
    GStringChunk *texts;
    lp_language language;
    const char *code;
    const char *line;  /* where the current line starts; NULL once it has a token */
    char *heredoc_end; /* Ruby: the word that ends the text which starts on the next line */
    const char *no_pattern_until;
} lexer;

static bool operand_due(const GArray *tokens)
{
    int last = (int)tokens->len - 1;
    return lp_tokens_at(tokens, last)->type == LP_TOKEN_MARK
               ? !lp_tokens_is(tokens, last, ") ] } <")
               : last < 0 || lp_tokens_is(tokens, last, "return case when if match");
}

/* A regular expression may hold quotes. */
static const char *after_pattern(lexer *l, const char *at)
{
    if (*at != '/' || at < l->no_pattern_until || !operand_due(l->tokens) ||
        (l->language != LP_JAVASCRIPT && l->language != LP_RUBY))
        return NULL;
    bool ended = lp_regex_skip(&at);
    l->no_pattern_until = at;
    return ended ? at : NULL;
}

static const char *after_heredoc_start(lexer *l, const char *at)
{
    if (l->language != LP_RUBY || !g_str_has_prefix(at, "<<"))
        return NULL;
    const char *word = at + 2 + (at[2] == '~' || at[2] == '-');
    bool quoted = *word == '\'' || *word == '"';
    const char *end = lp_after_word(word += quoted);
    if (!g_ascii_isupper(*word))
        return NULL;
    g_free(l->heredoc_end);
    l->heredoc_end = g_strndup(word, (size_t)(end - word));
    return end + (quoted && *end);
}

static const char *after_newline(lexer *l, const char *at)
{
    l->line = ++at;
    while (l->heredoc_end && *at) {
        while (g_ascii_isspace(*at))
            at++;
        const char *end = lp_line_end(at);
        if (g_str_has_prefix(at, l->heredoc_end) && !lp_is_word_byte(at[strlen(l->heredoc_end)]))
            g_clear_pointer(&l->heredoc_end, g_free);
        at = end;
    }
    return at;
}

static const char *read_token(lexer *l, const char *at, GString *value)
{
    lp_token token = {.start = (guint)(at - l->code),
                      .indent = l->line ? (int)(at - l->line) : -1,
                      .type = LP_TOKEN_STRING};
    /* After an operand, Ruby's "%" is an operator. */
    const char *end = *at == '%' && !operand_due(l->tokens)
                          ? NULL
                          : lp_string_read(l->language, at, value, &token.quote);
    if (!end) {
        token.type = LP_TOKEN_WORD;
        end = lp_is_word_byte(*at) ? at : after_pattern(l, at);
        end = end ? lp_after_word(end) : after_heredoc_start(l, at);
    }
    if (!end) {
        token.type = LP_TOKEN_MARK;
        end = at + 1 +
              ((at[1] == '=' && strchr("=!<>+", *at)) || g_str_has_prefix(at, "=>") ||
               g_str_has_prefix(at, "::"));
    }
    if (token.type != LP_TOKEN_STRING)
        g_string_append_len(value, at, end - at);
    token.text = g_string_chunk_insert_len(l->texts, value->str, (gssize)value->len);
    token.name = token.type == LP_TOKEN_WORD ? token.text : NULL;
    token.end = (guint)(end - l->code);
    g_array_append_val(l->tokens, token);
    l->line = NULL;
    return end;
}

void lp_tokens_read(GArray *tokens, GStringChunk *texts, lp_language language, const char *code)
{
    const char *at = code;
    at += g_str_has_prefix(at, "\xEF\xBB\xBF") ? 3 : 0;
    lexer l = {tokens, texts, language, code, at, NULL, at};
    g_autoptr(GString) value = g_string_new(NULL);
    while (*at) {
        const char *comment_end = lp_after_comment(language, at, at == l.line);
        if (comment_end)
            at = comment_end;
        else if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
            at = after_newline(&l, at);
        else if (*at == '\\' && (at[1] == '\n' || at[1] == '\r'))
            at += 2 + (at[1] == '\r' && at[2] == '\n');
        else if (g_ascii_isspace(*at))
            at++;
        else
            at = read_token(&l, at, g_string_truncate(value, 0));
    }
    g_free(l.heredoc_end);
}
