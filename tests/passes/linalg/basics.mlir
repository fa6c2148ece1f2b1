// passes: canonicalize
func.func @identities(%t: tensor<2x3xf32>, %turned: tensor<3x2xf32>, %x: f32, %n: index) -> (tensor<2x3xf32>, f32) {
  %once = linalg.transpose ins(%t : tensor<2x3xf32>) outs(%turned : tensor<3x2xf32>) permutation = [1, 0]
  %twice = linalg.transpose ins(%once : tensor<3x2xf32>) outs(%t : tensor<2x3xf32>) permutation = [1, 0]
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  %element = tensor.extract %filled[%n, %n] : tensor<2x3xf32>
  return %twice, %element : tensor<2x3xf32>, f32
}

func.func @static_sizes_spread(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>, %c: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<?x?xf32>) outs(%c : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %product : tensor<2x5xf32>
}
