// passes: canonicalize
func.func @constant_positions(%v: vector<4xf32>, %x: f32) -> (f32, f32, vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %inside = vector.extract %v[%c1] : f32 from vector<4xf32>
  %outside_stays = vector.extract %v[%c4] : f32 from vector<4xf32>
  %inserted = vector.insert %x, %v[%c1] : f32 into vector<4xf32>
  return %inside, %outside_stays, %inserted : f32, f32, vector<4xf32>
}

func.func @of_extract(%v: vector<2x3xf32>) -> f32 {
  %row = vector.extract %v[1] : vector<3xf32> from vector<2x3xf32>
  %element = vector.extract %row[2] : f32 from vector<3xf32>
  return %element : f32
}

func.func @through_a_transpose(%x: f32, %v: vector<2x3xf32>) -> f32 {
  %changed = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
  %turned = vector.transpose %changed, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %inserted = vector.extract %turned[2, 1] : f32 from vector<3x2xf32>
  return %inserted : f32
}

func.func @row_with_an_insertion_stays(%x: f32, %v: vector<2x3xf32>) -> vector<3xf32> {
  %changed = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
  %row = vector.extract %changed[1] : vector<3xf32> from vector<2x3xf32>
  return %row : vector<3xf32>
}

func.func @of_broadcast(%v: vector<1x3xf32>, %i: index, %x: f32) -> (f32, vector<2x3xf32>, f32) {
  %wide = vector.broadcast %v : vector<1x3xf32> to vector<4x2x3xf32>
  %element = vector.extract %wide[3, 1, %i] : f32 from vector<4x2x3xf32>
  %plane = vector.extract %wide[3] : vector<2x3xf32> from vector<4x2x3xf32>
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %scalar = vector.extract %splat[%i] : f32 from vector<4xf32>
  return %element, %plane, %scalar : f32, vector<2x3xf32>, f32
}

func.func @of_shuffle(%a: vector<2xf32>, %b: vector<2xf32>) -> (f32, f32) {
  %mixed = vector.shuffle %a, %b [3, 0, 0] : vector<2xf32>, vector<2xf32>
  %of_second = vector.extract %mixed[0] : f32 from vector<3xf32>
  %of_first = vector.extract %mixed[2] : f32 from vector<3xf32>
  return %of_second, %of_first : f32, f32
}

func.func @of_shape_cast(%v: vector<2x3xf32>) -> (f32, vector<6xf32>) {
  %flat = vector.shape_cast %v : vector<2x3xf32> to vector<6xf32>
  %element = vector.extract %flat[4] : f32 from vector<6xf32>
  %nested = vector.shape_cast %v : vector<2x3xf32> to vector<1x6xf32>
  %all = vector.extract %nested[0] : vector<6xf32> from vector<1x6xf32>
  return %element, %all : f32, vector<6xf32>
}

func.func @of_scalable_shape_cast_stays(%v: vector<2x[2]xf32>) -> f32 {
  %flat = vector.shape_cast %v : vector<2x[2]xf32> to vector<[4]xf32>
  %element = vector.extract %flat[3] : f32 from vector<[4]xf32>
  return %element : f32
}

func.func @of_slice(%v: vector<4x4xf32>) -> (f32, vector<2xf32>) {
  %slice = vector.extract_strided_slice %v {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %element = vector.extract %slice[1, 0] : f32 from vector<2x2xf32>
  %cut_row_stays = vector.extract %slice[1] : vector<2xf32> from vector<2x2xf32>
  return %element, %cut_row_stays : f32, vector<2xf32>
}

func.func @of_inserted_slice(%part: vector<2xf32>, %v: vector<4x4xf32>) -> (f32, vector<4xf32>) {
  %changed = vector.insert_strided_slice %part, %v {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<4x4xf32>
  %element = vector.extract %changed[1, 3] : f32 from vector<4x4xf32>
  %mixed_row_stays = vector.extract %changed[1] : vector<4xf32> from vector<4x4xf32>
  return %element, %mixed_row_stays : f32, vector<4xf32>
}

func.func @of_elements(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, vector<2xf32>) {
  %square = vector.from_elements %a, %b, %c, %d : vector<2x2xf32>
  %element = vector.extract %square[0, 1] : f32 from vector<2x2xf32>
  %row = vector.extract %square[1] : vector<2xf32> from vector<2x2xf32>
  return %element, %row : f32, vector<2xf32>
}

func.func @element_as_a_vector_of_one_stays(%part: vector<3x1xf32>, %v: vector<4x1xf32>) -> vector<1xf32> {
  %changed = vector.insert_strided_slice %part, %v {offsets = [0, 0], strides = [1, 1]} : vector<3x1xf32> into vector<4x1xf32>
  %element = vector.extract %changed[2, 0] : vector<1xf32> from vector<4x1xf32>
  return %element : vector<1xf32>
}
