//! Reloads the images and the sounds that are built into a game in development, when they are saved.

use ledgehop_platform::FileWatch;
use ledgehop_platform::development::Report;

use crate::Image;
use crate::audio::Speaker;

#[derive(Default)]
pub(super) struct AssetWatch {
    files: FileWatch,
    count: usize,
    looked_at: f64,
}

impl AssetWatch {
    pub(super) fn update(&mut self, time: f64, mut speaker: Option<&mut Speaker>) {
        if time - self.looked_at < FileWatch::INTERVAL.as_secs_f64() {
            return;
        }
        self.looked_at = time;
        let mut sources = Image::sources();
        sources.extend(speaker.iter().flat_map(|speaker| speaker.sources()));
        if std::mem::replace(&mut self.count, sources.len()) != sources.len() {
            self.files.set_files(&sources);
            Report::Watching(sources).send();
        }
        for file in self.files.take_saved() {
            let sound = speaker.as_mut().map_or(Ok(()), |speaker| speaker.reload(&file));
            match Image::reload(&file).and(sound) {
                Ok(()) => Report::Reloaded.send(),
                Err(why) => tracing::warn!("{} was not reloaded: {why}", file.display()),
            }
        }
    }
}
