//! Step 6: draw each block from its surface, skipping what is hidden, and outline it from its edges.

use blockshapes::{Direction, Hit, Placed};
use macroquad::prelude::*;

use crate::blocks::{Grass, OUTLINE};
use crate::level::{Level, beside};
use crate::mob::Mob;
use crate::player::{HOTBAR, Player};

const SKY: Color = Color::from_hex(0xa8d4f5);

pub fn frame(level: &Level, player: &Player, mob: &Mob, aim: Option<Hit>) {
    clear_background(SKY);
    let eyes = player.eyes().as_vec3();
    set_camera(&Camera3D {
        position: eyes,
        target: eyes + player.look().as_vec3(),
        up: Vec3::Y,
        fovy: 70_f32.to_radians(),
        z_near: 0.05,
        z_far: 200.0,
        ..Camera3D::default()
    });
    for (cell, state) in level.storage.blocks() {
        block(level, cell, state);
    }
    for (cell, state) in level
        .storage
        .blocks()
        .filter(|&(_, state)| state != Grass.state())
    {
        outline(
            OUTLINE.at(state, cell),
            eyes,
            0.002,
            Color::new(0.0, 0.0, 0.0, 0.35),
        );
    }
    for (body, colour) in [(level.ferry.deck, 0x3f6fb5), (mob.body.aabb, 0xe89bb0)] {
        let [middle, size] = [body.center(), body.size()].map(|at| DVec3::from(at).as_vec3());
        draw_cube(middle, size, None, Color::from_hex(colour));
        draw_cube_wires(middle, size, BLACK);
    }
    if let Some(hit) = aim {
        outline(
            OUTLINE.at(level.state(hit.cell.into()), hit.cell),
            eyes,
            0.004,
            WHITE,
        );
    }
    set_default_camera();
    overlay(player);
}

fn block(level: &Level, cell: IVec3, state: u32) {
    let placed = OUTLINE.at(state, cell);
    let colour = Color::from_hex(match OUTLINE.block_name(state) {
        Some("grass") if (cell.x + cell.z) % 2 == 0 => 0x79b356,
        Some("grass") => 0x72ab50,
        Some("planks" | "stairs" | "slab" | "fence" | "door") => 0xcfa265,
        Some("carpet") => 0xc8473f,
        Some("cauldron") => 0x5c6068,
        Some("torch") => 0xffd24a,
        Some("bamboo") => 0x9cc63b,
        _ => 0xb0b3b8,
    });
    let is_hidden = |side: Direction| {
        let neighbour = OUTLINE.shape(level.state(beside(cell, side)));
        placed.shape().hidden_by(neighbour, side)
    };
    for patch in placed
        .surface()
        .filter(|patch| !patch.cull.is_some_and(is_hidden))
    {
        let light = [0.5, 1.0, 0.85, 0.85, 0.7, 0.7][patch.facing as usize];
        let axis = patch.facing.axis() as usize;
        let size = DVec3::from(patch.bounds.size());
        let [u, v] = [1, 2].map(|turn| (size * DVec3::AXES[(axis + turn) % 3]).as_vec3());
        draw_affine_parallelogram(
            DVec3::from(patch.bounds.min).as_vec3(),
            u,
            v,
            None,
            Color::new(colour.r * light, colour.g * light, colour.b * light, 1.0),
        );
    }
}

/// Lines are drawn a little toward the eyes, or they would flicker against their own faces.
fn outline(block: Placed<'_>, eyes: Vec3, lift: f32, colour: Color) {
    for edge in block.edges() {
        let [from, to] = edge.map(|end| DVec3::from(end).as_vec3().lerp(eyes, lift));
        draw_line_3d(from, to, colour);
    }
}

fn overlay(player: &Player) {
    let x = screen_width() / 2.0;
    let y = screen_height() / 2.0;
    draw_line(x - 8.0, y, x + 8.0, y, 2.0, WHITE);
    draw_line(x, y - 8.0, x, y + 8.0, 2.0, WHITE);
    draw_text(
        "WASD walk   space jump   shift sneak   left click break   right click place or open   esc free the mouse",
        12.0,
        22.0,
        16.0,
        BLACK,
    );
    draw_rectangle(
        0.0,
        screen_height() - 30.0,
        screen_width(),
        30.0,
        Color::new(0.0, 0.0, 0.0, 0.6),
    );
    for (slot, &state) in HOTBAR.iter().enumerate() {
        let label = format!(
            "{} {}",
            slot + 1,
            OUTLINE.block_name(state).unwrap_or_default()
        );
        let left = 12.0 + slot as f32 * screen_width() / HOTBAR.len() as f32;
        draw_text(
            &label,
            left,
            screen_height() - 10.0,
            16.0,
            if slot == player.held { YELLOW } else { WHITE },
        );
    }
}
