//! What a module has spent so far. `limits` has the prices.

use crate::diagnostics::{Diagnostics, Location};
use crate::limits::{OUT_OF_OUTPUT, OUT_OF_WORK, output, work};

#[derive(Default)]
pub struct Work(u64);

// These are inlined because they run for every node, and a proc macro is seldom optimized.
impl Work {
    #[inline(always)]
    pub fn charge(&mut self, units: u64) {
        self.0 += units;
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.0 > work::LIMIT
    }

    /// Runs a function of the runtime that counts its own work, and charges that count.
    pub fn metered<T>(&mut self, run: impl FnOnce(&mut u64) -> T) -> T {
        let mut units = 0;
        let result = run(&mut units);
        self.charge(units);
        result
    }

    pub fn check(&self) -> Result<(), String> {
        if self.is_spent() {
            Err(OUT_OF_WORK.into())
        } else {
            Ok(())
        }
    }
}

#[derive(Default)]
pub struct Budget {
    pub work: Work,
    pub output: u64,
    /// Set once a spent budget has been reported. Nothing more is evaluated then.
    has_stopped: bool,
}

impl Budget {
    /// Reports at `location` if something is spent, and that has not been reported yet.
    pub fn has_room(&mut self, location: Location, diagnostics: &mut Diagnostics) -> bool {
        let complaint = if self.work.is_spent() {
            OUT_OF_WORK
        } else if self.output > output::LIMIT {
            OUT_OF_OUTPUT
        } else {
            return true;
        };
        if !std::mem::replace(&mut self.has_stopped, true) {
            diagnostics.error(location, complaint);
        }
        false
    }

    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }
}
