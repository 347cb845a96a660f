//! A glider, a googol generations later: `cargo run --release --example glider`.

use hashlife::{BigInt, BigUint, life};

fn main() -> hashlife::Result<()> {
    // `life` answers in the type that it is given, and these coordinates will need a big one.
    let glider = [(0, -2), (1, -1), (-1, 0), (0, 0), (1, 0)];
    let glider = glider.map(|(x, y)| (BigInt::from(x), BigInt::from(y)));

    let mut cells = Vec::from_iter(life(glider, BigUint::from(10_u32).pow(100))?);
    cells.sort();
    println!("After 10^100 generations the glider's cells are:");
    for (x, y) in cells {
        println!("x = {x}\ny = {y}\n");
    }
    Ok(())
}
