// passes: canonicalize
func.func @sizes(%size: !shape.size, %n: index) -> (!shape.size, index) {
  %max = shape.max %size, %size : !shape.size, !shape.size -> !shape.size
  %min = shape.min %max, %max : !shape.size, !shape.size -> !shape.size
  %index = shape.size_to_index %min : !shape.size
  %is_size = shape.index_to_size %index
  %zero = arith.constant 0 : index
  %sum = shape.add %n, %zero : index, index -> index
  %wrapped = shape.index_to_size %sum
  %unwrapped = shape.size_to_index %wrapped : !shape.size
  %is_n = shape.size_to_index %unwrapped : index
  return %is_size, %is_n : !shape.size, index
}

func.func @shapes(%extents: tensor<?xindex>, %shape: !shape.shape) -> (tensor<?xindex>, i1) {
  %same = shape.to_extent_tensor %extents : tensor<?xindex> -> tensor<?xindex>
  %with_itself = shape.is_broadcastable %shape, %shape : !shape.shape, !shape.shape
  return %same, %with_itself : tensor<?xindex>, i1
}

func.func @shapes_of_tensors(%t: tensor<?x3xf32>, %any: tensor<*xf32>, %sizes: tensor<2xi32>, %i: index) -> (tensor<2xindex>, index, tensor<2xindex>) {
  %shape = shape.shape_of %t : tensor<?x3xf32> -> tensor<?xindex>
  %ranked = tensor.cast %shape : tensor<?xindex> to tensor<2xindex>
  %size = tensor.extract %shape[%i] : tensor<?xindex>
  %reshaped = tensor.reshape %any(%sizes) : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %given = shape.shape_of %reshaped : tensor<?x?xf32> -> tensor<2xindex>
  return %ranked, %size, %given : tensor<2xindex>, index, tensor<2xindex>
}
