func.func @allocations(%n: index) {
  %fresh = bufferization.alloc_tensor(%n) : tensor<?xf32>
  %copy = bufferization.alloc_tensor() copy(%fresh) : tensor<?xf32>
  %m = memref.alloca(%n) : memref<?xf32>
  %clone = bufferization.clone %m : memref<?xf32> to memref<?xf32>
  return
}
