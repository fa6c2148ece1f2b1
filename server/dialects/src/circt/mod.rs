//! CIRCT's dialects: `hw`, `comb`, `seq`, `sv`, `firrtl` and the others.

mod aggregates;
mod dataflow;
mod firrtl;
mod logic;
mod modules;
mod statements;
mod storage;
mod testing;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    aggregates::register(registry);
    dataflow::register(registry);
    firrtl::register(registry);
    logic::register(registry);
    modules::register(registry);
    statements::register(registry);
    storage::register(registry);
    testing::register(registry);
}
