func.func @arrays(%index: !smt.int, %flag: !smt.bool) {
  %all = smt.array.broadcast %flag : !smt.array<[!smt.int -> !smt.bool]>
  %changed = smt.array.store %all[%index], %flag : !smt.array<[!smt.int -> !smt.bool]>
  %read = smt.array.select %changed[%index] : !smt.array<[!smt.int -> !smt.bool]>
  %same = smt.eq %read, %flag : !smt.bool
  return
}
