func.func @caller(%fixed: tensor<5xf32>, %x: tensor<?xf32>, %y: tensor<?xf32>, %f: f32) {
  %c0 = arith.constant 0 : index
  %five = tensor.cast %fixed : tensor<5xf32> to tensor<?xf32>
  call @agreed(%five) : (tensor<?xf32>) -> ()
  call @exported(%five) : (tensor<?xf32>) -> ()
  call @escaping(%five) : (tensor<?xf32>) -> ()
  %address = constant @escaping : (tensor<?xf32>) -> ()
  call @recursive(%five) : (tensor<?xf32>) -> ()
  call @disputed(%five) : (tensor<?xf32>) -> ()
  call @disputed(%x) : (tensor<?xf32>) -> ()
  %of_x = tensor.dim %x, %c0 : tensor<?xf32>
  %of_y = tensor.dim %y, %c0 : tensor<?xf32>
  call @related(%of_x, %x) : (index, tensor<?xf32>) -> ()
  call @related(%of_y, %y) : (index, tensor<?xf32>) -> ()
  return
}
func.func private @agreed(%t: tensor<?xf32>) {
  %agreed = math.exp %t : tensor<?xf32>
  return
}
func.func @exported(%t: tensor<?xf32>) {
  %exported = math.exp %t : tensor<?xf32>
  return
}
func.func private @escaping(%t: tensor<?xf32>) {
  %escaping = math.exp %t : tensor<?xf32>
  return
}
func.func private @recursive(%t: tensor<?xf32>) {
  %recursive = tensor.concat dim(0) %t, %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  call @recursive(%recursive) : (tensor<?xf32>) -> ()
  return
}
func.func private @disputed(%t: tensor<?xf32>) {
  %disputed = math.exp %t : tensor<?xf32>
  return
}
func.func private @related(%n: index, %t: tensor<?xf32>) {
  %related = math.exp %t : tensor<?xf32>
  return
}

// -----
func.func @asserted(%n: index, %t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %fits = arith.cmpi eq, %size, %n : index
  cf.assert %fits, "the sizes differ"
  %asserted = math.exp %t : tensor<?xf32>
  return
}
