// passes: canonicalize
func.func @buffer_listed_twice(%m: memref<4xf32>, %a: i1, %b: i1) {
  bufferization.dealloc (%m, %m : memref<4xf32>, memref<4xf32>) if (%a, %b)
  return
}

func.func @buffer_retained_twice(%m: memref<4xf32>, %condition: i1, %kept: memref<4xf32>) -> (i1, i1) {
  %owns:2 = bufferization.dealloc (%m : memref<4xf32>) if (%condition) retain (%kept, %kept : memref<4xf32>, memref<4xf32>)
  return %owns#0, %owns#1 : i1, i1
}

func.func @never_freed(%m: memref<4xf32>, %kept: memref<4xf32>) -> i1 {
  %false = arith.constant false
  %owns = bufferization.dealloc (%m : memref<4xf32>) if (%false) retain (%kept : memref<4xf32>)
  return %owns : i1
}

func.func private @use(memref<4xf32>)
func.func @base_of_an_allocation(%condition: i1) {
  %m = memref.alloc() : memref<4xf32>
  func.call @use(%m) : (memref<4xf32>) -> ()
  %base, %unused_offset, %unused_size, %unused_stride = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index, index, index
  bufferization.dealloc (%base : memref<f32>) if (%condition)
  return
}

func.func @clone_before_another_free_stays(%m: memref<4xf32>, %may_alias: memref<4xf32>) {
  %clone = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  memref.dealloc %may_alias : memref<4xf32>
  func.call @use(%clone) : (memref<4xf32>) -> ()
  memref.dealloc %clone : memref<4xf32>
  return
}
