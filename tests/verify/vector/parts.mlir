func.func @valid(%matrix: vector<2x3xf32>, %i: index, %scalable: vector<2x[4]xf32>, %long: vector<[8]xf32>) {
  %row = vector.extract %matrix[%i] : vector<3xf32> from vector<2x3xf32>
  %poison = vector.extract %matrix[-1, 0] : f32 from vector<2x3xf32>
  %changed = vector.insert %row, %matrix[1] : vector<3xf32> into vector<2x3xf32>
  %slice = vector.extract_strided_slice %scalable {offsets = [1, 0], sizes = [1, 4], strides = [1, 1]} : vector<2x[4]xf32> to vector<1x[4]xf32>
  %back = vector.insert_strided_slice %row, %matrix {offsets = [1, 0], strides = [1]} : vector<3xf32> into vector<2x3xf32>
  %part = vector.scalable.extract %long[4] : vector<2xf32> from vector<[8]xf32>
  %whole = vector.scalable.insert %part, %long[2] : vector<2xf32> into vector<[8]xf32>
  return
}

// -----

func.func @position_too_long(%v: vector<2xf32>) {
  %0 = vector.extract %v[0, 0] : f32 from vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @position_outside(%x: f32, %v: vector<2xf32>) {
  %0 = vector.insert %x, %v[2] : f32 into vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @extracted_type(%v: vector<2x3xf32>) {
  %0 = vector.extract %v[0] : vector<2xf32> from vector<2x3xf32> // error: shape-mismatch
  return
}

// -----

func.func @inserted_rank(%x: f32, %v: vector<2x3xf32>) {
  %0 = vector.insert %x, %v[0] : f32 into vector<2x3xf32> // error: shape-mismatch
  return
}

// -----

func.func @more_offsets_than_dims(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<1xf32> // error: shape-mismatch
  return
}

// -----

func.func @slice_outside(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32> // error: shape-mismatch
  return
}

// -----

func.func @part_of_a_scalable_dim(%v: vector<[4]xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32> // error: shape-mismatch
  return
}

// -----

func.func @stride_of_two(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32> // error: invalid-attribute
  return
}

// -----

func.func @slice_type(%v: vector<4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32> // error: shape-mismatch
  return
}

// -----

func.func @part_has_more_dims(%part: vector<1x2xf32>, %v: vector<4xf32>) {
  %0 = vector.insert_strided_slice %part, %v {offsets = [0], strides = [1, 1]} : vector<1x2xf32> into vector<4xf32> // error: shape-mismatch
  return
}

// -----

func.func @fixed_into_scalable(%part: vector<4xf32>, %v: vector<[4]xf32>) {
  %0 = vector.insert_strided_slice %part, %v {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32> // error: shape-mismatch
  return
}

// -----

func.func @misaligned_extraction(%v: vector<[8]xf32>) {
  %0 = vector.scalable.extract %v[3] : vector<2xf32> from vector<[8]xf32> // error: shape-mismatch
  return
}

// -----

func.func @misaligned_insertion(%part: vector<4xf32>, %v: vector<[8]xf32>) {
  %0 = vector.scalable.insert %part, %v[1] : vector<4xf32> into vector<[8]xf32> // error: shape-mismatch
  return
}
