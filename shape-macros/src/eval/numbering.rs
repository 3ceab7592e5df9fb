//! The rule by which a block's declared properties number its states.
//!
//! A state's offset within its block is a number of mixed radix. For an override that is bound by name,
//! its digits are the file's properties, of which the block may declare any, in any order.

use blockshapes_runtime::__private::PropertyNames;

use crate::program::{Layout, Variants};
use crate::value::Value;

#[derive(Default)]
pub struct Numbering {
    /// The most significant first.
    pub places: Vec<Place>,
}

/// One digit of an offset.
pub struct Place {
    /// The index of the block's property that this digit stands for. `None` if the block does not declare that property.
    pub property: Option<usize>,
    pub stride: u32,
    /// For each value of the digit, the position of the property's value that it stands for.
    pub values: Vec<u32>,
}

impl Place {
    pub fn len(&self) -> u32 {
        self.values.len() as u32
    }

    pub fn digit(&self, offset: u32) -> u32 {
        offset / self.stride % self.len()
    }

    /// The inverse of `values`: for each of the property's values, its digit.
    pub fn digits(&self) -> Vec<u32> {
        let mut digits = vec![0; self.values.len()];
        for (&position, digit) in self.values.iter().zip(0..) {
            digits[position as usize] = digit;
        }
        digits
    }
}

/// A declared property that is not the file's.
pub struct Mismatch {
    pub property: usize,
    /// Whether the file has a property of this name, so that the values are what differs.
    pub has_known_name: bool,
}

impl Numbering {
    /// The numbering by the properties in the order that they are declared. They must not make too many states.
    pub fn positional(layout: &Layout) -> Numbering {
        let properties = layout.properties.iter().enumerate();
        Numbering::new(
            properties.map(|(index, property)| (Some(index), (0..property.domain.len()).collect())),
        )
    }

    /// The file's properties, each bound to the one in `declared` with its name and values.
    pub fn by_name(
        declared: &[PropertyNames],
        in_file: &[PropertyNames],
    ) -> Result<Numbering, Mismatch> {
        let unbound = |theirs: &PropertyNames| (None, (0..theirs.values.len() as u32).collect());
        let mut places: Vec<(Option<usize>, Vec<u32>)> = in_file.iter().map(unbound).collect();
        for (property, ours) in declared.iter().enumerate() {
            let names = || in_file.iter().map(|theirs| theirs.name.as_str());
            let place = names()
                .position(|name| name == ours.name)
                .or_else(|| names().position(|name| field_name(name) == ours.name));
            let values = place.and_then(|place| permutation(&ours.values, &in_file[place].values));
            let (place, values) = place.zip(values).ok_or(Mismatch {
                property,
                has_known_name: place.is_some(),
            })?;
            places[place] = (Some(property), values);
        }
        Ok(Numbering::new(places.into_iter()))
    }

    fn new(places: impl DoubleEndedIterator<Item = (Option<usize>, Vec<u32>)>) -> Numbering {
        let mut next_stride = 1;
        let place = |(property, values): (Option<usize>, Vec<u32>)| {
            let stride = next_stride;
            next_stride *= values.len() as u32;
            Place {
                property,
                stride,
                values,
            }
        };
        let mut places: Vec<Place> = places.rev().map(place).collect();
        places.reverse();
        Numbering { places }
    }

    /// The values of the block's properties in a state, in the order that it declares them.
    pub fn state(&self, layout: &Layout, offset: u32, variants: &Variants) -> Vec<Value> {
        let mut values = vec![Value::Poison; layout.properties.len()];
        for place in &self.places {
            if let Some(property) = place.property {
                let position = place.values[place.digit(offset) as usize];
                values[property] = layout.properties[property].domain.value(position, variants);
            }
        }
        values
    }

    /// The state that has the block's defaults, and is otherwise the one at `offset`.
    pub fn with_defaults(&self, layout: &Layout, mut offset: u32) -> u32 {
        for place in &self.places {
            if let Some(default) = place
                .property
                .and_then(|index| layout.properties[index].default)
            {
                offset = offset - place.digit(offset) * place.stride
                    + place.digits()[default as usize] * place.stride;
            }
        }
        offset
    }
}

/// For each of `theirs`, its position in `ours`. `None` unless both lists have the same values.
fn permutation(ours: &[String], theirs: &[String]) -> Option<Vec<u32>> {
    if ours.len() != theirs.len() {
        return None;
    }
    let numbered = ours
        .iter()
        .zip(0..)
        .map(|(value, position)| (loosen(value), position));
    let mut positions: rustc_hash::FxHashMap<String, u32> = numbered.collect();
    theirs
        .iter()
        .map(|value| positions.remove(&loosen(value)))
        .collect()
}

/// How a block declares an imported property. Some of Bedrock's have a prefix, as `minecraft:cardinal_direction` does.
pub fn field_name(property: &str) -> &str {
    property.strip_prefix("minecraft:").unwrap_or(property)
}

/// Matches names such as `light_block_0` and `tripWire`, which no UpperCamelCase name converts to.
pub fn loosen(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}
