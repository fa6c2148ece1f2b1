"other.op"() {zero = -0.0 : f32, flags = array<i1: true, false>, bits = dense<[1, 0]> : tensor<2xi1>} : () -> ()
"other.op"() {largest = 1.7e308 : f80, zero = 0.0e-999 : f128, rounds_to_zero = 1.0e-60 : f32} : () -> ()
"other.op"() {id = distinct[0]<1 : i8>, again = distinct[0]<1 : i8>, other = distinct[1]<2 : i8>} : () -> ()
"other.op"() : () -> () loc("tab\t")
// -----
"other.op"() {value = -0 : i8} : () -> () // error: invalid-attribute
"other.op"() {value = dense<[1, -0]> : tensor<2xi8>} : () -> () // error: invalid-attribute
"other.op"() {value = array<i1: true, 0>} : () -> () // error: syntax
"other.op"() {value = #other.text<"\d">} : () -> () // error: syntax
"other.op"() : () -> () loc("C:\users") // error: syntax
// -----
"other.op"() {id = distinct[7]<"first">} : () -> ()
"other.op"() {id = distinct[7]<"second">} : () -> () // error: invalid-attribute
"other.op"() {id = distinct[-1]<>} : () -> () // error: syntax
// -----
"other.op"() {value = 1.0e309 : f128} : () -> () // warning: literal-out-of-range
"other.op"() {value = 1.0e-400 : f80} : () -> () // warning: literal-out-of-range
"other.op"() {value = dense<[70000.0, -70000.0]> : tensor<2xf16>} : () -> () // warning: literal-out-of-range
