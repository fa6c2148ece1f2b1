// The loop runs too often to be followed, so its range is widened, and then narrowed again by its condition.
func.func @counted() {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c100 = arith.constant 100 : i32
  cf.br ^head(%c0 : i32)
^head(%i: i32):
  %varies = arith.cmpi slt, %i, %c100 : i32
  cf.cond_br %varies, ^body, ^end
^body:
  %natural = arith.cmpi sge, %i, %c0 : i32
  %next = arith.addi %i, %c1 : i32
  cf.br ^head(%next : i32)
^end:
  %is_done = arith.cmpi eq, %i, %c100 : i32
  return
}

func.func @cases(%x: i32) {
  %c3 = arith.constant 3 : i32
  cf.switch %x : i32, [default: ^other, 3: ^three]
^three:
  %in_case = arith.cmpi eq, %x, %c3 : i32
  cf.br ^joined
^other:
  cf.br ^joined
^joined:
  %after_cases = arith.cmpi eq, %x, %c3 : i32
  return
}

llvm.func @instructions(%x: i32, %flag: i1) {
  %c2 = llvm.mlir.constant(2 : i32) : i32
  %c7 = llvm.mlir.constant(7 : i32) : i32
  %c99 = llvm.mlir.constant(99 : i32) : i32
  %0 = llvm.and %x, %c7 : i32
  %1 = llvm.add %0, %c2 : i32
  %2 = llvm.mul %1, %c7 : i32
  %3 = llvm.sub %2, %c2 : i32
  %4 = llvm.sdiv %3, %c2 : i32
  %5 = llvm.udiv %4, %c2 : i32
  %6 = llvm.shl %5, %c2 : i32
  %7 = llvm.or %6, %c2 : i32
  %8 = llvm.xor %7, %c7 : i32
  %9 = llvm.trunc %8 : i32 to i8
  %10 = llvm.sext %9 : i8 to i16
  %11 = llvm.zext %10 : i16 to i32
  %12 = llvm.ashr %11, %c2 : i32
  %13 = llvm.lshr %12, %c2 : i32
  %14 = llvm.srem %x, %c7 : i32
  %15 = llvm.urem %x, %c7 : i32
  %16 = llvm.select %flag, %13, %14 : i1, i32
  %small = llvm.icmp "slt" %16, %c7 : i32
  %tested = llvm.icmp "ult" %x, %15 : i32
  llvm.cond_br %tested, ^below, ^end
^below:
  %large = llvm.icmp "sgt" %x, %c99 : i32
  llvm.switch %x : i32, ^end [2: ^two]
^two:
  %is_two = llvm.icmp "eq" %x, %c2 : i32
  llvm.br ^end
^end:
  llvm.return
}
