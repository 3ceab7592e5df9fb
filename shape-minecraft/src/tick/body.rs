//! An entity, as Minecraft's rules of movement see it.

use blockshapes::Aabb;

/// What the rules need to know of an entity. It is plain data: set any field between calls. Velocity, gravity and
/// the size of each kind of entity are yours to keep.
///
/// ```
/// use blockshapes_minecraft::Body;
///
/// let mut player = Body::player([0.5, 64.0, 0.5]);
/// (player.is_sneaking, player.height, player.eye_height) = (true, 1.5, 1.27);
/// assert_eq!(player.aabb().max[1], 65.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "Entity")]
pub struct Body {
    /// The middle of the body's underside.
    pub position: [f64; 3],
    /// The body's size along both x and z.
    pub width: f32,
    /// The body's size along y.
    pub height: f32,
    /// How far the body's eyes are above its feet.
    pub eye_height: f32,
    /// The highest ledge that the body walks up onto, or 0 for none.
    #[doc(alias = "maxUpStep")]
    pub step_height: f32,
    /// Whether the body's last move landed. A move that does not go down never lands, so keep applying gravity.
    pub on_ground: bool,
    /// Whether the last move landed with no block under the body, as on a boat.
    pub on_ground_no_block: bool,
    /// How far the body has fallen since it last stood or was in water. Set this to 0 while the body
    /// [climbs](crate::Surroundings::is_climbing) or flies.
    pub fall_distance: f64,
    /// Whether the body is a player. Only a player backs off from edges. A current pushes a player by the mean of its flows.
    pub is_player: bool,
    /// Whether the entity holds sneak, which also takes it down through scaffolding and powder snow.
    pub is_sneaking: bool,
    /// Whether the body is a player in creative flight, which does not back off from edges and which no current pushes.
    pub is_flying: bool,
    /// Whether the body is gliding with an elytra, and so does not climb vines.
    pub is_gliding: bool,
    /// Whether the body is a mob or a player. Water ends the fall of such a body in the very move that reaches it.
    pub is_living: bool,
    /// Whether the body is a dropped item or an orb, which takes its friction from further down.
    pub is_item: bool,
    /// Whether the body is a falling block, such as sand, which powder snow holds.
    pub is_falling_block: bool,
    /// Whether the entity wears leather boots, or is a light mob such as a rabbit or a fox.
    pub walks_on_powder_snow: bool,
    /// Whether the body is a strider, to which the surface of still lava is a slab.
    pub walks_on_lava: bool,
    /// Whether shapes are wanted for a block that the entity is placing, or for testing a move that its client reports. From
    /// 1.21.5 scaffolding and powder snow are then empty.
    pub is_placing: bool,
    /// Whether another side steers the body, as a client steers its player on a server. From 1.21.2 the body's moves then leave
    /// its fall distance alone, and a level move leaves it on the ground.
    pub is_remote: bool,
    /// The height of the top of the boat that the body rides, unless that boat is under water. Fluid below this height does
    /// not count.
    pub boat_top: Option<f64>,
}

impl Body {
    /// A mob in the air. It steps up by 0.6, and its eyes are at 0.85 of its height, as most mobs' are.
    #[inline]
    #[must_use]
    pub fn new(position: impl Into<[f64; 3]>, width: f32, height: f32) -> Body {
        Body {
            position: position.into(),
            width,
            height,
            eye_height: height * 0.85,
            step_height: 0.6,
            on_ground: false,
            on_ground_no_block: false,
            fall_distance: 0.0,
            is_player: false,
            is_sneaking: false,
            is_flying: false,
            is_gliding: false,
            is_living: true,
            is_item: false,
            is_falling_block: false,
            walks_on_powder_snow: false,
            walks_on_lava: false,
            is_placing: false,
            is_remote: false,
            boat_top: None,
        }
    }

    /// A standing player in the air: 0.6 wide and 1.8 high, with its eyes at 1.62.
    #[inline]
    #[must_use]
    pub fn player(position: impl Into<[f64; 3]>) -> Body {
        Body {
            eye_height: 1.62,
            is_player: true,
            ..Body::new(position, 0.6, 1.8)
        }
    }

    /// A dropped item in the air. It is 0.25 on every side, and never steps up.
    #[inline]
    #[must_use]
    pub fn item(position: impl Into<[f64; 3]>) -> Body {
        Body {
            step_height: 0.0,
            is_living: false,
            is_item: true,
            ..Body::new(position, 0.25, 0.25)
        }
    }

    /// The body's box, which Minecraft makes anew from the position and the size.
    #[doc(alias = "getBoundingBox")]
    #[inline]
    #[must_use]
    pub fn aabb(&self) -> Aabb {
        self.aabb_at(self.position)
    }

    /// Where the body's eyes are.
    #[doc(alias = "getEyePosition")]
    #[inline]
    #[must_use]
    pub fn eyes(&self) -> [f64; 3] {
        let [x, y, z] = self.position;
        [x, y + f64::from(self.eye_height), z]
    }

    #[inline]
    pub(crate) fn aabb_at(&self, position: [f64; 3]) -> Aabb {
        Aabb::from_feet(position, self.width.into(), self.height.into())
    }
}
