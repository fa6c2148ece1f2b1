func.func private @lower_triangle(%size: tensor<1xi32>) -> tensor<?x?xi1> {
  %shape = stablehlo.concatenate %size, %size, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %rows = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x?xi32>
  %columns = stablehlo.dynamic_iota %shape, dim = 1 : (tensor<2xi32>) -> tensor<?x?xi32>
  %mask = stablehlo.compare GE, %rows, %columns : (tensor<?x?xi32>, tensor<?x?xi32>) -> tensor<?x?xi1>
  return %mask : tensor<?x?xi1>
}

func.func @masks_and_sums() {
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %mask = func.call @lower_triangle(%two) : (tensor<1xi32>) -> tensor<?x?xi1>
  %ones = stablehlo.convert %mask : (tensor<?x?xi1>) -> tensor<2x2xi32>
  %square = stablehlo.dot_general %ones, %ones, contracting_dims = [1] x [0] : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  %sums = stablehlo.reduce(%square init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
  %not_if_the_start_counts = stablehlo.reduce(%square init: %one) applies stablehlo.add across dimensions = [1] : (tensor<2x2xi32>, tensor<i32>) -> tensor<2xi32>
  %not_by_zero = stablehlo.divide %one, %zero : tensor<i32>
  return
}
