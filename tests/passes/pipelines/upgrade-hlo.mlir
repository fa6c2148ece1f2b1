// passes: upgrade
func @structs(%x: tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x3xi1>) {
  %gram = "mhlo.dot_general"(%x, %x) {dot_dimension_numbers = {lhs_batching_dimensions = dense<> : tensor<0xi64>, lhs_contracting_dimensions = dense<1> : tensor<1xi64>, rhs_batching_dimensions = dense<> : tensor<0xi64>, rhs_contracting_dimensions = dense<1> : tensor<1xi64>}, precision_config = ["HIGH", "HIGH"]} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  %less = "mhlo.compare"(%x, %x) {comparison_direction = "LT"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %gram, %less : tensor<2x2xf32>, tensor<2x3xi1>
}

func.func @lists(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %turned = "stablehlo.transpose"(%x) {permutation = dense<[1, 0]> : tensor<2xi64>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %turned : tensor<3x2xf32>
}
