//! The two ways of stepping up that Minecraft has had.

/// How an entity steps up, for [`World::with_step_rule`](crate::World::with_step_rule).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StepRule {
    /// The entity takes the lowest step that gets it further than sliding does. This is the rule of Minecraft
    /// 1.21 and later, and suits most games. Heights are rounded to `f32`, unless that would leave the entity
    /// below the ledge.
    #[default]
    Current,
    /// The entity rises by its whole step height, or as far as a ceiling lets it, goes across, and comes down
    /// again. This is the rule of Minecraft before 1.21. On a move over more than 4,096 cells, it does not duck
    /// under a ceiling that is over 32 blocks away.
    Legacy,
}
