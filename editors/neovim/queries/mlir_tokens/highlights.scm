(value) @variable

(block) @label

(symbol) @module

(attribute) @constant

(type) @type

(number) @number

(string) @string

(comment) @comment

(dotted_name) @function

(word) @keyword

((word) @property
  .
  (punctuation) @_equals
  (#eq? @_equals "="))

(bracket) @punctuation.bracket

(punctuation) @punctuation.delimiter
