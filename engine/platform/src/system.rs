//! What the user has told their system or their browser that they prefer.

#[cfg(target_family = "wasm")]
pub use crate::browser::devices::{languages, prefers_less_motion};

/// The user's languages, such as `pt-BR`, the most wanted first.
#[cfg(not(target_family = "wasm"))]
pub fn languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// Whether the system is set to reduce motion. GNOME and macOS say so through a command.
#[cfg(unix)]
pub fn prefers_less_motion() -> bool {
    use std::process::{Command, Stdio};
    use std::sync::mpsc;
    use std::time::Duration;

    const PATIENCE: Duration = Duration::from_millis(300);
    let (program, arguments, answer) = match cfg!(target_os = "macos") {
        true => ("defaults", ["read", "com.apple.universalaccess", "reduceMotion"], "1"),
        false => {
            ("gsettings", ["get", "org.gnome.desktop.interface", "enable-animations"], "false")
        }
    };
    // The command may wait for a desktop session that is not there.
    let (sender, receiver) = mpsc::channel();
    let ask =
        move || sender.send(Command::new(program).args(arguments).stdin(Stdio::null()).output());
    std::thread::Builder::new().spawn(ask).ok();
    matches!(receiver.recv_timeout(PATIENCE), Ok(Ok(said)) if said.stdout.trim_ascii() == answer.as_bytes())
}

/// Whether the system is set to show no animations.
#[cfg(windows)]
#[expect(unsafe_code, reason = "Windows is reached through a C interface")]
pub fn prefers_less_motion() -> bool {
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        SPI_GETCLIENTAREAANIMATION, SystemParametersInfoW,
    };

    let mut animates = 1i32;
    // SAFETY: this action writes one BOOL, which outlives the call.
    unsafe { SystemParametersInfoW(SPI_GETCLIENTAREAANIMATION, 0, (&raw mut animates).cast(), 0) };
    animates == 0
}
