//! `render`.

use kagiru_render::{Caption, Scene, draw};
use serde::Serialize;

use super::{
    look::Look,
    reply::{Answer, Reply},
    request::Request,
};

#[derive(Serialize)]
struct Drawn {
    status: &'static str,
    scene: Scene,
}

pub fn render(mut request: Request) -> Answer {
    let puzzle = request.puzzle()?;
    let look = Look::of(&mut request, &puzzle)?;
    request.choice("subject", [((), "puzzle")])?;
    let is_scene = request.choice("to", [(true, "scene"), (false, "svg")])? == Some(true);
    request.finish()?;
    let scene = draw(&puzzle, &look.drawing(Caption::Clues));
    Ok(match is_scene {
        true => Reply::json(&Drawn { status: "drawn", scene }),
        false => Reply::file("image/svg+xml", scene.to_svg().into_bytes()),
    })
}
