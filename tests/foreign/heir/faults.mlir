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
