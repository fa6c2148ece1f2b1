func.func @poison() {
  %c0 = arith.constant 0 : i8
  %c2 = arith.constant 2 : i8
  %c8 = arith.constant 8 : i8
  %most = arith.constant 127 : i8
  %true = arith.constant true
  %wraps = arith.addi %most, %c2 : i8
  %signed = arith.addi %most, %c2 overflow<nsw> : i8
  %unsigned = arith.addi %most, %c2 overflow<nuw> : i8
  %borrows = arith.subi %c0, %c2 overflow<nuw> : i8
  %shifted_out = arith.shli %most, %c2 overflow<nuw> : i8
  %too_far = arith.shrui %most, %c8 : i8
  %inexact = arith.divsi %most, %c2 exact : i8
  %cut = arith.trunci %most overflow<nsw> : i8 to i4
  %spreads = arith.muli %signed, %c0 : i8
  %not_chosen = arith.select %true, %c2, %signed : i8
  %large = arith.constant 300.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %does_not_fit = arith.fptosi %large : f32 to i8
  %ruled_out = arith.addf %large, %nan fastmath<nnan> : f32
  return
}

func.func @poison_in_one_lane() {
  %values = arith.constant dense<[1, 1, 1]> : vector<3xi8>
  %amounts = arith.constant dense<[1, 8, 3]> : vector<3xi8>
  %mask = arith.constant dense<[true, false, true]> : vector<3xi1>
  %shifted = arith.shli %values, %amounts : vector<3xi8>
  %sum = arith.addi %shifted, %values : vector<3xi8>
  %mended = arith.select %mask, %sum, %values : vector<3xi1>, vector<3xi8>
  return
}

func.func @division_by_zero() {
  %zero = arith.constant 0 : i32
  %quotient = arith.divsi %zero, %zero : i32
  return
}

func.func @division_that_overflows() {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %rest = arith.remsi %least, %minus_one : i8
  %quotient = arith.divsi %least, %minus_one : i8
  return
}

func.func @an_index_has_64_bits() {
  %large = index.constant 4294967296
  %two = index.constant 2
  %width = index.sizeof
  %half = index.divu %large, %two
  %is_greater = index.cmp sgt(%large, %two)
  %zero = index.sub %two, %two
  %rest = index.remu %large, %zero
  return
}

func.func @dynamic_shapes() {
  %two = arith.constant dense<[1.0, 4.0]> : tensor<2xf32>
  %three = arith.constant dense<1.0> : tensor<3xf32>
  %a = tensor.cast %two : tensor<2xf32> to tensor<?xf32>
  %b = tensor.cast %three : tensor<3xf32> to tensor<?xf32>
  %root = math.sqrt %a : tensor<?xf32>
  %misfit = arith.addf %a, %b : tensor<?xf32>
  return
}

func.func @scaling() {
  %three = arith.constant 3.0 : f4E2M1FN
  %four = arith.constant 4.0 : f8E8M0FNU
  %wide = arith.scaling_extf %three, %four : f4E2M1FN, f8E8M0FNU to f32
  %narrow = arith.scaling_truncf %wide, %four : f32, f8E8M0FNU to f4E2M1FN
  return
}
