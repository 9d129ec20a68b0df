//! `cargo bench`: how long the main jobs take. All but the two commands run on one core.

use std::process::{Command, Stdio};
use std::sync::LazyLock;

use divan::Bencher;
use divan::counter::{BytesCount, ItemsCount};
use undercroft::{Crawl, Dice, Dungeon, DungeonFile, Pack, Stream, Style, Underworld};

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()
        .expect("no thread has started yet");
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
    Underworld::new(seed)
        .levels(levels)
        .size(width, height)
        .generate()
        .expect("the options are in range")
}

/// Laid out, stacked, stocked, dressed and audited. An item is a level;
/// the offshoot and the reading of the pack are
/// timed too, and shared among them.
#[divan::bench(sample_count = 30, args = ["with tricks", "without", "with no plan"])]
fn thirteen_levels(bencher: Bencher, tricks: &str) {
    let make = |seed: &mut String| {
        let options = Underworld::new(seed).levels(13);
        let options = match tricks {
            "without" => options.set("tricks", "0"),
            "with no plan" => options.set("plan", "off"),
            _ => options,
        };
        options.generate().expect("the options are in range")
    };
    bencher.counter(ItemsCount::new(13_u32)).with_inputs(seeds()).bench_local_refs(make);
}

/// Ten times as many.
#[divan::bench(sample_count = 5)]
fn hundred_and_thirty_levels(bencher: Bencher) {
    bencher.with_inputs(seeds()).bench_local_refs(|seed| dungeon(seed, 130, (41, 55)));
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
        new.args([
            "new",
            "underworld",
            "d.undercroft",
            "--force",
            "--levels",
            "13",
            "--seed",
            seed,
        ]);
        assert!(
            new.current_dir(&folder)
                .stdout(Stdio::null())
                .status()
                .is_ok_and(|status| status.success())
        );
    });
}

#[divan::bench(sample_count = 30)]
fn map_as_svg(bencher: Bencher) {
    let mut seed = seeds();
    bencher
        .with_inputs(|| dungeon(&seed(), 1, (41, 55)))
        .bench_local_refs(|dungeon| dungeon.map("1", Style::Ink));
}

/// The same tables again and again under new names, in three forms, to so many megabytes.
#[divan::bench(sample_count = 5, args = [1, 5, 10])]
fn read_megabytes_of_tables(bencher: Bencher, megabytes: usize) {
    let table = |number: usize| {
        let (head, before, between) = [
            ("| d20 | Result |\n|---|---|\n", "| ", " | "),
            ("", "", ". "),
            ("d20\tResult\n", "", "\t"),
        ][number % 3];
        let rows = (1..=20).map(|key| {
            format!(
                "{before}{key}{between}A **small** thing, number {key}, with 1d6 others round it\n"
            )
        });
        format!(
            "## Table {number}\n\nSome prose, and then roll a d20.\n\n{head}{}\n",
            rows.collect::<String>()
        )
    };
    let text: String = (0..megabytes * 1_000_000 / table(0).len() + 1).map(table).collect();
    bencher
        .counter(BytesCount::of_str(&text))
        .with_inputs(|| text.clone())
        .bench_local_values(|text| Pack::new("big", [("big.md".into(), text)]));
}

#[divan::bench(sample_count = 5, args = ["stat blocks", "columns", "json"])]
fn read_5000_creatures(bencher: Bencher, form: &str) {
    let creature = |number: usize| {
        let dice = number % 12 + 1;
        match form {
            "stat blocks" => format!(
                "## Mudlark {number}\n\n**Armor Class** 12\n\n**Hit Dice** {dice}\n\n**Speed** 30 \
                ft.\n\n***Sieve.*** It strikes for 1d6.\n\nIt sieves the floor for nails.\n\n"
            ),
            "columns" => format!("Mudlark {number},12,{dice},30,2d4,wades\n"),
            _ => format!("{{\"name\": \"Mudlark {number}\", \"ac\": 12, \"hd\": {dice}}}\n"),
        }
    };
    let (file, head) = match form {
        "stat blocks" => ("all.md", ""),
        "columns" => ("all.csv", "Name,AC,HD,MV,Number,Special\n"),
        _ => ("all.db", ""),
    };
    let text: String = [head.to_owned()].into_iter().chain((0..5_000).map(creature)).collect();
    bencher
        .with_inputs(|| text.clone())
        .bench_local_values(|text| Pack::new("all", [(file.into(), text)]).expect("it is read"));
}

#[divan::bench]
fn odds_of_100d6(bencher: Bencher) {
    let dice: Dice = "100d6".parse().expect("these are dice");
    bencher.bench(|| dice.odds(0));
}

/// An action with its save, in an open crawl of 5,000 places.
/// In `/dev/shm` a sync costs nothing, so the gap between the
/// two folders is the disk's time.
#[divan::bench(sample_count = 200, args = ["depthcrawl in memory", "depthcrawl on disk", "pointcrawl in memory", "pointcrawl on disk"])]
fn crawl_action(bencher: Bencher, case: &str) {
    let Ok(folder) = folder_for(case) else { return };
    let is_points = case.starts_with("pointcrawl");
    let action = if is_points { ONWARD } else { "deeper" };
    let mut file = open(&folder, if is_points { &LONG_POINTCRAWL } else { &LONG_DEPTHCRAWL });
    bencher.bench_local(|| file.act(action).expect("there is always a way on"));
}

/// A step of a party that wanders at random, with its save.
/// The larger dungeon has 20,000 such actions behind it.
#[divan::bench(sample_count = 1000, sample_size = 1, args = ["13 levels with no plan in memory", "13 levels in memory", "13 levels on disk", "130 levels in memory", "130 levels on disk"])]
fn underworld_move(bencher: Bencher, case: &str) {
    let Ok(folder) = folder_for(case) else { return };
    let mut file = if case.starts_with("130") {
        open(&folder, long(case))
    } else {
        open(&folder, &underworld(case, 13))
    };
    let mut stream = Stream::new("short", "walk");
    wander(&mut file, &mut stream);
    bencher.bench_local(|| wander(&mut file, &mut stream));
}

/// With its save, after a game that has cleared some rooms.
#[divan::bench(sample_count = 30, sample_size = 1)]
fn a_week_in_thirteen_levels(bencher: Bencher) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let mut file = open(&folder, &underworld("", 13));
    file.act("record 1-1 2 3 4 5 6 7 8 cleared 1 2 3 4 5 6 7 8").expect("it has those rooms");
    bencher.bench_local(|| file.act("pass 7 apply").expect("the party is outside"));
}

/// Torches are topped up now and then, since a party in the dark maps nothing.
fn wander(file: &mut DungeonFile, stream: &mut Stream) {
    let mut moves = file.moves().expect("the file is sound");
    moves.retain(|next| {
        !next.ends_with("build") && !["search", "rest", "take", "slain"].contains(&next.as_str())
    });
    let mut pick = |sides: usize| {
        format!("1d{sides}").parse::<Dice>().expect("these are dice").roll(stream, 0).total()
            as usize
            - 1
    };
    let next = if pick(100) == 0 {
        "party torches 100"
    } else {
        moves.get(pick(moves.len().max(1))).map_or("put outside", String::as_str)
    };
    file.act(next).expect("what is offered can be done");
}

fn folder_for(case: &str) -> std::io::Result<tempfile::TempDir> {
    tempfile::tempdir_in(if case.ends_with("memory") {
        "/dev/shm"
    } else {
        env!("CARGO_TARGET_TMPDIR")
    })
}

const ONWARD: &str = "go A exits=7";
static LONG_DEPTHCRAWL: LazyLock<Dungeon> =
    LazyLock::new(|| walked(&Crawl::depthcrawl("long"), "deeper"));
static LONG_POINTCRAWL: LazyLock<Dungeon> =
    LazyLock::new(|| walked(&Crawl::pointcrawl("long").set("locks", "off"), ONWARD));

fn open(folder: &tempfile::TempDir, dungeon: &Dungeon) -> DungeonFile {
    dungeon.save_new(folder.path().join("d")).expect("the folder is new");
    DungeonFile::open(folder.path().join("d")).expect("it has just been saved")
}

fn walked(crawl: &Crawl, action: &str) -> Dungeon {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let mut file = open(&folder, &crawl.generate().expect("the options are in range"));
    (1..5_000).for_each(|_| drop(file.act(action).expect("there is always a way on")));
    Dungeon::open(folder.path().join("d")).expect("it has just been played")
}

const PASSAGE: &str = "draw 5 passage 3.5,3.5 37.5,37.5";
const ERASURE: &str = "erase 5-20";

/// A stroke on a full level of thirteen, with its save, the audit, and the map drawn afresh.
#[divan::bench(sample_count = 100, sample_size = 1, args = [PASSAGE, ERASURE], consts = [true, false])]
fn stroke_and_redraw<const HAS_PLAN: bool>(bencher: Bencher, stroke: &str) {
    let options = Underworld::new("drawn").levels(13);
    let options = options.set("plan", if HAS_PLAN { "on" } else { "off" });
    let mut start = options.generate().expect("the options are in range");
    start.act("renumber 5").expect("there is such a level");
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = std::cell::RefCell::new(open(&folder, &start));
    start.act(stroke).expect("it can be drawn");
    bencher.with_inputs(|| drop(file.borrow_mut().undo())).bench_local_refs(|()| {
        (file.borrow_mut().act(stroke).expect("it can be drawn"), start.map("5", Style::Ink))
    });
}

#[divan::bench(sample_count = 20, sample_size = 1)]
fn map_as_png(bencher: Bencher) {
    let mut seed = seeds();
    bencher
        .with_inputs(|| dungeon(&seed(), 1, (41, 55)))
        .bench_local_refs(|dungeon| dungeon.map_png("1", Style::Ink, 1600));
}

/// With 20,000 actions in its log.
#[divan::bench(sample_count = 15, sample_size = 1, args = ["with a plan", "with no plan"])]
fn open_130_levels(bencher: Bencher, case: &str) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    drop(open(&folder, long(case)));
    bencher.bench_local(|| {
        DungeonFile::open(folder.path().join("d")).expect("it has just been saved")
    });
}

/// The whole command, from start to exit, for a dungeon of thirteen levels.
#[divan::bench(sample_count = 15, sample_size = 1)]
fn book(bencher: Bencher) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    drop(open(&folder, &dungeon("moth", 13, (41, 55))));
    bencher.bench_local(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft"));
        command.current_dir(&folder).args(["export", "d", "-o", "out", "--format", "pdf"]);
        assert!(command.stdout(Stdio::null()).status().is_ok_and(|status| status.success()));
    });
}

static LONG: LazyLock<Dungeon> = LazyLock::new(|| long_played(&underworld("", 130)));
static LONG_WITH_NO_PLAN: LazyLock<Dungeon> =
    LazyLock::new(|| long_played(&underworld("no plan", 130)));

fn underworld(case: &str, levels: u32) -> Dungeon {
    let plan = if case.contains("no plan") { "off" } else { "on" };
    Underworld::new("long")
        .levels(levels)
        .set("plan", plan)
        .generate()
        .expect("the options are in range")
}

fn long(case: &str) -> &'static Dungeon {
    if case.contains("no plan") { &LONG_WITH_NO_PLAN } else { &LONG }
}

fn long_played(dungeon: &Dungeon) -> Dungeon {
    let folder =
        folder_for("memory").or_else(|_| tempfile::tempdir()).expect("there is a temporary folder");
    let mut file = open(&folder, dungeon);
    let mut stream = Stream::new("long", "walk");
    (0..20_000).for_each(|_| wander(&mut file, &mut stream));
    Dungeon::open(folder.path().join("d")).expect("it has just been played")
}
