([
  (head)
  (text)
  (label)
  (alias_name)
] @injection.content
  (#set! injection.language "mlir_tokens"))
