//! What is shown in place of the sounds that matter.

pub(crate) const CAPTIONS: [(&str, &str); 12] = [
    ("alarm", "Alarm"),
    ("explode", "Explosion"),
    ("door", "A door opens"),
    ("tag", "A new chaser"),
    ("gust", "Gust"),
    ("throw", "Throw"),
    ("checkpoint", "Checkpoint"),
    ("burrow-fuse", "A fuse burns"),
    ("burrow-roar", "Roar"),
    ("burrow-snap", "A rope snaps"),
    ("burrow-squeak", "Squeak"),
    ("burrow-thud", "Thud"),
];
