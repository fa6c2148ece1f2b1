func.func @model(%x: !torch.vtensor<[?,4],f32>, %any: !torch.tensor<*,unk>, %flag: !torch.bool) -> !torch.vtensor<[?,4],f32> {
  %batch = torch.symbolic_int "s0" {min_val = 1, max_val = 8} : !torch.int
  torch.bind_symbolic_shape %x, [%batch], affine_map<()[s0] -> (s0, 4)> : !torch.vtensor<[?, 4], f32>
  %int-1 = torch.constant.int -1
  %sizes = torch.prim.ListConstruct %batch, %int-1 : (!torch.int, !torch.int) -> !torch.list<int>
  %pair = torch.prim.TupleConstruct %x, %any : !torch.vtensor<[?,4],f32>, !torch.tensor -> !torch.tuple<vtensor<[?,4],f32>, tensor>
  %chosen = torch.prim.If %flag -> (!torch.vtensor<[?,4],f32>) {
    %viewed = torch.aten.view %x, %sizes : !torch.vtensor<[?,4],f32>, !torch.list<int> -> !torch.vtensor<[?,4],f32>
    torch.prim.If.yield %viewed : !torch.vtensor<[?,4],f32>
  } else {
    torch.prim.If.yield %x : !torch.vtensor<[?,4],f32>
  }
  return %chosen : !torch.vtensor<[?,4],f32>
}
