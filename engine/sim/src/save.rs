//! Progress that outlives a world: its types, their versions, and its packed form.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{PlayerId, limits, pack, printable, text};

/// How much of a decoder's error is repeated, since it may quote the save.
const REASON_CHARS: usize = 200;

/// Progress that the host keeps for a room or for a player. It is stored by field name, in at most
/// [`SAVE_BYTES`](crate::limits::SAVE_BYTES).
///
/// A game names its types in [`Game::SAVES`](crate::Game::SAVES). The rules read a save from the
/// [`Frame`](crate::Frame) into their state, and store a new value through
/// [`Signals`](crate::Signals).
///
/// ```
/// # use ledgehop_sim::*;
/// # use serde::{Deserialize, Serialize};
/// # use std::collections::BTreeMap;
/// #[derive(Clone, Default, Serialize, Deserialize)]
/// struct Bank {
///     gems: u32,
/// }
///
/// impl Save for Bank {}
///
/// struct Mine;
///
/// impl Game for Mine {
///     type State = BTreeMap<PlayerId, Bank>;
///     type Signal = ();
///     const NAME: &str = "mine";
///     const SAVES: Saves = Saves::NONE.player::<Bank>();
///     # fn load(_: &Config) -> Result<Self, LoadError> { Ok(Self) }
///     # fn start(&self, _: u64) -> Self::State { BTreeMap::new() }
///
///     fn step(&self, banks: &mut Self::State, frame: &Frame, signals: &mut Signals<()>) {
///         for event in &frame.events {
///             match *event {
///                 Event::Join { player, .. } => {
///                     banks.insert(player, frame.player_save(player).unwrap_or_default());
///                 }
///                 Event::Leave { player } => drop(banks.remove(&player)),
///                 _ => {}
///             }
///         }
///         for (&player, bank) in banks {
///             if frame.input(player).held(Button::DOWN) {
///                 bank.gems += 1;
///                 signals.save_player(player, bank);
///             }
///         }
///     }
/// }
///
/// let ada = PlayerId(1);
/// let mut runner = MatchRunner::new(Rules::of::<Mine>(), None, None, 7)?;
/// runner.add_player(ada, 0);
/// runner.set_player_save(ada, &Bank { gems: 40 });
/// runner.set_input(ada, Input::default().with(Button::DOWN, true));
/// runner.step()?;
/// assert_eq!(runner.player_save::<Bank>(ada).unwrap().gems, 41);
/// # Ok::<(), LoadError>(())
/// ```
pub trait Save: Serialize + DeserializeOwned {
    /// Raise it whenever the type changes. A program never reads or overwrites a save of a higher
    /// version than its own.
    const VERSION: u32 = 1;

    /// Converts a save of a lower version. By default it is read as this type, which is enough if
    /// the new fields have `#[serde(default)]`. Like a step, it must depend only on its argument.
    ///
    /// # Errors
    /// Why the save cannot be converted. It is then reported and left as it is.
    fn migrate(old: &PackedSave) -> Result<Self, String> {
        old.read()
    }
}

/// A [`Save`] as it is stored and sent. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "PackedFields", into = "PackedFields")]
pub struct PackedSave {
    version: u32,
    data: Arc<[u8]>,
}

#[derive(Serialize, Deserialize)]
struct PackedFields {
    version: u32,
    data: ByteBuf,
}

impl From<PackedFields> for PackedSave {
    fn from(fields: PackedFields) -> Self {
        Self::from_bytes(fields.version, &fields.data)
    }
}

impl From<PackedSave> for PackedFields {
    fn from(save: PackedSave) -> Self {
        Self { version: save.version, data: save.data.to_vec().into() }
    }
}

impl PackedSave {
    /// Packs `save`.
    pub fn new<T: Save>(save: &T) -> Self {
        Self::from_bytes(T::VERSION, &pack::encode(save))
    }

    /// The save that has this [version](PackedSave::version) and these [bytes](PackedSave::bytes).
    pub fn from_bytes(version: u32, bytes: &[u8]) -> Self {
        Self { version, data: bytes.into() }
    }

    /// The [`Save::VERSION`] that it was packed with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Its value, as MessagePack.
    pub fn bytes(&self) -> &[u8] {
        &self.data
    }

    /// Reads the value as a `T`, whatever its version. [`Save::migrate`] reads an older type with this.
    ///
    /// # Errors
    /// If the value does not have the fields of a `T`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, String> {
        pack::decode(&self.data)
    }

    /// Reads the value as a `T`, and migrates it if its version is lower.
    ///
    /// # Errors
    /// If it is too large, has a higher version, or cannot be read or migrated.
    pub fn unpack<T: Save>(&self) -> Result<T, String> {
        self.check_limits(T::VERSION)?;
        let value = if self.version == T::VERSION { self.read() } else { T::migrate(self) };
        value.map_err(|why| unreadable(&why))
    }

    fn check_limits(&self, known_version: u32) -> Result<(), String> {
        let (version, bytes, most) = (self.version, self.data.len(), limits::SAVE_BYTES);
        if version > known_version {
            return Err(format!(
                "it has version {version}, and this program reads up to {known_version}; update it"
            ));
        }
        if bytes > most {
            return Err(format!("it has {bytes} bytes, and a save has at most {most}"));
        }
        Ok(())
    }
}

fn unreadable(why: &str) -> String {
    format!("its value cannot be read: {}", printable(&text::cut(why, REASON_CHARS)))
}

/// Says whether a packed save can be unpacked as one of a game's types.
type SaveCheck = fn(&PackedSave) -> Result<(), String>;

/// The types that a game saves, for [`Game::SAVES`](crate::Game::SAVES). An example is
/// `Saves::NONE.room::<Run>().player::<Bank>()`.
#[derive(Clone, Copy, Debug)]
pub struct Saves {
    room: Option<SaveCheck>,
    player: Option<SaveCheck>,
}

impl Saves {
    /// Nothing is saved.
    pub const NONE: Self = Self { room: None, player: None };

    /// The same, with a `T` for the room.
    #[must_use]
    pub const fn room<T: Save>(self) -> Self {
        Self { room: Some(|save| save.unpack::<T>().map(drop)), ..self }
    }

    /// The same, with a `T` for each player.
    #[must_use]
    pub const fn player<T: Save>(self) -> Self {
        Self { player: Some(|save| save.unpack::<T>().map(drop)), ..self }
    }

    /// Whether the game saves anything.
    pub fn any(&self) -> bool {
        self.has(SaveKind::Room) || self.has(SaveKind::Player)
    }

    /// Whether the game has saves of this kind.
    pub fn has(&self, kind: SaveKind) -> bool {
        self.check_of(kind).is_some()
    }

    /// Checks that the rules can read `save`.
    ///
    /// # Errors
    /// If the game has no saves of this kind, or as for [`PackedSave::unpack`].
    pub fn check(&self, kind: SaveKind, save: &PackedSave) -> Result<(), String> {
        self.check_of(kind).ok_or("Game::SAVES names no type for it")?(save)
    }

    fn check_of(&self, kind: SaveKind) -> Option<SaveCheck> {
        match kind {
            SaveKind::Room => self.room,
            SaveKind::Player => self.player,
        }
    }
}

/// Which of a game's two types a save has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SaveKind {
    /// A room's progress.
    Room,
    /// A player's progress.
    Player,
}

/// Whose progress a save holds, among those in one room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SaveOwner {
    /// The room's.
    Room,
    /// This player's.
    Player(PlayerId),
}

impl SaveOwner {
    /// The kind of save that it has.
    pub fn kind(self) -> SaveKind {
        match self {
            Self::Room => SaveKind::Room,
            Self::Player(_) => SaveKind::Player,
        }
    }
}

/// Saves by their owners.
pub type SaveSet = BTreeMap<SaveOwner, PackedSave>;

/// The save of `owner`, if there is one and it is a `T`.
pub(crate) fn unpack_from<T: Save>(saves: &SaveSet, owner: SaveOwner) -> Option<T> {
    saves.get(&owner)?.unpack().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Purse {
        coins: u32,
    }

    impl Save for Purse {}

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Bank {
        gems: u32,
    }

    impl Save for Bank {
        const VERSION: u32 = 2;

        fn migrate(old: &PackedSave) -> Result<Self, String> {
            Ok(Self { gems: old.read::<Purse>()?.coins / 10 })
        }
    }

    #[test]
    fn an_older_save_is_migrated_and_a_newer_one_is_refused() {
        assert_eq!(PackedSave::new(&Purse { coins: 70 }).unpack(), Ok(Bank { gems: 7 }));
        let newer = PackedSave::new(&Bank { gems: 7 });
        assert_eq!(newer.unpack(), Ok(Bank { gems: 7 }));
        let why = "it has version 2, and this program reads up to 1; update it";
        assert_eq!(Saves::NONE.room::<Purse>().check(SaveKind::Room, &newer), Err(why.into()));
    }

    #[test]
    fn a_save_that_is_garbled_too_large_or_of_no_declared_kind_is_refused() {
        let saves = Saves::NONE.player::<Purse>();
        let why = |kind, bytes: &[u8]| saves.check(kind, &PackedSave::from_bytes(1, bytes));
        let sound = pack::encode(&Purse { coins: 1 });
        assert_eq!(why(SaveKind::Player, &sound), Ok(()));
        assert!(why(SaveKind::Room, &sound).unwrap_err().contains("Game::SAVES"));
        assert!(why(SaveKind::Player, &sound[..3]).unwrap_err().contains("cannot be read"));
        let large = vec![0; limits::SAVE_BYTES + 1];
        assert!(why(SaveKind::Player, &large).unwrap_err().contains("at most 8192"));
    }
}
