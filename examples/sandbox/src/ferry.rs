//! A deck that goes to and fro. It is not a block, so the player meets it as an obstacle.

use blockshapes::Aabb;

/// In blocks a tick.
pub const SPEED: f64 = 0.03;
/// The ferry turns when its middle has passed either of these values of x, going east or west.
const ENDS: [f64; 2] = [0.0, 16.0];

pub struct Ferry {
    pub deck: Aabb,
    /// How far the deck has gone in the last tick.
    pub moved: [f64; 3],
}

impl Default for Ferry {
    fn default() -> Ferry {
        Ferry {
            deck: Aabb::from_feet([ENDS[0], 0.0, 8.0], 3.0, 0.25),
            moved: [SPEED, 0.0, 0.0],
        }
    }
}

impl Ferry {
    pub fn tick(&mut self) {
        let x = self.deck.feet()[0];
        if !(ENDS[0]..=ENDS[1]).contains(&x) {
            self.moved[0] = SPEED.copysign(ENDS[0] - x);
        }
        self.deck = self.deck.translate(self.moved);
    }
}
