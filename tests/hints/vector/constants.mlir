func.func @movement() {
  %pair = arith.constant dense<[1, 2]> : vector<2xi32>
  %square = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %zeros = arith.constant dense<0> : vector<2x2xi32>
  %rows = vector.broadcast %pair : vector<2xi32> to vector<2x2xi32>
  %turned = vector.transpose %square, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %second_row_set = vector.insert %pair, %zeros[1] : vector<2xi32> into vector<2x2xi32>
  %first_row_set = vector.insert_strided_slice %pair, %zeros {offsets = [0, 0], strides = [1]} : vector<2xi32> into vector<2x2xi32>
  %rows_swapped = vector.shuffle %square, %zeros [1, 0] : vector<2x2xi32>, vector<2x2xi32>
  %doubled = vector.interleave %pair, %pair : vector<2xi32> -> vector<4xi32>
  %one, %two = vector.to_elements %pair : vector<2xi32>
  return
}

func.func @masks() {
  %c1 = arith.constant 1 : index
  %first_two = vector.constant_mask [2] : vector<3xi1>
  %corner = vector.create_mask %c1, %c1 : vector<2x2xi1>
  %steps = vector.step : vector<3xindex>
  %unknown_length = vector.step : vector<[3]xindex>
  %unknown_tail = vector.create_mask %c1 : vector<[1]xi1>
  return
}

func.func @arithmetic() {
  %pair = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %square = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : vector<2x2xf32>
  %bits = vector.bitcast %pair : vector<2xf32> to vector<2xi32>
  %depends_on_byte_order = vector.bitcast %pair : vector<2xf32> to vector<1xi64>
  %fused = vector.fma %pair, %pair, %pair : vector<2xf32>
  %outer = vector.outerproduct %pair, %pair : vector<2xf32>, vector<2xf32>
  %sum = vector.reduction <add>, %pair : vector<2xf32> into f32
  %row_products = vector.multi_reduction <mul>, %square, %pair [1] : vector<2x2xf32> to vector<2xf32>
  return
}
