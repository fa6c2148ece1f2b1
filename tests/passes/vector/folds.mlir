// passes: canonicalize
func.func @same_types(%v: vector<4xf32>, %other: vector<4xf32>) -> vector<4xf32> {
  %a = vector.bitcast %v : vector<4xf32> to vector<4xf32>
  %b = vector.broadcast %a : vector<4xf32> to vector<4xf32>
  %c = vector.shape_cast %b : vector<4xf32> to vector<4xf32>
  %d = vector.extract_strided_slice %c {offsets = [0], sizes = [4], strides = [1]} : vector<4xf32> to vector<4xf32>
  %e = vector.insert_strided_slice %d, %other {offsets = [0], strides = [1]} : vector<4xf32> into vector<4xf32>
  %f = vector.extract %e[] : vector<4xf32> from vector<4xf32>
  %g = vector.insert %f, %other[] : vector<4xf32> into vector<4xf32>
  return %g : vector<4xf32>
}

func.func @poison(%v: vector<4xf32>) -> (f32, vector<2xf32>, vector<2x2xf32>, vector<3x2xf32>) {
  %poison = ub.poison : vector<2x2xf32>
  %at_poison = vector.extract %v[-1] : f32 from vector<4xf32>
  %row = vector.extract %poison[0] : vector<2xf32> from vector<2x2xf32>
  %turned = vector.transpose %poison, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %rows = vector.shuffle %poison, %poison [0, 3, 1] : vector<2x2xf32>, vector<2x2xf32>
  return %at_poison, %row, %turned, %rows : f32, vector<2xf32>, vector<2x2xf32>, vector<3x2xf32>
}

func.func @there_and_back(%v: vector<4xf32>) -> vector<4xf32> {
  %bits = vector.bitcast %v : vector<4xf32> to vector<2xi64>
  %back = vector.bitcast %bits : vector<2xi64> to vector<4xf32>
  return %back : vector<4xf32>
}

func.func @transposes_of_unit_dims(
    %v: vector<1x1x4xf32>, %s: vector<[1]x[1]xf32>
) -> (vector<1x1x4xf32>, vector<[1]x[1]xf32>) {
  %same = vector.transpose %v, [1, 0, 2] : vector<1x1x4xf32> to vector<1x1x4xf32>
  %scalable_stays = vector.transpose %s, [1, 0] : vector<[1]x[1]xf32> to vector<[1]x[1]xf32>
  return %same, %scalable_stays : vector<1x1x4xf32>, vector<[1]x[1]xf32>
}

func.func @shuffles_of_one_operand(
    %a: vector<2xf32>, %b: vector<2xf32>
) -> (vector<2xf32>, vector<2xf32>, vector<1xf32>) {
  %first = vector.shuffle %a, %b [0, 1] : vector<2xf32>, vector<2xf32>
  %second = vector.shuffle %a, %b [2, 3] : vector<2xf32>, vector<2xf32>
  %prefix_stays = vector.shuffle %a, %b [0] : vector<2xf32>, vector<2xf32>
  return %first, %second, %prefix_stays : vector<2xf32>, vector<2xf32>, vector<1xf32>
}

func.func @elements_there_and_back(
    %v: vector<2xf32>, %x: f32, %y: f32
) -> (vector<2xf32>, vector<2xf32>, f32, f32, f32, f32) {
  %parts:2 = vector.to_elements %v : vector<2xf32>
  %same = vector.from_elements %parts#0, %parts#1 : vector<2xf32>
  %swapped_stays = vector.from_elements %parts#1, %parts#0 : vector<2xf32>
  %pair = vector.from_elements %x, %y : vector<2xf32>
  %again:2 = vector.to_elements %pair : vector<2xf32>
  %splat = vector.broadcast %x : f32 to vector<2xf32>
  %twice:2 = vector.to_elements %splat : vector<2xf32>
  return %same, %swapped_stays, %again#0, %again#1, %twice#0, %twice#1 : vector<2xf32>, vector<2xf32>, f32, f32, f32, f32
}

func.func @slice_put_back(%v: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %slice = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  %same = vector.insert_strided_slice %slice, %v {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
  %moved_stays = vector.insert_strided_slice %slice, %v {offsets = [2], strides = [1]} : vector<2xf32> into vector<4xf32>
  return %same, %moved_stays : vector<4xf32>, vector<4xf32>
}
