//! A window for the system tests, which prints what its view is given. Its two games have six axes
//! between them, and their state is a map with integer keys.

use std::collections::BTreeMap;

use ledgehop_core::*;
use ledgehop_gfx::{App, Canvas, InputEvent, View};

/// Up ends the match.
struct Brief<const IS_FIRST: bool>;

impl<const IS_FIRST: bool> Game for Brief<IS_FIRST> {
    type State = BTreeMap<u32, bool>;
    type Signal = String;
    const NAME: &str = if IS_FIRST { "first" } else { "second" };
    const MODES: &[Mode] = &[Mode::matches("brief", &[])];

    fn controls() -> Layout {
        let names = ["x", "y", "z"].map(|axis| format!("{} {axis}", Self::NAME));
        names.iter().fold(Layout::arrows(), |layout, name| layout.axis(name))
    }

    fn load(_: &Config) -> Result<Self, LoadError> {
        Ok(Self)
    }

    fn start(&self, _: u64) -> Self::State {
        [(7, false)].into()
    }

    fn step(&self, state: &mut Self::State, frame: &Frame, signals: &mut Signals<String>) {
        let is_on = state.entry(7).or_default();
        *is_on |= frame.events.contains(&Event::Start);
        if *is_on && frame.inputs.iter().any(|(_, input)| input.held(Button::UP)) {
            *is_on = false;
            signals.emit("the last word".into());
            signals.end_match();
        }
    }
}

impl<const IS_FIRST: bool> View for Brief<IS_FIRST> {
    type Game = Self;

    fn new() -> Self {
        Self
    }

    fn draw(&mut self, _: &Scene<Self>, _: &mut Canvas) {}

    fn signal(&mut self, signal: String, _: Option<PlayerId>, _: &Scene<Self>, _: &mut Canvas) {
        println!("{signal}");
    }

    fn input(&mut self, event: InputEvent) {
        println!("{event:?}");
    }
}

fn main() -> std::process::ExitCode {
    App::new::<Brief<true>>("Witness").with::<Brief<false>>().run()
}
