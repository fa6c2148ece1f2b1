// passes: fold
func.func @each_gives_its_input(%x: tensor<1x2xi32>, %other: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %one = "tosa.const"() {values = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %no_shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %filler = "tosa.const"() {values = dense<9> : tensor<1xi32>} : () -> tensor<1xi32>
  %true = "tosa.const"() {values = dense<true> : tensor<1x2xi1>} : () -> tensor<1x2xi1>
  %origin = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %whole = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %ones = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %no_padding = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.cast %x : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %1 = tosa.mul %0, %one, %no_shift : (tensor<1x2xi32>, tensor<1x2xi32>, tensor<1xi8>) -> tensor<1x2xi32>
  %2 = tosa.intdiv %1, %one : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %3 = tosa.select %true, %2, %other : (tensor<1x2xi1>, tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %4 = tosa.reduce_sum %3 {axis = 0 : i32} : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %5 = tosa.reverse %4 {axis = 0 : i32} : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %6 = tosa.slice %5, %origin, %whole : (tensor<1x2xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi32>
  %7 = tosa.pad %6, %no_padding, %filler : (tensor<1x2xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<1x2xi32>
  %8 = tosa.tile %7, %ones : (tensor<1x2xi32>, !tosa.shape<2>) -> tensor<1x2xi32>
  %9 = tosa.concat %8 {axis = 0 : i32} : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %10 = tosa.transpose %9 {perms = array<i32: 0, 1>} : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %11 = tosa.abs %10 : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %12 = tosa.abs %11 : (tensor<1x2xi32>) -> tensor<1x2xi32>
  return %12 : tensor<1x2xi32>
}

func.func @resize_by_one(%x: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  %scale = tosa.const_shape {values = dense<[2, 2, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zeros = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %same = tosa.resize %x, %scale, %zeros, %zeros {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return %same : tensor<1x2x2x1xf32>
}

func.func @each_is_constant(%x: tensor<1x2xi32>) -> (tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi1>, tensor<2xi32>, tensor<1x2xi32>, tensor<1x1xi32>) {
  %zero = "tosa.const"() {values = dense<0> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %no_shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %sevens = "tosa.const"() {values = dense<7> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %pair = "tosa.const"() {values = dense<[[4, 5]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %start = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %product = tosa.mul %x, %zero, %no_shift : (tensor<1x2xi32>, tensor<1x2xi32>, tensor<1xi8>) -> tensor<1x2xi32>
  %quotient = tosa.intdiv %zero, %x : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %same = tosa.equal %x, %x : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi1>
  %first = tosa.argmax %x {axis = 0 : i32} : (tensor<1x2xi32>) -> tensor<2xi32>
  %reversed = tosa.reverse %sevens {axis = 1 : i32} : (tensor<1x2xi32>) -> tensor<1x2xi32>
  %five = tosa.slice %pair, %start, %size : (tensor<1x2xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1xi32>
  return %product, %quotient, %same, %first, %reversed, %five : tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi1>, tensor<2xi32>, tensor<1x2xi32>, tensor<1x1xi32>
}

func.func @reshapes(%x: tensor<?x2xi32>) -> (tensor<?x2xi32>, tensor<2x1xi32>) {
  %pair = "tosa.const"() {values = dense<[4, 5]> : tensor<2xi32>} : () -> tensor<2xi32>
  %shape = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %column = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %same = tosa.reshape %x, %shape : (tensor<?x2xi32>, !tosa.shape<2>) -> tensor<?x2xi32>
  %constant = tosa.reshape %pair, %column : (tensor<2xi32>, !tosa.shape<2>) -> tensor<2x1xi32>
  return %same, %constant : tensor<?x2xi32>, tensor<2x1xi32>
}
