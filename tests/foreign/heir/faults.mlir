func.func @generics(%secret: !secret.secret<i32>) {
  secret.generic(%secret: !secret.secret<i32>) { // warning: misfit
  ^body(%plain: i64):
    secret.yield
  }
  %0 = secret.generic(%secret: !secret.secret<i32>) { // warning: misfit
  ^body(%plain: i32):
    secret.yield %plain : i32
  } -> i32
  return
}

// -----

func.func @number_with_a_suffix(%secret: !secret.secret<i32>) {
  %0 = secret.generic(%secret: !secret.secret<i32>) {
  ^body(%plain: i32):
    %1 = arith.addi %plain, %plain : i32
    secret.yield %1_sum : i32 // error: undefined-value
  } -> !secret.secret<i32>
  return
}
