//! The `blockCollisionShapes.json` and `blocks.json` of the minecraft-data package.

use blockshapes_runtime::__private::{Jitter, TICKS_PER_BLOCK, Tick, TickBox};
use blockshapes_runtime::{Aabb, ShapeError};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bedrock;
use super::json::Json;
use super::state_names::{read_default_offset, read_properties};
use super::{Argument, Fault, Files, Imported, ImportedBlock, ImportedTable, TableRequest};
use crate::budget::Work;
use crate::limits::MAX_STATES;
use crate::wording::{count, list, number};

/// The blocks that Java Edition shifts, with their horizontal limits in pixels.
const JITTERED: [(&str, Tick); 3] = [("bamboo", 4), ("pointed_dripstone", 2), ("sulfur_spike", 2)];

/// Before 1.13, a state is a block id and four bits.
const METADATA_VALUES: u64 = 16;

pub fn read(request: &TableRequest, files: &mut Files, work: &mut Work) -> Imported<ImportedTable> {
    let blame = |argument: Argument, cause: String| {
        let path = match (argument, &request.states) {
            (Argument::Blocks, _) => &request.blocks,
            (Argument::States, Some(path)) => path,
            _ => &request.shapes,
        };
        Fault {
            argument,
            message: format!("`{path}`: {cause}"),
        }
    };
    let [shapes_json, blocks_json] =
        [&request.shapes, &request.blocks].map(|path| files.json(&Files::locate(path), work));
    if let (Ok(Json::List(_)), Ok(Json::Object(_))) =
        (shapes_json.as_deref(), blocks_json.as_deref())
    {
        let cause = "this is a list of blocks, so the arguments look swapped; `shapes` takes \
                     blockCollisionShapes.json, and `blocks` takes blocks.json";
        return Err(vec![blame(Argument::Path, cause.into())]);
    }
    let shapes = shapes_json
        .as_deref()
        .map_err(String::clone)
        .and_then(ShapesFile::read);
    let blocks = blocks_json
        .as_deref()
        .map_err(String::clone)
        .and_then(read_blocks);
    match (shapes, blocks) {
        (Ok(shapes), Ok(blocks)) => {
            let paired = shapes.pair_with(&blocks, &request.blocks);
            let mut table = paired.map_err(|cause| vec![blame(Argument::Path, cause)])?;
            name_states(&mut table, &blocks)
                .map_err(|cause| vec![blame(Argument::Blocks, cause)])?;
            bedrock::correct(&mut table);
            if let Some(path) = &request.states {
                let json = files.json(&Files::locate(path), work);
                json.and_then(|json| bedrock::name_states(&mut table, &json, work))
                    .map_err(|cause| vec![blame(Argument::States, cause)])?;
            }
            Ok(table)
        }
        (shapes, blocks) => {
            let causes = [
                (Argument::Path, shapes.err()),
                (Argument::Blocks, blocks.err()),
            ];
            Err(causes
                .into_iter()
                .filter_map(|(argument, cause)| Some(blame(argument, cause?)))
                .collect())
        }
    }
}

/// A block of `blocks.json`. One with no name is a run of unused ids.
struct IdRange<'a> {
    entry: Option<&'a Json>,
    name: &'a str,
    first: u64,
    len: u64,
}

/// The blocks in the order of their ids, which they cover from 0 with no gap.
fn read_blocks(json: &Json) -> Result<Vec<IdRange<'_>>, String> {
    let entries = json
        .list()
        .map_err(|cause| format!("{cause}; `blocks` takes blocks.json"))?;
    let is_legacy = entries
        .iter()
        .all(|entry| matches!(entry.get("minStateId"), Ok(None)));
    let mut ranges = Vec::new();
    let mut names = FxHashSet::default();
    for (index, entry) in entries.iter().enumerate() {
        let name = entry
            .required("name", Json::text)
            .map_err(|cause| format!("entry {index}: {cause}"))?;
        if name.is_empty() || !names.insert(name) {
            return Err(format!(
                "entry {index}: the name \"{name}\" is {}",
                if name.is_empty() {
                    "empty"
                } else {
                    "used twice"
                }
            ));
        }
        let (first, len) =
            read_ids(entry, is_legacy).map_err(|cause| format!("block \"{name}\": {cause}"))?;
        ranges.push(IdRange {
            entry: Some(entry),
            name,
            first,
            len,
        });
    }
    if ranges.is_empty() {
        return Err("the list of blocks is empty".into());
    }
    ranges.sort_by_key(|range| range.first);

    let mut covering: Vec<IdRange<'_>> = Vec::new();
    for range in ranges {
        let name = range.name;
        let first = range.first;
        let (previous, next) = covering
            .last()
            .map_or(("", 0), |last| (last.name, last.first + last.len));
        if first < next {
            return Err(format!(
                "blocks \"{previous}\" and \"{name}\" both have the state id {first}"
            ));
        } else if first > next && is_legacy {
            covering.push(IdRange {
                entry: None,
                name: "",
                first: next,
                len: first - next,
            });
        } else if first > next {
            return Err(format!(
                "no block has the state ids {next} to {}, before \"{name}\"; use the whole file",
                first - 1
            ));
        }
        covering.push(range);
    }
    Ok(covering)
}

/// A block's first state id, and how many states it has.
fn read_ids(entry: &Json, is_legacy: bool) -> Result<(u64, u64), String> {
    let (first, last) = if is_legacy {
        let first = entry.required("id", Json::whole_number)? * METADATA_VALUES;
        (first, first + METADATA_VALUES - 1)
    } else {
        (
            entry.required("minStateId", Json::whole_number)?,
            entry.required("maxStateId", Json::whole_number)?,
        )
    };
    if last < first {
        Err(format!(
            "\"maxStateId\" is {last}, which is less than its \"minStateId\" of {first}"
        ))
    } else if last >= MAX_STATES {
        Err(format!(
            "its state ids go up to {last}, and the limit for a module is {MAX_STATES} states"
        ))
    } else {
        Ok((first, last - first + 1))
    }
}

struct ShapesFile<'a> {
    /// Each block's name, with its shape id or list of shape ids, in the file's order.
    entries: &'a [(String, Json)],
    by_name: FxHashMap<&'a str, &'a Json>,
    /// For each id in the file, an index into the table's shapes.
    indices: FxHashMap<u64, usize>,
    table: ImportedTable,
}

impl<'a> ShapesFile<'a> {
    fn read(json: &'a Json) -> Result<ShapesFile<'a>, String> {
        let section = |key: &str| {
            json.required(key, Json::members)
                .map_err(|cause| format!("{cause}; `shapes` takes blockCollisionShapes.json"))
        };
        let mut file = ShapesFile {
            entries: section("blocks")?,
            by_name: FxHashMap::default(),
            indices: FxHashMap::default(),
            table: ImportedTable::default(),
        };
        for (name, entry) in file.entries {
            if file
                .by_name
                .insert(name, entry)
                .is_some_and(|other| other != entry)
            {
                return Err(format!(
                    "block \"{name}\" is given twice, with different shapes; remove one"
                ));
            }
        }
        let mut distinct: FxHashMap<Vec<TickBox>, usize> = FxHashMap::default();
        for (key, boxes) in section("shapes")? {
            let id: u64 = key
                .parse()
                .map_err(|_| format!("\"shapes\": the id \"{key}\" is not a whole number"))?;
            let boxes = read_boxes(boxes).map_err(|cause| format!("shape {id}{cause}"))?;
            let index = *distinct.entry(boxes).or_insert_with_key(|boxes| {
                file.table.shapes.push((id, boxes.clone()));
                file.table.shapes.len() - 1
            });
            if file
                .indices
                .insert(id, index)
                .is_some_and(|other| other != index)
            {
                return Err(format!(
                    "shape {id} is given twice, with different boxes; remove one"
                ));
            }
        }
        Ok(file)
    }

    fn pair_with(
        mut self,
        ranges: &[IdRange<'_>],
        blocks_file: &str,
    ) -> Result<ImportedTable, String> {
        const ADVICE: &str = "use the two files of one version";
        let mut miscounted: Vec<(&IdRange<'_>, usize)> = Vec::new();
        for range @ &IdRange { name, len, .. } in ranges {
            let shapes = match self.by_name.remove(name).filter(|_| !name.is_empty()) {
                None if name.is_empty() => vec![None; len as usize],
                None => {
                    return Err(format!(
                        "there is no entry for \"{name}\", which `{blocks_file}` has; {ADVICE}"
                    ));
                }
                Some(Json::List(ids)) => {
                    if ids.len() as u64 != len {
                        miscounted.push((range, ids.len()));
                    }
                    let states = ids.iter().enumerate();
                    let shape = |(state, id)| {
                        self.shape(id)
                            .map(Some)
                            .map_err(|cause| format!("block \"{name}\", state {state}: {cause}"))
                    };
                    states.map(shape).collect::<Result<_, _>>()?
                }
                Some(id) => vec![
                    Some(
                        self.shape(id)
                            .map_err(|cause| format!("block \"{name}\": {cause}"))?
                    );
                    len as usize
                ],
            };
            self.table.blocks.push(ImportedBlock {
                name: name.into(),
                shapes,
                jitter: None,
                properties: Vec::new(),
                why_unbindable: None,
                default_offset: 0,
            });
        }
        if let [(range, shapes), others @ ..] = &miscounted[..] {
            let also = if others.is_empty() {
                String::new()
            } else {
                format!(
                    " (the counts differ for {} too)",
                    list(others.iter().map(|other| other.0.name))
                )
            };
            let shapes = count(*shapes, "shape");
            let states = count(range.len as usize, "state");
            return Err(format!(
                "block \"{}\" has {shapes} here, but {states} in `{blocks_file}`{also}; {ADVICE}",
                range.name
            ));
        }
        if let Some((name, _)) = self
            .entries
            .iter()
            .find(|(name, _)| self.by_name.contains_key(name.as_str()))
        {
            return Err(format!(
                "block \"{name}\" has shapes here, but is not in `{blocks_file}`; {ADVICE}"
            ));
        }
        restore_jitter(&mut self.table);
        Ok(self.table)
    }

    fn shape(&self, id: &Json) -> Result<usize, String> {
        let id = id.whole_number()?;
        self.indices
            .get(&id)
            .copied()
            .ok_or_else(|| format!("the shape id {id} is not in \"shapes\""))
    }
}

/// Gives the blocks their properties and defaults. The shapes are sound without properties, so a block whose list cannot
/// be right has its states known by number.
fn name_states(table: &mut ImportedTable, ranges: &[IdRange<'_>]) -> Result<(), String> {
    for (block, range) in table.blocks.iter_mut().zip(ranges) {
        let Some(entry) = range.entry else { continue };
        match read_properties(entry, range.len) {
            Ok(properties) => block.properties = properties,
            Err(cause) => {
                let message = format!(
                    "the properties that the file lists for this block cannot be right: {cause}; correct the file, or declare none"
                );
                block.why_unbindable = Some(message.into());
            }
        }
        block.default_offset = read_default_offset(entry, range.first, range.len)
            .map_err(|cause| format!("block \"{}\": {cause}", range.name))?;
    }
    Ok(())
}

/// The solid boxes of a shape. An error's text starts with its own punctuation, so that the caller can append it to a place.
fn read_boxes(json: &Json) -> Result<Vec<TickBox>, String> {
    let mut boxes = Vec::new();
    for (index, corners) in json
        .list()
        .map_err(|cause| format!(": {cause}"))?
        .iter()
        .enumerate()
    {
        let corners @ [x0, y0, z0, x1, y1, z1] = corners
            .numbers()
            .map_err(|cause| format!(", box {index}: {cause}"))?;
        // A flat box may be inverted on another axis, which is a sign of the wrong format too.
        let inverted = (0..3).find(|&axis| corners[axis] - corners[axis + 3] > 1e-7);
        let cause = match (
            TickBox::from_input(Aabb::new([x0, y0, z0], [x1, y1, z1]), index),
            inverted,
        ) {
            (Ok(solid), _) => {
                boxes.push(solid);
                continue;
            }
            (Err(ShapeError::Flat { .. } | ShapeError::Inverted { .. }), None) => continue,
            (_, Some(axis)) => {
                let low = number(corners[axis]);
                let high = number(corners[axis + 3]);
                let axis = ['x', 'y', 'z'][axis];
                format!(
                    "it is inverted on the {axis} axis, from {low} to {high}; old Bedrock files that hold centres and sizes look like this, so use a newer one"
                )
            }
            (Err(_), None) => "it is outside -64..=65 blocks, where every shape must lie".into(),
        };
        return Err(format!(", box {index}: {cause}"));
    }
    Ok(boxes)
}

/// The Java files hold a jittered block as it stands at the origin, shifted to its limit on x and z.
/// The shift also tells them from Bedrock's files, whose bamboo stands elsewhere.
fn restore_jitter(table: &mut ImportedTable) {
    for (name, pixels) in JITTERED {
        let Some(block) = table.blocks.iter_mut().find(|block| block.name == name) else {
            continue;
        };
        let shift = pixels * TICKS_PER_BLOCK / 16;
        let is_shifted = |part: &TickBox| {
            [0, 2]
                .iter()
                .all(|&axis| part.min[axis] + part.max[axis] + 2 * shift == TICKS_PER_BLOCK)
        };
        let mut used: Vec<usize> = block.shapes.iter().flatten().copied().collect();
        used.sort_unstable();
        used.dedup();
        if !used
            .iter()
            .all(|&index| table.shapes[index].1.iter().all(is_shifted))
        {
            if name == "bamboo" {
                return;
            }
            continue;
        }
        for index in block.shapes.iter_mut().flatten() {
            *index = table.shapes.len() + used.partition_point(|other| other < index);
        }
        for index in used {
            let (id, boxes) = &table.shapes[index];
            let centred = boxes
                .iter()
                .map(|part| part.translate([shift, 0, shift]))
                .collect();
            table.shapes.push((*id, centred));
        }
        block.jitter = Some(Jitter {
            horizontal: pixels as f32 / 16.0,
            vertical: 0.0,
        });
    }
}
