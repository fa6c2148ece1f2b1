func.func @cast_to_another_size() {
  %c4 = arith.constant 4 : index
  %four = tensor.empty(%c4) : tensor<?xf32>
  %0 = tensor.cast %four : tensor<?xf32> to tensor<5xf32> // warning: hidden-mismatch
  return
}

// -----

func.func @cast_to_another_rank(%t: tensor<4xf32>) {
  %unranked = tensor.cast %t : tensor<4xf32> to tensor<*xf32>
  %0 = tensor.cast %unranked : tensor<*xf32> to tensor<2x2xf32> // warning: hidden-mismatch
  return
}

// -----

func.func @concat_of_other_widths(%t: tensor<2x3xf32>) {
  %c4 = arith.constant 4 : index
  %wide = tensor.empty(%c4) : tensor<2x?xf32>
  %0 = tensor.concat dim(0) %wide, %t : (tensor<2x?xf32>, tensor<2x3xf32>) -> tensor<4x?xf32> // warning: hidden-mismatch
  return
}

// -----

func.func @collapsed_to_more_elements() {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %square = tensor.empty(%c2) : tensor<?x2xf32>
  %shape = tensor.from_elements %c5 : tensor<1xindex>
  %0 = tensor.reshape %square(%shape) : (tensor<?x2xf32>, tensor<1xindex>) -> tensor<?xf32> // warning: hidden-mismatch
  return
}

// -----

func.func @index_past_the_end() {
  %c4 = arith.constant 4 : index
  %four = tensor.empty(%c4) : tensor<?xf32>
  %0 = tensor.extract %four[%c4] : tensor<?xf32> // warning: out-of-bounds
  return
}

// -----

func.func @slice_past_the_end() {
  %c4 = arith.constant 4 : index
  %four = tensor.empty(%c4) : tensor<?xf32>
  %0 = tensor.extract_slice %four[2] [3] [1] : tensor<?xf32> to tensor<3xf32> // warning: out-of-bounds
  return
}
