//! A small board with dead borders, one generation for each Enter.
//!
//! `cargo run --release --example board`

use std::io::{self, BufRead, Write};

use hashlife::Board;

fn main() -> hashlife::Result<()> {
    let mut board = Board::from_rows([
        [0, 0, 0, 0, 0, 0, 1, 0],
        [0, 0, 0, 0, 1, 0, 1, 1],
        [0, 0, 0, 0, 1, 0, 1, 0],
        [0, 0, 0, 0, 1, 0, 0, 0],
        [0, 0, 1, 0, 0, 0, 0, 0],
        [1, 0, 1, 0, 0, 0, 0, 0],
    ])?;
    let mut out = io::stdout();
    writeln!(
        out,
        "Press Enter for the next generation, or Ctrl-D to stop.\n"
    )?;
    write!(out, "Generation 0\n{board}")?;

    // It settles into a block at generation 14.
    for (generation, line) in (1_u64..).zip(io::stdin().lock().split(b'\n')) {
        line?;
        board.advance(1)?;
        write!(out, "Generation {generation}\n{board}")?;
    }
    Ok(())
}
