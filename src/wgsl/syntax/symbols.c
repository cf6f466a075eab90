/** The table of a file's words, which starts with those that WGSL keeps for itself. */
#include "core/base/host.h"
#include "wgsl/syntax/tree.h"

enum { FIRST_SLOT_COUNT = 1024 };

static const char KEYWORDS[] = "alias break case const const_assert continue continuing default diagnostic discard "
                               "else enable false fn for if let loop override requires return struct switch true var "
                               "while";

static const char RESERVED_WORDS[] =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become cast catch class "
    "co_await co_return co_yield coherent column_major common compile compile_fragment concept const_cast consteval "
    "constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast enum explicit export "
    "extends extern external fallthrough filter final finally friend from fxgroup get goto groupshared highp impl "
    "implements import inline instanceof interface layout lowp macro macro_rules match mediump meta mod module move "
    "mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent noperspective null "
    "nullptr of operator package packoffset partition pass patch pixelfragment precise precision premerge priv "
    "protected pub public readonly ref regardless register reinterpret_cast require resource restrict self set shared "
    "sizeof smooth snorm static static_assert static_cast std subroutine super target template this thread_local "
    "throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using varying virtual "
    "volatile wgsl where with writeonly yield";

/** FNV-1a. */
static uint32_t hash_word(wgsl_span word) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < word.length; i++) {
        hash = (hash ^ (unsigned char)word.text[i]) * 16777619U;
    }
    return hash ^ (hash >> 15);
}

/** The slot that holds the word, or the empty one where it belongs. */
static uint32_t *find_slot(const wgsl_tree *tree, wgsl_span word, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &tree->slots[at & (tree->slot_count - 1)];
        const wgsl_symbol *symbol = &tree->symbols[*slot];
        if (*slot == 0 || (symbol->hash == hash && symbol->name.length == word.length &&
                           memcmp(symbol->name.text, word.text, word.length) == 0)) {
            return slot;
        }
    }
}

/** Makes the table anew, with room for half as many symbols as slots. */
static bool resize_table(wgsl_tree *tree, uint32_t slot_count) {
    if (!karst_reserve(tree->host, &tree->symbols, &tree->symbol_capacity, slot_count / 2, sizeof *tree->symbols)) {
        return false;
    }
    uint32_t *slots = karst_allocate_zeroed(tree->host, slot_count, sizeof *slots);
    if (!slots) {
        return false;
    }
    karst_release(tree->host, tree->slots);
    tree->slots = slots;
    tree->slot_count = slot_count;
    for (uint32_t i = 1; i < tree->symbol_count; i++) {
        *find_slot(tree, tree->symbols[i].name, tree->symbols[i].hash) = i;
    }
    return true;
}

uint32_t karst_wgsl_intern(wgsl_tree *tree, wgsl_span word) {
    if (tree->symbol_count == tree->slot_count / 2 && !resize_table(tree, tree->slot_count * 2)) {
        return 0;
    }
    const uint32_t hash = hash_word(word);
    uint32_t *slot = find_slot(tree, word, hash);
    if (*slot == 0) {
        *slot = tree->symbol_count++;
        tree->symbols[*slot] = (wgsl_symbol){.name = word, .hash = hash, .kind = TOKEN_NAME};
    }
    return *slot;
}

const wgsl_symbol *karst_wgsl_lookup(const wgsl_tree *tree, const char *word) {
    return &tree->symbols[*find_slot(tree, span_of(word), hash_word(span_of(word)))];
}

/** The first table holds them all, so this cannot fail. */
static void add_words(wgsl_tree *tree, const char *words, int kind, int step) {
    for (; *words; kind += step) {
        const wgsl_span word = {words, strcspn(words, " ")};
        const uint32_t symbol = karst_wgsl_intern(tree, word);
        tree->symbols[symbol].kind = kind;
        words += word.length + (words[word.length] == ' ');
    }
}

bool karst_wgsl_add_keywords(wgsl_tree *tree) {
    if (!resize_table(tree, FIRST_SLOT_COUNT)) {
        return false;
    }
    tree->symbols[tree->symbol_count++] = (wgsl_symbol){.name = {"", 0}};
    add_words(tree, KEYWORDS, TOKEN_ALIAS, 1);
    add_words(tree, RESERVED_WORDS, TOKEN_RESERVED, 0);
    return true;
}
