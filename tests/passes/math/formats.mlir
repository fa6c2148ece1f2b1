// passes: canonicalize
func.func @only_exact_ops_fold_in_half_precision() -> (f16, f16) {
  %number = arith.constant 2.5 : f16
  %folds = math.floor %number : f16
  %stays = math.exp %number : f16
  return %folds, %stays : f16, f16
}

func.func @zero_has_no_reciprocal() -> i32 {
  %zero = arith.constant 0 : i32
  %minus_one = arith.constant -1 : i32
  %stays = math.ipowi %zero, %minus_one : i32
  return %stays : i32
}
