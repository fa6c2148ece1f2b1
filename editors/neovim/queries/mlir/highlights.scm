(comment) @comment

((comment) @keyword.directive
  (#match? @keyword.directive "^// *([A-Z][A-Z0-9_-]+:|expected-)"))

(separator) @keyword.directive

[
  "{"
  "}"
] @punctuation.bracket
