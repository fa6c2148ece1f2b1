#¦unit = affine_map<(i) -> (i)>
module @outer {
  func.func private @¦pair() -> (i32, i32)
  func.func @uses(%flag: i1) -> i32 attributes {map = #unit} {
    %r:2 = call @pair() : () -> (i32, i32)
    %sum = arith.addi %r#0, %¦r#1 : i32
    %broken = arith.addi %¦sum,
    cf.cond_br %flag, ^¦done(%sum : i32), ^done(%r#0 : i32)
  ^done(%value: i32):
    return %value : i32
  }
}
other.entry @outer::@pair
other.kernel @body(%input: f32) {
  other.loop %step = %input {
    other.use %¦step, %¦input : f32
  }
}
func.func @one_name_for_two_regions(%start: tensor<i1>) {
  %last = stablehlo.while(%flag = %start) : tensor<i1> cond {
    stablehlo.return %flag : tensor<i1>
  } do {
    stablehlo.return %¦flag : tensor<i1>
  }
  return
}
