// passes: canonicalize
func.func @folds_hold_at_both_widths(%n: index) -> (index, index, index, index, i1) {
  %zero = arith.constant 0 : index
  %three = index.constant 3
  %huge = index.constant 4294967296
  %nothing = index.mul %n, %zero
  %sum = index.add %huge, %three
  %depends_on_width = index.divu %huge, %three
  %once = index.add %n, %three
  %twice = index.add %once, %three
  %larger = index.cmp sgt(%n, %three)
  return %nothing, %sum, %depends_on_width, %twice, %larger : index, index, index, index, i1
}
