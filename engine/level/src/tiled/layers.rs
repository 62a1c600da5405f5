//! Groups, tile layers, object layers and image layers.

use std::path::Path;
use std::rc::Rc;

use super::image::ImageSource;
use super::numbering::Tilesets;
use super::templates::Templates;
use super::{grid, labels};
use crate::error::Result;
use crate::geometry::{add, mul};
use crate::limits::{MAX_LAYERS, Quota};
use crate::loader::Loader;
use crate::raw::{LayerStyle, RawContent, RawLayer, RawTile};
use crate::text::{colour, quoted};
use crate::tree::Node;

/// Flattens a map's tree of groups into a list of layers.
struct LayerTree<'a, 'b> {
    path: &'a Path,
    is_infinite: bool,
    tilesets: Tilesets,
    loader: &'a mut Loader<'b>,
    templates: Templates,
    layers_and_groups: Quota,
    layers: Vec<RawLayer>,
}

/// The layers of the map at `path`, back to front.
pub(super) fn read(
    root: &Node,
    path: &Path,
    tilesets: Tilesets,
    loader: &mut Loader,
) -> Result<Vec<RawLayer>> {
    let mut tree = LayerTree {
        path,
        is_infinite: root.flag("infinite")? == Some(true),
        tilesets,
        loader,
        templates: Templates::default(),
        layers_and_groups: Quota::new(MAX_LAYERS, "layers"),
        layers: Vec::new(),
    };
    tree.read_layers(root, &LayerStyle::default())?;
    tree.tilesets.add_spare_tiles(tree.loader)?;
    Ok(tree.layers)
}

impl LayerTree<'_, '_> {
    fn read_layers(&mut self, parent: &Node, inherited: &LayerStyle) -> Result<()> {
        let listed =
            parent.list("layers").iter().map(|node| (node.text("type").unwrap_or(""), node));
        let elements = parent.children().iter().map(|node| (&*node.key, node));
        let elements = elements.filter(|(tag, _)| tag.ends_with("layer") || tag.ends_with("group"));
        for (kind, node) in listed.chain(elements) {
            self.read_layer(kind, node, inherited).map_err(|error| error.at_line(node.line))?;
        }
        Ok(())
    }

    fn read_layer(&mut self, kind: &str, node: &Node, inherited: &LayerStyle) -> Result<()> {
        self.layers_and_groups.spend(1)?;
        let Self { path, tilesets, templates, loader, .. } = self;
        let mut style = read_style(node, inherited)?;
        loader.memory.spend(style.labels.iter().map(|labels| labels.bytes()).sum())?;
        let name = quoted(style.name());
        if let Some(mode) = node.text("mode").filter(|&mode| mode != "normal") {
            loader.report.ignore(format!("blend mode {} of layer {name}", quoted(mode)));
        }
        let content = match kind {
            "group" => return self.read_layers(node, &style),
            "layer" | "tilelayer" => {
                RawContent::Grid(grid::read(node, self.is_infinite, tilesets, loader)?)
            }
            "objectgroup" => {
                let objects = node.each("objects", "object").map(|object| {
                    let read = templates.instantiate(object, path, tilesets, loader);
                    read.map_err(|error| error.at_line(object.line))
                });
                let objects = objects.collect::<Result<Vec<_>>>()?;
                loader.report.objects += objects.len();
                RawContent::Objects { objects, sort_by_y: node.text("draworder") != Some("index") }
            }
            "imagelayer" => {
                // Before Tiled 0.15 an image layer was placed by x and y.
                if node.get("offsetx").is_none() && node.get("offsety").is_none() {
                    style.offset_px = add(style.offset_px, node.point(["x", "y"], 0.0)?);
                }
                let Some(source) = ImageSource::read(node)? else { return Ok(()) };
                let Some(image) = source.load(path, loader)? else { return Ok(()) };
                let tile = loader.add_tile(RawTile::whole_image(image))?;
                let repeat = [node.flag("repeatx")?, node.flag("repeaty")?];
                RawContent::Image { tile, repeat: repeat.map(|flag| flag == Some(true)) }
            }
            other => {
                loader.report.ignore(format!("layer {name} of unknown type {}", quoted(other)));
                return Ok(());
            }
        };
        self.layers.push(RawLayer { style, content });
        Ok(())
    }
}

fn read_style(node: &Node, group: &LayerStyle) -> Result<LayerStyle> {
    let tint = node.text("tintcolor").and_then(colour).unwrap_or([255; 4]);
    let mut tint =
        [0, 1, 2, 3].map(|channel| group.tint[channel] * f64::from(tint[channel]) / 255.0);
    tint[3] *= node.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
    let parallax = mul(group.parallax, node.point(["parallaxx", "parallaxy"], 1.0)?);
    Ok(LayerStyle {
        labels: group.labels.iter().cloned().chain([Rc::new(labels::read(node)?)]).collect(),
        visible: group.visible && node.flag("visible")? != Some(false),
        offset_px: add(group.offset_px, node.point(["offsetx", "offsety"], 0.0)?),
        parallax: parallax.map(|factor| factor.clamp(-1000.0, 1000.0)),
        tint,
        ..LayerStyle::default()
    })
}
