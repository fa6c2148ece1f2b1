func.func @all(%t: tensor<?xf32>, %n: index, %m: memref<?xf32>) -> (tensor<?xf32>, memref<?xf32>) {
  %fresh = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %view = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  %written = bufferization.materialize_in_destination %view in %fresh : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %buffer = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  return %written, %buffer : tensor<?xf32>, memref<?xf32>
}

// -----

func.func @wrong(%t: tensor<4xf32>, %m: memref<4xf32>) {
  %a = bufferization.alloc_tensor() : tensor<?xf32> // error: arity
  %b = bufferization.to_buffer %t : tensor<4xf32> to memref<5xf32> // error: type-mismatch
  bufferization.materialize_in_destination %t in %m : (tensor<4xf32>, memref<4xf32>) -> () // error: invalid-op
  return
}
