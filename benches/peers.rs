//! `cargo bench --bench peers`: Undercroft beside two other generators, and beside itself at other
//! sizes. It needs `npm` and `python3`.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use undercroft::{Dungeon, Style, Underworld};

/// Each of the peers' scripts prints the seconds and the rooms of a run of seeds, timed inside its
/// own process.
const DIGGER: &str = "
const { RNG, Map } = require('rot-js');
const runs = Array.from({ length: 120 }, (_, seed) => {
  RNG.setSeed(seed);
  const [start, digger] = [performance.now(), new Map.Digger(100, 100)];
  digger.create(() => {});
  return [(performance.now() - start) / 1000, digger.getRooms().length];
});
console.log(JSON.stringify(runs.slice(20)));";

const DUNGEONGEN: &str = "
import json, time
from dungeongen.layout import DungeonGenerator, DungeonSize, GenerationParams
from dungeongen.webview.adapter import convert_dungeon
runs = []
for seed in range(12):
    start, options = time.perf_counter(), GenerationParams()
    options.size = DungeonSize.XLARGE
    dungeon = DungeonGenerator(options).generate(seed=seed)
    convert_dungeon(dungeon).render_to_png('map.png', 1600, 1600)
    runs.append([time.perf_counter() - start, len(dungeon.rooms)])
print(json.dumps(runs[1:]))";

/// The seconds and the rooms of each run.
struct Runs(Vec<(f64, f64)>);

impl Runs {
    fn ours(count: u32, levels: u32, (width, height): (u32, u32), and: impl Fn(&Dungeon)) -> Self {
        let run = |seed: u32| {
            let start = Instant::now();
            let dungeon = Underworld::new(&seed.to_string())
                .levels(levels)
                .size(width, height)
                .generate()
                .expect("the options are in range");
            and(&dungeon);
            let seconds = start.elapsed().as_secs_f64();
            (seconds, rooms_in(&dungeon.to_json()))
        };
        Self((0..=count).map(run).skip(1).collect())
    }

    /// The program from start to exit, with its save. Its pool has one thread.
    fn commands(count: u32) -> Self {
        let timed = |seed: u32| {
            let program = env!("CARGO_BIN_EXE_undercroft");
            let new = format!("new underworld d --force --levels 1 --size 100x100 --seed {seed}");
            let start = Instant::now();
            run(program, &new.split(' ').collect::<Vec<_>>());
            let seconds = start.elapsed().as_secs_f64();
            (seconds, rooms_in(&run(program, &["export", "d", "--format", "json"])))
        };
        Self((0..=count).map(timed).skip(1).collect())
    }

    fn theirs(program: &str, arguments: &[&str]) -> Self {
        let output = run(program, arguments);
        Self(
            serde_json::from_str(output.lines().last().unwrap_or_default())
                .expect("the script prints JSON"),
        )
    }

    fn median(&self, of: fn(&(f64, f64)) -> f64) -> f64 {
        let mut all: Vec<f64> = self.0.iter().map(of).collect();
        all.sort_by(f64::total_cmp);
        all[all.len() / 2]
    }

    fn seconds(&self) -> f64 {
        self.median(|run| run.0)
    }

    fn rooms(&self) -> f64 {
        self.median(|run| run.1)
    }

    fn rooms_a_second(&self) -> f64 {
        self.median(|(seconds, rooms)| rooms / seconds)
    }
}

/// Parsing it would leave the heap in pieces for the next run to pay for.
fn rooms_in(json: &str) -> f64 {
    (json.matches(r#""kind":"room""#).count() + json.matches(r#""kind":"cavern""#).count()) as f64
}

fn run(program: &str, arguments: &[&str]) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    let start = |()| {
        Command::new(program)
            .args(arguments)
            .current_dir(&folder)
            .env("PYTHONPATH", "python")
            .env("RAYON_NUM_THREADS", "1")
            .output()
    };
    let output = std::fs::create_dir_all(&folder)
        .and_then(start)
        .unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()
        .expect("no thread has started yet");
    run("npm", &["install", "--prefix", ".", "rot-js@2.2.1"]);
    run("python3", &["-m", "pip", "install", "--target", "python", "dungeongen==0.1.14"]);

    let digger = Runs::theirs("node", &["-e", DIGGER]);
    let ours = Runs::ours(40, 1, (100, 100), |_| ());
    let [theirs, rate] = [&digger, &ours].map(Runs::rooms_a_second);
    let whole = Runs::commands(20).rooms_a_second();
    println!("As a whole command: {whole:.0} rooms a second; {:.1} times", whole / theirs);
    println!(
        "Rooms a second at 100x100: rot-js {theirs:.0}, ours {rate:.0}: {:.1} times",
        rate / theirs
    );

    let peer = Runs::theirs("python3", &["-c", DUNGEONGEN]);
    println!(
        "A hatched map of 1,600 pixels: dungeongen {:.2} s for {} rooms",
        peer.seconds(),
        peer.rooms()
    );
    for size in [(28, 28), (41, 55)] {
        let own = Runs::ours(15, 1, size, |dungeon| {
            drop(dungeon.map_png("1", Style::Ink, 1600).expect("it has that level"))
        });
        println!(
            "  ours at {size:?}, {:.3} s for {} rooms: {:.1} times",
            own.seconds(),
            own.rooms(),
            peer.seconds() / own.seconds()
        );
    }

    let [few, many] = [(15, 13), (5, 130)]
        .map(|(count, levels)| Runs::ours(count, levels, (41, 55), |_| ()).seconds());
    println!("130 levels against 13: {many:.2} s and {few:.3} s: {:.1} times", many / few);
    println!(
        "A room at 300x300 against 100x100: {:.2} times",
        rate / Runs::ours(7, 1, (300, 300), |_| ()).rooms_a_second()
    );
}
