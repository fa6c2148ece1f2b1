func.func @made(%n: index, %x: f32, %rows: tensor<3x4xf32>, %at: tensor<3x1xindex>) {
  %empty = tensor.empty(%n) : tensor<?x4xf32>
  %generated = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %bits = tensor.bitcast %generated : tensor<?xf32> to tensor<?xi32>
  %scattered = tensor.scatter %rows into %empty[%at] scatter_dims([0]) unique : (tensor<3x4xf32>, tensor<?x4xf32>, tensor<3x1xindex>) -> tensor<?x4xf32>
  return
}

func.func @rearranged(%n: index, %extra: index, %x: f32) {
  %t = tensor.empty(%n) : tensor<?x4xf32>
  %padded = tensor.pad %t low[1, 0] high[%extra, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32> to tensor<?x4xf32>
  %twice = tensor.concat dim(0) %t, %t : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  %column = tensor.extract_slice %t[0, 0] [%extra, 1] [1, 1] : tensor<?x4xf32> to tensor<?xf32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %cube = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 2] : tensor<?x4xf32> into tensor<?x2x2xf32>
  return
}

func.func @sizes_in_a_tensor(%n: index) {
  %c0 = arith.constant 0 : index
  %t = tensor.empty(%n) : tensor<?x4xf32>
  %rows = tensor.dim %t, %c0 : tensor<?x4xf32>
  %rank = tensor.rank %t : tensor<?x4xf32>
  %head = tensor.from_elements %rows : tensor<1xindex>
  %tail = tensor.from_elements %rank, %rank : tensor<2xindex>
  %shape = tensor.concat dim(0) %head, %tail : (tensor<1xindex>, tensor<2xindex>) -> tensor<3xindex>
  %cube = tensor.reshape %t(%shape) : (tensor<?x4xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %erased = tensor.cast %shape : tensor<3xindex> to tensor<?xindex>
  %first = tensor.extract %erased[%c0] : tensor<?xindex>
  %list = tensor.empty(%first) : tensor<?xf32>
  return
}
