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
func.func @wrapped() -> i32 {
  %two = spirv.Constant 2 : i32
  %sum = spirv.SpecConstantOperation wraps "spirv.IAdd"(%¦two, %two) : (i32, i32) -> i32 // addend
  return %sum : i32
}
