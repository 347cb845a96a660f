//! HashLife in thirty lines: `cargo run --release --example result`.
//!
//! RESULT takes a square of side 2^n, and gives its middle half 2^(n-2) generations later. This
//! writes it out over [`Node`], and checks it against the engine's own.

use std::collections::HashMap;

use hashlife::{Node, Pattern, Result};

fn result(square: &Node, memo: &mut HashMap<Node, Node>) -> Result<Node> {
    if let Some(known) = memo.get(square) {
        return Ok(known.clone());
    }
    // The square as 4×4 grandchildren.
    let quarters = square
        .children()
        .unwrap()
        .map(|quarter| quarter.children().unwrap());
    let part = |x: usize, y: usize| quarters[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2].clone();
    let middle = if square.level() == 2 {
        // They are cells, so the rule gives the middle four, one generation later.
        join(|x, y| {
            let row = |dy| [0, 1, 2].map(|dx| part(x + dx, y + dy).state() == Some(1));
            square.cell(square.rule().next_state([0, 1, 2].map(row)).into())
        })?
    } else {
        // Nine overlapping squares of half the side go half of the way.
        let mut nine = Vec::new();
        for (x, y) in (0..9).map(|at| (at % 3, at / 3)) {
            nine.push(result(&join(|dx, dy| Ok(part(x + dx, y + dy)))?, memo)?);
        }
        // Their results make four overlapping squares, which go the other half.
        join(|x, y| {
            result(
                &join(|dx, dy| Ok(nine[3 * (y + dy) + x + dx].clone()))?,
                memo,
            )
        })?
    };
    memo.insert(square.clone(), middle.clone());
    Ok(middle)
}

/// The node with a quarter for each column and row.
fn join(mut quarter: impl FnMut(usize, usize) -> Result<Node>) -> Result<Node> {
    Node::join([
        quarter(0, 0)?,
        quarter(1, 0)?,
        quarter(0, 1)?,
        quarter(1, 1)?,
    ])
}

fn main() -> Result<()> {
    let gun = Pattern::named("gosper-gun")?;
    let (mut square, mut memo) = (gun.root().padded()?, HashMap::new());
    while square.level() < 32 {
        square = square.padded()?;
        let middle = result(&square, &mut memo)?;
        assert_eq!(middle, square.result()?);
        let (generations, cells) = (1_u64 << (square.level() - 2), middle.population());
        println!(
            "generation {generations}: {cells} cells, from {} results",
            memo.len()
        );
    }
    Ok(())
}
