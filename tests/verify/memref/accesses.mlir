func.func @valid(
    %m: memref<8xf32>, %i: index, %fast: memref<8xf32, 1>, %n: index, %tag: memref<1xi32>, %stride: index, %x: f32
) {
  memref.dma_start %m[%i], %fast[%i], %n, %tag[%i] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_start %m[%i], %fast[%i], %n, %tag[%i], %stride, %n : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  memref.dma_wait %tag[%i], %n : memref<1xi32>
  memref.prefetch %m[%i], write, locality<3>, data : memref<8xf32>
  memref.prefetch %m[%i], read, locality<0>, instr : memref<8xf32>
  %old = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<8xf32>) -> f32
  %a, %b = memref.distinct_objects %m, %tag : memref<8xf32>, memref<1xi32>
  return
}

// -----

func.func @integer_update_of_floats(%x: f32, %m: memref<8xf32>, %i: index) {
  %0 = memref.atomic_rmw addi %x, %m[%i] : (f32, memref<8xf32>) -> f32 // error: type-constraint
  return
}

// -----

func.func @update_that_stores(%m: memref<8xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
  ^bb0(%current: f32):
    memref.store %current, %m[%i] : memref<8xf32> // error: placement
    memref.atomic_yield %current : f32
  }
  return
}

// -----

func.func @update_yields_another_type(%m: memref<8xf32>, %i: index) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
  ^bb0(%current: f32):
    memref.atomic_yield %i : index // error: signature
  }
  return
}

// -----

func.func @dma_without_a_tag(%m: memref<f32>, %n: index) {
  "memref.dma_start"(%m, %m, %n) : (memref<f32>, memref<f32>, index) -> () // error: arity
  return
}

// -----

func.func @dma_count_is_no_index(%m: memref<f32>, %n: i32) {
  "memref.dma_start"(%m, %m, %n, %m) : (memref<f32>, memref<f32>, i32, memref<f32>) -> () // error: type-constraint
  return
}

// -----

func.func @wait_without_an_index(%tag: memref<1xi32>, %n: index) {
  memref.dma_wait %tag[], %n : memref<1xi32> // error: shape-mismatch
  return
}
