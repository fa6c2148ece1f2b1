func.func @valid(
    %filter: tensor<2x3x3x5xf32>, %filter_tiles: tensor<6x6x5x2xf32>, %image: tensor<1x10x10x5xf32>,
    %tiles: tensor<6x6x2x2x1x5xf32>, %out: tensor<1x8x8x5xf32>
) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x3x3x5xf32>) outs(%filter_tiles : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x10x10x5xf32>) outs(%tiles : tensor<6x6x2x2x1x5xf32>) -> tensor<6x6x2x2x1x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%tiles : tensor<6x6x2x2x1x5xf32>) outs(%out : tensor<1x8x8x5xf32>) -> tensor<1x8x8x5xf32>
  return
}

// -----

func.func @softmax_to_another_shape(%a: memref<4xf32>, %b: memref<5xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<4xf32>) outs(%b : memref<5xf32>) // error: shape-mismatch
  return
}

// -----

func.func @softmax_along_no_dim(%m: memref<4xf32>) {
  linalg.softmax dimension(1) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) // error: shape-mismatch
  return
}

// -----

func.func @softmax_into_a_vector(%v: vector<4xf32>) {
  linalg.softmax dimension(0) ins(%v : vector<4xf32>) outs(%v : vector<4xf32>) // error: type-constraint
  return
}

// -----

func.func @softmax_to_a_hidden_size(%m: memref<4xf32>) {
  %c5 = arith.constant 5 : index
  %five = memref.alloca(%c5) : memref<?xf32>
  linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%five : memref<?xf32>) // warning: hidden-mismatch
  return
}

// -----

func.func @filter_of_another_size(%filter: tensor<2x5x5x5xf32>, %tiles: tensor<6x6x5x2xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<2x5x5x5xf32>) outs(%tiles : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @too_many_tiles(%image: tensor<1x6x6x5xf32>, %tiles: tensor<6x6x2x2x1x5xf32>) {
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x6x6x5xf32>) outs(%tiles : tensor<6x6x2x2x1x5xf32>) -> tensor<6x6x2x2x1x5xf32> // error: shape-mismatch
  return
}

// -----

func.func @tiles_of_another_size(%tiles: tensor<4x4x2x2x1x5xf32>, %out: tensor<1x8x8x5xf32>) {
  %0 = linalg.winograd_output_transform fmr(F_4_3) ins(%tiles : tensor<4x4x2x2x1x5xf32>) outs(%out : tensor<1x8x8x5xf32>) -> tensor<1x8x8x5xf32> // error: shape-mismatch
  return
}
