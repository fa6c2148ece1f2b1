// Cuts MLIR text into op heads, labels, braces and opaque text, without knowing any dialect.
// The boundaries are hints: a reader that knows an op's syntax has the last word.

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

#include <string.h>

enum Token {
  HEAD,
  GROUP_HEAD,
  SECTION_HEAD,
  TEXT,
  LABEL,
  ALIAS_NAME,
  GROUP_ALIAS_NAME,
  SECTION_ALIAS_NAME,
  OPEN,
  CLOSE,
  UNCLOSED,
  STRAY_BRACE,
  SEPARATOR,
  COMMENT,
};

enum { GROUP_SIZE = 32, SECTION_SIZE = 1024, HASHED_BYTES = 64, WORD_BYTES = 32, MAX_RESULT_NAMES = 256 };

// How the previous token ended.
typedef enum {
  // In a way that can end an op.
  COMPLETE,
  // With `{` of a region or with a label: an op may start on the same line.
  AT_BOUNDARY,
  // With a comma, an opening bracket or an operator.
  INCOMPLETE,
  // With `attributes`, so a dictionary follows.
  BEFORE_DICTIONARY,
} Ending;

typedef struct {
  TSLexer *lexer;
  uint32_t hash;
  unsigned length;
  // The last character that was not white space, and the last word.
  int32_t last;
  char word[WORD_BYTES];
  bool dotted;
  bool left_line;
} Cursor;

static const char *const DOTLESS_OPS[] = {
    "return", "module", "func", "call", "call_indirect", "constant", "unrealized_conversion_cast", "yield", NULL,
};

static const char *const CONTINUATIONS[] = {
    "else", "do", "ins", "outs", "inits", "attributes", "attrs", "to", "into", "step", "iter_args", "default", "case",
    "loc", "cond", "reducer", "combiner", "init", "tensor", "memref", "vector", "index", "affine_map", NULL,
};

static bool is_listed(const char *word, const char *const *list) {
  for (; *list; list++) {
    if (strcmp(word, *list) == 0) return true;
  }
  return false;
}

static bool is_one_of(int32_t c, const char *set) { return c > 0 && c < 128 && strchr(set, c); }
static bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }
static bool is_letter(int32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
static bool is_name_part(int32_t c) { return is_letter(c) || is_digit(c) || c == '.' || c == '$'; }
static bool is_line_break(int32_t c) { return c == '\n' || c == '\r'; }
static bool is_blank(int32_t c) { return c == ' ' || c == '\t' || c == 0xFEFF; }

static int32_t peek(const Cursor *at) { return at->lexer->lookahead; }
static bool at_end(const Cursor *at) { return peek(at) == 0 && at->lexer->eof(at->lexer); }
static bool at_line_end(const Cursor *at) { return is_line_break(peek(at)) || at_end(at); }
static void mark(Cursor *at) { at->lexer->mark_end(at->lexer); }

static void advance(Cursor *at) {
  int32_t c = peek(at);
  if (at->length++ < HASHED_BYTES) at->hash = (at->hash ^ (uint32_t)c) * 16777619u;
  if (c > ' ') at->last = c;
  at->left_line |= is_line_break(c);
  at->lexer->advance(at->lexer, false);
}

static bool eat(Cursor *at, int32_t c) {
  if (peek(at) != c) return false;
  advance(at);
  return true;
}

static bool eat_all(Cursor *at, const char *text) {
  while (*text && eat(at, *text)) text++;
  return !*text;
}

static void skip_blanks(Cursor *at) {
  while (is_blank(peek(at))) advance(at);
}

static void skip_line(Cursor *at) {
  while (!at_line_end(at)) advance(at);
}

// Skips white space and comments, and tells whether it crossed a line.
static bool skip_trivia(Cursor *at) {
  for (bool crossed = false;; advance(at)) {
    if (peek(at) == '/') {
      at->left_line = true;
      skip_line(at);
    }
    crossed |= is_line_break(peek(at));
    if (!is_blank(peek(at)) && !is_line_break(peek(at))) return crossed;
  }
}

static void read_word(Cursor *at) {
  unsigned length = 0;
  for (at->dotted = false; is_name_part(peek(at)); advance(at)) {
    at->dotted |= peek(at) == '.';
    if (length < WORD_BYTES - 1) at->word[length++] = (char)peek(at);
  }
  at->word[length] = 0;
}

// A name after a sigil, which may hold a minus.
static void skip_suffix(Cursor *at) {
  for (advance(at); is_name_part(peek(at)) || peek(at) == '-';) advance(at);
}

// A string ends with its line at the latest.
static void skip_string(Cursor *at) {
  for (advance(at); !at_line_end(at) && !eat(at, '"'); advance(at)) {
    if (eat(at, '\\') && at_line_end(at)) return;
  }
}

// `%a, %b:2 =`. With `marking`, what was read belongs to the token even if it is no result list.
// Only a list that starts a statement may wrap, or half-typed operands would join the results on the next line.
static bool read_results(Cursor *at, bool marking, bool may_wrap) {
  for (unsigned names = 0; peek(at) == '%' && names < MAX_RESULT_NAMES; names++) {
    skip_suffix(at);
    if (marking) mark(at);
    skip_blanks(at);
    if (eat(at, ':')) {
      skip_blanks(at);
      if (!is_digit(peek(at))) return false;
      while (is_digit(peek(at))) advance(at);
      skip_blanks(at);
    }
    if (eat(at, '=')) {
      skip_trivia(at);
      return true;
    }
    if (!eat(at, ',')) return false;
    if (may_wrap) skip_trivia(at);
    else skip_blanks(at);
  }
  return false;
}

// Reads an op's results and name, and tells whether that is what they are.
static bool read_head(Cursor *at, bool starts_statement, bool starts_line) {
  bool has_results = peek(at) == '%';
  if (has_results && !read_results(at, true, starts_statement)) return false;
  bool quoted = peek(at) == '"';
  if (!quoted && !is_letter(peek(at))) return false;
  if (quoted) skip_string(at);
  else read_word(at);
  mark(at);
  skip_blanks(at);
  if (quoted) return peek(at) == '(' && (has_results || starts_statement || starts_line);
  if (has_results) return at->dotted || starts_statement || is_listed(at->word, DOTLESS_OPS);
  if (peek(at) == '=' || peek(at) == '<' || !(starts_statement || starts_line)) return false;
  if (at->dotted || is_listed(at->word, DOTLESS_OPS)) return true;
  return starts_statement && !is_listed(at->word, CONTINUATIONS) && !is_one_of(peek(at), "({[,");
}

// Looks past a `{` to tell a region from a dictionary or other braces.
static bool opens_region(Cursor *at) {
  bool own_line = skip_trivia(at);
  if (peek(at) == '^') return true;
  if (peek(at) == '%') return (read_results(at, false, true) && (is_letter(peek(at)) || peek(at) == '"')) || own_line;
  if (peek(at) == '"') skip_string(at);
  else if (is_letter(peek(at))) read_word(at);
  else return own_line;
  bool alone = skip_trivia(at);
  if (peek(at) == '}') return own_line && alone;
  return !is_one_of(peek(at), own_line ? "=," : "=,:");
}

// Reads to the `}` that matches a `{` just read. It gives up at a line that no dictionary holds.
static void skip_dictionary(Cursor *at) {
  for (unsigned depth = 1; depth > 0 && !at_end(at);) {
    int32_t c = peek(at);
    if (c == '"') {
      skip_string(at);
    } else if (is_line_break(c)) {
      advance(at);
      skip_blanks(at);
      if (peek(at) == '%' || peek(at) == '^') return;
    } else if (eat(at, '/')) {
      if (eat_all(at, "/ -----")) return;
      skip_line(at);
    } else {
      depth += (c == '{') - (c == '}');
      advance(at);
      if (c > ' ') mark(at);
    }
  }
}

static Ending ending_of(const Cursor *at, bool after_word) {
  if (after_word) return strcmp(at->word, "attributes") == 0 ? BEFORE_DICTIONARY : COMPLETE;
  return is_one_of(at->last, ",=:([<") ? INCOMPLETE : COMPLETE;
}

// The rest of the line, up to a brace, a comment or the results of another op.
static Ending read_text(Cursor *at, Ending ending) {
  for (skip_blanks(at); !at_line_end(at) && peek(at) != '{' && peek(at) != '}'; skip_blanks(at)) {
    int32_t c = peek(at);
    bool word = is_letter(c);
    if (c == '%') {
      skip_suffix(at);
    } else if (c == '"') {
      skip_string(at);
    } else if (word) {
      read_word(at);
    } else {
      advance(at);
      if (c == '/' && peek(at) == '/') break;
    }
    ending = c == '-' && eat(at, '>') ? INCOMPLETE : ending_of(at, word);
    mark(at);
    // What follows a closed bracket or a type may be a second op on the line.
    if (ending == COMPLETE && is_blank(peek(at)) && (c == ')' || c == '>')) {
      skip_blanks(at);
      if (peek(at) == '%') break;
    }
  }
  return ending;
}

// `// -----` alone on its line, or the header of an IR dump.
static bool read_separator(Cursor *at) {
  if (!eat_all(at, " -----")) return false;
  if (eat_all(at, "//")) return true;
  skip_blanks(at);
  return at_line_end(at);
}

// `^name:` or `^name(…):`. A successor has no colon after it, or a type after its colon.
static bool read_label(Cursor *at) {
  skip_suffix(at);
  mark(at);
  skip_blanks(at);
  for (unsigned depth = eat(at, '('); depth > 0; advance(at)) {
    if (at_end(at) || peek(at) == '^') return false;
    depth += (peek(at) == '(') - (peek(at) == ')');
  }
  skip_blanks(at);
  if (!eat(at, ':')) return false;
  mark(at);
  return true;
}

// Which of the three a token is depends only on what has been read of it, so an edit elsewhere leaves it as it is.
static enum Token by_hash(const Cursor *at, enum Token plain, enum Token opens_group, enum Token opens_section) {
  uint32_t hash = (at->hash ^ at->hash >> 15) * 2246822519u >> 12;
  return hash % SECTION_SIZE == 0 ? opens_section : hash % GROUP_SIZE == 0 ? opens_group : plain;
}

static enum Token head_token(Cursor *at) {
  while (at->length < HASHED_BYTES && !at_line_end(at)) advance(at);
  return by_hash(at, HEAD, GROUP_HEAD, SECTION_HEAD);
}

static enum Token scan_brace(Cursor *at, Ending *ending) {
  advance(at);
  mark(at);
  if (eat_all(at, "-#")) {
    while (!at_end(at) && !eat_all(at, "#-}")) {
      if (peek(at) != '#') advance(at);
    }
    mark(at);
    *ending = COMPLETE;
    return ALIAS_NAME;
  }
  bool region = *ending != BEFORE_DICTIONARY && opens_region(at);
  if (!region) skip_dictionary(at);
  *ending = region ? AT_BOUNDARY : COMPLETE;
  return region ? OPEN : TEXT;
}

static enum Token scan(Cursor *at, Ending *ending, bool starts_line, bool in_region) {
  int32_t first = peek(at);
  bool starts_statement = *ending == AT_BOUNDARY || (starts_line && *ending == COMPLETE);
  if (first == '{') return scan_brace(at, ending);
  if (first == '/') {
    // An unclosed region ends before a separator, with a token of no width.
    mark(at);
    advance(at);
    if (eat(at, '/')) {
      bool separates = read_separator(at) && starts_line;
      if (separates) *ending = AT_BOUNDARY;
      if (separates && in_region) return UNCLOSED;
      skip_line(at);
      mark(at);
      return separates ? SEPARATOR : COMMENT;
    }
    mark(at);
  } else if (first == '^') {
    if (read_label(at) && (starts_line || starts_statement) && *ending != INCOMPLETE) {
      *ending = AT_BOUNDARY;
      return LABEL;
    }
  } else if (first == '#' || first == '!') {
    skip_suffix(at);
    mark(at);
    skip_blanks(at);
    if (peek(at) == '=' && starts_line && !in_region) {
      *ending = COMPLETE;
      return by_hash(at, ALIAS_NAME, GROUP_ALIAS_NAME, SECTION_ALIAS_NAME);
    }
  } else if (first == '%' || first == '"' || is_letter(first)) {
    if (read_head(at, starts_statement, starts_line)) {
      *ending = COMPLETE;
      return head_token(at);
    }
  } else if (first == '}') {
    advance(at);
    mark(at);
    *ending = COMPLETE;
    return in_region ? CLOSE : STRAY_BRACE;
  } else {
    *ending = read_text(at, COMPLETE);
    return TEXT;
  }
  // After a look-ahead that may have passed a line break or a brace, the token ends where it was marked.
  bool stops = first == '^' || at->left_line;
  if (!stops && first == '%' && at_line_end(at)) mark(at);
  *ending = stops ? COMPLETE : read_text(at, ending_of(at, is_letter(first)));
  return TEXT;
}

void *tree_sitter_mlir_external_scanner_create(void) { return ts_calloc(1, sizeof(Ending)); }

void tree_sitter_mlir_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_mlir_external_scanner_serialize(void *payload, char *buffer) {
  Ending ending = *(Ending *)payload;
  buffer[0] = (char)ending;

  // The state at the start of a text is empty. Were it another after a first comment, removing that would reuse no node.
  return ending == AT_BOUNDARY ? 0 : 1;
}

void tree_sitter_mlir_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  *(Ending *)payload = length ? (Ending)buffer[0] : AT_BOUNDARY;
}

bool tree_sitter_mlir_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  Cursor at = {.lexer = lexer, .hash = 2166136261u};
  Ending *ending = payload;
  bool starts_line = *ending == AT_BOUNDARY;
  for (; is_blank(lexer->lookahead) || is_line_break(lexer->lookahead); lexer->advance(lexer, true)) {
    starts_line |= is_line_break(lexer->lookahead);
  }
  if (at_end(&at)) {
    lexer->result_symbol = UNCLOSED;
    return valid[UNCLOSED];
  }
  lexer->result_symbol = scan(&at, ending, starts_line, valid[CLOSE]);
  return true;
}
