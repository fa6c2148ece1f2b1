func.func @constants(%unknown: tensor<2x3xf32>) {
  %pair = stablehlo.constant dense<[1, 2]> : tensor<2xi8>
  %nine = stablehlo.constant dense<9> : tensor<i8>
  %reversed = stablehlo.reverse %pair, dims = [0] : tensor<2xi8>
  %splat = stablehlo.broadcast %nine, sizes = [3] : (tensor<i8>) -> tensor<3xi8>
  %rows = stablehlo.broadcast %pair, sizes = [2] : (tensor<2xi8>) -> tensor<2x2xi8>
  %columns = stablehlo.broadcast_in_dim %pair, dims = [0] : (tensor<2xi8>) -> tensor<2x2xi8>
  %padded = stablehlo.pad %pair, %nine, low = [1], high = [0], interior = [1] : (tensor<2xi8>, tensor<i8>) -> tensor<4xi8>
  %size = stablehlo.get_dimension_size %unknown, dim = 1 : (tensor<2x3xf32>) -> tensor<i32>
  return
}

func.func @computed_shape(%x: tensor<?x3xf32>) {
  %count = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %first = stablehlo.reshape %count : (tensor<i32>) -> tensor<1xi32>
  %second = stablehlo.constant dense<5> : tensor<1xi32>
  %shape = stablehlo.concatenate %first, %second, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %grid = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
  return
}
