shard.grid @devices(shape = 4x?)

func.func @split(%whole: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %rows = shard.sharding @devices split_axes = [[0, 1], []] : !shard.sharding
  %split = shard.shard %whole to %rows : tensor<8x8xf32>
  return %split : tensor<8x8xf32>
}
