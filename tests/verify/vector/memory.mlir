func.func @valid(
    %m: memref<?x8xf32>, %i: index, %x: f32, %tall: vector<3x2xi1>, %t: tensor<?xf32>, %mask: vector<4xi1>,
    %of_vectors: memref<?xvector<4xf32>>, %small: memref<2x4xf32>
) {
  %v = vector.load %m[%i, %i] : memref<?x8xf32>, vector<4xf32>
  vector.store %v, %m[%i, %i] : memref<?x8xf32>, vector<4xf32>
  %turned = vector.transfer_read %m[%i, %i], %x, %tall {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : memref<?x8xf32>, vector<2x5x3xf32>
  %written = vector.transfer_write %v, %t[%i], %mask {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  %rows = vector.transfer_read %of_vectors[%i], %v : memref<?xvector<4xf32>>, vector<2x4xf32>
  %whole = vector.type_cast %small : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}

// -----

func.func @strided_load(%m: memref<8xf32, strided<[2]>>, %i: index) {
  %0 = vector.load %m[%i] : memref<8xf32, strided<[2]>>, vector<4xf32> // error: type-constraint
  return
}

// -----

func.func @store_of_more_dims(%v: vector<2x2xf32>, %m: memref<8xf32>, %i: index) {
  vector.store %v, %m[%i] : memref<8xf32>, vector<2x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @masked_load_of_other_elements(%m: memref<8xi32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.maskedload %m[%i], %mask, %v : memref<8xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> // error: type-mismatch
  return
}

// -----

func.func @masked_store_with_short_mask(%m: memref<8xf32>, %i: index, %mask: vector<2xi1>, %v: vector<4xf32>) {
  vector.maskedstore %m[%i], %mask, %v : memref<8xf32>, vector<2xi1>, vector<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @expand_with_short_mask(%m: memref<8xf32>, %i: index, %mask: vector<2xi1>, %v: vector<4xf32>) {
  %0 = vector.expandload %m[%i], %mask, %v : memref<8xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @compress_with_too_few_indices(%m: memref<8x8xf32>, %i: index, %mask: vector<4xi1>, %v: vector<4xf32>) {
  vector.compressstore %m[%i], %mask, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @gather_with_too_few_indices(
    %m: memref<8xf32>, %i: index, %at: vector<2xi32>, %mask: vector<4xi1>, %v: vector<4xf32>
) {
  %0 = vector.gather %m[%i] [%at], %mask, %v : memref<8xf32>, vector<2xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @scatter_with_short_mask(
    %m: memref<8xf32>, %i: index, %at: vector<4xi32>, %mask: vector<2xi1>, %v: vector<4xf32>
) {
  vector.scatter %m[%i] [%at], %mask, %v : memref<8xf32>, vector<4xi32>, vector<2xi1>, vector<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @transfer_from_a_vector(%v: vector<8xf32>, %i: index, %x: f32) {
  %0 = "vector.transfer_read"(%v, %i, %x) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<8xf32>, index, f32) -> vector<4xf32> // error: type-constraint
  return
}

// -----

func.func @transfer_without_a_default_map(%m: memref<8xf32>, %i: index, %x: f32) {
  %0 = vector.transfer_read %m[%i], %x : memref<8xf32>, vector<2x2xf32> // error: shape-mismatch
  return
}

// -----

func.func @transfer_from_unranked(%m: memref<*xf32>, %i: index, %x: f32) {
  %0 = vector.transfer_read %m[%i], %x : memref<*xf32>, vector<2xf32> // error: type-constraint
  return
}

// -----

func.func @row_of_half_elements(%m: memref<8xi32>, %i: index, %x: i32) {
  %0 = vector.transfer_read %m[%i], %x : memref<8xi32>, vector<2xi8> // error: type-mismatch
  return
}

// -----

func.func @fewer_dims_than_the_element(%m: memref<8xvector<2x2xf32>>, %i: index, %x: vector<2x2xf32>) {
  %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i) -> (i)>} : memref<8xvector<2x2xf32>>, vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @map_of_another_rank(%m: memref<8xf32>, %i: index, %x: f32) {
  %0 = vector.transfer_read %m[%i], %x {permutation_map = affine_map<(i, j) -> (i)>} : memref<8xf32>, vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @write_that_broadcasts(%v: vector<2xf32>, %m: memref<8xf32>, %i: index) {
  vector.transfer_write %v, %m[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<2xf32>, memref<8xf32> // error: invalid-attribute
  return
}

// -----

func.func @masked_vector_elements(%m: memref<8xvector<2xf32>>, %i: index, %x: vector<2xf32>, %mask: vector<4xi1>) {
  %0 = "vector.transfer_read"(%m, %i, %x, %mask) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<8xvector<2xf32>>, index, vector<2xf32>, vector<4xi1>) -> vector<4x2xf32> // error: invalid-op
  return
}

// -----

func.func @type_cast_of_a_strided_buffer(%m: memref<4xf32, strided<[2]>>) {
  %0 = vector.type_cast %m : memref<4xf32, strided<[2]>> to memref<vector<4xf32>> // error: type-constraint
  return
}

// -----

func.func @type_cast_to_other_dims(%m: memref<4xf32>) {
  %0 = vector.type_cast %m : memref<4xf32> to memref<vector<8xf32>> // error: type-mismatch
  return
}
