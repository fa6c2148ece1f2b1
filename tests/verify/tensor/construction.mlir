func.func @concat_of_nothing() {
  %0 = tensor.concat dim(0) : () -> tensor<4xf32> // error: arity
  return
}

// -----

func.func @concat_of_other_widths(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<4x?xf32> // error: shape-mismatch
  return
}

// -----

func.func @concat_of_another_length(%a: tensor<2xf32>) {
  %0 = tensor.concat dim(0) %a, %a : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32> // error: shape-mismatch
  return
}

// -----

func.func @splat_without_its_size(%x: f32) {
  %0 = tensor.splat %x : tensor<?xf32> // error: arity
  return
}

// -----

func.func @generate_yields_another_type() {
  %0 = tensor.generate { // error: signature
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<4xf32>
  return
}

// -----

func.func @padding_for_too_few_dims(%t: tensor<2x2xf32>, %x: f32) {
  %0 = tensor.pad %t low[1] high[1] { // error: shape-mismatch
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x2xf32> to tensor<4x2xf32>
  return
}

// -----

func.func @padded_size_is_forgotten(%t: tensor<2xf32>, %x: f32) {
  %0 = tensor.pad %t low[1] high[1] { // error: shape-mismatch
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}
