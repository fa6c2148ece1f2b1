// passes: canonicalize
func.func @tensor_of_a_buffer(%t: tensor<4xf32>) -> tensor<4xf32> {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %same = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  return %same : tensor<4xf32>
}

func.func @tensor_after_a_store_stays(%t: tensor<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  memref.store %x, %buffer[%i] : memref<4xf32>
  %changed = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  return %changed : tensor<4xf32>
}

func.func @buffer_of_a_cast(%t: tensor<4xf32>) -> memref<?xf32> {
  %erased = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0 = bufferization.to_buffer %erased : tensor<?xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

func.func @layout_is_forgotten(%m: memref<?xf32>) -> memref<?xf32, strided<[?], offset: ?>> {
  %t = bufferization.to_tensor %m : memref<?xf32> to tensor<?xf32>
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  return %0 : memref<?xf32, strided<[?], offset: ?>>
}

func.func @layout_needs_a_copy(%m: memref<?xf32, strided<[?]>>) -> memref<?xf32> {
  %t = bufferization.to_tensor %m : memref<?xf32, strided<[?]>> to tensor<?xf32>
  %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<?xf32>
  return %0 : memref<?xf32>
}

func.func @load(%t: tensor<4xf32>, %i: index) -> f32 {
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %0 = memref.load %buffer[%i] : memref<4xf32>
  return %0 : f32
}

func.func @constant_size() -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %0 = bufferization.alloc_tensor(%c4) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
