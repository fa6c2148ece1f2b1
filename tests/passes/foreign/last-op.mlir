// passes: canonicalize

// upstream differs: it does not know the dialect
func.func @an_unknown_last_op_is_no_terminator(%x: index, %flag: i1) {
  %true = arith.constant true
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.if %true {
    other.print %x : index
  }
  scf.for %i = %c0 to %c1 step %c1 {
    other.print %i : index
  }
  scf.parallel (%i) = (%c0) to (%c1) step (%c1) {
    other.print %i : index
  }
  %holds = shape.const_witness true
  shape.assuming %holds {
    other.print %x : index
  }
  scf.if %flag {
    scf.if %flag {
      other.print %x : index
    }
  }
  return
}
