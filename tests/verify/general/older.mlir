// upstream differs: it no longer reads this spelling.
func @one_hint_per_kind(%x: f32) -> f32 { // hint: older-spelling
  %twice = addf %x, %x : f32 // hint: older-spelling
  %thrice = addf %twice, %x : f32
  return %thrice : f32
}

func @slips_are_still_errors(%n: i32) -> f32 {
  %sum = addf %n, %n : i32 // error: type-constraint
  return %missing : f32 // error: undefined-value
}

func @misfits_are_unknown(%buffer: memref<4xf32>, %x: f32, %flag: tensor<i1>) {
  linalg.fill(%buffer, %x) : memref<4xf32>, f32 // warning: unknown-op
  "mhlo.if"(%flag, %flag, %flag) : (tensor<i1>, tensor<i1>, tensor<i1>) -> () // warning: unknown-op
  return
}

// -----

func.func @today_a_misfit_is_an_error(%flag: tensor<i1>) {
  "mhlo.if"(%flag, %flag, %flag) : (tensor<i1>, tensor<i1>, tensor<i1>) -> () // error: arity
  return
}

// -----

// upstream differs: it no longer reads this spelling.
func.func @older_rules(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %bias = "tosa.const"() {value = dense<1.0> : tensor<3xf32>} : () -> tensor<3xf32> // hint: older-spelling
  %sum = tosa.add %x, %bias : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32> // warning: type-mismatch
  return %sum : tensor<2x3xf32>
}

func.func @parallel(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.yield // hint: older-spelling
  }
  return
}
