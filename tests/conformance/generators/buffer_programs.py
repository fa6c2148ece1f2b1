"""Random programs that allocate buffers and free none. `@main` runs all 16 choices of their branches."""

import random

BUFFER = "memref<4xi32>"
FRAME = f"""func.func private @make(%v: i32) -> {BUFFER} {{
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : {BUFFER}
  memref.store %v, %m[%c0] : {BUFFER}
  return %m : {BUFFER}
}}
func.func @f(%p0: i1, %p1: i1, %p2: i1, %p3: i1, %sum: {BUFFER}, %given: {BUFFER}) -> {BUFFER} {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %k31 = arith.constant 31 : i32
BODY
}}
func.func @main() -> i32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %one = arith.constant 1 : i32
  %sum = memref.alloca() : {BUFFER}
  %given = memref.alloca() : {BUFFER}
  memref.store %one, %sum[%c0] : {BUFFER}
  memref.store %one, %given[%c0] : {BUFFER}
  scf.for %i = %c0 to %c16 step %c1 {{
    %b0 = arith.index_cast %i : index to i32
    %b1 = arith.shrui %b0, %one : i32
    %b2 = arith.shrui %b1, %one : i32
    %b3 = arith.shrui %b2, %one : i32
    %p0 = arith.trunci %b0 : i32 to i1
    %p1 = arith.trunci %b1 : i32 to i1
    %p2 = arith.trunci %b2 : i32 to i1
    %p3 = arith.trunci %b3 : i32 to i1
    %m = func.call @f(%p0, %p1, %p2, %p3, %sum, %given) : (i1, i1, i1, i1, {BUFFER}, {BUFFER}) -> {BUFFER}
    %v = memref.load %m[%c0] : {BUFFER}
    %s = memref.load %sum[%c0] : {BUFFER}
    %t = arith.addi %s, %v : i32
    memref.store %t, %sum[%c0] : {BUFFER}
  }}
  %total = memref.load %sum[%c0] : {BUFFER}
  return %total : i32
}}
"""
# Every program of a level holds the level's last kind of statement.
LEVELS = {
    "straight-line": ["alloc", "alloc", "call", "read", "read", "view"],
    "select, scf.if and scf.for": ["alloc", "call", "read", "read", "view", "select", "branch", "counted_loop"],
    "cf branches": ["alloc", "call", "read", "read", "view", "select", "branch", "diamond"],
    "cf loops": ["alloc", "call", "read", "read", "view", "branch", "diamond", "block_loop"],
}


NEED_BLOCKS = ("diamond", "block_loop")
NEED_REGIONS = ("branch", "counted_loop")
MAX_DEPTH = 2


class Statement:
    """Each method named in LEVELS writes one kind of statement. All but `read` define the buffer `self.result`.

    `live` lists the buffers in scope; each is written once, then only read.
    """

    def __init__(self, writer: "Writer", live: list[str], depth: int) -> None:
        writer.statement_count += 1
        self.number = writer.statement_count
        self.result = f"%m{self.number}"
        self.flag = f"%p{writer.rng.randrange(4)}"
        self.writer = writer
        self.emit = writer.lines.append
        self.live = live
        self.depth = depth

    def any_buffer(self) -> str:
        return self.writer.rng.choice(self.live)

    def body(self, *arguments: str) -> str:
        """Writes a nested run of statements, and picks the buffer that it hands on."""
        rng = self.writer.rng
        live = [*self.live, *arguments]
        depth = self.depth + 1
        barred = NEED_BLOCKS if depth < MAX_DEPTH else NEED_BLOCKS + NEED_REGIONS
        kinds = [kind for kind in self.writer.kinds if kind not in barred]

        for _ in range(rng.randint(0, 3)):
            self.writer.statement(rng.choice(kinds), live, depth)
        return rng.choice(live[-3:])

    def read(self) -> None:
        number = self.number
        self.emit(f"%v{number} = memref.load {self.any_buffer()}[%c0] : {BUFFER}")
        self.emit(f"%s{number} = memref.load %sum[%c0] : {BUFFER}")
        self.emit(f"%x{number} = arith.muli %s{number}, %k31 : i32")
        self.emit(f"%y{number} = arith.addi %x{number}, %v{number} : i32")
        self.emit(f"memref.store %y{number}, %sum[%c0] : {BUFFER}")

    def alloc(self) -> None:
        self.emit(f"%v{self.number} = arith.constant {self.number} : i32")
        self.emit(f"{self.result} = memref.alloc() : {BUFFER}")
        self.emit(f"memref.store %v{self.number}, {self.result}[%c0] : {BUFFER}")

    def call(self) -> None:
        self.emit(f"%v{self.number} = arith.constant {self.number} : i32")
        self.emit(f"{self.result} = func.call @make(%v{self.number}) : (i32) -> {BUFFER}")

    def view(self) -> None:
        self.emit(f"%d{self.number} = memref.cast {self.any_buffer()} : {BUFFER} to memref<?xi32>")
        self.emit(f"{self.result} = memref.cast %d{self.number} : memref<?xi32> to {BUFFER}")

    def select(self) -> None:
        self.emit(f"{self.result} = arith.select {self.flag}, {self.any_buffer()}, {self.any_buffer()} : {BUFFER}")

    def branch(self) -> None:
        self.emit(f"{self.result} = scf.if {self.flag} -> {BUFFER} {{")
        self.emit(f"scf.yield {self.body()} : {BUFFER}")
        self.emit("} else {")
        self.emit(f"scf.yield {self.body()} : {BUFFER}")
        self.emit("}")

    def counted_loop(self) -> None:
        number = self.number
        carried = f"iter_args(%a{number} = {self.any_buffer()}) -> {BUFFER}"
        self.emit(f"%u{number} = arith.select {self.flag}, %c3, %c0 : index")
        self.emit(f"{self.result} = scf.for %i{number} = %c0 to %u{number} step %c1 {carried} {{")
        self.emit(f"scf.yield {self.body(f'%a{number}')} : {BUFFER}")
        self.emit("}")

    def diamond(self) -> None:
        number = self.number
        self.emit(f"cf.cond_br {self.flag}, ^then{number}, ^else{number}")
        for side in ("then", "else"):
            self.emit(f"^{side}{number}:")
            self.emit(f"cf.br ^join{number}({self.body()} : {BUFFER})")
        self.emit(f"^join{number}({self.result}: {BUFFER}):")

    def block_loop(self) -> None:
        number = self.number
        self.emit(f"cf.br ^head{number}(%c0, {self.any_buffer()} : index, {BUFFER})")
        self.emit(f"^head{number}(%i{number}: index, {self.result}: {BUFFER}):")
        self.emit(f"%go{number} = arith.cmpi slt, %i{number}, %c3 : index")
        self.emit(f"cf.cond_br %go{number}, ^body{number}, ^exit{number}")

        self.emit(f"^body{number}:")
        carried = self.body(self.result)
        self.emit(f"%j{number} = arith.addi %i{number}, %c1 : index")
        self.emit(f"cf.br ^head{number}(%j{number}, {carried} : index, {BUFFER})")
        self.emit(f"^exit{number}:")


class Writer:
    def __init__(self, rng: random.Random, kinds: list[str]) -> None:
        self.rng = rng
        self.kinds = kinds
        self.lines: list[str] = []
        self.statement_count = 0

    def statement(self, kind: str, live: list[str], depth: int) -> None:
        statement = Statement(self, live, depth)
        getattr(statement, kind)()
        if kind != "read":
            live.append(statement.result)


def program(rng: random.Random, level: str) -> str:
    kinds = LEVELS[level]
    writer = Writer(rng, kinds)
    live = ["%given"]
    for kind in rng.sample([kinds[-1], *rng.choices(kinds, k=7)], 8):
        writer.statement(kind, live, 0)

    writer.lines.append(f"return {rng.choice(live[-3:])} : {BUFFER}")
    return FRAME.replace("BODY", "\n".join(f"  {line}" for line in writer.lines))
