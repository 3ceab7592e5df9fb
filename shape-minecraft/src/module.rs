//! The items of a version's module, from what its generated file says.

/// The blocks of a version, with the setting that decides whether they get structs.
macro_rules! blocks {
    (#![$($setting:tt)*] $($items:tt)*) => {
        blockshapes::shapes! {
            mod blocks {
                #![$($setting)*]
                #![__minecraft]
                layers collision, outline, support, interaction = empty, light = empty,
                    occlusion = empty, visual, inside = cube, suffocation = empty;

                include crate::kinds::helpers::helpers;

                include crate::kinds::building::building;
                include crate::kinds::crops::crops;
                include crate::kinds::cubes::cubes;
                include crate::kinds::decoration::decoration;
                include crate::kinds::furniture::furniture;
                include crate::kinds::plants::plants;
                include crate::kinds::redstone::redstone;
                include crate::kinds::terrain::terrain;

                $($items)*
            }
        }
    };
}

/// Puts a table that knows its version and its layer in place of each that the macro has made.
macro_rules! layers {
    ($number:expr; $($(#[$doc:meta])* $name:ident: $layer:ident,)*) => {$(
        $(#[$doc])*
        pub static $name: blockshapes::Table = crate::version::labelled(
            &blocks::$name,
            blockshapes::__private::shared::entries(&blocks::$name),
            $number,
            crate::version::Layer::$layer,
        );
    )*};
}

macro_rules! version {
    (
        name: $name:literal,
        number: $number:expr,
        states: $states:literal,
        scaffolding: $scaffolding:expr,
        powder_snow: $powder_snow:literal,
        pistons: $pistons:expr,
        piston_head: $piston_head:literal,
        $($items:tt)*
    ) => {
        // The unit tests have every version, and no structs.
        #[cfg(all(feature = "structs", not(test)))]
        crate::module::blocks! { #![all_blocks = Block] $($items)* }
        #[cfg(not(all(feature = "structs", not(test))))]
        crate::module::blocks! { #![tables_only] $($items)* }
        pub use blocks::*;

        crate::module::layers! {
            $number;
            /// What stops an entity. For scaffolding and powder snow, see [`Mover`](crate::Mover).
            COLLISION: Collision,
            /// What a player aims at, and sees outlined.
            OUTLINE: Any,
            /// What holds a torch, a rail or a door.
            SUPPORT: Any,
            /// Where a ray that hits a block reports another face.
            INTERACTION: Any,
            /// What light cannot enter.
            LIGHT: Any,
            /// What hides a neighbour's face.
            OCCLUSION: Any,
            /// What stops a third-person camera.
            VISUAL: Any,
            /// Where an entity counts as in a block.
            INSIDE: Any,
            /// What smothers an entity whose eyes are in it.
            SUFFOCATION: Any,
        }

        const _: () = assert!(COLLISION.len() == $states, "a kind has changed its properties; run shape-minecraft/minecraft-versions/generate");

        #[doc = concat!("The rules of Minecraft ", $name, ".")]
        pub static VERSION: crate::Version = crate::Version {
            name: $name,
            number: $number,
            dynamic: &DYNAMIC,
            pistons: crate::piston::Pistons { bases: $pistons, head: $piston_head },
            dynamic_collision: &DYNAMIC_COLLISION,
            level_collision: &LEVEL_COLLISION,
            level_sight: &LEVEL_SIGHT,
            outline: &OUTLINE,
            support: &SUPPORT,
            interaction: &INTERACTION,
            light: &LIGHT,
            occlusion: &OCCLUSION,
            visual: &VISUAL,
            inside: &INSIDE,
            suffocation: &SUFFOCATION,
            effects: &EFFECTS,
            facts: &FACTS,
            light_faces: &LIGHT_FACES,
            fluid_faces: &FLUID_FACES,
        };

        /// What acts on an entity that enters it. See [`Version::effects`](crate::Version::effects).
        pub static EFFECTS: blockshapes::Table =
            crate::version::labelled(&INSIDE, &EFFECT_ENTRIES, $number, crate::version::Layer::Effects);

        // Each part is a static of its own, so that a program links only those that it uses.
        static EFFECT_ENTRIES: [[u8; 2]; $states] = DERIVED.effects;
        static FACTS: [u32; $states] = DERIVED.facts;
        static LIGHT_FACES: crate::facts::LightFaces = DERIVED.light_faces;
        static FLUID_FACES: crate::facts::FluidFaces = DERIVED.fluid_faces;

        #[allow(long_running_const_eval)]
        const DERIVED: crate::facts::Derived<$states> = crate::facts::derive(
            crate::facts::Layers {
                collision: &COLLISION,
                outline: &OUTLINE,
                light: &LIGHT,
                inside: &INSIDE,
                suffocation: &SUFFOCATION,
            },
            GROUPS,
        );

        const DYNAMIC: crate::mover::DynamicBlocks = crate::mover::DynamicBlocks {
            collision: &COLLISION,
            scaffolding: $scaffolding,
            powder_snow: $powder_snow,
            number: $number,
        };

        /// [`COLLISION`], with scaffolding and powder snow marked as dynamic. See
        /// [`Version::dynamic_collision`](crate::Version::dynamic_collision).
        pub static DYNAMIC_COLLISION: blockshapes::Table = COLLISION.with_dynamic_states(|state| DYNAMIC.contains(state));

        static LEVEL_COLLISION: blockshapes::Table =
            COLLISION.with_dynamic_states(|state| DYNAMIC.contains(state) | VERSION.facts(state).is_lava_source());
        static LEVEL_SIGHT: blockshapes::Table =
            OUTLINE.with_dynamic_states(|state| DYNAMIC.contains(state) | (OUTLINE.shape_id(state) != VISUAL.shape_id(state)));
    };
}

pub(crate) use {blocks, layers, version};
