// passes: canonicalize
func.func @round_trip(%m: memref<4xf32>) -> memref<4xf32> {
  %t = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>
  %same = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %clone = bufferization.clone %same : memref<4xf32> to memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  return %clone : memref<4xf32>
}

func.func @no_cast_changes_a_stride(%m: memref<1xf32, strided<[2]>>) -> memref<1xf32> {
  %clone = bufferization.clone %m : memref<1xf32, strided<[2]>> to memref<1xf32>
  memref.dealloc %m : memref<1xf32, strided<[2]>>
  return %clone : memref<1xf32>
}
