// passes: canonicalize
func.func @parts(%i: index) -> (vector<2xi8>, i8, i8, vector<2x1xi8>, vector<4xi8>) {
  %square = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %sevens = arith.constant dense<7> : vector<4xi8>
  %row = vector.extract %square[1] : vector<2xi8> from vector<2x2xi8>
  %element = vector.extract %square[0, 1] : i8 from vector<2x2xi8>
  %anywhere = vector.extract %sevens[%i] : i8 from vector<4xi8>
  %column = vector.extract_strided_slice %square {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<2x2xi8> to vector<2x1xi8>
  %flat = vector.shape_cast %square : vector<2x2xi8> to vector<4xi8>
  return %row, %element, %anywhere, %column, %flat : vector<2xi8>, i8, i8, vector<2x1xi8>, vector<4xi8>
}

// upstream differs on @splats: it keeps an insertion at an unknown position
func.func @splats(%i: index) -> (vector<4x2xi8>, vector<2x2xi16>, vector<2x4xi8>) {
  %one = arith.constant 1 : i8
  %ones = vector.broadcast %one : i8 to vector<2x4xi8>
  %turned = vector.transpose %ones, [1, 0] : vector<2x4xi8> to vector<4x2xi8>
  %wider = vector.bitcast %ones : vector<2x4xi8> to vector<2x2xi16>
  %unchanged = vector.insert %one, %ones[%i, 0] : i8 into vector<2x4xi8>
  return %turned, %wider, %unchanged : vector<4x2xi8>, vector<2x2xi16>, vector<2x4xi8>
}

func.func @insertions() -> (vector<3xi8>, vector<3xi8>, vector<3xi8>) {
  %nine = arith.constant 9 : i8
  %pair = vector.from_elements %nine, %nine : vector<2xi8>
  %list = arith.constant dense<[1, 2, 3]> : vector<3xi8>
  %first_set = vector.insert %nine, %list[0] : i8 into vector<3xi8>
  %tail_set = vector.insert_strided_slice %pair, %list {offsets = [1], strides = [1]} : vector<2xi8> into vector<3xi8>
  %mixed = vector.shuffle %list, %pair [2, 3, 0] : vector<3xi8>, vector<2xi8>
  return %first_set, %tail_set, %mixed : vector<3xi8>, vector<3xi8>, vector<3xi8>
}

func.func @uniform_masks() -> (vector<2x[4]xi1>, vector<4xi1>) {
  %all = vector.constant_mask [2, 4] : vector<2x[4]xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  return %all, %none : vector<2x[4]xi1>, vector<4xi1>
}
