//! A draft into a level.
//!
//! `plan` reads the labels, `judge` settles what they leave in doubt, and `assemble` places everything:
//! in the map's own coordinates, and shifted to the origin at the end.

mod assemble;
mod backdrops;
mod builder;
mod describe;
mod evidence;
mod exits;
mod gallery;
mod greybox;
mod grids;
mod guess;
mod judge;
mod lookup;
mod objects;
mod paths;
mod plan;
mod reading;
mod scale;
mod sheets;
mod showing;
mod spawns;
mod survey;
mod terrain;

use self::assemble::Source;
pub(crate) use self::plan::Plan;
use crate::Level;
use crate::draft::Draft;
use crate::error::Result;
use crate::loader::Loader;
use crate::meaning::SideFile;

/// The level, the images that it uses, and what each layer was taken to hold.
pub(crate) fn build(
    draft: &Draft,
    side_file: &SideFile,
    loader: &mut Loader,
) -> Result<(Level, Vec<Vec<u8>>, Vec<Plan>)> {
    let labelled = plan::plan(draft, side_file, &mut loader.report);
    let source = Source { draft, side_file, plans: &labelled };
    let reading = judge::best_reading(source, loader);
    let mut plans = source.decide(&reading, &mut loader.report);
    let built = source.assemble(&reading, &mut plans, loader)?;
    Ok((built.level, built.images, plans))
}
