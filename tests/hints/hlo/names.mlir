// The input has 2 * k elements, which JAX says by a division and an assertion.
func.func @main(%pairs: tensor<?xf32>) -> tensor<?xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %size = stablehlo.get_dimension_size %pairs, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %k, %left = call @divide(%size, %two) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  %is_even = stablehlo.compare EQ, %left, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%is_even) {has_side_effect = true} : (tensor<i1>) -> ()
  %result = call @body(%k, %pairs) : (tensor<i32>, tensor<?xf32>) -> tensor<?xf32>
  return %result : tensor<?xf32>
}
func.func private @body(%n: tensor<i32> {jax.global_constant = "k"}, %x: tensor<?xf32>) -> tensor<?xf32> {
  %nothing = stablehlo.constant dense<0.0> : tensor<f32>
  %negated = stablehlo.negate %x : tensor<?xf32>
  %shorter = stablehlo.pad %x, %nothing, low = [-1], high = [0], interior = [0] : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %shorter : tensor<?xf32>
}
func.func private @divide(%a: tensor<i32>, %b: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %quotient = stablehlo.divide %a, %b : tensor<i32>
  %rest = stablehlo.remainder %a, %b : tensor<i32>
  %is_inexact = stablehlo.compare NE, %rest, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %sign_a = stablehlo.sign %a : tensor<i32>
  %sign_b = stablehlo.sign %b : tensor<i32>
  %is_negative = stablehlo.compare NE, %sign_a, %sign_b : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %is_too_large = stablehlo.and %is_negative, %is_inexact : tensor<i1>
  %less = stablehlo.subtract %quotient, %one : tensor<i32>
  %floor = stablehlo.select %is_too_large, %less, %quotient : tensor<i1>, tensor<i32>
  %rest_below = stablehlo.compare LT, %rest, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %b_below = stablehlo.compare LT, %b, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %differ = stablehlo.compare NE, %rest_below, %b_below : (tensor<i1>, tensor<i1>) -> tensor<i1>
  %wraps = stablehlo.and %differ, %is_inexact : tensor<i1>
  %wrapped = stablehlo.add %rest, %b : tensor<i32>
  %modulus = stablehlo.select %wraps, %wrapped, %rest : tensor<i1>, tensor<i32>
  return %floor, %modulus : tensor<i32>, tensor<i32>
}

// -----
// The loop starts with a dim and goes on with an argument. Only the caller knows that those are equal.
func.func @main(%x: tensor<?xf32>, %go: tensor<i1>, %which: tensor<i32>) -> tensor<?xf32> {
  %size = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %result = call @repeat(%size, %x, %go, %which) : (tensor<i32>, tensor<?xf32>, tensor<i1>, tensor<i32>) -> tensor<?xf32>
  return %result : tensor<?xf32>
}
func.func private @repeat(%n: tensor<i32> {jax.global_constant = "n"}, %x: tensor<?xf32>, %go: tensor<i1>, %which: tensor<i32>) -> tensor<?xf32> {
  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %looped = stablehlo.while(%state = %x) : tensor<?xf32>
  cond {
    stablehlo.return %go : tensor<i1>
  } do {
    %either = "stablehlo.case"(%which) ({
      %fresh = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
      stablehlo.return %fresh : tensor<?xf32>
    }, {
      %same = stablehlo.tanh %state : tensor<?xf32>
      stablehlo.return %same : tensor<?xf32>
    }) : (tensor<i32>) -> tensor<?xf32>
    stablehlo.return %either : tensor<?xf32>
  }
  %growing = stablehlo.while(%state = %x) : tensor<?xf32>
  cond {
    stablehlo.return %go : tensor<i1>
  } do {
    %longer = stablehlo.concatenate %state, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %longer : tensor<?xf32>
  }
  return %looped : tensor<?xf32>
}

// -----
// A hint that is too long keeps the dim that the op changes.
func.func @long(%activations: tensor<?x?x?x?x8xf32>) {
  %joined = stablehlo.concatenate %activations, %activations, dim = 3 : (tensor<?x?x?x?x8xf32>, tensor<?x?x?x?x8xf32>) -> tensor<?x?x?x?x8xf32>
  %passed = stablehlo.tanh %joined : tensor<?x?x?x?x8xf32>
  return
}
