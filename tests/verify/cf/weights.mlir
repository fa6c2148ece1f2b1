func.func @one_weight(%flag: i1) {
  cf.cond_br %flag weights([1]), ^done, ^done // error: invalid-attribute
^done:
  return
}

// -----

func.func @only_zero_weights(%flag: i1) {
  cf.cond_br %flag weights([0, 0]), ^done, ^done // error: invalid-attribute
^done:
  return
}
