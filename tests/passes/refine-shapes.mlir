// passes: refine-shapes
func.func @refined(%fill: f32, %n: index) -> tensor<?x?xf32> {
  %c3 = arith.constant 3 : index
  %empty = tensor.empty(%c3, %n) : tensor<?x?xf32>
  %filled = linalg.fill ins(%fill : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %root = math.sqrt %filled : tensor<?x?xf32>
  return %root : tensor<?x?xf32>
}
