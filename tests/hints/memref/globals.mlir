memref.global constant @primes : memref<3xi8> = dense<[2, 3, 5]>
memref.global @counters : memref<3xi8> = dense<0>
func.func @loads() {
  %c2 = arith.constant 2 : index
  %primes = memref.get_global @primes : memref<3xi8>
  %third = memref.load %primes[%c2] : memref<3xi8>
  %counters = memref.get_global @counters : memref<3xi8>
  %may_have_changed = memref.load %counters[%c2] : memref<3xi8>
  return
}
