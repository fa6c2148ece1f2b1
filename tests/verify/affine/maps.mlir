func.func @valid(%n: index, %m: memref<?xf32>, %fast: memref<8xf32, 1>, %tag: memref<1xi32>) {
  %0 = affine.max affine_map<(i)[n] -> (i, n)>(%n)[%n] {my.tag}
  %lanes = affine.vector_load %m[%0 + 1] : memref<?xf32>, vector<4xf32>
  affine.vector_store %lanes, %m[symbol(%n)] {my.tag} : memref<?xf32>, vector<4xf32>
  affine.prefetch %m[%n], write, locality<1>, data : memref<?xf32>
  affine.dma_start %m[%n], %fast[0], %tag[0], %n, %n, %n : memref<?xf32>, memref<8xf32, 1>, memref<1xi32>
  return
}

// -----

func.func @no_map(%n: index) {
  %0 = affine.apply 4 (%n) // error: invalid-attribute
  return
}

// -----

func.func @too_many_operands(%n: index) {
  %0 = affine.min affine_map<(i) -> (i)>(%n, %n) // error: arity
  return
}

// -----

func.func @choice_of_nothing() {
  %0 = affine.min affine_map<() -> ()>() // error: invalid-attribute
  return
}

// -----

func.func @two_results(%n: index) {
  %0 = "affine.apply"(%n) <{map = affine_map<(i) -> (i, i)>}> : (index) -> index // error: invalid-attribute
  return
}

// -----

func.func @lanes_of_another_type(%m: memref<8xf32>) {
  %0 = affine.vector_load %m[0] : memref<8xf32>, vector<4xi32> // error: type-mismatch
  return
}

// -----

func.func @too_few_indices(%m: memref<8x8xf32>) {
  %0 = affine.load %m[0] : memref<8x8xf32> // error: shape-mismatch
  return
}

// -----

// upstream differs: it crashes without the map
func.func @transfer_without_a_map(%tag: memref<i32>, %n: index) {
  "affine.dma_wait"(%tag, %n) : (memref<i32>, index) -> () // error: invalid-attribute
  return
}

// -----

func.func @tag_that_is_no_buffer(%n: index) {
  "affine.dma_wait"(%n, %n) {tag_map = affine_map<() -> ()>} : (index, index) -> () // error: arity
  return
}

// -----

func.func @transfer_without_a_count(%m: memref<f32>, %tag: memref<i32>) {
  "affine.dma_start"(%m, %m, %tag) { // error: arity
    src_map = affine_map<() -> ()>, dst_map = affine_map<() -> ()>, tag_map = affine_map<() -> ()>
  } : (memref<f32>, memref<f32>, memref<i32>) -> ()
  return
}

// -----

func.func @too_many_indices_for_the_basis(%n: index) {
  %0 = affine.linearize_index [%n, %n, %n] by (4) : index // error: arity
  return
}

// -----

func.func @empty_size(%n: index) {
  %0:2 = affine.delinearize_index %n into (4, 0) : index, index // error: invalid-op
  return
}

// -----

func.func @operand_without_a_place_in_the_basis(%n: index) {
  %0 = "affine.delinearize_index"(%n, %n) <{static_basis = array<i64: 4>}> : (index, index) -> index // error: arity
  return
}
