// passes: canonicalize
!byte = !quant.uniform<i8:f32, 0.5>
func.func @only_lossless_casts_cancel(%x: f32, %q: !byte) -> (f32, !byte, i8) {
  %a = quant.qcast %x : f32 to !byte
  %rounded = quant.dcast %a : !byte to f32
  %b = quant.scast %q : !byte to i8
  %same = quant.scast %b : i8 to !byte
  %poison = ub.poison : i8
  %spreads = arith.addi %b, %poison : i8
  return %rounded, %same, %spreads : f32, !byte, i8
}
