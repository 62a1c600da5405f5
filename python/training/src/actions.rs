//! A task's actions, and inputs as the plain protocol names them.

use std::collections::BTreeMap;

use ledgehop_physics::Vec2;
use ledgehop_sim::{Axis, Button, Input, Layout};
use pyo3::{IntoPyObject, PyResult};

use crate::erased::TaskSpec;
use crate::error::value_error;

/// An episode keeps each action in two bytes.
const MOST_ACTIONS: usize = 1 << 16;

pub(crate) struct Actions {
    layout: Layout,
    /// Each action's names and input. The first group changes fastest.
    list: Vec<(Vec<&'static str>, Input)>,
}

/// The keys of a plain `input` request.
#[derive(IntoPyObject)]
pub(crate) struct NamedInput {
    buttons: Vec<String>,
    axes: BTreeMap<String, f32>,
    pointer: Option<[f32; 2]>,
}

impl Actions {
    pub(crate) fn new(task: &TaskSpec) -> PyResult<Self> {
        let layout = task.rules.controls();
        let mut list = vec![(Vec::new(), Input::default())];
        for &group in task.actions {
            let without = list.len();
            if without * (group.len() + 1) > MOST_ACTIONS {
                return Err(value_error(format!("{} has over {MOST_ACTIONS} actions", task.id)));
            }
            for (&name, at) in group.iter().flat_map(|name| (0..without).map(move |at| (name, at)))
            {
                let (names, input) = &list[at];
                let unknown = || value_error(format!("{} has no control {name:?}", task.id));
                let input = with_control(*input, name, &layout).ok_or_else(unknown)?;
                list.push(([names, &[name][..]].concat(), input));
            }
        }
        Ok(Self { layout, list })
    }

    pub(crate) fn names(&self) -> Vec<Vec<&'static str>> {
        self.list.iter().map(|(names, _)| names.clone()).collect()
    }

    pub(crate) fn check(&self, action: i64) -> PyResult<u16> {
        let known = u16::try_from(action).ok().filter(|&it| usize::from(it) < self.list.len());
        known.ok_or_else(|| {
            let last = self.list.len() - 1;
            value_error(format!("there is no action {action}; actions are from 0 to {last}"))
        })
    }

    /// The input of an action that has been [checked](Self::check).
    pub(crate) fn input(&self, action: u16) -> Input {
        self.list[usize::from(action)].1
    }

    pub(crate) fn named(&self, input: Input) -> NamedInput {
        let buttons = (0..).zip(&self.layout.buttons).filter(|&(at, _)| input.held(Button(at)));
        let axes = (0..).zip(&self.layout.axes);
        NamedInput {
            buttons: buttons.map(|(_, name)| name.clone()).collect(),
            axes: axes
                .map(|(at, name)| (name.clone(), input.axis(Axis(at)) as f32 / 127.0))
                .collect(),
            pointer: input.pointer().map(|point| Vec2::from(point).in_tiles()),
        }
    }
}

fn with_control(input: Input, name: &str, layout: &Layout) -> Option<Input> {
    let pushed = |sign: char, value: f32| {
        Some(input.with_axis(layout.find_axis(name.strip_suffix(sign)?)?, value))
    };
    let held = layout.find_button(name).map(|button| input.with(button, true));
    held.or_else(|| pushed('+', 1.0)).or_else(|| pushed('-', -1.0))
}
