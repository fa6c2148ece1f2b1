// passes: canonicalize
func.func @constants_merge_with_their_signs(%x: i32) -> (i32, i32, i32) {
  %two = arith.constant 2 : i32
  %nine = arith.constant 9 : i32
  %less = arith.subi %x, %two : i32
  %x_minus_eleven = arith.subi %less, %nine : i32
  %eleven_minus_x = arith.subi %nine, %less : i32
  %from_two = arith.subi %two, %x : i32
  %x_plus_seven = arith.subi %nine, %from_two : i32
  return %x_minus_eleven, %eleven_minus_x, %x_plus_seven : i32, i32, i32
}

func.func @negations(%a: i32, %b: i32, %x: f32, %y: f32) -> (i32, i32, f32, f32) {
  %minus_one = arith.constant -1 : i32
  %minus_b = arith.muli %b, %minus_one : i32
  %a_minus_b = arith.addi %minus_b, %a : i32
  %difference = arith.subi %b, %a overflow<nsw, nuw> : i32
  %minus_a = arith.subi %difference, %b overflow<nsw> : i32
  %minus_x = arith.negf %x : f32
  %minus_y = arith.negf %y : f32
  %product = arith.mulf %minus_x, %minus_y fastmath<nnan> : f32
  %quotient = arith.divf %minus_x, %minus_y : f32
  return %a_minus_b, %minus_a, %product, %quotient : i32, i32, f32, f32
}

func.func @extended_identities(%x: i32) -> (i32, i1, i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %sum, %carry = arith.addui_extended %x, %zero : i32, i1
  %unsigned_low, %unsigned_high = arith.mului_extended %x, %one : i32
  %signed_low, %sign = arith.mulsi_extended %x, %one : i32
  %zero_low, %zero_high = arith.mulsi_extended %x, %zero : i32
  return %sum, %carry, %unsigned_low, %unsigned_high, %signed_low, %sign, %zero_low, %zero_high : i32, i1, i32, i32, i32, i32, i32, i32
}

func.func @true_is_minus_one(%x: i1) -> (i1, i1) {
  %true = arith.constant true
  %low, %high = arith.mulsi_extended %x, %true : i1
  return %low, %high : i1, i1
}

func.func @unused_high_bits(%a: i32, %b: i32) -> (i32, i32) {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  %low, %high = arith.mului_extended %a, %b : i32
  return %sum, %low : i32, i32
}
