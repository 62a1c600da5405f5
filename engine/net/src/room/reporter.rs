//! Keeps a list of rooms up to date with one room's census.

use ledgehop_core::Seconds;
use ledgehop_proto::host::RoomReport;

/// Round trips and lanes change with no event, so they are reported this often.
const REPORT_EVERY_S: Seconds = 1.0;

/// Takes the time, the census, and the seats that each newly answered applicant asked for.
pub(super) type Report = Box<dyn FnMut(Seconds, RoomReport, &[usize]) + Send>;

pub(super) struct CensusReporter {
    report: Report,
    reported_at: Seconds,
    /// The seats that each applicant since the last report asked for.
    applied_for: Vec<usize>,
}

impl CensusReporter {
    pub(super) fn new(report: Report) -> Self {
        Self { report, reported_at: Seconds::MIN, applied_for: Vec::new() }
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
