//! Every distinct solid that the module computes, and a memo of how each came about.

use std::rc::Rc;

use blockshapes_runtime::__private::{Form, TickBox, Transform};
use blockshapes_runtime::ShapeError;
use rustc_hash::FxHashMap;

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
        store.intern(Form::default(), &mut 0);
        store.intern(Form::from_box(TickBox::CELL), &mut 0);
        store
    }

    pub fn form(&self, id: FormId) -> &Form {
        &self.forms[id.0 as usize].0
    }

    pub fn bounds(&self, id: FormId) -> Option<TickBox> {
        self.forms[id.0 as usize].1
    }

    pub fn union_of_boxes(&mut self, boxes: &[TickBox], spent: &mut u64) -> Built {
        *spent += work::LOOKUP * (1 + boxes.len() as u64);
        if let Some(&built) = self.unions_of_boxes.get(boxes) {
            return built;
        }
        let built = Form::union(boxes, spent).map(|form| self.intern(form, spent));
        self.unions_of_boxes.insert(boxes.to_vec(), built);
        built
    }

    pub fn combine(
        &mut self,
        combination: Combination,
        operands: Vec<FormId>,
        spent: &mut u64,
    ) -> Built {
        *spent += work::LOOKUP + operands.len() as u64;
        let key = (combination, operands);
        if let Some(&built) = self.combinations.get(&key) {
            return built;
        }
        *spent += work::NEW_SHAPE + work::LOOKUP * key.1.len() as u64;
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
        let built = Form::overlay(&weighted, is_solid, spent).map(|form| self.intern(form, spent));
        self.combinations.insert(key, built);
        built
    }

    pub fn transform(&mut self, id: FormId, transform: Transform, spent: &mut u64) -> Built {
        *spent += work::LOOKUP;
        if let Some(&built) = self.transforms.get(&(id, transform)) {
            return built;
        }
        let boxes = self.form(id).boxes();
        *spent += work::LOOKUP * boxes.len() as u64;
        let built = Form::transformed(boxes, transform, spent).map(|form| self.intern(form, spent));
        self.transforms.insert((id, transform), built);
        built
    }

    fn intern(&mut self, form: Form, spent: &mut u64) -> FormId {
        *spent += work::NEW_SHAPE;
        *self.ids.entry(Rc::new(form)).or_insert_with_key(|form| {
            self.forms.push((form.clone(), form.bounds()));
            FormId(self.forms.len() as u32 - 1)
        })
    }
}
