//! The bounding boxes of a Blockbench project: the artist's own hitbox.

use blockshapes_runtime::__private::TickBox;

use super::element::{Element, Solid, label};
use super::json::Json;
use super::{BoxFunction, ModelRequest};

struct BoundingBox<'a> {
    /// The box's position among the project's elements.
    index: usize,
    json: &'a Json,
    element: Element,
    functions: Vec<&'a str>,
}

#[derive(Default)]
pub struct BoundingBoxes<'a>(Vec<BoundingBox<'a>>);

impl<'a> BoundingBoxes<'a> {
    /// Groups do not turn a bounding box. One that is flat is dropped.
    pub fn add(&mut self, index: usize, json: &'a Json, shift: [f64; 3]) -> Result<(), String> {
        let functions = json.optional("function", |list| {
            list.list()?.iter().map(Json::text).collect()
        })?;
        let element = Element {
            from: json.required("from", Json::numbers)?,
            to: json.required("to", Json::numbers)?,
            turns: Vec::new(),
            shift,
        };
        if !element.is_flat() {
            self.0.push(BoundingBox {
                index,
                json,
                element,
                functions: functions.unwrap_or_default(),
            });
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The boxes for the function that the call asks for. The call need not name a function if both functions have the same
    /// boxes.
    pub fn finish(&self, request: &ModelRequest) -> Result<Vec<TickBox>, String> {
        let [collision, hitbox] =
            BoxFunction::ALL.map(|(name, _)| self.with_function(name, request));
        match request.function {
            Some(BoxFunction::Collision) => collision,
            Some(BoxFunction::Hitbox) => hitbox,
            None => {
                let (collision, hitbox) = (collision?, hitbox?);
                let advice = match (collision.is_empty(), hitbox.is_empty()) {
                    _ if collision == hitbox => return Ok(collision),
                    (true, _) => {
                        "add `function = hitbox` for an outline, and write `empty` for collision"
                    }
                    (_, true) => "add `function = collision`",
                    _ => "add `function = collision` or `function = hitbox`",
                };
                Err(format!(
                    "its bounding boxes for colliding differ from those for aiming; {advice}"
                ))
            }
        }
    }

    /// As in Blockbench, every box counts unless some box has a function. The result is sorted.
    fn with_function(
        &self,
        function: &str,
        request: &ModelRequest,
    ) -> Result<Vec<TickBox>, String> {
        let takes_all = self.0.iter().all(|own| own.functions.is_empty());
        let mut solid = Solid::new(request);
        for own in self
            .0
            .iter()
            .filter(|own| takes_all || own.functions.contains(&function))
        {
            solid.add(&own.element, || label(own.index, own.json))?;
        }
        let mut boxes = solid.finish()?;
        boxes.sort_unstable();
        boxes.dedup();
        Ok(boxes)
    }
}
