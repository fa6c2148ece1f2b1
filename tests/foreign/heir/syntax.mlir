!ring = !mod_arith.int<17 : i8>
func.func @hidden(%secret: !secret.secret<i32>) -> !secret.secret<i32> {
  %scalar = mod_arith.constant 3 : !ring
  %vector = mod_arith.constant dense<[2, 5]> : tensor<2x!ring>
  %doubled = secret.generic(%secret: !secret.secret<i32> {app.level = 1}) attrs = {app.note} {
  ^body(%plain: i32):
    %sum = arith.addi %plain, %plain : i32
    secret.yield %sum : i32
  } -> (!secret.secret<i32> {app.level = 0})
  return %doubled : !secret.secret<i32>
}
