func.func @sizes_flow_through_regions(%flag: i1, %n: index, %m: index) {
  %start = tensor.empty(%n) : tensor<?xf32>
  %other = tensor.empty(%m) : tensor<?xf32>
  %kept = scf.for %i = %n to %m step %n iter_args(%x = %start) -> tensor<?xf32> {
    %next = math.exp %x : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  %last = scf.while (%before = %kept) : (tensor<?xf32>) -> tensor<?xf32> {
    scf.condition(%flag) %before : tensor<?xf32>
  } do {
^body(%after: tensor<?xf32>):
    scf.yield %after : tensor<?xf32>
  }
  %either = scf.if %flag -> tensor<?xf32> {
    scf.yield %last : tensor<?xf32>
  } else {
    scf.yield %other : tensor<?xf32>
  }
  return
}
