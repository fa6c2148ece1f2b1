// passes: canonicalize
func.func @neutral_operands(%x: index) -> index {
  %zero = index.constant 0
  %one = index.constant 1
  %sum = index.add %x, %zero
  %difference = index.sub %sum, %zero
  %product = index.mul %difference, %one
  return %product : index
}

func.func @ranges(%x: index) -> (i1, i1, i1, i1, i1) {
  %three = index.constant 3
  %four = index.constant 4
  %with_itself = index.cmp ult(%x, %x)
  %from_four = index.maxs %x, %four
  %above = index.cmp sgt(%from_four, %three)
  %equal = index.cmp eq(%from_four, %three)
  %may_be_four = index.cmp sgt(%from_four, %four)
  %to_three = index.minu %x, %three
  %below = index.cmp ult(%to_three, %four)
  return %with_itself, %above, %equal, %may_be_four, %below : i1, i1, i1, i1, i1
}

func.func @difference_is_zero(%a: index, %b: index) -> (i1, i1) {
  %zero = index.constant 0
  %difference = index.sub %a, %b
  %equal = index.cmp eq(%difference, %zero)
  %unequal = index.cmp ne(%zero, %difference)
  return %equal, %unequal : i1, i1
}

func.func @difference_may_wrap(%a: index, %b: index) -> i1 {
  %zero = index.constant 0
  %difference = index.sub %a, %b
  %stays = index.cmp slt(%difference, %zero)
  return %stays : i1
}
