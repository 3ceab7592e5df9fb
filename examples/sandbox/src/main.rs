//! A small first-person game, and a tutorial on linking a table into one: read `blocks.rs`,
//! `storage.rs`, `level.rs`, `player.rs`, `mob.rs` and `draw.rs`, in that order. This file is
//! only the window and the keys.
//!
//! `--tour` plays a scripted walk and checks it. `--screenshot PATH` saves a view of the scene.

mod blocks;
mod draw;
mod ferry;
mod level;
mod mob;
mod player;
mod scene;
mod storage;
mod tour;

use blockshapes::QueryError;
use macroquad::prelude::*;

use level::Level;
use mob::Mob;
use player::{HOTBAR, Input, Player, TICK_SECONDS};

const RADIANS_PER_PIXEL: f64 = 0.003;

fn window() -> Conf {
    Conf {
        window_title: "blockshapes sandbox".into(),
        window_width: 960,
        window_height: 540,
        sample_count: 4,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let level = scene::build();
    let player = Player::at(scene::START);
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => play(level, player).await,
        ["--tour"] => take_tour(level, player).await,
        ["--screenshot", path] => screenshot(&level, path).await,
        _ => {
            eprintln!("usage: blockshapes-sandbox [--tour | --screenshot PATH]");
            std::process::exit(2);
        }
    };
    outcome.expect("the player stays near the origin, among known blocks");
}

async fn play(mut level: Level, mut player: Player) -> Result<(), QueryError> {
    let mut mob = Mob::at(scene::MOB_START);
    let mut unplayed_seconds = 0.0;
    let mut has_mouse = false;
    let mut last_mouse = Vec2::from(mouse_position());
    let mut input = Input::default();
    loop {
        let mouse = Vec2::from(mouse_position());
        let turn =
            (mouse - std::mem::replace(&mut last_mouse, mouse)).as_dvec2() * RADIANS_PER_PIXEL;
        if has_mouse {
            (player.yaw, player.pitch) = (
                player.yaw + turn.x,
                (player.pitch - turn.y).clamp(-1.55, 1.55),
            );
            // A click waits for the next tick, since not every frame has one.
            input.dig |= is_mouse_button_pressed(MouseButton::Left);
            input.place |= is_mouse_button_pressed(MouseButton::Right);
        }
        if if has_mouse {
            is_key_pressed(KeyCode::Escape)
        } else {
            is_mouse_button_pressed(MouseButton::Left)
        } {
            has_mouse = !has_mouse;
            set_cursor_grab(has_mouse);
            show_mouse(!has_mouse);
        }
        read_keys(&mut input, &mut player);

        unplayed_seconds += f64::from(get_frame_time().min(0.25));
        while unplayed_seconds >= TICK_SECONDS {
            player.tick(input, &mut level)?;
            mob.tick(&level, player.feet())?;
            (input.dig, input.place) = (false, false);
            unplayed_seconds -= TICK_SECONDS;
        }
        if mob.feet().y < -30.0 {
            mob = Mob::at(scene::MOB_START);
        }
        if player.feet().y < -30.0 {
            player = Player::at(scene::START + DVec3::Y * 8.0);
        }
        draw::frame(&level, &player, &mob, player.aim(&level)?);
        next_frame().await;
    }
}

fn read_keys(input: &mut Input, player: &mut Player) {
    use KeyCode::{
        A, D, Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, LeftShift, S, Space, W,
    };
    let axis =
        |more: KeyCode, less: KeyCode| f64::from(is_key_down(more)) - f64::from(is_key_down(less));
    input.walk = DVec2::new(axis(W, S), axis(D, A));
    (input.jump, input.sneak) = (is_key_down(Space), is_key_down(LeftShift));
    let slots: [KeyCode; HOTBAR.len()] = [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9];
    player.held = slots
        .into_iter()
        .position(is_key_pressed)
        .unwrap_or(player.held);
}

async fn take_tour(mut level: Level, mut player: Player) -> Result<(), QueryError> {
    let mut mob = Mob::at(scene::MOB_START);
    for leg in tour::legs() {
        player.pitch = leg.pitch;
        for tick in 0..leg.ticks {
            player.tick(leg.input, &mut level)?;
            mob.tick(&level, player.feet())?;
            if tick % 3 == 0 {
                draw::frame(&level, &player, &mob, player.aim(&level)?);
                next_frame().await;
            }
        }
        leg.check(&player);
    }
    tour::check_level(&level);
    tour::check_camera_and_ferry()?;
    tour::check_the_mob()?;
    println!("the tour is complete");
    Ok(())
}

async fn screenshot(level: &Level, path: &str) -> Result<(), QueryError> {
    let mut player = Player::at(DVec3::new(0.9, 0.9, 0.4));
    (player.yaw, player.pitch) = (-0.22, -0.45);
    next_frame().await;
    draw::frame(
        level,
        &player,
        &Mob::at(scene::MOB_START),
        player.aim(level)?,
    );
    let mut image = get_screen_data();
    // Translucent lines leave their alpha behind, which a window ignores and a PNG does not.
    image
        .get_image_data_mut()
        .iter_mut()
        .for_each(|pixel| pixel[3] = u8::MAX);
    image.export_png(path);
    Ok(())
}
