//! The steps of reading that all formats share.

pub(super) mod batch;
pub(super) mod candidate;
pub(super) mod facts;
pub(super) mod line_kind;
pub(super) mod lines;
pub(super) mod loader;
mod mistaken;
pub(super) mod pen;
pub(super) mod recognise;
mod source;
pub(super) mod split;
pub(super) mod states;
pub(super) mod text;
pub(super) mod typed;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::{apgcode, life, macrocell, mcell, picture, rle, section, sheet};
use crate::pattern::Notes;
use crate::store::Store;
use crate::tree::Tree;
use crate::{Error, ErrorKind, Grid, Result, Rule};
use facts::{Facts, Placement, Reading};
use lines::Lines;
use pen::Pen;
use recognise::recognise;
use source::Source;

/// How a text is written, and so which reader takes it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Rle,
    Macrocell,
    Life,
    MCell,
    Apgcode,
    Sheet,
    Picture,
    /// A picture whose marks may have counts.
    Dblife,
}

/// What a file turned out to say besides its cells.
pub(super) struct Found {
    pub rule: Rule,
    pub written_rule: Option<String>,
    pub generation: BigUint,
    pub notes: Notes,
    pub warnings: Vec<String>,
    pub another_pattern: Option<u64>,
    pub run_lines: Vec<String>,
}

/// Reads the cells to where they belong.
///
/// What they mean may show only later, in a table that follows them. Then the file is read again.
pub(super) fn read(
    source: &Source<'_>,
    store: &mut Store,
    reading: &mut Reading,
) -> Result<(Tree, Found)> {
    let has_states = reading
        .forced_rule
        .as_ref()
        .is_some_and(|rule| rule.states() > 2);
    let recognised = Lines::scan(source, store.allowance(), |lines| {
        recognise(lines, has_states)
    })?;
    let Some((syntax, first_line)) = recognised else {
        return Err(Error::invalid(
            "the input is empty or has only comments; an empty pattern is written `!`",
        ));
    };
    let find_section = |store: &Store, room| {
        let is_on_top = syntax != Syntax::Rle;
        Lines::scan(source, store.allowance(), |lines| {
            section::find(lines, is_on_top, room)
        })
    };
    let has_own_rule = reading.forced_rule.is_none();
    if has_own_rule && matches!(syntax, Syntax::Macrocell | Syntax::MCell) {
        reading.search.section = find_section(store, reading.search.room)?;
    }
    loop {
        let mut facts = Facts::new(reading, first_line);
        let outcome = draw_cells(source, syntax, first_line, store, &mut facts)
            .and_then(|tree| Ok((tree, facts.rule()?.0)));
        let is_invalid =
            (outcome.as_ref()).is_err_and(|error| error.kind() == ErrorKind::InvalidInput);
        if has_own_rule
            && syntax == Syntax::Rle
            && reading.search.section.is_none()
            && (is_invalid || facts.has_section)
            && let Some(section) = find_section(store, reading.search.room)?
        {
            reading.search.section = Some(section);
        } else {
            let (tree, rule) = outcome?;
            if let Some(section) = &reading.search.section
                && has_own_rule
                && section.has_transitions()
                && !facts.names_own_table()
            {
                facts.warn(format!(
                    "the table of {:.60} is ignored, as the rule is {rule:.120}",
                    section.title()
                ));
            }
            let rule = if reading.without_grid {
                rule.unbounded()
            } else {
                rule
            };
            let tree = place(store, tree, &facts.placement, rule.grid())?;
            let found = Found {
                rule,
                written_rule: facts.written_rule(),
                generation: facts.generation,
                notes: facts.notes,
                warnings: facts.warnings,
                another_pattern: facts.another_pattern,
                run_lines: facts.run_lines,
            };
            return Ok((tree, found));
        }
    }
}

fn draw_cells(
    source: &Source<'_>,
    syntax: Syntax,
    first_line: u64,
    store: &mut Store,
    facts: &mut Facts<'_>,
) -> Result<Tree> {
    facts.warn_of_title = matches!(syntax, Syntax::Picture | Syntax::Dblife | Syntax::Sheet);
    let memory = store.allowance();
    let mut draw = |reader: &dyn Fn(&mut Lines<'_>, &mut Pen, &mut Facts<'_>) -> Result<()>| {
        let mut pen = Pen::new(store);
        Lines::scan(source, store.allowance(), |lines| {
            reader(lines, &mut pen, facts)
        })?;
        pen.finish(store)
    };
    match syntax {
        Syntax::Rle => draw(&rle::read),
        Syntax::Life => draw(&life::read),
        Syntax::Apgcode => draw(&apgcode::read),
        Syntax::Sheet => draw(&sheet::read),
        Syntax::Picture | Syntax::Dblife => {
            let style_of = |lines: &mut Lines<'_>| picture::Style::of(lines, first_line);
            let style = Lines::scan(source, memory, style_of)?;
            let may_count = syntax == Syntax::Dblife;
            draw(&|lines, pen, facts| picture::read(lines, &style, may_count, pen, facts))
        }
        Syntax::Macrocell => {
            Lines::scan(source, memory, |lines| macrocell::read(lines, store, facts))
        }
        Syntax::MCell => Lines::scan(source, memory, |lines| mcell::read(lines, store, facts)),
    }
}

/// Moves the cells to where the file puts them.
fn place(
    store: &mut Store,
    tree: Tree,
    placement: &Placement,
    grid: Option<&Grid>,
) -> Result<Tree> {
    let (x, y) = match (placement, grid) {
        (Placement::Shifted((x, y)), _) => return tree.translate(store, &x.to_big(), &y.to_big()),
        (Placement::Exact, _) | (_, None) => return Ok(tree),
        (&Placement::Boxed { width, height }, Some(grid)) => grid.place(width, height),
        (Placement::Loose, Some(grid)) => {
            let Some(rect) = tree.bounding_box(store) else {
                return Ok(tree);
            };
            let size = |end: BigInt| end.to_u64().unwrap_or(u64::MAX);
            grid.place(
                size(rect.x() + rect.width()),
                size(rect.y() + rect.height()),
            )
        }
    };
    tree.translate(store, &x.into(), &y.into())
}
