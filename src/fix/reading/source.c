#include "fix/reading/source.h"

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

const char *lp_source_callee(const lp_source *source, int index)
{
    int first = MAX(0, index - LP_MAX_CALL_TOKENS);
    for (int depth = 0; --index >= first;) {
        if ((depth += lp_tokens_nesting(source->tokens, index)) <= 0)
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

char *lp_source_text(const lp_source *source, int first, int end)
{
    guint start = lp_source_token(source, first)->start;
    return g_strndup(source->patch->bytes + start,
                     MAX(start, lp_source_token(source, end - 1)->end) - start);
}

char lp_source_quote(const lp_source *source)
{
    int lead = 0;
    for (int i = 0; i < MIN(lp_source_count(source), 10 * LP_MAX_CALL_TOKENS); i++)
        lead += (lp_source_token(source, i)->quote == '"') -
                (lp_source_token(source, i)->quote == '\'');
    return lead > 0 ? '"' : '\'';
}

lp_source *lp_source_new(lp_patch *patch, lp_language language)
{
    lp_source *source = g_new(lp_source, 1);
    *source =
        (lp_source){patch, language, g_utf8_validate_len(patch->bytes, patch->length, NULL),
                    g_array_new(false, false, sizeof(lp_token)), .texts = g_string_chunk_new(4096)};
    if (language == LP_ROBOT)
        lp_robot_read(source);
    else
        lp_tokens_read(source->tokens, source->texts, language, patch->bytes);
    source->outline = lp_outline_read(source->tokens, language);
    return source;
}

void lp_source_free(lp_source *source)
{
    if (!source)
        return;
    lp_patch_free(source->patch);
    lp_outline_free(source->outline);
    g_clear_pointer(&source->sites, g_array_unref);
    g_array_unref(source->tokens);
    g_string_chunk_free(source->texts);
    g_free(source);
}
