// passes: canonicalize
func.func @of_splat(%x: f32) -> vector<2xf32> {
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %0 = vector.extract_strided_slice %splat {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return %0 : vector<2xf32>
}

func.func @of_insertion(%part: vector<4xf32>, %v: vector<8xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %changed = vector.insert_strided_slice %part, %v {offsets = [2], strides = [1]} : vector<4xf32> into vector<8xf32>
  %inside = vector.extract_strided_slice %changed {offsets = [3], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  %across_the_edge_stays = vector.extract_strided_slice %changed {offsets = [1], sizes = [2], strides = [1]} : vector<8xf32> to vector<2xf32>
  return %inside, %across_the_edge_stays : vector<2xf32>, vector<2xf32>
}

func.func @of_broadcast(%v: vector<4xf32>) -> (vector<2x4xf32>, vector<2x2xf32>) {
  %rows = vector.broadcast %v : vector<4xf32> to vector<3x4xf32>
  %fewer_rows = vector.extract_strided_slice %rows {offsets = [1], sizes = [2], strides = [1]} : vector<3x4xf32> to vector<2x4xf32>
  %corner = vector.extract_strided_slice %rows {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<3x4xf32> to vector<2x2xf32>
  return %fewer_rows, %corner : vector<2x4xf32>, vector<2x2xf32>
}

func.func @whole_row(%v: vector<3x4xf32>) -> vector<1x4xf32> {
  %0 = vector.extract_strided_slice %v {offsets = [2, 0], sizes = [1, 4], strides = [1, 1]} : vector<3x4xf32> to vector<1x4xf32>
  return %0 : vector<1x4xf32>
}
