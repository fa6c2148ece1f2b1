func.func @main(%flag: i1, %a: i32, %n: index) {
  %b = arith.select %flag, %a, ¦
  %c = arith.cmpi ¦
  scf.for %i = %n to ¦
  ^next:
  %d = arith.addi %a, ¦
  return
}
