// passes: canonicalize
func.func @overwritten_insertion(%x: f32, %v: vector<4xf32>, %i: index, %y: f32) -> vector<4xf32> {
  %first = vector.insert %x, %v[%i] : f32 into vector<4xf32>
  %second = vector.insert %y, %first[%i] : f32 into vector<4xf32>
  return %second : vector<4xf32>
}

func.func @insertion_of_everything(%row: vector<4xf32>, %v: vector<1x4xf32>) -> vector<1x4xf32> {
  %0 = vector.insert %row, %v[0] : vector<4xf32> into vector<1x4xf32>
  return %0 : vector<1x4xf32>
}

func.func @one_scalar_throughout(%x: f32) -> (vector<2x2xf32>, vector<3xf32>, vector<4xf32>) {
  %row = vector.broadcast %x : f32 to vector<2xf32>
  %square = vector.broadcast %x : f32 to vector<2x2xf32>
  %inserted = vector.insert %row, %square[1] : vector<2xf32> into vector<2x2xf32>
  %shuffled = vector.shuffle %row, %row [3, 0, 1] : vector<2xf32>, vector<2xf32>
  %repeated = vector.from_elements %x, %x, %x, %x : vector<4xf32>
  return %inserted, %shuffled, %repeated : vector<2x2xf32>, vector<3xf32>, vector<4xf32>
}

func.func @insertions_cover_the_vector(%row: vector<2xf32>, %v: vector<2x2xf32>, %x: f32, %y: f32) -> vector<2x2xf32> {
  %0 = vector.insert %row, %v[0] : vector<2xf32> into vector<2x2xf32>
  %1 = vector.insert %x, %0[1, 0] : f32 into vector<2x2xf32>
  %2 = vector.insert %y, %1[1, 1] : f32 into vector<2x2xf32>
  return %2 : vector<2x2xf32>
}

func.func @insertions_into_a_scalable_vector_stay(%x: f32, %v: vector<[2]xf32>, %y: f32) -> vector<[2]xf32> {
  %0 = vector.insert %x, %v[0] : f32 into vector<[2]xf32>
  %1 = vector.insert %y, %0[1] : f32 into vector<[2]xf32>
  return %1 : vector<[2]xf32>
}

func.func @consecutive_elements(%v: vector<2x2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %a = vector.extract %v[0, 1] : f32 from vector<2x2xf32>
  %b = vector.extract %v[1, 0] : f32 from vector<2x2xf32>
  %c = vector.extract %v[1, 1] : f32 from vector<2x2xf32>
  %row = vector.from_elements %b, %c : vector<2xf32>
  %across_rows_stays = vector.from_elements %a, %b : vector<2xf32>
  return %row, %across_rows_stays : vector<2xf32>, vector<2xf32>
}

func.func @transposed_elements(%a: f32, %b: f32, %c: f32, %d: f32, %e: f32, %f: f32) -> vector<3x2xf32> {
  %wide = vector.from_elements %a, %b, %c, %d, %e, %f : vector<2x3xf32>
  %tall = vector.transpose %wide, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %tall : vector<3x2xf32>
}

func.func @elements_of_a_stretched_column(%column: vector<2x1xf32>) -> (f32, f32, f32, f32) {
  %square = vector.broadcast %column : vector<2x1xf32> to vector<2x2xf32>
  %parts:4 = vector.to_elements %square : vector<2x2xf32>
  return %parts#0, %parts#1, %parts#2, %parts#3 : f32, f32, f32, f32
}

func.func @shuffles(
    %a: vector<2xf32>, %b: vector<2xf32>, %x: vector<f32>, %y: vector<f32>
) -> (vector<4xf32>, vector<1xf32>) {
  %interleaved = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %chosen = vector.shuffle %x, %y [1] : vector<f32>, vector<f32>
  return %interleaved, %chosen : vector<4xf32>, vector<1xf32>
}
