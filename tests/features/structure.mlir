¦// outline
¦// folding
¦// links
¦// lea
// -----// IR Dump After CSE (cse) //----- //
#unit = affine_map<(i) -> (i)>
module @library {
  func.func private @¦leaf(i32) // callers
  func.func @¦twice(%x: i32) { // callees
    call @leaf(%x) : (i32) -> () loc("model/net.py":12:4)
    call @leaf(%¦x) : (i32) -> () // selections
    return
  }
}
// -----
other.func @foreign() {
  other.return
}
