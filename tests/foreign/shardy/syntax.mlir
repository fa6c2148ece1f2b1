sdy.mesh @mesh = <["x"=2]>
func.func @manual(%all: tensor<8xf32>) -> tensor<8xf32> {
  %0 = sdy.manual_computation(%all) in_shardings=[<@mesh, [{"x"}]>] out_shardings=[<@mesh, [{"x"}]>] manual_axes={"x"} (%part: tensor<4xf32>) {
    %one = sdy.constant dense<1.0> : tensor<4xf32>
    sdy.return %one : tensor<4xf32>
  } : (tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----

!placed = !mpmd.mesh_tensor<"left", tensor<4xf32>>
func.func @fragments(%x: tensor<4xf32>, %y: !placed) {
  %0 = mpmd.named_computation<"forward"(1)> (%x) (%inner: tensor<4xf32>) {
    mpmd.return %inner : tensor<4xf32>
  } : (tensor<4xf32>) -> tensor<4xf32>
  %1 = mpmd.fragment<mesh="left", origin=["forward"], stage=2> (%y) {app.note} (%inner: tensor<4xf32>) {
    mpmd.return %inner : tensor<4xf32>
  } : (!placed) -> !placed
  %2 = mpmd.for (%x) {iterations = 2 : ui32} (%inner: tensor<4xf32>, %index: tensor<ui32>) {
    mpmd.return %inner : tensor<4xf32>
  } : tensor<4xf32>
  return
}
