//! The table that is timed.

blockshapes::shapes! {
    pub mod minecraft {
        import minecraft_data(
            shapes = "../../target/minecraft-data/pc/26.1/blockCollisionShapes.json",
            blocks = "../../target/minecraft-data/pc/26.1/blocks.json",
        );
    }
}
