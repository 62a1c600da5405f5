//! Turns a press, a drag and a release into edits.

use ledgehop_game::sketch::{Block, Cell, Edit, EditSession, Fixture, FixtureKind};

use super::tool::Tool;

/// An error is why an edit could not be made.
pub(super) type Outcome = Result<(), String>;

struct Stroke {
    tool: Tool,
    start: Cell,
    last: Cell,
}

#[derive(Default)]
pub(super) struct ToolState {
    stroke: Option<Stroke>,
    /// The cell of the fixture that was last placed or picked.
    selected: Option<Cell>,
}

impl ToolState {
    pub(super) fn selection(&self, edits: &EditSession) -> Option<Fixture> {
        anchored_at(self.selected?, edits)
    }

    /// The fixture that is being dragged, where it would land.
    pub(super) fn dragged(&self, edits: &EditSession) -> Option<Fixture> {
        let Stroke { start, last, .. } = self.stroke.as_ref().filter(|it| it.tool == Tool::Move)?;
        let mut fixture = self.selection(edits)?;
        fixture.cell = [0, 1]
            .map(|axis| last[axis].saturating_sub(start[axis].saturating_sub(fixture.cell[axis])));
        Some(fixture)
    }

    pub(super) fn press(&mut self, tool: Tool, cell: Cell, edits: &mut EditSession) -> Outcome {
        let there = edits.sketch().fixture_at(cell).cloned();
        // An erasing stroke removes only fixtures if it starts on one, and otherwise only blocks.
        let tool =
            if tool == Tool::Erase && there.is_none() { Tool::Paint(Block::Air) } else { tool };
        self.stroke = Some(Stroke { tool, start: cell, last: cell });
        edits.end_step();
        match tool {
            Tool::Place(kind) => self.place(kind, cell, edits),
            Tool::Move => {
                self.selected = there.map(|fixture| fixture.cell);
                Ok(())
            }
            Tool::Link => self.link(there, edits),
            Tool::Path => self.extend_path(cell, there, edits),
            _ => self.apply_to(tool, cell, edits),
        }
    }

    pub(super) fn drag(&mut self, to: Cell, edits: &mut EditSession) -> Outcome {
        let Some(stroke) = &mut self.stroke else { return Ok(()) };
        let from = std::mem::replace(&mut stroke.last, to);
        let tool = stroke.tool;
        line(from, to).try_for_each(|cell| self.apply_to(tool, cell, edits))
    }

    pub(super) fn release(&mut self, edits: &mut EditSession) -> Outcome {
        let dragged = self.dragged(edits);
        self.stroke = None;
        dragged.map_or(Ok(()), |moved| self.change(edits, |fixture| *fixture = moved))
    }

    /// Cancels the move that is under way, or else undoes the last step.
    pub(super) fn undo(&mut self, edits: &mut EditSession) -> Outcome {
        if self.cancel_stroke(edits) { Ok(()) } else { edits.undo() }
    }

    /// Cancels the move that is under way, or else redoes the last step that was undone.
    pub(super) fn redo(&mut self, edits: &mut EditSession) -> Outcome {
        if self.cancel_stroke(edits) { Ok(()) } else { edits.redo() }
    }

    /// Ends any stroke, since its further edits would clear what can be redone. True if it was
    /// moving a fixture, which then stays where it was.
    fn cancel_stroke(&mut self, edits: &EditSession) -> bool {
        let was_moving = self.dragged(edits).is_some();
        self.stroke = None;
        was_moving
    }

    /// Changes the selected fixture, if there is one.
    pub(super) fn change(
        &mut self,
        edits: &mut EditSession,
        change: impl FnOnce(&mut Fixture),
    ) -> Outcome {
        let Some(old) = self.selection(edits) else { return Ok(()) };
        let mut new = old.clone();
        change(&mut new);
        let cell = new.cell;
        edits.edit(Edit::Swap(Some(old), Some(new)))?;
        self.selected = Some(cell);
        Ok(())
    }

    /// What a tool does to each cell that it is dragged over.
    fn apply_to(&mut self, tool: Tool, cell: Cell, edits: &mut EditSession) -> Outcome {
        let there = edits.sketch().fixture_at(cell).cloned();
        match tool {
            Tool::Paint(block) => edits.edit(Edit::Paint { block, over: None, cells: vec![cell] }),
            Tool::Erase => edits.edit(Edit::Swap(there, None)),
            Tool::Place(FixtureKind::Coin) if there.is_none() => {
                self.place(FixtureKind::Coin, cell, edits)
            }
            _ => Ok(()),
        }
    }

    fn place(&mut self, kind: FixtureKind, cell: Cell, edits: &mut EditSession) -> Outcome {
        let there = anchored_at(cell, edits);
        self.selected = Some(cell);
        if there.as_ref().is_some_and(|fixture| fixture.kind == kind) {
            return Ok(());
        }
        edits.edit(Edit::Swap(there, Some(Fixture::new(kind, cell))))
    }

    fn link(&mut self, there: Option<Fixture>, edits: &mut EditSession) -> Outcome {
        let second =
            there.filter(|it| it.kind.links()).ok_or("only plates and doors can be linked")?;
        let Some(first) =
            self.selection(edits).filter(|it| it.kind.links() && it.kind != second.kind)
        else {
            self.selected = Some(second.cell);
            return Ok(());
        };
        // If the plate or the door has a link already, both get that, so that several can be joined.
        let is_spare = |link: &u8| edits.sketch().fixtures().iter().all(|it| it.link != *link);
        let own = [first.link, second.link].into_iter().find(|&link| link != 0);
        let link = own.or((1..=u8::MAX).find(is_spare)).unwrap_or(0);
        self.change(edits, |fixture| fixture.link = link)?;
        self.selected = Some(second.cell);
        self.change(edits, |fixture| fixture.link = link)?;
        self.selected = None;
        Ok(())
    }

    fn extend_path(
        &mut self,
        cell: Cell,
        there: Option<Fixture>,
        edits: &mut EditSession,
    ) -> Outcome {
        let walker = self.selection(edits).filter(|it| it.kind.travels());
        match (there.filter(|it| it.kind.travels()), walker) {
            (Some(picked), Some(walker)) if picked == walker => {
                self.change(edits, |it| it.path.clear())
            }
            (Some(picked), _) => {
                self.selected = Some(picked.cell);
                Ok(())
            }
            (None, Some(walker)) => {
                // The middle of a lift goes to the cell, and a path is measured from its left end.
                let middle = [
                    i16::from(walker.cell[0]) + i16::from((walker.size()[0] - 1) / 2),
                    walker.cell[1].into(),
                ];
                self.change(edits, |it| {
                    it.path.push([0, 1].map(|axis| i16::from(cell[axis]) - middle[axis]))
                })
            }
            (None, None) => Err("pick a lift or an enemy first".into()),
        }
    }
}

/// The fixture whose own cell this is, and not one that only covers it.
fn anchored_at(cell: Cell, edits: &EditSession) -> Option<Fixture> {
    edits.sketch().fixture_at(cell).filter(|it| it.cell == cell).cloned()
}

/// The cells after `from`, up to `to`.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
    (1..=steps).map(move |step| {
        let share = f32::from(step) / f32::from(steps);
        [0, 1].map(|axis| {
            (f32::from(from[axis]) * (1.0 - share) + f32::from(to[axis]) * share).round() as u8
        })
    })
}

#[cfg(test)]
mod tests {
    use ledgehop_game::sketch::Sketch;

    use super::*;

    fn draw(strokes: &[(Tool, Cell, Cell)]) -> EditSession {
        let mut edits = EditSession::default();
        let mut tools = ToolState::default();
        for &(tool, from, to) in strokes {
            tools.press(tool, from, &mut edits).unwrap();
            tools.drag(to, &mut edits).unwrap();
            tools.release(&mut edits).unwrap();
        }
        edits
    }

    fn click(tool: Tool, cell: Cell) -> (Tool, Cell, Cell) {
        (tool, cell, cell)
    }

    #[test]
    fn a_quick_stroke_leaves_no_gaps_and_is_undone_at_once() {
        let mut edits = draw(&[(Tool::Paint(Block::Ledge), [10, 8], [20, 8])]);
        assert!((10..=20).all(|x| edits.sketch().block([x, 8]) == Some(Block::Ledge)));
        edits.undo().unwrap();
        assert_eq!(**edits.sketch(), Sketch::default());
    }

    #[test]
    fn undo_during_a_move_cancels_the_move_and_leaves_the_history_whole() {
        let mut edits = draw(&[click(Tool::Place(FixtureKind::Coin), [10, 8])]);
        let with_coin = edits.sketch().clone();
        let mut tools = ToolState::default();
        tools.press(Tool::Move, [37, 3], &mut edits).unwrap();
        tools.drag([30, 9], &mut edits).unwrap();
        tools.undo(&mut edits).unwrap();
        tools.drag([29, 9], &mut edits).unwrap();
        tools.release(&mut edits).unwrap();
        assert_eq!(*edits.sketch(), with_coin);
        tools.undo(&mut edits).unwrap();
        assert_eq!(**edits.sketch(), Sketch::default());
        tools.redo(&mut edits).unwrap();
        assert_eq!(*edits.sketch(), with_coin);
    }

    #[test]
    fn a_stroke_that_is_undone_while_it_is_drawn_ends_and_can_be_redone() {
        let mut edits = EditSession::default();
        let mut tools = ToolState::default();
        tools.press(Tool::Paint(Block::Ledge), [10, 8], &mut edits).unwrap();
        tools.undo(&mut edits).unwrap();
        tools.drag([11, 8], &mut edits).unwrap();
        tools.redo(&mut edits).unwrap();
        assert_eq!(
            [10, 11].map(|x| edits.sketch().block([x, 8])),
            [Block::Ledge, Block::Air].map(Some)
        );
    }

    #[test]
    fn things_are_moved_linked_given_paths_and_erased() {
        use FixtureKind::{Coin, Door, Lift, Plate};
        let edits = draw(&[
            click(Tool::Place(Lift), [10, 8]),
            click(Tool::Path, [16, 10]),
            (Tool::Move, [11, 8], [13, 9]),
            click(Tool::Place(Plate), [20, 3]),
            click(Tool::Place(Door), [25, 3]),
            click(Tool::Move, [30, 10]),
            click(Tool::Link, [20, 3]),
            click(Tool::Link, [25, 5]),
            (Tool::Place(Coin), [10, 15], [13, 15]),
            (Tool::Erase, [11, 15], [13, 15]),
        ]);
        let at =
            |cell| edits.sketch().fixture_at(cell).map(|it| (it.kind, it.link, it.path.clone()));
        let expected = [
            Some((Lift, 0, vec![[5, 2]])),
            Some((Plate, 1, vec![])),
            Some((Door, 1, vec![])),
            Some((Coin, 0, vec![])),
            None,
        ];
        assert_eq!([[12, 9], [20, 3], [25, 3], [10, 15], [12, 15]].map(at), expected);
    }
}
