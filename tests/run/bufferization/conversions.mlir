func.func @conversions() {
  %true = arith.constant true
  %pair = arith.constant dense<[1, 2]> : tensor<2xi32>
  %other = arith.constant dense<[3, 4]> : tensor<2xi32>
  %fresh = bufferization.alloc_tensor() : tensor<2xi32>
  %copied = bufferization.alloc_tensor() copy(%pair) : tensor<2xi32>
  bufferization.dealloc_tensor %fresh : tensor<2xi32>
  %buffer = bufferization.to_buffer %pair : tensor<2xi32> to memref<2xi32>
  %kept = bufferization.clone %buffer : memref<2xi32> to memref<2xi32>
  %dropped = bufferization.clone %buffer : memref<2xi32> to memref<2xi32>
  bufferization.materialize_in_destination %other in writable %kept : (tensor<2xi32>, memref<2xi32>) -> ()
  %is_owned = bufferization.dealloc (%kept, %dropped : memref<2xi32>, memref<2xi32>) if (%true, %true) retain (%kept : memref<2xi32>)
  %written = bufferization.to_tensor %kept : memref<2xi32> to tensor<2xi32>
  %freed = bufferization.to_tensor %dropped : memref<2xi32> to tensor<2xi32>
  return
}
