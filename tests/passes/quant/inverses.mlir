// passes: canonicalize
!byte = !quant.uniform<i8:f32, 0.5>
!finer = !quant.uniform<i8:f32, 0.25>

func.func @quantizing_again(%q: !byte) -> (!byte, !finer) {
  %real = quant.dcast %q : !byte to f32
  %same = quant.qcast %real : f32 to !byte
  %rescaled = quant.qcast %real : f32 to !finer
  return %same, %rescaled : !byte, !finer
}
