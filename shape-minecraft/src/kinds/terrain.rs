//! Snow, crystals, fire, portals and eggs.

blockshapes::shapes! {
    part terrain {
        kind dirt_path = plate(15), light = collision, occlusion = collision, suffocation = collision;

        /// Entities sink into the top layer.
        kind snow { layers: 1..=8 = 1 } =
            if layers > 1 { plate(2 * layers - 2) },
            outline = plate(2 * layers),
            support = outline,
            light = outline,
            occlusion = outline,
            visual = outline;

        /// What powder snow is to an entity that has fallen far.

        kind amethyst_cluster { facing: FullFacing = Up, waterlogged: bool = false } = pointing(column(10, 0, 7), facing);
        kind large_bud { facing: FullFacing = Up, waterlogged: bool = false } = pointing(column(10, 0, 5), facing);
        kind medium_bud { facing: FullFacing = Up, waterlogged: bool = false } = pointing(column(10, 0, 4), facing);
        kind small_bud { facing: FullFacing = Up, waterlogged: bool = false } = pointing(column(8, 0, 3), facing);

        /// Where a piece of dripstone is in its spike.
        enum DripstoneThickness { TipMerge, Tip, Frustum, Middle, Base }
        /// The way that dripstone points.
        enum VerticalDirection { Up, Down }
        #[jitter(horizontal = 2, layers = [collision, outline, support, visual])]
        kind dripstone { thickness: DripstoneThickness = Tip, vertical_direction: VerticalDirection = Up, waterlogged: bool = false } =
            pointing(
                match thickness {
                    TipMerge => column(6, 0, 16),
                    Tip => column(6, 0, 11),
                    Frustum => column(8, 0, 16),
                    Middle => column(10, 0, 16),
                    Base => column(12, 0, 16),
                },
                vertical_direction,
            );

        kind soul_fire = empty, outline = plate(1);
        kind fire {
            age: 0..=15 = 0, east: bool = false, north: bool = false, south: bool = false, up: bool = false, west: bool = false,
        } = empty, outline = {
            let flames = coats(north, east, south, west, up);
            if flames == empty { plate(1) } else { flames }
        };

        /// The axis that a nether portal lies along.
        enum HorizontalAxis { X, Z }
        kind nether_portal { axis: HorizontalAxis = X } =
            empty, outline = box(0, 0, 6, 16, 16, 10).rotate_y(if axis == X { 0 } else { 90 });
        kind end_portal = empty, outline = column(16, 6, 12), inside = outline;
        kind end_portal_frame { eye: bool = false, facing: Facing = North } =
            plate(13) | if eye { column(8, 13, 16) }, light = collision, occlusion = collision;

        kind dragon_egg = column(14, 0, 16);
        kind turtle_egg { eggs: 1..=4 = 1, hatch: 0..=2 = 0 } = if eggs == 1 { box(3, 0, 3, 12, 7, 12) } else { column(14, 0, 7) };
        kind sniffer_egg { hatch: 0..=2 = 0 } = box(1, 0, 2, 15, 16, 14);
        kind frogspawn = empty, outline = plate(1.5);
        kind dried_ghast { facing: Facing = North, hydration: 0..=3 = 0, waterlogged: bool = false } = column(10, 0, 10);
    }
}
