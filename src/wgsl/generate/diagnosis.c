/** Saying what is wrong with a user's shader, in their terms. */
#include "wgsl/contract/pragma_line.h"
#include "wgsl/generate/source.h"
#include "wgsl/syntax/characters.h"

/** Where `part` starts in `text`, or its length. */
static size_t find(wgsl_span text, const char *part) {
    size_t at = 0;
    while (at < text.length && !span_starts((wgsl_span){text.text + at, text.length - at}, part)) {
        at++;
    }
    return at;
}

static bool contains(wgsl_span text, const char *part) {
    return find(text, part) < text.length;
}

/** What follows `part`; empty when it is not there. */
static wgsl_span after(wgsl_span text, const char *part) {
    const size_t start = contains(text, part) ? find(text, part) + strlen(part) : text.length;
    return karst_wgsl_trim((wgsl_span){text.text + start, text.length - start});
}

static uint32_t leading_number(wgsl_span text) {
    uint32_t number = 0;
    for (size_t i = 0; i < text.length && i < 9 && is_digit(text.text[i]); i++) {
        number = number * 10 + (uint32_t)(text.text[i] - '0');
    }
    return number;
}

typedef struct explanation {
    const karst_shader *shader;
    uint32_t last_line; /**< Of the user's text. */
    uint32_t line, quoted_line;
    char message[900];
    size_t length;
} explanation;

static void blame(explanation *found, uint32_t line) {
    found->line = line >= 1 && line <= found->last_line ? line : found->line;
}

/** Adds a clause, less Karst's suffix and the compiler's own numbering, as in "Expression [3]". */
static void add_clause(explanation *found, wgsl_span clause) {
    for (size_t i = found->length > 0 ? 0 : 2; i < 2 && found->length + 1 < sizeof found->message; i++) {
        found->message[found->length++] = "; "[i];
    }
    for (size_t i = 0; i < clause.length && found->length + 1 < sizeof found->message; i++) {
        const wgsl_span rest = {clause.text + i, clause.length - i};
        if (span_starts(rest, USER_SUFFIX)) {
            i += strlen(USER_SUFFIX) - 1;
        } else if (span_starts(rest, " [") && rest.length > 2 && is_digit(rest.text[2])) {
            i += find(rest, "]");
        } else {
            found->message[found->length++] = clause.text[i];
        }
    }
}

/** A report with no place in the user's text may still name one of their functions. */
static void blame_named_function(explanation *found, wgsl_span headline) {
    const wgsl_tree *tree = &found->shader->tree;
    const size_t end = find(headline, USER_SUFFIX);
    size_t start = end;
    while (end < headline.length && start > 0 && is_word_byte(headline.text[start - 1])) {
        start--;
    }
    FOR_EACH_CHILD (tree, module_node(tree), child) {
        const wgsl_span name = node_text(tree, child);
        if (name.length == end - start && memcmp(name.text, headline.text + start, name.length) == 0) {
            blame(found, node_line(tree, child));
        }
    }
}

/**
 * wgpu's reports have a headline, a place after "┌─", quoted lines with marks under them, and notes after "=". The
 * place is often that of the whole function, so the last mark is the better guide. Chromium's have the place in the
 * headline.
 */
static void read_line(explanation *found, wgsl_span line) {
    const bool in_quotation = contains(line, "│");
    if (in_quotation && leading_number(line) != 0) {
        found->quoted_line = leading_number(line);
    } else if (in_quotation && contains(line, "^") && !contains(line, "ir::Function")) {
        blame(found, found->quoted_line);
    } else if (span_starts(line, "┌─")) {
        blame(found, leading_number(after(line, ":")));
    } else if (span_starts(line, "= ") && !contains(line, "] is invalid")) {
        add_clause(found, after(line, span_starts(line, "= note:") ? "note:" : "="));
    } else if (!in_quotation && found->length == 0 && contains(line, "error: ")) {
        blame_named_function(found, line);
        blame(found, leading_number(after(line, span_starts(line, ":") ? ":" : "WGSL: :")));
        add_clause(found, after(line, "error: "));
    }
}

/** Chromium's report has warnings before the error, and notes after it, which quote other lines than the faulty one. */
static wgsl_span error_alone(wgsl_span report) {
    size_t start = contains(report, " error: ") ? find(report, " error: ") : 0;
    while (start > 0 && report.text[start - 1] != '\n') {
        start--;
    }
    const wgsl_span rest = {report.text + start, report.length - start};
    return (wgsl_span){rest.text, find(rest, "\n:")};
}

void karst_explain_refusal(const karst_shader *shader, wgsl_span report, karst_error *error) {
    const wgsl_tree *tree = &shader->tree;
    for (const karst_hook *hook = karst_hooks; hook < karst_hooks + KARST_HOOK_COUNT; hook++) {
        const uint32_t function = karst_wgsl_find_function(tree, hook->name, NULL);
        if (function != 0 && contains(error_alone(report), hook->caller)) {
            KARST_SET_IN_FILE(error, tree->source.file, node_line(tree, function), KARST_INVALID,
                              KARST_CODE_SHADER_REFUSED, "declare it as fn %s%s", hook->name, hook->signature);
            return;
        }
    }
    explanation found = {shader, tree->tokens[tree->token_count - 1].line, .line = shader->form_line};
    wgsl_span last = {"", 0};
    for (wgsl_span rest = karst_wgsl_trim(report); rest.length > 0; rest = after(rest, "\n")) {
        last = karst_wgsl_trim((wgsl_span){rest.text, find(rest, "\n")});
        read_line(&found, last);
    }
    // A pipeline's report has no headline. Its fault lies in an entry point, or between the two.
    if (found.length == 0) {
        const char *entry = contains(report, "VERTEX") ? "mainVertex" : "mainFragment";
        const uint32_t function = karst_wgsl_lookup(tree, entry)->declaration;
        blame(&found, function != 0 ? node_line(tree, function) : 0);
        add_clause(&found, last);
    }
    KARST_SET_IN_FILE(error, tree->source.file, found.line, KARST_INVALID, KARST_CODE_SHADER_REFUSED, "%.*s",
                      (int)found.length, found.message);
}
