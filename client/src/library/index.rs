//! When each level was saved, and from which editing session. It is kept in `levels.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// By the name of the level's file. A level that it lacks only has no date.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Index {
    pub(super) files: BTreeMap<String, FileRecord>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FileRecord {
    /// In seconds since 1970.
    pub(super) saved_at: u64,
    /// The [id](ledgehop_game::sketch::SharedLevel::id) that the level had in the room's editor.
    pub(super) session: Option<u32>,
}

#[cfg(test)]
mod tests {
    use ledgehop_net::Stored;

    use super::*;

    #[test]
    fn version_1_opens_whole() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/levels-v1.toml");
        let Index { files } = Stored::open(path.into()).value;
        let records = files.values().map(|record| (record.saved_at, record.session));
        assert_eq!(Vec::from_iter(records), [(1_798_761_600, Some(7)), (1_798_675_200, None)]);
    }
}
