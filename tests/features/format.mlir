¦// A comment   keeps its   spaces.
func.func   @messy( %a:i32,%b :  i32 )->i32{
%sum=arith.addi %a,%b:i32   // trailing

      // own line
	%r = scf.execute_region -> i32 {
 scf.yield %sum : i32
        }
  other.op  %r ,  <  as   written >
  %broken = arith.addi   %a ,
cf.br ^next
    ^next:
return %r:i32
}
