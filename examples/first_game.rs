//! `cargo run --example first_game`:
//! makes a dungeon, draws a room of our own into another, and takes a party in.

use undercroft::{Result, Style, Underworld};

fn main() -> Result<()> {
    let mut dungeon = Underworld::new("a first game").levels(2).set("party", "5").generate()?;
    println!(
        "{} has {} levels, and {} faults.",
        dungeon.name(),
        dungeon.levels().count(),
        dungeon.check().len()
    );
    for action in ["party size 5 torches 6", "go A", "search"] {
        println!("> {action}\n{}", dungeon.act(action)?);
    }

    let mut own = Underworld::new("by hand").levels(1).blank().generate()?;
    for action in ["draw 1 round 10,10 3", "draw 1 stairs 10.5,8.5 to surface", "stock 1"] {
        println!("> {action}\n{}", own.act(action)?);
    }
    println!("Its map is {} bytes of SVG.", own.map("1", Style::Blueprint)?.len());
    Ok(())
}
