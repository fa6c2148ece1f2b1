// passes: canonicalize
func.func @elements(%v: vector<2x3xf32>, %x: f32) -> (f32, f32, vector<4xi1>) {
  %changed = vector.insert %x, %v[1, 2] : f32 into vector<2x3xf32>
  %inserted = vector.extract %changed[1, 2] : f32 from vector<2x3xf32>
  %untouched = vector.extract %changed[0, 2] : f32 from vector<2x3xf32>
  %three = arith.constant 3 : index
  %mask = vector.create_mask %three : vector<4xi1>
  return %inserted, %untouched, %mask : f32, f32, vector<4xi1>
}

func.func @reductions(%v: vector<1xi8>, %n: i8, %u: vector<1xui8>, %m: ui8, %s: vector<[1]xi8>) -> (i8, ui8, i8) {
  %single = vector.reduction <mul>, %v, %n : vector<1xi8> into i8
  %has_no_arith_op = vector.reduction <mul>, %u, %m : vector<1xui8> into ui8
  %may_be_longer = vector.reduction <mul>, %s, %n : vector<[1]xi8> into i8
  return %single, %has_no_arith_op, %may_be_longer : i8, ui8, i8
}
