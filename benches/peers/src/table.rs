//! The tables that are timed.

blockshapes::shapes! {
    pub mod minecraft {
        import minecraft_data(
            shapes = "../../target/minecraft-data/pc/26.1/blockCollisionShapes.json",
            blocks = "../../target/minecraft-data/pc/26.1/blocks.json",
        );
    }
}

blockshapes::shapes! {
    /// The version that the real world was saved by.
    pub mod saved {
        import minecraft_data(
            shapes = "../../target/minecraft-data/pc/1.19.4/blockCollisionShapes.json",
            blocks = "../../target/minecraft-data/pc/1.19.4/blocks.json",
        );
    }
}
