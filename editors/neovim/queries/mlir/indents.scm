(region) @indent.begin

[
  "}"
  (block_label)
] @indent.branch

"}" @indent.end
