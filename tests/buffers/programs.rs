//! Random functions that make, view, merge, read and write buffers, and free none.

use proptest::prelude::Rng;
use proptest::test_runner::TestRng;

/// Every buffer is seen through this type, so that a part of one can merge with the whole of another.
const M: &str = "memref<?xi32, strided<[1], offset: ?>>";

const FRAME: &str = "memref.global @table : memref<4xi32> = dense<7>
func.func private @make(%v: i32) -> M {
  %c0 = arith.constant 0 : index
  %new = memref.alloc() : memref<4xi32>
  memref.store %v, %new[%c0] : memref<4xi32>
  %m = memref.cast %new : memref<4xi32> to M
  return %m : M
}
func.func private @touch(%m: M) {
  %c0 = arith.constant 0 : index
  %v = memref.load %m[%c0] : M
  vector.print %v : i32
  return
}
func.func @main(%p0: i1, %p1: i1, %p2: i1, %given: M) -> (M, M) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
";

struct Writer {
    random: TestRng,
    text: String,
    serial: usize,
}

pub fn program(random: TestRng) -> String {
    let mut writer = Writer { random, text: FRAME.into(), serial: 0 };
    let mut scope = Scope { buffers: vec!["%given".into()], flags: ["%p0", "%p1", "%p2"].map(String::from).into() };
    for _ in 0..2 + writer.below(7) {
        writer.statement(&mut scope, 0, true);
    }
    let results = writer.two(&scope);
    writer.line(format!("return {results} : M, M\n}}"));
    writer.text.replace('M', M)
}

#[derive(Clone)]
struct Scope {
    buffers: Vec<String>,
    flags: Vec<String>,
}

impl Writer {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn line(&mut self, text: String) {
        self.text.extend(["  ", &text, "\n"]);
    }

    /// Mostly a recent one.
    fn pick(&mut self, names: &[String]) -> String {
        let reach = if self.below(4) == 0 { names.len() } else { names.len().min(3) };
        names[names.len() - 1 - self.below(reach)].clone()
    }

    fn two(&mut self, scope: &Scope) -> String {
        format!("{}, {}", self.pick(&scope.buffers), self.pick(&scope.buffers))
    }

    /// Writes some statements, and gives two buffers to hand on. In a loop, `%i{n}` is its counter.
    fn nested(&mut self, outer: &Scope, carried: Option<(usize, &str)>, depth: usize, may_branch: bool) -> String {
        let mut scope = outer.clone();
        if let Some((n, stem)) = carried {
            self.line(format!("%{stem}odd{n} = arith.index_cast %i{n} : index to i1"));
            scope.flags.push(format!("%{stem}odd{n}"));
            scope.buffers.extend([format!("%{stem}a{n}"), format!("%{stem}b{n}")]);
        }
        for _ in 0..self.below(4) {
            self.statement(&mut scope, depth + 1, may_branch);
        }
        self.two(&scope)
    }

    fn statement(&mut self, scope: &mut Scope, depth: usize, may_branch: bool) {
        self.serial += 1;
        let (n, flag) = (self.serial, self.pick(&scope.flags));
        let (one, other) = (self.pick(&scope.buffers), self.pick(&scope.buffers));
        let number = format!("%v{n} = arith.constant {n} : i32");
        let fill = |how: &str| {
            format!("{number}\n  %n{n} = {how} : memref<4xi32>\n  memref.store %v{n}, %n{n}[%c0] : memref<4xi32>")
        };
        let cast = format!("%m{n} = memref.cast %n{n} : memref<4xi32> to M");
        let kinds = if depth > 2 {
            11
        } else if may_branch {
            22
        } else {
            17
        };
        match self.below(kinds) {
            0..=2 => self.line(format!("{}\n  {cast}", fill("memref.alloc()"))),
            3 => self.line(format!("{number}\n  %m{n} = func.call @make(%v{n}) : (i32) -> M")),
            4 if depth == 0 => self.line(format!("{}\n  {cast}", fill("memref.alloca()"))),
            4 => self.line(format!("{}\n  {cast}", fill("memref.get_global @table"))),
            5 => self.line(format!("%m{n} = memref.subview {one}[%c0] [%c1] [1] : M to M")),
            6 => self.line(format!("%m{n} = arith.select {flag}, {one}, {other} : M")),
            7 => return self.line(format!("func.call @touch({one}) : (M) -> ()")),
            8 => return self.line(format!("%v{n} = memref.load {one}[%c0] : M\n  vector.print %v{n} : i32")),
            9 => return self.line(format!("{number}\n  memref.store %v{n}, {one}[%c0] : M // write {n}")),
            10 => {
                self.line(format!("{}\n  %t{n} = memref.alloc() : memref<4xi32>", fill("memref.alloc()")));
                let copy = format!("memref.copy %n{n}, %t{n} : memref<4xi32> to memref<4xi32>");
                self.line(format!("{copy}\n  %m{n} = memref.cast %t{n} : memref<4xi32> to M"));
            }
            kind => {
                match kind {
                    11..=16 => self.structured(kind - 11, n, scope, depth),
                    _ => self.branches(kind - 17, n, scope, depth),
                }
                return scope.buffers.extend([format!("%a{n}"), format!("%b{n}")]);
            }
        }
        scope.buffers.push(format!("%m{n}"));
    }

    fn structured(&mut self, kind: usize, n: usize, scope: &Scope, depth: usize) {
        let (flag, one, other) = (self.pick(&scope.flags), self.pick(&scope.buffers), self.pick(&scope.buffers));
        let (results, inits) = (format!("%a{n}, %b{n} ="), format!("%xa{n} = {one}, %xb{n} = {other}"));
        let count = format!("%u{n} = arith.select {flag}, %c3, %c0 : index");
        let mut region = |head: String, carried: Option<&str>, may_branch: bool, end: &str| {
            self.line(head);
            let yielded = self.nested(scope, carried.map(|stem| (n, stem)), depth, may_branch);
            self.line(end.replace("BOTH", &yielded));
        };
        let end = "scf.yield BOTH : M, M\n  }";
        match kind {
            0 | 1 => {
                region(format!("{results} scf.if {flag} -> (M, M) {{"), None, false, end);
                region("else {".into(), None, false, end);
            }
            2 => {
                let head = format!(
                    "{count}\n  {results} scf.for %i{n} = %c0 to %u{n} step %c1 iter_args({inits}) -> (M, M) {{"
                );
                region(head, Some("x"), false, end);
            }
            3 => {
                let head = format!("{results} affine.for %i{n} = 0 to 3 iter_args({inits}) -> (M, M) {{");
                region(head, Some("x"), false, "affine.yield BOTH : M, M\n  }");
            }
            4 => {
                let head = format!(
                    "{count}\n  %w{n}, {results} scf.while (%i{n} = %c0, {inits}) : (index, M, M) -> (index, M, M) {{"
                );
                let test = format!(
                    "%go{n} = arith.cmpi slt, %i{n}, %u{n} : index\n  scf.condition(%go{n}) %i{n}, BOTH : index, M, M"
                );
                region(head, Some("x"), false, &test);
                let next =
                    format!("%j{n} = arith.addi %i{n}, %c1 : index\n  scf.yield %j{n}, BOTH : index, M, M\n  }}");
                region(format!("}} do {{\n  ^body(%i{n}: index, %ya{n}: M, %yb{n}: M):"), Some("y"), false, &next);
            }
            _ => region(format!("{results} scf.execute_region -> (M, M) {{"), None, true, end),
        }
    }

    fn branches(&mut self, kind: usize, n: usize, scope: &Scope, depth: usize) {
        let (flag, first, second) = (self.pick(&scope.flags), self.two(scope), self.two(scope));
        let mut block = |head: String, carried: Option<&str>, end: String| {
            self.line(head);
            let passed = self.nested(scope, carried.map(|stem| (n, stem)), depth, true);
            self.line(end.replace("BOTH", &passed));
        };
        let (join, leave) = (format!("cf.br ^join{n}(BOTH : M, M)"), format!("^join{n}({first} : M, M)"));
        let label = |stem: &str| format!("^{stem}{n}(%i{n}{stem}: index, %{stem}a{n}: M, %{stem}b{n}: M):");
        let again = |stem: &str, target: &str| {
            let step = format!("%j{n}{stem} = arith.addi %i{n}{stem}, %c1 : index");
            let test = format!("%go{n}{stem} = arith.cmpi slt, %j{n}{stem}, %c3 : index");
            let exit = format!("^join{n}(%{stem}b{n}, %{stem}a{n} : M, M)");
            format!(
                "{step}\n  {test}\n  cf.cond_br %go{n}{stem}, ^{target}{n}(%j{n}{stem}, BOTH : index, M, M), {exit}"
            )
        };
        let counted = |stem: &str| format!("{}\n  %i{n} = arith.addi %i{n}{stem}, %c0 : index", label(stem));
        match kind {
            0 => {
                block(format!("cf.cond_br {flag}, ^then{n}, ^else{n}\n^then{n}:"), None, join.clone());
                block(format!("^else{n}:"), None, join);
            }
            1 => block(format!("cf.cond_br {flag}, ^then{n}, {leave}\n^then{n}:"), None, join),
            2 => self.line(format!("cf.cond_br {flag}, {leave}, ^join{n}({second} : M, M)")),
            3 => {
                block(format!("cf.br ^x{n}(%c0, {first} : index, M, M)\n{}", counted("x")), Some("x"), again("x", "x"))
            }
            // A loop with two entries.
            _ => {
                let enter =
                    format!("cf.cond_br {flag}, ^x{n}(%c0, {first} : index, M, M), ^y{n}(%c0, {second} : index, M, M)");
                block(format!("{enter}\n{}", counted("x")), Some("x"), again("x", "y"));
                block(label("y"), None, again("y", "x"));
            }
        }
        self.line(format!("^join{n}(%a{n}: M, %b{n}: M):"));
    }
}
