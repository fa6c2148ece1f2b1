// passes: fold
func.func @computed() -> (tensor<3x2xi32>, tensor<2xi1>, tensor<2xui8>, tensor<2xi8>, tensor<3xi32>) {
  %flat = stablehlo.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
  %matrix = stablehlo.reshape %flat : (tensor<6xi32>) -> tensor<2x3xi32>
  %turned = stablehlo.transpose %matrix, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %squares = stablehlo.multiply %turned, %turned : tensor<3x2xi32>
  %big = stablehlo.constant dense<[200, 7]> : tensor<2xui8>
  %nine = stablehlo.constant dense<9> : tensor<2xui8>
  %above = stablehlo.compare GT, %big, %nine : (tensor<2xui8>, tensor<2xui8>) -> tensor<2xi1>
  %quotient = stablehlo.divide %big, %nine : tensor<2xui8>
  %reals = stablehlo.constant dense<[-2.7, 2.7]> : tensor<2xf32>
  %whole = stablehlo.convert %reals : (tensor<2xf32>) -> tensor<2xi8>
  %odd = stablehlo.slice %flat [0:4:2] : (tensor<6xi32>) -> tensor<2xi32>
  %end = stablehlo.slice %flat [5:6] : (tensor<6xi32>) -> tensor<1xi32>
  %joined = stablehlo.concatenate %odd, %end, dim = 0 : (tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %squares, %above, %quotient, %whole, %joined : tensor<3x2xi32>, tensor<2xi1>, tensor<2xui8>, tensor<2xi8>, tensor<3xi32>
}

func.func @left_alone(%x: tensor<f32>, %n: tensor<i32>) -> (tensor<f32>, tensor<i32>, tensor<i32>, tensor<i8>) {
  %nothing = stablehlo.constant dense<0.0> : tensor<f32>
  %loses_the_sign_of_zero = stablehlo.add %x, %nothing : tensor<f32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %same = stablehlo.add %zero, %n : tensor<i32>
  %large = stablehlo.constant dense<300> : tensor<i32>
  %undefined = stablehlo.divide %large, %zero : tensor<i32>
  %too_wide = stablehlo.convert %large : (tensor<i32>) -> tensor<i8>
  return %loses_the_sign_of_zero, %same, %undefined, %too_wide : tensor<f32>, tensor<i32>, tensor<i32>, tensor<i8>
}
