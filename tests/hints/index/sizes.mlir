func.func @arithmetic_on_sizes(%t: tensor<?xf32>, %may_be_negative: index) {
  %zero = index.constant 0
  %four = index.constant 4
  %n = tensor.dim %t, %zero : tensor<?xf32>
  %add = index.add %n, %four
  %sub = index.sub %n, %four
  %mul = index.mul %n, %four
  %floordivs = index.floordivs %n, %four
  %ceildivs = index.ceildivs %n, %four
  %mins = index.mins %n, %four
  %maxs = index.maxs %n, %four
  %divs = index.divs %n, %four
  %divu = index.divu %n, %four
  %ceildivu = index.ceildivu %n, %four
  %rems = index.rems %n, %four
  %remu = index.remu %n, %four
  %minu = index.minu %n, %four
  %maxu = index.maxu %n, %four
  %rounds_another_way = index.divs %may_be_negative, %four
  return
}
