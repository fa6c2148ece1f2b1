module attributes {transform.with_named_sequence} {
  transform.named_sequence @all(%root: !transform.any_op {transform.readonly}) {
    %products = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %products : !transform.any_op {
    ^bb0(%product: !transform.any_op):
      %tiled, %loop = transform.structured.tile_using_for %product tile_sizes [0, [4]] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      %first = transform.split_handle %loop : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
