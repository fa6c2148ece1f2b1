!¦word = i32 // half
func.func private @¦callee(!word) -> (!word, !word) // needs quotes
func.func @¦caller(%a: !word) -> !word { // callee
  %¦r:2 = call @callee(%a) : (!word) -> (!word, !word) // %both
  %¦sum = arith.addi %r#0, %r#1 : !word // a
  %¦other = arith.addi %sum, %sum : !word // 1st
  %last = arith.¦addi %other, %other : !word // muli
  cf.br ^¦next // exit
^next:
  return %last : !word
}
