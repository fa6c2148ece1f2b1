module attributes {transform.with_named_sequence} {
  transform.named_sequence @matcher(%op: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.match.structured %op : !transform.any_op {
    ^body(%structured: !transform.any_op):
      transform.match.structured.dim %structured[except(0, 1)] {parallel} : !transform.any_op
      transform.match.structured.dim %structured[all] {parallel} : !transform.any_op
      transform.match.structured.yield
    }
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @action(%op: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @main(%root: !transform.any_op {transform.consumed}) {
    %matched = transform.foreach_match in %root @matcher -> @action : (!transform.any_op) -> !transform.any_op
    %limit = transform.param.constant 3 -> !transform.any_param
    %cleaned = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %limit} to %matched
        : (!transform.any_op, !transform.any_param) -> !transform.any_op
    %parts = transform.structured.split %cleaned after 4 {dimension = 0} : !transform.any_op
    transform.sequence %parts : !transform.any_op failures(propagate) {
    ^body(%part: !transform.any_op):
      transform.structured.vectorize %part vector_sizes [2, [4]] : !transform.any_op
    }
    transform.yield
  }
}
