// passes: canonicalize
func.func @two_broadcasts(%t: tensor<3xf32>, %matrix: tensor<2x3xf32>, %cube: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %rows = linalg.broadcast ins(%t : tensor<3xf32>) outs(%matrix : tensor<2x3xf32>) dimensions = [0]
  %0 = linalg.broadcast ins(%rows : tensor<2x3xf32>) outs(%cube : tensor<4x2x3xf32>) dimensions = [0]
  return %0 : tensor<4x2x3xf32>
}

func.func @transpose_of_a_broadcast(
    %t: tensor<2x3xf32>, %cube: tensor<2x4x3xf32>, %turned: tensor<3x2x4xf32>
) -> tensor<3x2x4xf32> {
  %wide = linalg.broadcast ins(%t : tensor<2x3xf32>) outs(%cube : tensor<2x4x3xf32>) dimensions = [1]
  %0 = linalg.transpose ins(%wide : tensor<2x4x3xf32>) outs(%turned : tensor<3x2x4xf32>) permutation = [2, 0, 1]
  return %0 : tensor<3x2x4xf32>
}
