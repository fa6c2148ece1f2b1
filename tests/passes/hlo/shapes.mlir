// passes: refine-shapes
func.func @refined(%x: tensor<2x3xf32>, %zero: tensor<f32>) -> tensor<?x?xf32> {
  %both = stablehlo.concatenate %x, %x, dim = 0 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  %wide = stablehlo.pad %both, %zero, low = [1, 0], high = [0, 0], interior = [0, 1] : (tensor<?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
  %gram = stablehlo.dot_general %wide, %wide, contracting_dims = [0] x [0] : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %gram : tensor<?x?xf32>
}
