//! Reading the JSON that Aseprite exports with a sprite sheet.

use std::fmt;

use ledgehop_core::printable;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::playback::{Playback, Timeline};

/// The name of the one animation of a sheet that has no tags.
const UNTAGGED: &str = "default";

/// A sheet's frames and animations, without its image.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Atlas {
    pub(super) frames: Vec<AtlasFrame>,
    pub(super) tags: Vec<Tag>,
    /// When each frame starts if all are played in order, and then when the last one ends.
    starts_ms: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct AtlasFrame {
    /// Its left, top, width and height in the image.
    pub(super) source: [f32; 4],
    /// Its size before it was trimmed, and the top left corner within that of what was kept.
    pub(super) size: [f32; 2],
    pub(super) offset: [f32; 2],
}

/// The frames of one animation, and how they are played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TagFrames {
    first: u32,
    frames: u32,
    playback: Playback,
}

impl TagFrames {
    /// The same, but stopping where it would have looped.
    pub(super) fn once(self) -> Self {
        Self { playback: self.playback.once(), ..self }
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Tag {
    pub(super) name: String,
    pub(super) tagged: TagFrames,
}

impl Atlas {
    pub(super) fn parse(json: &[u8]) -> Result<Self, String> {
        let (text, _, _) = encoding_rs::UTF_8.decode(json);
        let Export { frames: Frames(frames), meta } =
            serde_json::from_str(&text).map_err(|error| {
                format!("it is not Aseprite's JSON: {}", printable(&error.to_string()))
            })?;
        let last = frames.len().checked_sub(1).ok_or("it has no frames")? as u32;
        if let Some(at) = frames.iter().position(|frame| frame.rotated) {
            return Err(format!("frame {at} is rotated; pack the sheet without rotation"));
        }
        let mut tags = Vec::new();
        for tag in meta.frame_tags {
            tags.push(tag.checked(last)?);
        }
        if tags.is_empty() {
            let tagged = TagFrames { first: 0, frames: last + 1, playback: Playback::LOOP };
            tags.push(Tag { name: UNTAGGED.into(), tagged });
        }
        let mut starts_ms = vec![0];
        for (at, frame) in frames.iter().enumerate() {
            starts_ms.push(starts_ms[at] + u64::from(frame.duration.max(1)));
        }
        Ok(Self { frames: frames.iter().map(ExportedFrame::placed).collect(), tags, starts_ms })
    }

    /// Checks that every frame is inside an image of this size.
    pub(super) fn check_fit(&self, [width, height]: [f32; 2]) -> Result<(), String> {
        let is_outside = |&AtlasFrame { source: [x, y, w, h], .. }| x + w > width || y + h > height;
        self.frames.iter().position(is_outside).map_or(Ok(()), |at| {
            Err(format!("frame {at} is outside the image, which is {width} by {height} pixels"))
        })
    }

    fn with_timeline<T>(&self, tagged: TagFrames, read: impl FnOnce(Timeline) -> T) -> T {
        let starts = &self.starts_ms[tagged.first as usize..];
        read(Timeline {
            frames: tagged.frames,
            length_of: &|count| starts[count as usize] - starts[0],
        })
    }

    /// The index of the frame that `tagged` shows this long after it began.
    pub(super) fn frame_at(&self, tagged: TagFrames, seconds: f64) -> usize {
        let ms = (seconds * 1000.0) as u64;
        (tagged.first + self.with_timeline(tagged, |it| tagged.playback.frame_at(it, ms))) as usize
    }

    pub(super) fn seconds(&self, tagged: TagFrames) -> f64 {
        self.with_timeline(tagged, |timeline| tagged.playback.length(timeline)) as f64 / 1000.0
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with frames and meta")]
struct Export {
    frames: Frames,
    #[serde(default)]
    meta: Meta,
}

#[derive(Default, Deserialize)]
struct Meta {
    #[serde(default, rename = "frameTags")]
    frame_tags: Vec<ExportedTag>,
}

#[derive(Clone, Copy, Deserialize)]
struct Pixels {
    #[serde(default)]
    x: u16,
    #[serde(default)]
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct ExportedFrame {
    frame: Pixels,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Pixels>,
    source_size: Option<Pixels>,
    duration: u16,
}

impl ExportedFrame {
    fn placed(&self) -> AtlasFrame {
        let Pixels { x, y, w, h } = self.frame;
        AtlasFrame {
            source: [x, y, w, h].map(f32::from),
            size: self.source_size.map_or([w, h], |it| [it.w, it.h]).map(|it| it.max(1).into()),
            offset: self.sprite_source_size.map_or([0; 2], |it| [it.x, it.y]).map(f32::from),
        }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Direction {
    #[default]
    Forward,
    Reverse,
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag")]
struct ExportedTag {
    name: String,
    from: u32,
    to: u32,
    #[serde(default)]
    direction: Direction,
    #[serde(default, deserialize_with = "repeat_count")]
    repeat: u16,
}

impl ExportedTag {
    fn checked(self, last_frame: u32) -> Result<Tag, String> {
        use Direction::{PingPong, PingPongReverse, Reverse};
        let Self { name, from, to, direction, repeat } = self;
        if from > to || to > last_frame {
            return Err(format!(
                "the tag {name:?} runs from frame {from} to {to}, but the frames are 0 to {last_frame}"
            ));
        }
        let playback = Playback {
            is_reversed: matches!(direction, Reverse | PingPongReverse),
            is_ping_pong: matches!(direction, PingPong | PingPongReverse),
            passes: (repeat > 0).then_some(repeat),
        };
        Ok(Tag { name, tagged: TagFrames { first: from, frames: to - from + 1, playback } })
    }
}

/// Aseprite writes the count as a string, and other exporters as a number.
fn repeat_count<'de, D: Deserializer<'de>>(reader: D) -> Result<u16, D::Error> {
    struct Count;

    impl Visitor<'_> for Count {
        type Value = u16;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a repeat count from 0 to 65535")
        }

        fn visit_u64<E: de::Error>(self, count: u64) -> Result<u16, E> {
            count.try_into().map_err(|_| E::invalid_value(de::Unexpected::Unsigned(count), &self))
        }

        fn visit_str<E: de::Error>(self, count: &str) -> Result<u16, E> {
            count.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(count), &self))
        }
    }

    reader.deserialize_any(Count)
}

/// The frames in the order that tags count them, from either the array form or the hash form.
struct Frames(Vec<ExportedFrame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        reader.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or a hash of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(frame) = array.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut hash: A) -> Result<Self, A::Error> {
        let mut named = Vec::<(String, ExportedFrame)>::new();
        while let Some(entry) = hash.next_entry()? {
            named.push(entry);
        }
        // A formatter that sorts keys puts "hero 10" before "hero 2". Where the names differ only
        // in a number, that number gives the order.
        let first = named.first().map(|(name, _)| around_number(name).0);
        if named.iter().all(|(name, _)| Some(around_number(name).0) == first) {
            named.sort_by_key(|(name, _)| around_number(name).1);
        }
        Ok(Self(named.into_iter().map(|(_, frame)| frame).collect()))
    }
}

/// What comes before and after the last number in a name, and that number.
fn around_number(name: &str) -> ([&str; 2], Option<u32>) {
    let with_number = name.trim_end_matches(|it: char| !it.is_ascii_digit());
    let before = with_number.trim_end_matches(|it: char| it.is_ascii_digit());
    ([before, &name[with_number.len()..]], with_number[before.len()..].parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    const TAGS: &str = r#"[
        {"name": "walk", "from": 0, "to": 2, "direction": "forward"},
        {"name": "nod", "from": 9, "to": 11, "direction": "pingpong_reverse", "repeat": "2"}]"#;

    /// Twelve trimmed frames, of which the tenth lasts three times as long as the others.
    fn frame(at: usize) -> String {
        let duration = if at == 9 { 300 } else { 100 };
        format!(
            r#"{{"frame": {{"x": {}, "y": 0, "w": 10, "h": 12}}, "rotated": false, "trimmed": true,
            "spriteSourceSize": {{"x": 2, "y": 4, "w": 10, "h": 12}},
            "sourceSize": {{"w": 16, "h": 16}}, "duration": {duration}}}"#,
            at * 10
        )
    }

    fn array(tags: &str) -> String {
        let frames = Vec::from_iter((0..12).map(frame)).join(",");
        format!(r#"{{"frames": [{frames}], "meta": {{"frameTags": {tags}}}}}"#)
    }

    fn hash(entries: &[String]) -> String {
        format!(r#"{{"frames": {{{}}}, "meta": {{"frameTags": {TAGS}}}}}"#, entries.join(","))
    }

    fn parsed(json: &str) -> Atlas {
        Atlas::parse(json.as_bytes()).unwrap()
    }

    #[test]
    fn tags_play_their_frames_with_durations_directions_and_repeat_counts() {
        let atlas = parsed(&array(TAGS));
        let shown = |tag: usize| {
            let times = [-1.0, 0.15, 0.25, 0.45, 0.55, 0.65, 9.05];
            times.map(|seconds| atlas.frame_at(atlas.tags[tag].tagged, seconds))
        };
        assert_eq!([0, 1].map(shown), [[0, 1, 2, 1, 2, 0, 0], [11, 10, 9, 9, 10, 11, 11]]);
        assert_eq!([0, 1].map(|tag| atlas.seconds(atlas.tags[tag].tagged)), [0.3, 0.7]);
        let source = [10.0, 0.0, 10.0, 12.0];
        assert_eq!(atlas.frames[1], AtlasFrame { source, size: [16.0; 2], offset: [2.0, 4.0] });
    }

    #[test]
    fn the_hash_form_reads_as_the_array_does_whatever_its_names_and_even_with_sorted_keys() {
        let entries = |name: fn(usize) -> String| {
            Vec::from_iter((0..12).map(|at| format!("{:?}: {}", name(at), frame(at))))
        };
        let mut numbered = entries(|at| format!("hero2 {at}.aseprite"));
        let by_tag = entries(|at| format!("{} {}", ["walk", "nod"][at / 6], at % 6));
        assert_eq!(parsed(&hash(&numbered)), parsed(&array(TAGS)));
        assert_eq!(parsed(&hash(&by_tag)), parsed(&array(TAGS)));
        numbered.sort();
        assert_eq!(parsed(&hash(&numbered)), parsed(&array(TAGS)));
    }

    #[test]
    fn a_byte_order_mark_says_how_the_file_is_encoded() {
        let marked = format!("\u{feff}{}", array(TAGS));
        let utf_16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        for file in [marked.as_bytes(), &utf_16] {
            assert_eq!(Atlas::parse(file), Ok(parsed(&array(TAGS))));
        }
    }

    #[test]
    fn a_sheet_with_no_tags_has_one_animation_of_every_frame() {
        let atlas = parsed(&array("[]"));
        assert_eq!((&*atlas.tags[0].name, atlas.seconds(atlas.tags[0].tagged)), ("default", 1.4));
    }

    #[test]
    fn each_mistake_is_named() {
        let good = array(TAGS);
        let mistakes = [
            (good[..100].into(), "EOF while parsing"),
            ("7".into(), "expected an object with frames and meta at line 1"),
            (r#"{"frames": {}}"#.into(), "it has no frames"),
            (good.replace("\"to\": 11", "\"to\": 12"), "\"nod\" runs from frame 9 to 12"),
            (good.replace("\"from\": 0", "\"from\": 3"), "\"walk\" runs from frame 3 to 2"),
            (good.replace("forward", "sideways"), "unknown variant `sideways`"),
            (good.replace("\"2\"", "\"often\""), "a repeat count from 0 to 65535"),
            (good.replace("\"rotated\": false", "\"rotated\": true"), "frame 0 is rotated"),
            (good.replace("300", "-1"), "invalid value: integer `-1`"),
        ];
        for (json, expected) in mistakes {
            let error = Atlas::parse(String::as_bytes(&json)).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
        let outside = "frame 11 is outside the image, which is 119 by 12 pixels";
        let fits = [120.0, 119.0].map(|width| parsed(&good).check_fit([width, 12.0]));
        assert_eq!(fits, [Ok(()), Err(outside.into())]);
    }
}
