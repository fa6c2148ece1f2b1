func.func @all(%t: tensor<?x6xf32>, %n: index, %x: f32) -> (tensor<?x6xf32>, tensor<?xf32>, tensor<?x9xf32>, tensor<?x12xf32>) {
  %row = tensor.extract_slice %t[%n, 0] [1, 3] [1, 2] : tensor<?x6xf32> to tensor<3xf32>
  %back = tensor.insert_slice %row into %t[0, 1] [1, 3] [1, 1] : tensor<3xf32> into tensor<?x6xf32>
  %cube = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xf32> into tensor<?x2x3xf32>
  %flat = tensor.collapse_shape %cube [[0, 1, 2]] : tensor<?x2x3xf32> into tensor<?xf32>
  %padded = tensor.pad %t nofold low[%n, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x6xf32> to tensor<?x9xf32>
  %joined = tensor.concat dim(1) %t, %t : (tensor<?x6xf32>, tensor<?x6xf32>) -> tensor<?x12xf32>
  return %back, %flat, %padded, %joined : tensor<?x6xf32>, tensor<?xf32>, tensor<?x9xf32>, tensor<?x12xf32>
}

// -----

func.func @wrong(%t: tensor<4x6xf32>, %n: index) {
  %a = tensor.cast %t : tensor<4x6xf32> to tensor<5x?xf32> // error: shape-mismatch
  %b = tensor.empty() : tensor<?xf32> // error: arity
  %c = tensor.extract %t[%n] : tensor<4x6xf32> // error: shape-mismatch
  %d = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<4x6xf32> to tensor<2x3xf32> // error: shape-mismatch
  %e = tensor.collapse_shape %t [[0, 1]] : tensor<4x6xf32> into tensor<25xf32> // error: shape-mismatch
  return
}
// -----
func.func @output_shape_against_the_type(%flat: tensor<8xi8>) {
  %turned = tensor.expand_shape %flat [[0, 1]] output_shape [4, 2] : tensor<8xi8> into tensor<2x4xi8> // warning: contradiction
  return
}
