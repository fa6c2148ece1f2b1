func.func @valid(%n: index, %mask: vector<4xi1>, %other: vector<4xf32>, %m: memref<?xf32>, %x: f32) {
  %fixed = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  %scalar = vector.create_mask %n : vector<i1>
  %read = vector.mask %mask, %other { vector.transfer_read %m[%n], %x : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %mask { vector.transfer_write %read, %m[%n] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %same = vector.mask %mask { vector.yield %read : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @bound_too_large() {
  %0 = vector.constant_mask [5] : vector<4xi1> // error: shape-mismatch
  return
}

// -----

func.func @part_of_a_scalable_dim() {
  %0 = vector.constant_mask [2] : vector<[4]xi1> // error: shape-mismatch
  return
}

// -----

func.func @one_zero() {
  %0 = vector.constant_mask [0, 2] : vector<4x4xi1> // error: invalid-attribute
  return
}

// -----

func.func @too_few_bounds(%n: index) {
  %0 = vector.create_mask %n : vector<4x4xi1> // error: shape-mismatch
  return
}

// -----

func.func @two_ops(%mask: vector<4xi1>, %v: vector<4xf32>, %m: memref<?xf32>, %i: index) {
  vector.mask %mask { // error: region
    vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32>
    vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32>
  } : vector<4xi1>
  return
}

// -----

func.func @not_maskable(%mask: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %mask { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32> // error: invalid-op
  return
}

// -----

func.func @yields_another_value(%mask: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  %0 = vector.mask %mask { // error: signature
    %sum = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield %x : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @reduction_with_passthru(%mask: vector<4xi1>, %x: f32, %v: vector<4xf32>) {
  %0 = vector.mask %mask, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32 // error: invalid-op
  return
}

// -----

func.func @mask_of_another_shape(%mask: vector<4xi1>, %v: vector<4xf32>) {
  %0 = vector.mask %mask { vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4x4xf32> // error: shape-mismatch
  return
}
