// passes: canonicalize
func.func @splats() -> (tensor<2xi32>, tensor<2xi1>, tensor<2xi8>) {
  %five = "tosa.const"() <{values = dense<5> : tensor<2xi32>}> : () -> tensor<2xi32>
  %shift = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %rounds_up = tosa.mul %five, %five, %shift : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %six = "tosa.const"() <{values = dense<6> : tensor<2xi32>}> : () -> tensor<2xi32>
  %nonzero = tosa.cast %six : (tensor<2xi32>) -> tensor<2xi1>
  %one = tosa.cast %nonzero : (tensor<2xi1>) -> tensor<2xi8>
  return %rounds_up, %nonzero, %one : tensor<2xi32>, tensor<2xi1>, tensor<2xi8>
}

func.func @layouts(%t: tensor<2x3x4xi8>) -> (tensor<4x2x3xi8>, tensor<2x3x4xi8>) {
  %a = tosa.transpose %t {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xi8>) -> tensor<3x4x2xi8>
  %turned = tosa.transpose %a {perms = array<i32: 1, 2, 0>} : (tensor<3x4x2xi8>) -> tensor<4x2x3xi8>
  %b = tosa.clamp %t {min_val = -5 : i8, max_val = 9 : i8} : (tensor<2x3x4xi8>) -> tensor<2x3x4xi8>
  %clamped = tosa.clamp %b {min_val = 0 : i8, max_val = 20 : i8} : (tensor<2x3x4xi8>) -> tensor<2x3x4xi8>
  return %turned, %clamped : tensor<4x2x3xi8>, tensor<2x3x4xi8>
}
