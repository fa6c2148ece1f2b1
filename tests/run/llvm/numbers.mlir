func.func @integers() {
  %a = llvm.mlir.constant(-20 : i8) : i8
  %b = llvm.mlir.constant(3 : index) : i8
  %add = llvm.add %a, %b : i8
  %sub = llvm.sub %a, %b : i8
  %mul = llvm.mul %a, %b : i8
  %sdiv = llvm.sdiv %a, %b : i8
  %udiv = llvm.udiv %a, %b : i8
  %srem = llvm.srem %a, %b : i8
  %urem = llvm.urem %a, %b : i8
  %and = llvm.and %a, %b : i8
  %or = llvm.or %a, %b : i8
  %xor = llvm.xor %a, %b : i8
  %shl = llvm.shl %a, %b : i8
  %ashr = llvm.ashr %a, %b : i8
  %lshr = llvm.lshr %a, %b : i8
  %smax = llvm.intr.smax(%a, %b) : (i8, i8) -> i8
  %smin = llvm.intr.smin(%a, %b) : (i8, i8) -> i8
  %umax = llvm.intr.umax(%a, %b) : (i8, i8) -> i8
  %umin = llvm.intr.umin(%a, %b) : (i8, i8) -> i8
  %fshl = llvm.intr.fshl(%a, %b, %b) : (i8, i8, i8) -> i8
  %fshr = llvm.intr.fshr(%a, %b, %b) : (i8, i8, i8) -> i8
  %abs = "llvm.intr.abs"(%a) <{is_int_min_poison = true}> : (i8) -> i8
  %ctlz = "llvm.intr.ctlz"(%a) <{is_zero_poison = true}> : (i8) -> i8
  %cttz = "llvm.intr.cttz"(%a) <{is_zero_poison = true}> : (i8) -> i8
  %ctpop = llvm.intr.ctpop(%a) : (i8) -> i8
  %bitreverse = llvm.intr.bitreverse(%a) : (i8) -> i8
  %sext = llvm.sext %a : i8 to i16
  %zext = llvm.zext %a : i8 to i16
  %trunc = llvm.trunc %a : i8 to i4
  %bswap = llvm.intr.bswap(%zext) : (i16) -> i16
  %is_less = llvm.icmp "ult" %a, %b : i8
  %select = llvm.select %is_less, %a, %b : i1, i8
  %sitofp = llvm.sitofp %a : i8 to f32
  %uitofp = llvm.uitofp %a : i8 to f32
  %wraps = llvm.mul %a, %a overflow<nsw> : i8
  %overlaps = llvm.or disjoint %a, %a : i8
  %negative = llvm.zext nneg %a : i8 to i16
  %frozen = llvm.freeze %wraps : i8
  %sadd = "llvm.intr.sadd.with.overflow"(%a, %a) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %uadd = "llvm.intr.uadd.with.overflow"(%a, %a) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %ssub = "llvm.intr.ssub.with.overflow"(%a, %a) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %usub = "llvm.intr.usub.with.overflow"(%a, %a) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %smul = "llvm.intr.smul.with.overflow"(%a, %a) : (i8, i8) -> !llvm.struct<(i8, i1)>
  %umul = "llvm.intr.umul.with.overflow"(%a, %a) : (i8, i8) -> !llvm.struct<(i8, i1)>
  return
}

func.func @floats() {
  %x = llvm.mlir.constant(2.5 : f32) : f32
  %y = llvm.mlir.constant(-2.0 : f32) : f32
  %n = llvm.mlir.constant(2 : i32) : i32
  %fadd = llvm.fadd %x, %y : f32
  %fsub = llvm.fsub %x, %y : f32
  %fmul = llvm.fmul %x, %y : f32
  %fdiv = llvm.fdiv %x, %y : f32
  %frem = llvm.frem %x, %y : f32
  %maximum = llvm.intr.maximum(%x, %y) : (f32, f32) -> f32
  %minimum = llvm.intr.minimum(%x, %y) : (f32, f32) -> f32
  %maxnum = llvm.intr.maxnum(%x, %y) : (f32, f32) -> f32
  %minnum = llvm.intr.minnum(%x, %y) : (f32, f32) -> f32
  %copysign = llvm.intr.copysign(%x, %y) : (f32, f32) -> f32
  %pow = llvm.intr.pow(%x, %y) : (f32, f32) -> f32
  %fabs = llvm.intr.fabs(%x) : (f32) -> f32
  %ceil = llvm.intr.ceil(%x) : (f32) -> f32
  %floor = llvm.intr.floor(%x) : (f32) -> f32
  %round = llvm.intr.round(%x) : (f32) -> f32
  %roundeven = llvm.intr.roundeven(%x) : (f32) -> f32
  %trunc = llvm.intr.trunc(%x) : (f32) -> f32
  %sqrt = llvm.intr.sqrt(%x) : (f32) -> f32
  %exp = llvm.intr.exp(%x) : (f32) -> f32
  %exp2 = llvm.intr.exp2(%x) : (f32) -> f32
  %log = llvm.intr.log(%x) : (f32) -> f32
  %log2 = llvm.intr.log2(%x) : (f32) -> f32
  %log10 = llvm.intr.log10(%x) : (f32) -> f32
  %sin = llvm.intr.sin(%x) : (f32) -> f32
  %cos = llvm.intr.cos(%x) : (f32) -> f32
  %tan = llvm.intr.tan(%x) : (f32) -> f32
  %tanh = llvm.intr.tanh(%x) : (f32) -> f32
  %fma = llvm.intr.fma(%x, %y, %x) : (f32, f32, f32) -> f32
  %fmuladd = llvm.intr.fmuladd(%x, %y, %x) : (f32, f32, f32) -> f32
  %powi = llvm.intr.powi(%x, %n) : (f32, i32) -> f32
  %fneg = llvm.fneg %x : f32
  %is_greater = llvm.fcmp "ogt" %x, %y : f32
  %always = llvm.fcmp "_true" %x, %y : f32
  %fpext = llvm.fpext %x : f32 to f64
  %fptrunc = llvm.fptrunc %x : f32 to f16
  %fptosi = llvm.fptosi %y : f32 to i8
  %fptoui = llvm.fptoui %x : f32 to i8
  %bits = llvm.bitcast %y : f32 to i32
  return
}
