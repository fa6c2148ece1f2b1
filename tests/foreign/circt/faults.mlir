hw.module @Leaf(in %a : i8, out b : i4) {
  hw.output %a : i8 // warning: misfit
}
hw.module @Top(in %narrow : i4, in %pair : !hw.struct<low: i1>) {
  %0 = hw.instance "leaf" @Leaf(a: %narrow: i4) -> (b: i4) // warning: misfit
  hw.instance "ghost" @Ghost() -> () // error: undefined-symbol
  %1 = hw.struct_extract %pair["high"] : !hw.struct<low: i1> // warning: misfit
}
