// upstream differs: it cannot read the custom form of a dialect that it lacks.
chip.module @adder(in %a: !chip.wire<8>, in %b: !chip.wire<8>, out sum: !chip.wire<8>) {
  %late = chip.delay %early by 2 : !chip.wire<8>
  %early = chip.add %a, %b carry none
  select %late when %a
  chip.loop %i from 0 to 4 {
    %narrow = arith.index_cast %i : index to i8
    %wrong = arith.addf %narrow, %narrow : i8 // error: type-constraint
  }
  chip.output %late
}

func.func @uses_an_unknown_result() -> i32 {
  %n = chip.sample at 3ns : i32
  %more = arith.addi %n, %typo : i32 // error: undefined-value
  return %more : i32
}
