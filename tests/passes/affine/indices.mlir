// passes: canonicalize
func.func @trivial_bases(%x: index) -> (index, index, index) {
  %whole = affine.delinearize_index %x into (8) : index
  %alone = affine.linearize_index [%x] by (8) : index
  %nothing = affine.linearize_index [] by () : index
  return %whole, %alone, %nothing : index, index, index
}

func.func @constant_and_unit_sizes(%x: index, %n: index) -> (index, index, index) {
  %four = arith.constant 4 : index
  %a, %zero, %c = affine.delinearize_index %x into (%four, 1, %n) : index, index, index
  return %a, %zero, %c : index, index, index
}

func.func @indices_that_add_nothing(%a: index, %b: index, %c: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %leading_zero = affine.linearize_index [%zero, %a, %b] by (2, 4, 8) : index
  %below_one = affine.linearize_index disjoint [%a, %b, %c] by (4, 1, 8) : index
  %may_exceed_one = affine.linearize_index [%a, %b, %c] by (4, 1, 8) : index
  return %leading_zero, %below_one, %may_exceed_one : index, index, index
}

func.func @split_of_a_join(%a: index, %b: index) -> (index, index, index) {
  %joined = affine.linearize_index disjoint [%a, %b] by (6, 8) : index
  %high, %low, %is_b = affine.delinearize_index %joined into (2, 3, 8) : index, index, index
  return %high, %low, %is_b : index, index, index
}

func.func @split_of_the_last_index(%a: index, %b: index) -> (index, index, index) {
  %joined = affine.linearize_index disjoint [%a, %b] by (5, 32) : index
  %is_a, %high, %low = affine.delinearize_index %joined into (5, 4, 8) : index, index, index
  return %is_a, %high, %low : index, index, index
}

func.func @join_that_may_carry(%a: index, %b: index) -> (index, index) {
  %joined = affine.linearize_index [%a, %b] by (6, 8) : index
  %high, %low = affine.delinearize_index %joined into (6, 8) : index, index
  return %high, %low : index, index
}

func.func @join_of_a_split(%x: index, %y: index) -> (index, index) {
  %a, %b, %c = affine.delinearize_index %x into (2, 3, 4) : index, index, index
  %joined = affine.linearize_index [%y, %b, %c] by (5, 3, 4) : index
  return %a, %joined : index, index
}
