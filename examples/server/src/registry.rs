//! What the server's own registry says of a state: how much it hurts, and how slippery it is.

use blockshapes_minecraft::v26_2::*;

/// The damage of entering a state.
pub fn damage(state: u32) -> f64 {
    let is_thorny = SweetBerryBush::from_state(state).is_some_and(|bush| bush.age > 0);
    if Lava::STATES.contains(&state) || state == LavaCauldron.state() {
        4.0
    } else if state == SoulFire.state() {
        2.0
    } else {
        f64::from(is_thorny || Cactus::STATES.contains(&state) || Fire::STATES.contains(&state))
    }
}

/// The share of its speed that an entity keeps from one tick to the next, on top of a state.
pub fn slipperiness(state: u32) -> f64 {
    let is_ice = [Ice.state(), PackedIce.state(), BlueIce.state()].contains(&state);
    0.91 * if is_ice { 0.98 } else { 0.6 }
}
