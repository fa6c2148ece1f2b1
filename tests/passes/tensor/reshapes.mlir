// passes: canonicalize
func.func @own_shape(%t: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %t, %c0 : tensor<?x4xf32>
  %shape = tensor.from_elements %rows, %c4 : tensor<2xindex>
  %0 = tensor.reshape %t(%shape) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  return %0 : tensor<?x4xf32>
}

func.func @two_reshapes(%t: tensor<?xf32>, %first: tensor<2xi32>, %second: tensor<3xi32>) -> tensor<?x?x?xf32> {
  %once = tensor.reshape %t(%first) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %twice = tensor.reshape %once(%second) : (tensor<?x?xf32>, tensor<3xi32>) -> tensor<?x?x?xf32>
  return %twice : tensor<?x?x?xf32>
}

func.func @made_in_the_final_shape(%x: f32, %y: f32) -> (tensor<2x1xf32>, tensor<4xf32>) {
  %pair = tensor.from_elements %x, %y : tensor<2xf32>
  %column = tensor.expand_shape %pair [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %square = tensor.splat %x : tensor<2x2xf32>
  %flat = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  return %column, %flat : tensor<2x1xf32>, tensor<4xf32>
}

func.func @undone(%t: tensor<?x4xf32>, %n: index, %list: tensor<?xf32>) -> (tensor<?x4xf32>, tensor<?xf32>) {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %back = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %split = tensor.expand_shape %list [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %joined = tensor.collapse_shape %split [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  return %back, %joined : tensor<?x4xf32>, tensor<?xf32>
}

func.func @other_split_of_two_unknown_sizes_stays(%t: tensor<?x?xf32>, %a: index, %b: index) -> tensor<?x?xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %other = tensor.expand_shape %flat [[0, 1]] output_shape [%a, %b] : tensor<?xf32> into tensor<?x?xf32>
  return %other : tensor<?x?xf32>
}

func.func @two_collapses(%t: tensor<2x3x4xf32>) -> tensor<24xf32> {
  %rows = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  return %flat : tensor<24xf32>
}

func.func @collapse_of_a_cast(%t: tensor<2x3xf32>) -> tensor<?xf32> {
  %erased = tensor.cast %t : tensor<2x3xf32> to tensor<?x3xf32>
  %flat = tensor.collapse_shape %erased [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  return %flat : tensor<?xf32>
}

func.func @expansion_of_a_cast(%t: tensor<6xf32>) -> tensor<?x3xf32> {
  %c2 = arith.constant 2 : index
  %erased = tensor.cast %t : tensor<6xf32> to tensor<?xf32>
  %rows = tensor.expand_shape %erased [[0, 1]] output_shape [%c2, 3] : tensor<?xf32> into tensor<?x3xf32>
  return %rows : tensor<?x3xf32>
}
