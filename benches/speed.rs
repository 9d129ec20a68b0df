//! `cargo bench`: how long the main jobs take. All but `new` run on one core.

use std::process::{Command, Stdio};

use divan::Bencher;
use divan::counter::ItemsCount;
use undercroft::{Dice, Dungeon, Style, Underworld};

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("no thread has started yet");
    divan::main();
}

/// A different seed for each sample.
fn seeds() -> impl FnMut() -> String {
    let mut count = 0;
    move || {
        count += 1;
        count.to_string()
    }
}

fn dungeon(seed: &str, levels: u32, (width, height): (u32, u32)) -> Dungeon {
    Underworld::new(seed).levels(levels).size(width, height).generate().expect("the options are in range")
}

/// Laid out, stacked, stocked, dressed and audited. An item is a level; the offshoot and the reading of the pack are
/// timed too, and shared among them.
#[divan::bench(sample_count = 30, args = ["with tricks", "without"])]
fn thirteen_levels(bencher: Bencher, tricks: &str) {
    let make = |seed: &mut String| {
        let options = Underworld::new(seed).levels(13);
        (if tricks == "without" { options.set("tricks", "0") } else { options })
            .generate()
            .expect("the options are in range")
    };
    bencher.counter(ItemsCount::new(13_u32)).with_inputs(seeds()).bench_local_refs(make);
}

/// One level alone, which bears the whole cost of reading the pack.
#[divan::bench(sample_count = 40, args = [(41, 55), (100, 100), (300, 300)], max_time = 10)]
fn one_level(bencher: Bencher, size: (u32, u32)) {
    bencher.with_inputs(seeds()).bench_local_refs(|seed| dungeon(seed, 1, size));
}

/// The program from start to exit, with its file synced, on every core.
#[divan::bench(sample_count = 30)]
fn new_thirteen_levels(bencher: Bencher) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    bencher.with_inputs(seeds()).bench_local_refs(|seed| {
        let mut new = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        new.args(["new", "underworld", "d.undercroft", "--force", "--levels", "13", "--seed", seed]);
        assert!(new.current_dir(&folder).stdout(Stdio::null()).status().is_ok_and(|status| status.success()));
    });
}

#[divan::bench(sample_count = 30)]
fn map_as_svg(bencher: Bencher) {
    let mut seed = seeds();
    bencher.with_inputs(|| dungeon(&seed(), 1, (41, 55))).bench_local_refs(|dungeon| dungeon.map("1", Style::Ink));
}

#[divan::bench]
fn odds_of_100d6(bencher: Bencher) {
    let dice: Dice = "100d6".parse().expect("these are dice");
    bencher.bench(|| dice.odds(0));
}
