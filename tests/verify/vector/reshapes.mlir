func.func @valid(%column: vector<2x1xf32>, %scalar: vector<f32>) {
  %wide = vector.broadcast %column : vector<2x1xf32> to vector<3x2x[4]xf32>
  %pair = vector.shuffle %scalar, %scalar [1, -1] : vector<f32>, vector<f32>
  %flat = vector.shape_cast %wide : vector<3x2x[4]xf32> to vector<[24]xf32>
  %bytes = vector.bitcast %pair : vector<2xf32> to vector<8xi8>
  %turned = vector.transpose %column, [1, 0] : vector<2x1xf32> to vector<1x2xf32>
  %even, %odd = vector.deinterleave %pair : vector<2xf32> -> vector<1xf32>
  %scale = vector.vscale
  vector.print str "done"
  return
}

// -----

func.func @scalable_unit_dim_does_not_stretch(%v: vector<[1]xf32>) {
  %0 = vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32> // error: shape-mismatch
  return
}

// -----

func.func @rows_differ(%a: vector<2x3xf32>, %b: vector<2x4xf32>) {
  %0 = vector.shuffle %a, %b [0] : vector<2x3xf32>, vector<2x4xf32> // error: shape-mismatch
  return
}

// -----

func.func @empty_mask(%a: vector<2xf32>) {
  %0 = "vector.shuffle"(%a, %a) {mask = array<i64>} : (vector<2xf32>, vector<2xf32>) -> vector<1xf32> // error: invalid-attribute
  return
}

// -----

func.func @mask_outside(%a: vector<2xf32>) {
  %0 = vector.shuffle %a, %a [4] : vector<2xf32>, vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @loses_scalable_dim(%v: vector<2x[2]xf32>) {
  %0 = vector.shape_cast %v : vector<2x[2]xf32> to vector<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @other_bit_count(%v: vector<2xf32>) {
  %0 = vector.bitcast %v : vector<2xf32> to vector<2xi8> // error: shape-mismatch
  return
}

// -----

func.func @no_permutation(%v: vector<2x2xf32>) {
  %0 = vector.transpose %v, [0, 0] : vector<2x2xf32> to vector<2x2xf32> // error: invalid-attribute
  return
}

// -----

func.func @odd_length(%v: vector<3xf32>) {
  %0, %1 = "vector.deinterleave"(%v) : (vector<3xf32>) -> (vector<1xf32>, vector<1xf32>) // error: shape-mismatch
  return
}

// -----

func.func @string_with_value(%x: f32) {
  "vector.print"(%x) {stringLiteral = "x"} : (f32) -> () // error: invalid-op
  return
}
