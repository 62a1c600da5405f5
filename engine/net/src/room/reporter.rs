//! Keeps a list of rooms up to date with one room's reports.

use ledgehop_core::Seconds;
use ledgehop_proto::host::RoomReport;

/// Round trips and lanes change with no event, so they are reported this often.
const REPORT_EVERY_S: Seconds = 1.0;

/// Takes the time, the room's report, and the seats that each newly answered applicant asked for.
type Report = Box<dyn FnMut(Seconds, RoomReport, &[usize]) + Send>;

/// Reports each change to a room before its clients hear of it.
pub(crate) struct RoomReporter {
    report: Report,
    reported_at: Seconds,
    /// The seats that each applicant since the last report asked for.
    applied_for: Vec<usize>,
}

impl RoomReporter {
    pub(crate) fn new(report: impl FnMut(Seconds, RoomReport, &[usize]) + Send + 'static) -> Self {
        Self { report: Box::new(report), reported_at: Seconds::MIN, applied_for: Vec::new() }
    }

    pub(super) fn note_applicant(&mut self, seats: usize) {
        self.applied_for.push(seats);
    }

    /// Whether a report is due even if the host has no news.
    pub(super) fn is_due(&self, now: Seconds) -> bool {
        now - self.reported_at > REPORT_EVERY_S || !self.applied_for.is_empty()
    }

    pub(super) fn report(&mut self, now: Seconds, report: RoomReport) {
        (self.report)(now, report, &self.applied_for);
        self.applied_for.clear();
        self.reported_at = now;
    }
}
