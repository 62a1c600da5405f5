//! What `--log-widgets` logs: where each widget is, and text or buttons that do not fit.

use std::collections::BTreeSet;

use serde_json::json;

use super::screen_layout::FINGER;

/// A left, a top, a width and a height, in screen units.
type Area = [f32; 4];

/// No more faults than this are logged, since clocks and scores make new text for ever.
const MOST_FAULTS: usize = 1000;

#[derive(Default)]
pub(crate) struct LayoutLog {
    widgets: Vec<serde_json::Value>,
    last_widgets: Vec<serde_json::Value>,
    /// This frame's phrases in the player's language. Unlike names, they should never be cut short.
    phrases: BTreeSet<String>,
    /// This frame's lines of text that nothing has covered yet.
    lines: Vec<(String, Area)>,
    /// The faults of this frame and of the last. A screen's layout follows it by a frame, so a fault is logged
    /// only once it has lasted for two.
    recent_faults: [BTreeSet<String>; 2],
    faults: BTreeSet<String>,
}

/// How far two areas overlap, across and down.
fn overlap(a: Area, b: Area) -> [f32; 2] {
    [0, 1].map(|axis| (a[axis] + a[axis + 2]).min(b[axis] + b[axis + 2]) - a[axis].max(b[axis]))
}

impl LayoutLog {
    /// Logs the last frame's widgets, if they have changed.
    pub(super) fn begin_frame(&mut self) {
        let widgets = std::mem::take(&mut self.widgets);
        if widgets != self.last_widgets {
            tracing::info!("widgets {}", json!(widgets));
            self.last_widgets = widgets;
        }
        self.recent_faults[1] = std::mem::take(&mut self.recent_faults[0]);
        self.phrases.clear();
        self.lines.clear();
    }

    /// Forgets what has been drawn, since a menu or a card is about to cover it on purpose.
    pub(super) fn cover_all(&mut self) {
        self.widgets.clear();
        self.lines.clear();
    }

    fn fault(&mut self, fault: String) {
        self.recent_faults[0].insert(fault.clone());
        if self.recent_faults[1].contains(&fault)
            && self.faults.len() < MOST_FAULTS
            && self.faults.insert(fault.clone())
        {
            tracing::warn!("layout: {fault}");
        }
    }

    /// A row that is scrolled out of view has no area.
    pub(super) fn note_widget(
        &mut self,
        label: &str,
        area: Option<Area>,
        is_focused: bool,
        is_touch: bool,
    ) {
        if is_touch && area.is_some_and(|[.., width, height]| width.min(height) < FINGER - 0.5) {
            self.fault(format!("too small for a finger: {label:?}"));
        }
        let area = area.map(|area| area.map(|length| length.round() as i32));
        self.widgets.push(json!({ "label": label, "area": area, "is_focused": is_focused }));
    }

    pub(super) fn note_phrase(&mut self, english: &str, translated: Option<&str>) {
        let has_words = english.chars().filter(char::is_ascii_lowercase).count() > 1;
        if translated.is_none() && has_words {
            self.fault(format!("in no translation file: {english:?}"));
        }
        self.phrases.insert(translated.unwrap_or(english).into());
    }

    pub(super) fn note_cut(&mut self, text: &str) {
        if self.phrases.contains(text) {
            self.fault(format!("cut short: {text:?}"));
        }
    }

    /// `area` is that of a line's small letters and capitals.
    pub(super) fn note_line(&mut self, text: &str, area: Area, [width, height]: [f32; 2]) {
        let [across, down] = overlap(area, [0.0, 0.0, width, height]);
        if across < area[2] - 1.0 || down < area[3] - 1.0 {
            self.fault(format!("off the screen: {text:?}"));
        }
        self.note_cover(text, area);
        self.lines.push((text.into(), area));
    }

    /// Notes that `what` has been drawn over `area`.
    pub(super) fn note_cover(&mut self, what: &str, area: Area) {
        let is_under =
            |(_, line): &mut (String, Area)| overlap(*line, area).iter().all(|&by| by > 2.0);
        for (text, _) in Vec::from_iter(self.lines.extract_if(.., is_under)) {
            self.fault(format!("covered: {text:?} by {what:?}"));
        }
    }
}
