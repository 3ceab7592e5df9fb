//! What the benchmarks share. Run them with `benches/peers/run`.

pub mod common_forms;
pub mod counts;
#[path = "../../support/list.rs"]
pub mod list;
pub mod report;
#[path = "../../support/timing.rs"]
pub mod timing;
