func.func @typos(%x: !torch.vtensor<[2],f32>) {
  %0 = torch.aten.relu %x : !torch.vtensor<[3],f32> -> !torch.vtensor<[3],f32> // warning: misfit
  %1 = torch.aten.relu %y : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32> // error: undefined-value
  %2 = torch.aten.relv %x : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32> // warning: unknown-op
  %3 = torch.aten.of_a_later_version %x : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32>
  %4 = torch.aten.relu %x, %x : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32> -> !torch.vtensor<[2],f32> // warning: misfit
  %5 = torch.aten.relu %x : !torch.vtensor<[2],f32> -> !torch.vtensor<[2],index> // warning: misfit
  return
}

// -----

func.func @rules(%x: !torch.vtensor<[2],f32>, %half: !torch.float, %flag: !torch.bool) {
  %0 = torch.prim.ListConstruct %half : (!torch.float) -> !torch.list<int> // warning: misfit
  %1 = torch.prim.TupleConstruct %half : !torch.float -> !torch.tuple<float, float> // warning: misfit
  %2 = torch.vtensor.literal(dense<1.0> : tensor<2xf32>) : !torch.vtensor<[3],f32> // warning: misfit
  %3 = torch_c.to_builtin_tensor %x : !torch.vtensor<[2],f32> -> tensor<3xf32> // warning: misfit
  %4 = torch_c.from_builtin_tensor %3 : tensor<3xf32> -> !torch.vtensor<[2],f32> // warning: misfit
  %5 = "torch.copy.to_tensor"(%x) : (!torch.vtensor<[2],f32>) -> !torch.tensor<[3],f32> // warning: misfit
  %6 = "torch.copy.to_vtensor"(%5) : (!torch.tensor<[3],f32>) -> !torch.vtensor<[3],f64> // warning: misfit
  %7 = torch.prim.If %flag -> (!torch.int) { // warning: misfit
    torch.prim.If.yield %half : !torch.float
  } else {
    torch.prim.If.yield %half : !torch.float
  }
  return
}
