//! Small patterns with long lives: `cargo run --release --example methuselahs`.

use hashlife::{Engine, Loader};

fn main() -> hashlife::Result<()> {
    let methuselahs = [
        ("Die hard", "6bo$2o$bo3b3o!"),
        ("R-pentomino (John Conway)", "b2o$2o$bo!"),
        ("Acorn (Charles Corderman)", "bo$3bo$2o2b3o!"),
        ("Rabbits (Andrew Trevorrow)", "o3b3o$3o2bo$bo!"),
    ];
    let generations = [0, 100, 1_000, 10_000, 1_000_000_000];
    println!(
        "{:28}{}",
        "Generation",
        generations.map(|n| format!("{n:>12}")).concat()
    );

    // On one engine, each pattern finds the blinkers and gliders of the last already worked out.
    let loader = Loader::new().engine(&Engine::new());
    for (name, rle) in methuselahs {
        let seed = loader.parse(rle)?.pattern;
        print!("{name:28}");
        for n in generations {
            print!("{:>12}", seed.advance(n)?.population());
        }
        println!();
    }
    Ok(())
}
