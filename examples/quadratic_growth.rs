//! 23 cells that grow with the square of time: `cargo run --release --example quadratic_growth`.

use hashlife::Pattern;

/// Switch engine ping-pong, found by Michael Simkin in 2014.
const PING_PONG: &str = "1148bo$1148b2o1076$145bo$144bo$144b3o158$3bo$b2o$o$bo182353$\
    210513bo$210512bo$210512b3o141$210354bo$210353b3o$210355bo!";

fn main() -> hashlife::Result<()> {
    let start: Pattern = PING_PONG.parse()?;
    // In the long run, ten times the generations bring a hundred times the cells.
    println!("{:>14} {:>18}", "generation", "population");
    for exponent in 0..=9 {
        let later = start.advance(10_u64.pow(exponent))?;
        println!("{:>14} {:>18}", later.generation(), later.population());
    }
    Ok(())
}
