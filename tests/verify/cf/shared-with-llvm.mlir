llvm.func @each_edge_has_its_operands(%flag: i1, %n: i32, %x: f32) {
  llvm.cond_br %flag, ^integer(%n : i32), ^float(%x : f32)
^integer(%first: i32):
  llvm.return
^float(%second: f32):
  llvm.return
}

// -----

llvm.func @wrong_operand_on_the_false_edge(%flag: i1, %n: i32, %x: f32) {
  llvm.cond_br %flag, ^done(%n : i32), ^done(%x : f32) // error: signature
^done(%result: i32):
  llvm.return
}
