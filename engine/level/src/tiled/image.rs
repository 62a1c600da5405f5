//! Where a tileset, tile or image layer gets its picture.

use std::cell::OnceCell;
use std::path::Path;

use super::data::base64_bytes;
use crate::error::Result;
use crate::images::{ColourKey, Image};
use crate::loader::Loader;
use crate::text::colour;
use crate::tree::{Node, TEXT};

pub(super) struct ImageSource {
    location: Location,
    key: ColourKey,
    /// The size that the editor recorded, which still lays out tiles if the image is missing.
    pub(super) declared_px: Option<[u32; 2]>,
    loaded: OnceCell<Option<Image>>,
}

enum Location {
    File(String),
    Base64(String),
}

impl ImageSource {
    pub(super) fn read(owner: &Node) -> Result<Option<Self>> {
        let Some(image) = owner.get("image") else { return Ok(None) };
        let (node, [source, key, width, height]) = if image.is_record() {
            (image, ["source", "trans", "width", "height"])
        } else {
            (owner, ["image", "transparentcolor", "imagewidth", "imageheight"])
        };
        let embedded = node.get("data").and_then(|data| data.text(TEXT));
        let location = match (node.text(source), embedded) {
            (Some(uri), _) if uri.starts_with("data:") => {
                Location::Base64(uri.split_once(',').unwrap_or_default().1.to_owned())
            }
            (Some(reference), _) => Location::File(reference.to_owned()),
            (None, Some(text)) => Location::Base64(text.to_owned()),
            (None, None) => return Ok(None),
        };
        let size = node.point([width, height], 0.0)?.map(|side| side as u32);
        let declared_px = Some(size).filter(|size| !size.contains(&0));
        let key = node.text(key).and_then(colour);
        Ok(Some(Self { location, key, declared_px, loaded: OnceCell::new() }))
    }

    /// The image, if it has been loaded already.
    pub(super) fn loaded(&self) -> Option<Image> {
        self.loaded.get().copied().flatten()
    }

    /// The image, as named by the file `referrer`.
    pub(super) fn load(&self, referrer: &Path, loader: &mut Loader) -> Result<Option<Image>> {
        if let Some(&image) = self.loaded.get() {
            return Ok(image);
        }
        let image = match &self.location {
            Location::File(reference) => loader.image(referrer, reference, self.key)?,
            Location::Base64(text) => {
                let added = base64_bytes(text).and_then(|bytes| loader.images.add(bytes, self.key));
                loader.warn_if_unusable(added.map_err(|error| error.in_file(referrer)))?
            }
        };
        Ok(*self.loaded.get_or_init(|| image))
    }
}
