// passes: fold
func.func @integers() -> (i8, i8, i37, i1, vector<3xi16>) {
  %top = arith.constant 127 : i8
  %minus_seven = arith.constant -7 : i8
  %wraps = arith.subi %top, %minus_seven : i8
  %floor = arith.floordivsi %top, %minus_seven : i8
  %wide = arith.extui %minus_seven : i8 to i37
  %unsigned = arith.cmpi ult, %top, %minus_seven : i8
  %lanes = arith.constant dense<[1, -2, 300]> : vector<3xi16>
  %squares = arith.muli %lanes, %lanes : vector<3xi16>
  return %wraps, %floor, %wide, %unsigned, %squares : i8, i8, i37, i1, vector<3xi16>
}

func.func @floats(%x: f32) -> (f32, f32, f32, f32, i1) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %same = arith.addf %x, %minus_zero : f32
  %loses_sign = arith.addf %x, %zero : f32
  %smaller = arith.minimumf %zero, %minus_zero : f32
  %number = arith.maxnumf %x, %nan : f32
  %unordered = arith.cmpf une, %x, %nan : f32
  return %same, %loses_sign, %smaller, %number, %unordered : f32, f32, f32, f32, i1
}

func.func @two_nans() -> (f32, f32) {
  %negative = arith.constant 0xFFC00000 : f32
  %positive = arith.constant 0x7FC00000 : f32
  %larger = arith.maxnumf %negative, %positive : f32
  %smaller = arith.minnumf %positive, %negative : f32
  return %larger, %smaller : f32, f32
}

func.func @undefined_cases_stay() -> (i8, i8, vector<2xi8>, i8) {
  %zero = arith.constant 0 : i8
  %smallest = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %by_zero = arith.remui %smallest, %zero : i8
  %overflows = arith.divsi %smallest, %minus_one : i8
  %amounts = arith.constant dense<[8, 1]> : vector<2xi8>
  %one_lane = arith.shli %amounts, %amounts : vector<2xi8>
  %large = arith.constant 300.0 : f32
  %out_of_range = arith.fptosi %large : f32 to i8
  return %by_zero, %overflows, %one_lane, %out_of_range : i8, i8, vector<2xi8>, i8
}

func.func @splats_stay_splats() -> (tensor<1000000x1000000xi32>, vector<4xi32>) {
  %threes = arith.constant dense<3> : tensor<1000000x1000000xi32>
  %nines = arith.muli %threes, %threes : tensor<1000000x1000000xi32>
  %zeros = arith.constant dense<0> : vector<4xi32>
  %one = arith.constant 1 : i32
  %mixed = vector.insert %one, %zeros[2] : i32 into vector<4xi32>
  return %nines, %mixed : tensor<1000000x1000000xi32>, vector<4xi32>
}
