func.func @forward(%tokens: !torch.vtensor<[?,?],f32>) {
// upstream differs: it does not know the dialect
  %batch = torch.symbolic_int "s0" {min_val = 1, max_val = 64} : !torch.int
  %blocks = torch.symbolic_int "s1" {min_val = 2, max_val = 8} : !torch.int
  torch.bind_symbolic_shape %tokens, [%batch, %blocks], affine_map<()[s0, s1] -> (s0, s1 * 32)> : !torch.vtensor<[?,?],f32>
  %last = torch.constant.int -1
  %length = torch.aten.size.int %tokens, %last : !torch.vtensor<[?,?],f32>, !torch.int -> !torch.int
  %bound = torch.aten.relu %tokens : !torch.vtensor<[?,?],f32> -> !torch.vtensor<[?,?],f32>
  torch.bind_symbolic_shape %bound, [%blocks, %batch], affine_map<()[s0, s1] -> (s1, s0 * 32)> : !torch.vtensor<[?,?],f32>
  %unbound = torch.aten.relu %bound : !torch.vtensor<[?,?],f32> -> !torch.vtensor<[?,?],f32>
  %builtin = torch_c.to_builtin_tensor %bound : !torch.vtensor<[?,?],f32> -> tensor<?x?xf32>
  %called = util.call @kernel(%builtin) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}
util.func private @kernel(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %inner = math.exp %x : tensor<?x?xf32>
  util.return %inner : tensor<?x?xf32>
}
