#include "fix/source.h"

#include "base/limits.h"
#include "edit/project_files.h"

lp_language lp_language_of(const char *path)
{
    static const char *const extensions[LP_LANGUAGE_COUNT] = {
        [LP_PYTHON] = "py", [LP_JAVA] = "java", [LP_JAVASCRIPT] = "js mjs cjs jsx ts mts cts tsx",
        [LP_CSHARP] = "cs", [LP_RUBY] = "rb",   [LP_ROBOT] = "robot resource",
        [LP_SIDE] = "side",
    };
    g_autofree char *extension = lp_project_files_extension(path);
    for (lp_language language = LP_PYTHON; language < LP_LANGUAGE_COUNT; language++)
        if (lp_text_has_word(extensions[language], extension))
            return language;
    return LP_NO_LANGUAGE;
}

const lp_token *lp_source_token(const lp_source *source, int index)
{
    static const lp_token outside = {.text = "", .type = LP_TOKEN_END};
    return index >= 0 && index < lp_source_count(source)
               ? &g_array_index(source->tokens, lp_token, index)
               : &outside;
}

bool lp_source_is(const lp_source *source, int index, const char *choices)
{
    const lp_token *token = lp_source_token(source, index);
    return token->type != LP_TOKEN_STRING && lp_text_has_word(choices, token->text);
}

static int nesting(const lp_source *source, int index)
{
    const lp_token *token = lp_source_token(source, index);
    char mark = token->type == LP_TOKEN_MARK ? *token->text : ' ';
    return (mark == '(' || mark == '[' || mark == '{') -
           (mark == ')' || mark == ']' || mark == '}');
}

int lp_source_argument_end(const lp_source *source, int index)
{
    int last = MIN(lp_source_count(source), index + LP_MAX_CALL_TOKENS);
    for (int depth = 0; index < last; index++)
        if ((depth += nesting(source, index)) < 0 || (!depth && lp_source_is(source, index, ", ;")))
            break;
    return index;
}

const char *lp_source_callee(const lp_source *source, int index)
{
    int first = MAX(0, index - LP_MAX_CALL_TOKENS);
    for (int depth = 0; --index >= first;) {
        if ((depth += nesting(source, index)) <= 0)
            continue;
        const lp_token *before = lp_source_token(source, index - 1);
        if (lp_source_is(source, index, "(") && before->type == LP_TOKEN_WORD)
            return before->text;
        if (lp_source_is(source, index, "{") && !lp_source_is(source, index - 1, "( ,"))
            break;
        depth = 0;
    }
    return "";
}

int lp_source_reference(const lp_source *source, int first, int end)
{
    for (int i = first; i < end; i += 2)
        if (lp_source_token(source, i)->type != LP_TOKEN_WORD ||
            (i + 1 < end && !lp_source_is(source, i + 1, ". ::")))
            return -1;
    return end > first && (end - first) % 2 ? end - 1 : -1;
}

typedef struct {
    lp_source *source;
    const char *line;  /* where the current line starts; NULL once it has a token */
    char *heredoc_end; /* Ruby: the word that ends the text which starts on the next line */
    const char *no_pattern_until;
} lexer;

static bool is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static const char *line_end(const char *at)
{
    while (*at && *at != '\n' && *at != '\r')
        at++;
    return at;
}

static const char *after(const char *at, const char *closer)
{
    while (*at && !g_str_has_prefix(at, closer))
        at++;
    return *at ? at + strlen(closer) : at;
}

static const char *after_comment(const lexer *l, const char *at)
{
    lp_language language = l->source->language;
    if (language == LP_RUBY && at == l->line && g_str_has_prefix(at, "=begin"))
        return line_end(after(at, "\n=end"));
    if (language == LP_PYTHON || language == LP_RUBY)
        return *at == '#' ? line_end(at) : NULL;
    if (*at != '/')
        return NULL;
    return at[1] == '/' ? line_end(at) : at[1] == '*' ? after(at + 2, "*/") : NULL;
}

static bool operand_due(const lp_source *source)
{
    int last = lp_source_count(source) - 1;
    return lp_source_token(source, last)->type == LP_TOKEN_MARK
               ? !lp_source_is(source, last, ") ] } <")
               : last < 0 || lp_source_is(source, last, "return case when if match");
}

/* A regular expression may hold quotes. */
static const char *after_pattern(lexer *l, const char *at)
{
    if (*at != '/' || at < l->no_pattern_until || !operand_due(l->source) ||
        (l->source->language != LP_JAVASCRIPT && l->source->language != LP_RUBY))
        return NULL;
    bool in_class = false;
    for (at++; *at && *at != '\n' && (*at != '/' || in_class); at++) {
        in_class = *at == '[' || (in_class && *at != ']');
        at += *at == '\\' && at[1];
    }
    l->no_pattern_until = at;
    if (*at != '/')
        return NULL;
    while (g_ascii_isalpha(*++at))
        continue;
    return at;
}

static const char *after_heredoc_start(lexer *l, const char *at)
{
    if (l->source->language != LP_RUBY || !g_str_has_prefix(at, "<<"))
        return NULL;
    const char *word = at + 2 + (at[2] == '~' || at[2] == '-');
    bool quoted = *word == '\'' || *word == '"';
    const char *end = word += quoted;
    while (is_word_byte(*end))
        end++;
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
        const char *end = line_end(at);
        if (g_str_has_prefix(at, l->heredoc_end) && !is_word_byte(at[strlen(l->heredoc_end)]))
            g_clear_pointer(&l->heredoc_end, g_free);
        at = end;
    }
    return at;
}

static const char *read_token(lexer *l, const char *at, GString *value)
{
    lp_source *source = l->source;
    lp_token token = {.start = (guint)(at - source->patch->bytes),
                      .indent = l->line ? (int)(at - l->line) : -1,
                      .type = LP_TOKEN_STRING};
    /* After an operand, Ruby's "%" is an operator. */
    const char *end = *at == '%' && !operand_due(source)
                          ? NULL
                          : lp_string_read(source->language, at, value, &token.quote);
    if (!end) {
        token.type = LP_TOKEN_WORD;
        end = is_word_byte(*at) ? at : after_pattern(l, at);
        while (end && is_word_byte(*end))
            end++;
        end = end ? end : after_heredoc_start(l, at);
    }
    if (!end) {
        token.type = LP_TOKEN_MARK;
        end = at + 1 +
              ((at[1] == '=' && strchr("=!<>+", *at)) || g_str_has_prefix(at, "=>") ||
               g_str_has_prefix(at, "::"));
    }
    if (token.type != LP_TOKEN_STRING)
        g_string_append_len(value, at, end - at);
    token.text = g_string_chunk_insert_len(source->texts, value->str, (gssize)value->len);
    token.name = token.type == LP_TOKEN_WORD ? token.text : NULL;
    token.end = (guint)(end - source->patch->bytes);
    g_array_append_val(source->tokens, token);
    l->line = NULL;
    return end;
}

static void read_code(lp_source *source)
{
    const char *at = source->patch->bytes;
    at += g_str_has_prefix(at, "\xEF\xBB\xBF") ? 3 : 0;
    lexer l = {source, at, NULL, at};
    g_autoptr(GString) value = g_string_new(NULL);
    while (*at) {
        const char *comment_end = after_comment(&l, at);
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

lp_source *lp_source_new(lp_patch *patch, lp_language language)
{
    lp_source *source = g_new(lp_source, 1);
    *source = (lp_source){patch, language, g_utf8_validate_len(patch->bytes, patch->length, NULL),
                          g_array_new(false, false, sizeof(lp_token)), g_string_chunk_new(4096)};
    if (language == LP_ROBOT)
        lp_robot_read(source);
    else
        read_code(source);
    return source;
}

void lp_source_free(lp_source *source)
{
    if (!source)
        return;
    lp_patch_free(source->patch);
    g_array_unref(source->tokens);
    g_string_chunk_free(source->texts);
    g_free(source);
}
