// passes: canonicalize
func.func @constant_bounds() -> (vector<2x4xi1>, vector<2x4xi1>, vector<2x[4]xi1>, vector<[4]xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  %scale = vector.vscale
  %length = arith.muli %scale, %c4 : index
  %clamped = vector.create_mask %c1, %c9 : vector<2x4xi1>
  %empty = vector.create_mask %c0, %c1 : vector<2x4xi1>
  %all_of_scalable = vector.create_mask %c1, %length : vector<2x[4]xi1>
  %part_of_scalable_stays = vector.create_mask %c4 : vector<[4]xi1>
  return %clamped, %empty, %all_of_scalable, %part_of_scalable_stays : vector<2x4xi1>, vector<2x4xi1>, vector<2x[4]xi1>, vector<[4]xi1>
}

func.func @transposed(%a: index, %b: index) -> vector<4x2xi1> {
  %mask = vector.create_mask %a, %b : vector<2x4xi1>
  %turned = vector.transpose %mask, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  return %turned : vector<4x2xi1>
}

func.func @trailing_unit_dim(%a: index, %b: index) -> (vector<4xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %mask = vector.create_mask %a, %c1 : vector<4x1xi1>
  %flat = vector.shape_cast %mask : vector<4x1xi1> to vector<4xi1>
  %may_be_empty = vector.create_mask %a, %b : vector<4x1xi1>
  %stays = vector.shape_cast %may_be_empty : vector<4x1xi1> to vector<4xi1>
  return %flat, %stays : vector<4xi1>, vector<4xi1>
}

func.func @sliced(%n: index) -> (vector<4xi1>, vector<4xi1>) {
  %fixed = vector.constant_mask [3] : vector<8xi1>
  %of_fixed = vector.extract_strided_slice %fixed {offsets = [2], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  %mask = vector.create_mask %n : vector<8xi1>
  %of_mask = vector.extract_strided_slice %mask {offsets = [2], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %of_fixed, %of_mask : vector<4xi1>, vector<4xi1>
}

func.func @rows(%n: index, %i: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c2 = arith.constant 2 : index
  %mask = vector.create_mask %c2, %n : vector<3x4xi1>
  %set = vector.extract %mask[1] : vector<4xi1> from vector<3x4xi1>
  %unset = vector.extract %mask[2] : vector<4xi1> from vector<3x4xi1>
  %unknown_stays = vector.extract %mask[%i] : vector<4xi1> from vector<3x4xi1>
  return %set, %unset, %unknown_stays : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

func.func @masking(
    %v: vector<4xf32>, %mask: vector<4xi1>, %other: vector<4xf32>
) -> (f32, vector<4xf32>, vector<4xf32>) {
  %all = arith.constant dense<true> : vector<4xi1>
  %sum = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %same = vector.mask %mask { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %blend = vector.mask %mask, %other { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %sum, %same, %blend : f32, vector<4xf32>, vector<4xf32>
}

func.func @steps() -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %steps = vector.step : vector<4xindex>
  %four = arith.constant dense<4> : vector<4xindex>
  %two = arith.constant dense<2> : vector<4xindex>
  %always = arith.cmpi ult, %steps, %four : vector<4xindex>
  %never = arith.cmpi eq, %steps, %four : vector<4xindex>
  %once_stays = arith.cmpi eq, %steps, %two : vector<4xindex>
  return %always, %never, %once_stays : vector<4xi1>, vector<4xi1>, vector<4xi1>
}
