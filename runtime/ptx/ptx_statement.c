#include "ptx_statement.h"

#include "ptx_lexer.h"

#include <ctype.h>

static void skip_to_mnemonic(PtxLexer *lexer) {
  for (;;) {
    PtxLexer ahead = *lexer;
    ptx_lexer_take(&ahead);
    if (ptx_lexer_accept(lexer, "@")) {
      ptx_lexer_accept(lexer, "!");
      ptx_lexer_take(lexer);
    } else if (ptx_lexer_at(lexer, "{") || ptx_lexer_at(lexer, "}") ||
               ptx_lexer_accept(&ahead, ":")) {
      *lexer = ahead;
    } else {
      return;
    }
  }
}

PtxStatements ptx_statements(Arena *arena, const char *text) {
  PtxStatements statements = {0};
  PtxLexer lexer;
  for (ptx_lexer_start(&lexer, NULL, slice_of(text));
       lexer.kind != PTX_TOKEN_END; ptx_lexer_take(&lexer)) {
    skip_to_mnemonic(&lexer);
    const char *start = lexer.text.start;
    while (lexer.kind != PTX_TOKEN_END && !ptx_lexer_at(&lexer, ";"))
      ptx_lexer_take(&lexer);
    if (isalpha((unsigned char)*start))
      PUSH(arena, statements,
           (Slice){start, (size_t)(lexer.text.start - start)});
  }
  return statements;
}
