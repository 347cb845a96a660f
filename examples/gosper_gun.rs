//! Bill Gosper's glider gun, a billion generations on: `cargo run --release --example gosper_gun`.

use hashlife::{Format, Pattern, Rect};

fn main() -> hashlife::Result<()> {
    let gun: Pattern = include_str!("../patterns/gosper.rle").parse()?;
    let later = gun.advance(1_000_000_000)?;
    println!(
        "Generation {}: {} cells",
        later.generation(),
        later.population()
    );
    if let Some(bounds) = later.bounding_box() {
        println!("The stream of gliders spans {bounds}");
    }

    // The gun itself is still at work in the corner.
    let corner = later.crop(&Rect::new(0, 0, 48, 28))?;
    corner.write(std::io::stdout(), Format::Cells)
}
