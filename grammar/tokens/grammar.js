// The tokens of one op's text, for highlighting. An editor injects it into the text that ../grammar.js leaves opaque.

const suffix = /[0-9]+|[A-Za-z_$.-][A-Za-z0-9_$.-]*/;
const word = /[A-Za-z_][A-Za-z0-9_$.]*/;
const string = /"([^"\\\n]|\\.)*"?/;
const scalar = /[su]?i[0-9]+|f[0-9]+[A-Za-z0-9]*|bf16|tf32|index|none/;

export default grammar({
  name: "mlir_tokens",

  extras: () => [/\s/],

  rules: {
    source_file: ($) =>
      repeat(
        choice(
          $.value,
          $.block,
          $.symbol,
          $.attribute,
          $.type,
          $.number,
          $.string,
          $.comment,
          $.dotted_name,
          $.word,
          $.bracket,
          $.punctuation,
        ),
      ),

    value: () => token(seq("%", suffix, optional(/#[0-9]+/))),
    block: () => token(seq("^", suffix)),
    symbol: () => token(seq("@", choice(word, string))),
    attribute: () => token(seq("#", suffix)),
    // It stands before `word`, so it wins where both match as much.
    type: () =>
      token(
        choice(
          seq("!", suffix),
          seq(repeat(/([0-9]+|\?|\*|\[[0-9]+\])x/), choice(scalar, /tensor|memref|vector|complex|tuple/)),
        ),
      ),
    number: () => /0x[0-9A-Fa-f]+|-?[0-9]+(\.[0-9]*([eE][+-]?[0-9]+)?)?/,
    string: () => string,
    comment: () => /\/\/.*/,
    dotted_name: () => /[A-Za-z_][A-Za-z0-9_$]*\.[A-Za-z0-9_$.]*/,
    word: () => /[A-Za-z_][A-Za-z0-9_$]*/,
    bracket: () => choice(..."()[]{}<>"),
    punctuation: () => /->|[^\s]/,
  },
});
