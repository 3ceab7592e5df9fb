//! Times single shapes beside azalea, parry and a careful box list. Run it with `benches/peers/run`.

mod mixes;
mod names;
mod pairs;
mod rivals;
mod scaling;
mod single;
mod table;

use blockshapes_peers::{list, report::Report, timing};
use table::minecraft;

fn main() {
    let mut report = Report::from_arguments();
    let rivals = rivals::Rivals::load();
    for mix in mixes::all(&rivals.lists) {
        if report.start(mix.name) {
            pairs::run(&mix, &rivals, &mut report);
            single::run(&mix, &rivals, &mut report);
        }
    }
    scaling::run(&mut report);
    names::run(&mut report);
}
