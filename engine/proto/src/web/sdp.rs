//! What a peer's WebRTC offer or answer may hold.

const SDP_BYTES: usize = 8192;

/// A description without its addresses, which would be probed unchecked. `None` if it is too long, or
/// asks for anything but data channels.
pub fn without_candidates(sdp: &str) -> Option<String> {
    let lines = sdp.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let mut media = lines.clone().filter(|line| line.starts_with("m="));
    let is_for_data = media.next()?.starts_with("m=application ") && media.next().is_none();
    let kept = lines.filter(|line| !line.to_ascii_lowercase().contains("candidate"));
    (sdp.len() <= SDP_BYTES && is_for_data).then(|| kept.flat_map(|line| [line, "\r\n"]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_taken_out_and_sound_or_video_is_refused() {
        let sdp = "v=0\r\nm=application 9 x\r\na=mid:0\ra=candidate:1\r\n A=Candidate:2\n";
        let clean = without_candidates(sdp);
        assert_eq!(clean.as_deref(), Some("v=0\r\nm=application 9 x\r\na=mid:0\r\n"));
        for wrong in ["v=0", "m=audio 9", &format!("{sdp}m=video 9"), &sdp.repeat(200)] {
            assert_eq!(without_candidates(wrong), None);
        }
    }
}
