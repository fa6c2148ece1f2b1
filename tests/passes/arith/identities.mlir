// passes: canonicalize
func.func @neutral_integers(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %all_ones = arith.constant -1 : i8
  %smallest = arith.constant -128 : i8
  %largest = arith.constant 127 : i8
  %addi = arith.addi %x, %zero : i8
  %subi = arith.subi %addi, %zero : i8
  %ori = arith.ori %subi, %zero : i8
  %xori = arith.xori %ori, %zero : i8
  %shli = arith.shli %xori, %zero : i8
  %shrsi = arith.shrsi %shli, %zero : i8
  %shrui = arith.shrui %shrsi, %zero : i8
  %maxui = arith.maxui %shrui, %zero : i8
  %muli = arith.muli %maxui, %one : i8
  %divsi = arith.divsi %muli, %one : i8
  %divui = arith.divui %divsi, %one : i8
  %ceildivsi = arith.ceildivsi %divui, %one : i8
  %ceildivui = arith.ceildivui %ceildivsi, %one : i8
  %floordivsi = arith.floordivsi %ceildivui, %one : i8
  %andi = arith.andi %floordivsi, %all_ones : i8
  %minui = arith.minui %andi, %all_ones : i8
  %maxsi = arith.maxsi %minui, %smallest : i8
  %minsi = arith.minsi %maxsi, %largest : i8
  return %minsi : i8
}

func.func @absorbing_integers(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %all_ones = arith.constant -1 : i8
  %smallest = arith.constant -128 : i8
  %largest = arith.constant 127 : i8
  %muli = arith.muli %zero, %x : i8
  %andi = arith.andi %x, %zero : i8
  %minui = arith.minui %x, %zero : i8
  %remsi = arith.remsi %x, %one : i8
  %remui = arith.remui %x, %one : i8
  %ori = arith.ori %x, %all_ones : i8
  %maxui = arith.maxui %x, %all_ones : i8
  %maxsi = arith.maxsi %x, %largest : i8
  %minsi = arith.minsi %x, %smallest : i8
  return %muli, %andi, %minui, %remsi, %remui, %ori, %maxui, %maxsi, %minsi : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @same_operand_twice(%n: i8, %x: f32) -> (i8, i8, i8, f32, f32) {
  %subi = arith.subi %n, %n : i8
  %xori = arith.xori %n, %n : i8
  %andi = arith.andi %n, %n : i8
  %ori = arith.ori %andi, %andi : i8
  %maxsi = arith.maxsi %ori, %ori : i8
  %minui = arith.minui %maxsi, %maxsi : i8
  %maximumf = arith.maximumf %x, %x : f32
  %minnumf = arith.minnumf %maximumf, %maximumf : f32
  %may_be_nan = arith.subf %x, %x : f32
  return %subi, %xori, %minui, %minnumf, %may_be_nan : i8, i8, i8, f32, f32
}

func.func @neutral_floats(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %minus_infinity = arith.constant 0xFF800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %subf = arith.subf %x, %zero : f32
  %mulf = arith.mulf %subf, %one : f32
  %divf = arith.divf %mulf, %one : f32
  %maximumf = arith.maximumf %divf, %minus_infinity : f32
  %minimumf = arith.minimumf %maximumf, %infinity : f32
  %minnumf = arith.minnumf %minimumf, %nan : f32
  return %minnumf : f32
}

func.func @product_with_zero_needs_flags(%x: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %folds = arith.mulf %x, %zero fastmath<nnan, nsz> : f32
  %stays = arith.mulf %x, %zero fastmath<nnan> : f32
  return %folds, %stays : f32, f32
}

func.func @inverses(%a: i8, %b: i8, %x: f32) -> (i8, i8, i8, f32) {
  %difference = arith.subi %a, %b : i8
  %is_a = arith.addi %b, %difference : i8
  %sum = arith.addi %a, %b : i8
  %other_term = arith.subi %sum, %a : i8
  %mixed = arith.xori %a, %b : i8
  %unmixed = arith.xori %mixed, %b : i8
  %negated = arith.negf %x : f32
  %is_x = arith.negf %negated : f32
  return %is_a, %other_term, %unmixed, %is_x : i8, i8, i8, f32
}

// upstream differs on @difference_of_a_difference: MLIR 22 lacks this fold
func.func @difference_of_a_difference(%a: i8, %b: i8) -> i8 {
  %difference = arith.subi %a, %b : i8
  %is_b = arith.subi %a, %difference : i8
  return %is_b : i8
}

func.func @division_undoes_only_a_product_that_cannot_wrap(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %signed = arith.muli %a, %b overflow<nsw> : i8
  %signed_folds = arith.divsi %signed, %b : i8
  %unsigned_stays = arith.divui %signed, %b : i8
  %unsigned = arith.muli %a, %b overflow<nuw> : i8
  %unsigned_folds = arith.divui %unsigned, %a : i8
  %signed_stays = arith.divsi %unsigned, %a : i8
  return %signed_folds, %unsigned_stays, %unsigned_folds, %signed_stays : i8, i8, i8, i8
}

func.func @masks(%a: i8, %b: i8) -> (i8, i8, i8) {
  %all_ones = arith.constant -1 : i8
  %not_a = arith.xori %a, %all_ones : i8
  %none = arith.andi %a, %not_a : i8
  %all = arith.ori %not_a, %a : i8
  %masked = arith.andi %a, %b : i8
  %again = arith.andi %masked, %b : i8
  return %none, %all, %again : i8, i8, i8
}
