func.func @from_the_inputs(
    %n: index, %weights: tensor<8x3xf32>, %out: tensor<?x?xf32>, %like_t: tensor<?x8xf32>,
    %tiles: tensor<?x8x4xf32>
) {
  %t = tensor.empty(%n) : tensor<?x8xf32>
  %product = linalg.matmul ins(%t, %weights : tensor<?x8xf32>, tensor<8x3xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %normalized = linalg.softmax dimension(1) ins(%t : tensor<?x8xf32>) outs(%like_t : tensor<?x8xf32>) -> tensor<?x8xf32>
  %tiled = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?x8xf32> -> tensor<?x8x4xf32>
  return
}
