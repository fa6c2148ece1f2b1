// passes: tosa-layerwise-constant-fold
func.func @only_user() -> tensor<3x1xi32> {
  %weights = "tosa.const"() <{values = dense<[[1, 2, 3], [10, 20, 30]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %turned = tosa.transpose %weights {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %sums = tosa.reduce_sum %turned {axis = 1 : i32} : (tensor<3x2xi32>) -> tensor<3x1xi32>
  return %sums : tensor<3x1xi32>
}

func.func @shared_weights_stay() -> (tensor<2xf32>, tensor<2xf32>) {
  %weights = "tosa.const"() <{values = dense<[2.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %inverse = tosa.reciprocal %weights : (tensor<2xf32>) -> tensor<2xf32>
  return %weights, %inverse : tensor<2xf32>, tensor<2xf32>
}
