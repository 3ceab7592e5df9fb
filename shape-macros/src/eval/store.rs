//! Every distinct solid that the module computes, and a memo of how each came about.

use std::rc::Rc;

use blockshapes_runtime::__private::{Form, TickBox, Transform};
use blockshapes_runtime::ShapeError;
use rustc_hash::FxHashMap;

use crate::budget::Work;
use crate::limits::work;
use crate::value::FormId;

/// A Boolean operation on any number of shapes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Combination {
    Union,
    Intersection,
    /// The first, less all the others.
    Difference,
    Xor,
}

type Built = Result<FormId, ShapeError>;

pub struct Store {
    forms: Vec<(Rc<Form>, Option<TickBox>)>,
    ids: FxHashMap<Rc<Form>, FormId>,
    unions_of_boxes: FxHashMap<Vec<TickBox>, Built>,
    combinations: FxHashMap<(Combination, Vec<FormId>), Built>,
    transforms: FxHashMap<(FormId, Transform), Built>,
}

impl Store {
    pub fn new() -> Store {
        let mut store = Store {
            forms: Vec::new(),
            ids: FxHashMap::default(),
            unions_of_boxes: FxHashMap::default(),
            combinations: FxHashMap::default(),
            transforms: FxHashMap::default(),
        };
        store.intern(Form::default(), &mut Work::default());
        store.intern(Form::from_box(TickBox::CELL), &mut Work::default());
        store
    }

    pub fn form(&self, id: FormId) -> &Form {
        &self.forms[id.0 as usize].0
    }

    pub fn bounds(&self, id: FormId) -> Option<TickBox> {
        self.forms[id.0 as usize].1
    }

    pub fn union_of_boxes(&mut self, boxes: &[TickBox], work: &mut Work) -> Built {
        work.charge(work::LOOKUP * (1 + boxes.len() as u64));
        if let Some(&built) = self.unions_of_boxes.get(boxes) {
            return built;
        }
        let built = work
            .metered(|units| Form::union(boxes, units))
            .map(|form| self.intern(form, work));
        self.unions_of_boxes.insert(boxes.to_vec(), built);
        built
    }

    /// However its parts are ordered or repeated, a union is worked out once.
    pub fn union(&mut self, mut forms: Vec<FormId>, work: &mut Work) -> Built {
        forms.retain(|&form| form != FormId::EMPTY);
        forms.sort_unstable();
        forms.dedup();
        match forms[..] {
            [] => Ok(FormId::EMPTY),
            [only] => Ok(only),
            _ => self.combine(Combination::Union, forms, work),
        }
    }

    pub fn combine(
        &mut self,
        combination: Combination,
        operands: Vec<FormId>,
        work: &mut Work,
    ) -> Built {
        work.charge(work::LOOKUP + operands.len() as u64);
        let key = (combination, operands);
        if let Some(&built) = self.combinations.get(&key) {
            return built;
        }
        work.charge(work::NEW_SHAPE + work::LOOKUP * key.1.len() as u64);
        let weight = |index: usize| {
            if combination == Combination::Difference && index > 0 {
                2
            } else {
                1
            }
        };
        let weighted: Vec<(&[TickBox], i32)> = key
            .1
            .iter()
            .enumerate()
            .map(|(index, &id)| (self.form(id).boxes(), weight(index)))
            .collect();
        let all = weighted.len() as i32;
        let is_solid = |sum: i32| match combination {
            Combination::Union => sum > 0,
            Combination::Intersection => sum == all,
            Combination::Difference => sum == 1,
            Combination::Xor => sum % 2 == 1,
        };
        let built = work
            .metered(|units| Form::overlay(&weighted, is_solid, units))
            .map(|form| self.intern(form, work));
        self.combinations.insert(key, built);
        built
    }

    pub fn transform(&mut self, id: FormId, transform: Transform, work: &mut Work) -> Built {
        work.charge(work::LOOKUP);
        if let Some(&built) = self.transforms.get(&(id, transform)) {
            return built;
        }
        let boxes = self.form(id).boxes();
        work.charge(work::LOOKUP * boxes.len() as u64);
        let built = work
            .metered(|units| Form::transformed(boxes, transform, units))
            .map(|form| self.intern(form, work));
        self.transforms.insert((id, transform), built);
        built
    }

    fn intern(&mut self, form: Form, work: &mut Work) -> FormId {
        work.charge(work::NEW_SHAPE);
        *self.ids.entry(Rc::new(form)).or_insert_with_key(|form| {
            self.forms.push((form.clone(), form.bounds()));
            FormId(self.forms.len() as u32 - 1)
        })
    }
}
