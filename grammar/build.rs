fn main() {
    let sources = ["src/parser.c", "src/scanner.c"];
    // The scanner runs on every byte, so it is optimized in every profile.
    cc::Build::new().std("c11").include("src").opt_level(2).warnings(false).files(sources).compile("tree-sitter-mlir");
    sources.iter().for_each(|source| println!("cargo:rerun-if-changed={source}"));
}
