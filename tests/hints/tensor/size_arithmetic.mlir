func.func @of_arith(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %addi = arith.addi %n, %c4 : index
  %subi = arith.subi %n, %c4 : index
  %muli = arith.muli %n, %c4 : index
  %floordivsi = arith.floordivsi %n, %c4 : index
  %ceildivsi = arith.ceildivsi %n, %c4 : index
  %minsi = arith.minsi %n, %c4 : index
  %maxsi = arith.maxsi %n, %c4 : index
  %divsi = arith.divsi %n, %c4 : index
  %divui = arith.divui %n, %c4 : index
  %ceildivui = arith.ceildivui %n, %c4 : index
  %remsi = arith.remsi %n, %c4 : index
  %remui = arith.remui %n, %c4 : index
  %minui = arith.minui %n, %c4 : index
  %maxui = arith.maxui %n, %c4 : index
  return
}

func.func @of_index(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %add = index.add %n, %c4
  %sub = index.sub %n, %c4
  %mul = index.mul %n, %c4
  %floordivs = index.floordivs %n, %c4
  %ceildivs = index.ceildivs %n, %c4
  %mins = index.mins %n, %c4
  %maxs = index.maxs %n, %c4
  %divs = index.divs %n, %c4
  %divu = index.divu %n, %c4
  %ceildivu = index.ceildivu %n, %c4
  %rems = index.rems %n, %c4
  %remu = index.remu %n, %c4
  %minu = index.minu %n, %c4
  %maxu = index.maxu %n, %c4
  return
}

func.func @of_shape(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %add = shape.add %n, %c4 : index, index -> index
  %mul = shape.mul %n, %c4 : index, index -> index
  %div = shape.div %n, %c4 : index, index -> index
  return
}

func.func @may_be_negative(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %less = arith.subi %n, %c4 : index
  %rounds_up_if_negative = arith.divsi %less, %c2 : index
  return
}
