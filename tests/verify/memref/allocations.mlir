func.func @valid(%offset: index, %m: memref<4xf32>, %n: index, %x: f32) {
  %shifted = memref.alloc()[%offset] : memref<4xf32, strided<[1], offset: ?>>
  %longer = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>
  memref.dealloc %shifted : memref<4xf32, strided<[1], offset: ?>>
  memref.dealloc %longer : memref<?xf32>
  %first = memref.alloca_scope -> f32 {
    %scratch = memref.alloca() : memref<f32>
    memref.alloca_scope.return %x : f32
  }
  return
}

// -----

%0 = memref.alloca() : memref<4xf32> // error: placement

// -----

func.func @layout_without_its_symbol() {
  %0 = memref.alloca() : memref<4xf32, strided<[?]>> // error: arity
  return
}

// -----

func.func @scope_gives_another_type(%i: index) {
  %0 = memref.alloca_scope -> f32 { // error: signature
    memref.alloca_scope.return %i : index
  }
  return
}

// -----

func.func @realloc_of_a_strided_buffer(%m: memref<4xf32, strided<[2]>>) {
  %0 = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32> // error: type-constraint
  return
}

// -----

func.func @odd_alignment(%m: memref<4xf32>) {
  %0 = memref.assume_alignment %m, 12 : memref<4xf32> // error: invalid-attribute
  return
}

// -----

func.func @no_distinct_objects() {
  "memref.distinct_objects"() : () -> () // error: arity
  return
}

// -----

func.func @distinct_object_of_another_type(%m: memref<4xf32>) {
  %0 = "memref.distinct_objects"(%m) : (memref<4xf32>) -> memref<?xf32> // error: type-mismatch
  return
}
