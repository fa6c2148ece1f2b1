// passes: canonicalize
func.func @two_of_a_kind(
    %v: vector<4xf32>, %cube: vector<2x3x4xf32>
) -> (vector<16xi8>, vector<3x2x4xf32>, vector<3x4x2xf32>) {
  %halves = vector.bitcast %v : vector<4xf32> to vector<8xi16>
  %bytes = vector.bitcast %halves : vector<8xi16> to vector<16xi8>
  %rows = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  %planes = vector.broadcast %rows : vector<2x4xf32> to vector<3x2x4xf32>
  %once = vector.transpose %cube, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %twice = vector.transpose %once, [0, 2, 1] : vector<3x2x4xf32> to vector<3x4x2xf32>
  return %bytes, %planes, %twice : vector<16xi8>, vector<3x2x4xf32>, vector<3x4x2xf32>
}

func.func @broadcast_of_shape_cast(%v: vector<4xf32>) -> (vector<4x4xf32>, vector<4x4xf32>) {
  %row = vector.shape_cast %v : vector<4xf32> to vector<1x4xf32>
  %rows = vector.broadcast %row : vector<1x4xf32> to vector<4x4xf32>
  %column = vector.shape_cast %v : vector<4xf32> to vector<4x1xf32>
  %columns_stay = vector.broadcast %column : vector<4x1xf32> to vector<4x4xf32>
  return %rows, %columns_stay : vector<4x4xf32>, vector<4x4xf32>
}

func.func @shape_cast_of_transpose(%row: vector<1x4xf32>) -> vector<2x2xf32> {
  %column = vector.transpose %row, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  %square = vector.shape_cast %column : vector<4x1xf32> to vector<2x2xf32>
  return %square : vector<2x2xf32>
}

func.func @transpose_of_shape_cast(%square: vector<2x2xf32>) -> vector<4x1xf32> {
  %row = vector.shape_cast %square : vector<2x2xf32> to vector<1x4xf32>
  %column = vector.transpose %row, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  return %column : vector<4x1xf32>
}

func.func @shape_cast_of_broadcast(
    %v: vector<2xf32>, %column: vector<2x1xf32>
) -> (vector<2x3x2xf32>, vector<2x6xf32>) {
  %rows = vector.broadcast %v : vector<2xf32> to vector<6x2xf32>
  %regrouped = vector.shape_cast %rows : vector<6x2xf32> to vector<2x3x2xf32>
  %columns = vector.broadcast %column : vector<2x1xf32> to vector<3x2x2xf32>
  %other_stride_stays = vector.shape_cast %columns : vector<3x2x2xf32> to vector<2x6xf32>
  return %regrouped, %other_stride_stays : vector<2x3x2xf32>, vector<2x6xf32>
}

func.func @transpose_of_broadcast(%v: vector<4xf32>) -> (vector<3x2x4xf32>, vector<4x4xf32>) {
  %wide = vector.broadcast %v : vector<4xf32> to vector<2x3x4xf32>
  %outer_swapped = vector.transpose %wide, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %square = vector.broadcast %v : vector<4xf32> to vector<4x4xf32>
  %columns_stay = vector.transpose %square, [1, 0] : vector<4x4xf32> to vector<4x4xf32>
  return %outer_swapped, %columns_stay : vector<3x2x4xf32>, vector<4x4xf32>
}
