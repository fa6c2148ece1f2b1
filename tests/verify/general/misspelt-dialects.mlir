// A dialect that is one edit from a known one is a typo if it has that dialect's ops.
// upstream differs: it cannot read the custom form of a dialect that it lacks.
func.func @dialects(%a: i32) {
  %0 = arth.addi %a, %a : i32 // warning: unknown-op
  %1 = airth.add %a, %a : i32 // warning: unknown-op
  sfc.if %a {} // warning: unknown-op
  %2 = arth.quite_another %a : i32
  tpu.barrier
  return
}
