func.func @collapse_adds_dims(%t: tensor<4xf32>) {
  %0 = tensor.collapse_shape %t [[0]] : tensor<4xf32> into tensor<2x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @groups_out_of_order(%t: tensor<2x2xf32>) {
  %0 = tensor.collapse_shape %t [[1, 0]] : tensor<2x2xf32> into tensor<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @too_many_groups(%t: tensor<2x2xf32>) {
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x2xf32> into tensor<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @unranked_source(%t: tensor<*xf32>) {
  %0 = "tensor.collapse_shape"(%t) {reassociation = [[0]]} : (tensor<*xf32>) -> tensor<4xf32> // error: type-constraint
  return
}

// -----

func.func @too_few_output_sizes(%t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @output_size_without_an_operand(%t: tensor<?xf32>) {
  %0 = "tensor.expand_shape"(%t) {reassociation = [[0, 1]], static_output_shape = array<i64: -9223372036854775808, -9223372036854775808>} : (tensor<?xf32>) -> tensor<?x?xf32> // error: arity
  return
}
