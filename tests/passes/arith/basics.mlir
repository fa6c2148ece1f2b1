// passes: canonicalize
// upstream differs on @flags_survive_only_without_wrapping: it keeps the flags, although the merged constant wraps
func.func @flags_survive_only_without_wrapping(%n: i8) -> (i8, i8, i8) {
  %ten = arith.constant 10 : i8
  %twenty = arith.constant 20 : i8
  %a = arith.addi %ten, %n overflow<nsw> : i8
  %fits = arith.addi %a, %twenty overflow<nsw> : i8
  %b = arith.muli %n, %ten overflow<nsw, nuw> : i8
  %wraps_signed = arith.muli %b, %twenty overflow<nsw, nuw> : i8
  %c = arith.subi %n, %twenty overflow<nuw> : i8
  %wraps_unsigned = arith.addi %c, %ten overflow<nuw> : i8
  return %fits, %wraps_signed, %wraps_unsigned : i8, i8, i8
}

func.func @casts_merge_only_without_loss(%n: i8, %i: index, %wide: i32) -> (i32, index, i8, f16) {
  %a = arith.extui %n : i8 to i16
  %extended = arith.extsi %a : i16 to i32
  %b = arith.index_castui %i : index to i8
  %narrowed = arith.index_castui %b : i8 to index
  %c = arith.index_cast %n : i8 to index
  %same = arith.index_cast %c : index to i8
  %d = arith.sitofp %wide : i32 to f32
  %rounded_twice = arith.truncf %d : f32 to f16
  return %extended, %narrowed, %same, %rounded_twice : i32, index, i8, f16
}

func.func @choices(%flag: i1, %a: i32, %b: i32) -> (i32, i1) {
  %true = arith.constant true
  %not = arith.xori %flag, %true : i1
  %chosen = arith.select %not, %a, %b : i32
  %real = arith.sitofp %a : i32 to f64
  %bound = arith.constant 2.5 : f64
  %below = arith.cmpf olt, %real, %bound : f64
  return %chosen, %below : i32, i1
}
