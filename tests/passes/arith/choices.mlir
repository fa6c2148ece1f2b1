// passes: canonicalize
func.func @comparisons(%a: i32, %b: i32, %flag: i1) -> (i1, i1, i1, i1, i1) {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  %with_itself = arith.cmpi sle, %a, %a : i32
  %mirrored = arith.cmpi ult, %zero, %a : i32
  %less = arith.cmpi slt, %a, %b : i32
  %not_less = arith.xori %less, %true : i1
  %wide = arith.extui %flag : i1 to i32
  %is_set = arith.cmpi ne, %wide, %zero : i32
  %is_true = arith.cmpi eq, %flag, %true : i1
  return %with_itself, %mirrored, %not_less, %is_set, %is_true : i1, i1, i1, i1, i1
}

func.func @known_choices(%flag: i1, %a: i32, %b: i32) -> (i32, i32, i32, i1, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %poison = ub.poison : i32
  %same = arith.select %flag, %a, %a : i32
  %second = arith.select %false, %a, %b : i32
  %defined = arith.select %flag, %poison, %b : i32
  %is_flag = arith.select %flag, %true, %false : i1
  %equal = arith.cmpi eq, %a, %b : i32
  %is_b = arith.select %equal, %a, %b : i32
  return %same, %second, %defined, %is_flag, %is_b : i32, i32, i32, i1, i32
}

func.func @nested(%flag: i1, %other: i1, %a: i32, %b: i32, %c: i32) -> (i32, i32, i32) {
  %inner = arith.select %flag, %a, %b : i32
  %a_or_c = arith.select %flag, %inner, %c : i32
  %c_or_b = arith.select %flag, %c, %inner : i32
  %stays = arith.select %other, %c, %inner : i32
  return %a_or_c, %c_or_b, %stays : i32, i32, i32
}

func.func @bits(%flag: i1) -> (i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %extended = arith.select %flag, %one, %zero : i32
  %negated = arith.select %flag, %false, %true : i1
  return %extended, %negated : i32, i1
}

func.func @converted_integers(%n: i8) -> (i1, i1, i1, i1, i1, i1) {
  %signed = arith.sitofp %n : i8 to f32
  %unsigned = arith.uitofp %n : i8 to f32
  %fraction = arith.constant -2.5 : f32
  %whole = arith.constant 7.0 : f32
  %beyond = arith.constant 300.0 : f32
  %below_minus_two = arith.cmpf ole, %signed, %fraction : f32
  %from_minus_two = arith.cmpf ugt, %signed, %fraction : f32
  %from_seven = arith.cmpf oge, %unsigned, %whole : f32
  %never_a_fraction = arith.cmpf oeq, %signed, %fraction : f32
  %never_negative = arith.cmpf olt, %unsigned, %fraction : f32
  %always_in_range = arith.cmpf olt, %signed, %beyond : f32
  return %below_minus_two, %from_minus_two, %from_seven, %never_a_fraction, %never_negative, %always_in_range : i1, i1, i1, i1, i1, i1
}

func.func @conversion_may_round_onto_the_bound(%n: i32) -> i1 {
  %rounded = arith.sitofp %n : i32 to f32
  %bound = arith.constant 33554432.0 : f32
  %stays = arith.cmpf oeq, %rounded, %bound : f32
  return %stays : i1
}
