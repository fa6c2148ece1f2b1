func.func @valid(%t: tensor<?xf32>, %n: index, %m: memref<4xf32>, %condition: i1, %kept: memref<?xf32>) {
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?xf32>
  %hinted = bufferization.alloc_tensor(%n) size_hint=%n : tensor<?xf32>
  %owns = bufferization.dealloc (%m : memref<4xf32>) if (%condition) retain (%kept : memref<?xf32>)
  return
}

// -----

func.func @copy_with_a_size(%n: index, %t: tensor<?xf32>) {
  %0 = bufferization.alloc_tensor(%n) copy(%t) : tensor<?xf32> // error: arity
  return
}

// -----

func.func @copy_of_another_type(%t: tensor<4xf32>) {
  %0 = "bufferization.alloc_tensor"(%t) {operandSegmentSizes = array<i32: 0, 1, 0>} : (tensor<4xf32>) -> tensor<5xf32> // error: type-mismatch
  return
}

// -----

func.func @too_few_conditions(%a: memref<4xf32>, %b: memref<4xf32>, %condition: i1) {
  bufferization.dealloc (%a, %b : memref<4xf32>, memref<4xf32>) if (%condition) // error: arity
  return
}

// -----

func.func @no_result_for_a_retained_buffer(%m: memref<4xf32>) {
  "bufferization.dealloc"(%m) {operandSegmentSizes = array<i32: 0, 0, 1>} : (memref<4xf32>) -> () // error: arity
  return
}

// -----

func.func @restricted_tensor(%t: tensor<4xf32>) {
  %0 = bufferization.materialize_in_destination %t in restrict %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> // error: invalid-op
  return
}

// -----

func.func @destination_of_another_shape(%t: tensor<4xf32>, %m: memref<5xf32>) {
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<5xf32>) -> () // error: shape-mismatch
  return
}

// -----

func.func @destination_of_a_hidden_size(%t: tensor<4xf32>) {
  %c5 = arith.constant 5 : index
  %five = memref.alloca(%c5) : memref<?xf32>
  bufferization.materialize_in_destination %t in writable %five : (tensor<4xf32>, memref<?xf32>) -> () // warning: hidden-mismatch
  return
}

// -----

func.func @tensor_of_another_shape(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32> to tensor<?xf32> // error: shape-mismatch
  return
}
