//! Which files on disk a map may use.
//!
//! What a map uses is sent to every player, and the map may be a stranger's. So its project follows
//! from where it lies, and nothing that is written in a file can widen it. Links are resolved first.

use std::io;
use std::path::{Component, Path, PathBuf, Prefix};
use std::sync::{LazyLock, PoisonError, RwLock};

use directories::{BaseDirs, UserDirs};

use crate::error::Error;
use crate::files::{self, OutsideProject};
use crate::meaning::SideFile;
use crate::text::{is_listed, normalise};

/// A folder with one of these names holds a project's maps, so the project is its parent.
const MAP_FOLDERS: &str = "map level tilemap tiledmap tiled ldtk tmx world room stage scene";
/// A folder with one of these names holds a game's art.
const ART_FOLDERS: &str = "tileset tile sprite spritesheet atlas texture art gfx graphic asset";
/// A folder with one of these names holds files that have nothing to do with each other.
const GENERAL_FOLDERS: &str = "download desktop document picture photo onedrive dropbox tmp temp";

/// It is global because a game's `read_level` is given only a name.
static ALLOWED_FOLDERS: RwLock<Vec<PathBuf>> = RwLock::new(Vec::new());

/// Lets every map that this process imports use the files under `folder`, which are then sent to
/// players. The flag `--allow-folder` calls this.
///
/// # Errors
///
/// If there is no such folder.
pub fn allow_folder(folder: &Path) -> Result<(), Error> {
    let opened = folder.read_dir().and_then(|_| folder.canonicalize());
    let real = opened.map_err(|error| files::unreadable("the folder", &error).in_file(folder))?;
    ALLOWED_FOLDERS.write().unwrap_or_else(PoisonError::into_inner).push(real);
    Ok(())
}

/// Reads the file at `path`, if it is `map`, or in the project of `map`, or in an allowed folder.
pub(crate) fn read(map: &Path, path: &Path) -> io::Result<Vec<u8>> {
    static SYSTEM: LazyLock<SystemFolders> = LazyLock::new(SystemFolders::find);
    if path == map {
        return files::read_from_disk(map);
    }
    let map_folder = files::folder_of(map).canonicalize()?;
    let allowed = ALLOWED_FOLDERS.read().unwrap_or_else(PoisonError::into_inner);
    // Resolving a path on a share contacts that machine, and Windows would offer it the user's login.
    let mut known_shares = allowed.iter().chain([&map_folder]).map(|folder| share_of(folder));
    if share_of(path).is_some() && !known_shares.any(|share| share == share_of(path)) {
        return Err(io::Error::other(OutsideProject { folder: files::folder_of(path).into() }));
    }
    let file = path.canonicalize()?;
    let side_file = SideFile::path_for(&map_folder.join(map.file_name().unwrap_or_default()));
    let is_allowed = allowed.iter().any(|folder| file.starts_with(folder));
    if is_allowed || file == side_file || is_in_project(&file, &map_folder, &SYSTEM) {
        return files::read_from_disk(&file);
    }
    Err(io::Error::other(OutsideProject { folder: files::folder_of(&file).into() }))
}

/// The machine and the share that a Windows network path names.
fn share_of(path: &Path) -> Option<[String; 2]> {
    let Some(Component::Prefix(prefix)) = path.components().next() else { return None };
    let (Prefix::UNC(machine, share) | Prefix::VerbatimUNC(machine, share)) = prefix.kind() else {
        return None;
    };
    Some([machine, share].map(|name| name.to_string_lossy().to_lowercase()))
}

/// Both paths are canonical.
fn is_in_project(file: &Path, map_folder: &Path, system: &SystemFolders) -> bool {
    // A map at the top of a drive has the drive as its folder, and so would have the homes on it.
    let mut entered = file.ancestors().skip(1).take_while(|it| !map_folder.starts_with(it));
    if system.is_home_or_above(map_folder) || entered.any(|folder| system.contains(folder)) {
        return false;
    }
    let parent = map_folder.parent().filter(|_| is_named(map_folder, MAP_FOLDERS));
    let mut roots = [map_folder].into_iter().chain(parent);
    let is_under_root = roots.any(|root| !system.is_general(root) && file.starts_with(root));
    // This is what lets `maps/forest/1.tmx` use `../../tilesets`.
    let mut nearby = map_folder.ancestors().take(3).filter(|it| !system.is_home_or_above(it));
    let is_in_art_folder = nearby.any(|folder| {
        // `Documents/art` may have been unpacked with `Documents/maps`, but not `Documents/castle`.
        let may_be_unpacked_here =
            folder == map_folder || is_under_named(map_folder, folder, MAP_FOLDERS);
        (may_be_unpacked_here || !system.is_general(folder))
            && is_under_named(files::folder_of(file), folder, ART_FOLDERS)
    });
    is_under_root || is_in_art_folder || file.parent() == Some(map_folder)
}

/// Whether `folder` is, or is inside, a child of `parent` that has one of these names.
fn is_under_named(folder: &Path, parent: &Path, names: &str) -> bool {
    folder.ancestors().any(|child| child.parent() == Some(parent) && is_named(child, names))
}

fn is_named(folder: &Path, names: &str) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    is_listed(normalise(&name).as_bytes(), names)
}

/// The folders that belong to the user or the system, and so are no map's project.
struct SystemFolders {
    home: Option<PathBuf>,
    /// Downloads and the like, whose names depend on the user's language.
    general: Vec<PathBuf>,
}

impl SystemFolders {
    fn find() -> Self {
        let mut general = vec![std::env::temp_dir()];
        if let Some(user) = UserDirs::new() {
            let folders =
                [user.download_dir(), user.desktop_dir(), user.document_dir(), user.picture_dir()];
            general.extend(folders.into_iter().flatten().map(PathBuf::from));
        }
        if let Some(base) = BaseDirs::new() {
            let folders = [base.cache_dir(), base.config_dir(), base.data_dir()];
            general.extend(folders.map(PathBuf::from));
        }
        Self {
            home: std::env::home_dir().and_then(|home| home.canonicalize().ok()),
            general: general.iter().filter_map(|folder| folder.canonicalize().ok()).collect(),
        }
    }

    /// Other users' home folders count too, since a server may run under `sudo`.
    fn is_home_or_above(&self, folder: &Path) -> bool {
        let Some(parent) = folder.parent() else { return true };
        let holds_homes = |folder: &Path| {
            ["/home", "/var/home", "/usr/home"].iter().any(|homes| folder == Path::new(homes))
                || folder.ends_with("Users")
        };
        holds_homes(folder)
            || holds_homes(parent)
            || self.home.as_ref().is_some_and(|home| home.starts_with(folder))
    }

    fn contains(&self, folder: &Path) -> bool {
        self.is_home_or_above(folder) || self.general.iter().any(|general| general == folder)
    }

    fn is_general(&self, folder: &Path) -> bool {
        self.contains(folder) || is_named(folder, GENERAL_FOLDERS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Paths are from the home folder.
    fn may_use(map: &str, file: &str) -> bool {
        let home = Path::new("/var/people/ada");
        let general = vec![home.join("Hämtat"), home.join("Firm Drive/Bilder")];
        let system = SystemFolders { home: Some(home.into()), general };
        is_in_project(&home.join(file), home.join(map).parent().unwrap(), &system)
    }

    #[test]
    fn the_usual_layouts_of_a_project_are_inside_it() {
        for (map, file) in [
            ("game/a.tmx", "game/any/where/tiles.png"),
            ("game/maps/a.tmx", "game/tiles.png"),
            ("game/Tiled_Maps/a.tmx", "game/kenney/tiles.png"),
            ("game/forest/a.tmx", "game/tilesets/a.tsx"),
            ("game/maps/forest/a.tmx", "game/tilesets/a.tsx"),
            ("Downloads/a.tmx", "Downloads/tiles.png"),
            ("Downloads/levels/a.tmx", "Downloads/art/sky.png"),
            ("Downloads/maps/forest/a.tmx", "Downloads/tilesets/a.tsx"),
            ("Downloads/game/maps/a.tmx", "Downloads/game/img/tiles.png"),
            ("game/a.tmx", "game/pictures/sky.png"),
        ] {
            assert!(may_use(map, file), "{map} cannot use {file}");
        }
    }

    #[test]
    fn no_place_for_a_map_exposes_the_home_folder_or_its_neighbours() {
        for (map, file) in [
            ("a.tmx", "passport.png"),
            ("a.tmx", "private/passport.png"),
            ("maps/a.tmx", "passport.png"),
            ("maps/a.tmx", "art/portrait.png"),
            ("Downloads/a.tmx", "private/passport.png"),
            ("Downloads/a.tmx", "Downloads/scans/passport.png"),
            ("Downloads/maps/a.tmx", "Downloads/passport.png"),
            ("Hämtat/maps/a.tmx", "Hämtat/passport.png"),
            ("things/cool-map/a.tmx", "things/private/passport.png"),
            ("things/maps/castle/a.tmx", "things/private/passport.png"),
            ("game/maps/a.tmx", "game-secrets/passport.png"),
            ("/var/people/a.tmx", "passport.png"),
            ("/maps/a.tmx", "/etc/passport.png"),
            ("/home/bo/maps/a.tmx", "/home/bo/passport.png"),
            ("/var/home/bo/maps/a.tmx", "/var/home/bo/passport.png"),
            ("/mnt/c/maps/a.tmx", "/mnt/c/Users/bo/passport.png"),
            ("Firm Drive/a.tmx", "Firm Drive/Bilder/passport.png"),
            ("Documents/castle/maps/a.tmx", "Documents/art/portrait.png"),
            ("/mnt/c/Users/bo/a.tmx", "/mnt/c/Users/bo/private/passport.png"),
        ] {
            assert!(!may_use(map, file), "{map} can use {file}");
        }
    }
}
