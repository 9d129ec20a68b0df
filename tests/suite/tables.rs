//! Tables as referees write them: each form, each fault of other tools, and the limits.

use proptest::prelude::*;
use serde_json::{Value, json};
use undercroft::{Crawl, Dice, Pack, Stream};

use crate::support::{Run, cases, done, list, refused, run, run_words, text};

/// Runs `table COMMAND FILE MORE...` on a file with this text.
fn on(file: &str, source: impl AsRef<[u8]>, command: &str, more: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), source).unwrap();
    run_words(folder.path(), &[&["table", command, file], more].concat())
}

fn report(file: &str, source: impl AsRef<[u8]>, command: &str, more: &[&str]) -> Value {
    let run = on(file, source, command, &[more, &["--json"]].concat());
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
}

/// Each table as "Name die: key text, key text".
fn in_short(tables: &Value) -> String {
    let row = |row: &Value| match (&row["low"], &row["high"]) {
        (low, high) if low == high => format!("{low} {}", text(row, "text")),
        (low, high) => format!("{low}..{high} {}", text(row, "text")).replace("null", ""),
    };
    let table = |table: &Value| {
        format!(
            "{} {}: {}",
            text(table, "name"),
            text(table, "die"),
            list(table, "rows").iter().map(row).collect::<Vec<_>>().join(", ")
        )
    };
    tables.as_array().unwrap().iter().map(table).collect::<Vec<_>>().join(" // ")
}

const FORMS: &[(&str, &str, &str)] = &[
    ("a.md", "## Sky\nd4 | Result\n--- | ---\n1-3 | sun\n4 | rain \\| hail", "Sky 1d4: 1..3 sun, 4 rain | hail"),
    (
        "a.md",
        "## Sky\n| | |\n|-|-|\n| **d4** | **Result** |\n| **1–3** | sun |\n| **4** | rain |",
        "Sky 1d4: 1..3 sun, 4 rain",
    ),
    (
        "a.md",
        "## Mood\nRoll 2d6.\n\n| | | |\n|-|-|-|\n| 2-5 | 6 to 8 | 9+ |\n| cross | wary | glad |",
        "Mood 2d6: 2..5 cross, 6..8 wary, 9.. glad",
    ),
    ("a.md", "## Exits\n| 2d6 | 2-6 | 7-12 |\n|-|-|-|\n| Doors | 1 | 2 |", "Exits 2d6: 2..6 1, 7..12 2"),
    (
        "a.md",
        "## Pets\n| d4 | Pet | d4 | Pet |\n|-|-|-|-|\n| 1 | cat | 3 | eel |\n| 2 | dog | 4 | hen |",
        "Pets 1d4: 1 cat, 2 dog, 3 eel, 4 hen",
    ),
    (
        "a.md",
        "| d2 | Hat | d2 | Boot |\n|-|-|-|-|\n| 1 | felt | 1 | red |\n| 2 | fur | 2 | tan |",
        "Hat 1d2: 1 felt, 2 fur // Boot 1d2: 1 red, 2 tan",
    ),
    (
        "a.md",
        "## Inn\n| d2 | Sign | Host |\n|-|-|-|\n| 1 | Oak | Ann |\n| 2 | Elm | Bob |",
        "Inn 1d2: 1 Oak, 2 Elm // Inn: Host 1d2: 1 Ann, 2 Bob",
    ),
    (
        "a.md",
        "## Want\n| d2 | Want | Description |\n|-|-|-|\n1 | **Food** | Any.\n2 | Aid | Now.",
        "Want 1d2: 1 Food: Any., 2 Aid: Now.",
    ),
    (
        "a.md",
        "| dice: 1d% | Kin |\n|:-:|:-:|\n| 1-00 | `dice: [[Page#^folk]]` |\n^main",
        "main 1d100: 1..100 [[Page#^folk]]",
    ),
    ("a.md", "## Loot\n| Weight | Loot |\n|-|-|\n| 5 | coin |\n| 1 | gem |", "Loot 1d6: 1..5 coin, 6 gem"),
    ("a.md", "## Smells (d3)\n- tar\n- hay\n- salt\n\nMore prose.", "Smells 1d3: 1 tar, 2 hay, 3 salt"),
    ("a.md", "## Sky\n1. sun\n1. rain\n1. fog", "Sky 1d3: 1 sun, 2 rain, 3 fog"),
    ("a.md", "## Hurt\n```\n4: fine\n2-3: dazed\n1 or lower: dead\n```", "Hurt 1d4: 4 fine, 2..3 dazed, ..1 dead"),
    (
        "a.txt",
        "Finds (d4)\n1 A long\nrope\n2 or 3 A jar holding\n300 nails\n4) A hat\nThe rest is prose.",
        "Finds 1d4: 1 A long rope, 2..3 A jar holding 300 nails, 4 A hat",
    ),
    (
        "a.txt",
        "It blows.\nd4 Wind\n1 North\n2-4 South\nd% Force\n01 - 96 Calm\n97-00 Gale\n12\n",
        "Wind 1d4: 1 North, 2..4 South // Force 1d100: 1..96 Calm, 97..100 Gale",
    ),
    (
        "a.txt",
        "Places\nRoll d2+ Depth\n\n1. Well\n\nIt is dry.\n\n2. Barn\n\nIt is full.\n\nThe end",
        "Places 1d2+depth: 1 Well: It is dry., 2 Barn: It is full.",
    ),
    ("a.txt", "Foes\n1 - 4 orcs\n2 - 3 rats\n3 - 6 bats", "Foes 1d3: 1 4 orcs, 2 3 rats, 3 6 bats"),
    (
        "a.txt",
        "Sky\n1 sun 4 fog\n2 rain 5 hail\n3 snow 6 wind",
        "Sky 1d6: 1 sun, 2 rain, 3 snow, 4 fog, 5 hail, 6 wind",
    ),
    ("a.txt", "Sky (d3)\n1. sun 2. rain 3. fog", "Sky 1d3: 1 sun, 2 rain, 3 fog"),
    ("a.txt", "Sky (roll d3)\nSun\nRain\nFog\n\nThat is all.", "Sky 1d3: 1 Sun, 2 Rain, 3 Fog"),
    ("a.txt", "2d6\tReaction\n< 6\tcross\n6, 7\twary\n8 or more\tglad", "Reaction 2d6: ..5 cross, 6..7 wary, 8.. glad"),
    (
        "a.txt",
        "Luck\n1\tbad\n2\tpoor\n3\tso-so\n4\tfair\n5\tgood\n6\tfine\n7\tgrand\n8\tbest\n9\todd\n0\twild",
        "Luck 1d10: 1 bad, 2 poor, 3 so-so, 4 fair, 5 good, 6 fine, 7 grand, 8 best, 9 odd, 10 wild",
    ),
    (
        "a.txt",
        "Sky\n1 sun\n2 rain\n3 fog\n\nMood\n2 a\n3 b\n4 c\n5 d",
        "Sky 1d3: 1 sun, 2 rain, 3 fog // Mood 1d5: 2 a, 3 b, 4 c, 5 d",
    ),
    (
        "a.txt",
        "Finds\n1. Pit\n2. A note from the\nDuke\n\nThanks.\n\n3 comments",
        "Finds 1d2: 1 Pit, 2 A note from the Duke",
    ),
    ("a.txt", "Beasts\nThey come in 1d4 rounds.\n01-99 Rat\n   00 Elk", "Beasts 1d100: 1..99 Rat, 100 Elk"),
    (
        "a.txt",
        "1. Hats (Depth + d2)\n1. felt\n2. fur\n\nLuck (2d6)\n6- Miss\n7+ Hit",
        "Hats 1d2+depth: 1 felt, 2 fur // Luck 2d6: ..6 Miss, 7.. Hit",
    ),
    (
        "a.md",
        "## Finds (d2)\n<!--\n1. old\n2. older\n-->\n### 1. Pit\nDeep.\n### 2. Sack\nWet.",
        "Finds 1d2: 1 Pit: Deep., 2 Sack: Wet.",
    ),
    (
        "a.md",
        "## Foes\nRoll d2 on the table below:\n\n1. rats\n2. `dice: 1d4`+1 bats",
        "Foes 1d2: 1 rats, 2 [[1d4+1]] bats",
    ),
    ("Foes.csv", "Min,Max,Beast,Number\n1,3,rats,2d6\n4,4,bear,", "Foes 1d4: 1..3 2d6 rats, 4 bear"),
    ("a.txt", ";way\n1,go [up|down]", "way 1d1: 1 go [[way, choice 1]] // way, choice 1 1d2: 1 up, 2 down"),
    ("Pets.csv", "Name\ncat\n\"eel, small\"", "Pets 1d2: 1 cat, 2 eel, small"),
    ("Pets.csv", "Roll,Result\n2-Jan,cat\n3,eel", "Pets 1d3: 1..2 cat, 3 eel"),
    (
        "all.csv",
        "Sky,\nd2,Result\n1,sun\n2,fog\n,\nSea,\nd2,Result\n1,calm\n2,wild",
        "Sky 1d2: 1 sun, 2 fog // Sea 1d2: 1 calm, 2 wild",
    ),
    (
        "a.txt",
        "# mine\n;class\n10,fighter\n1,[odd] mage\n\n;odd\n1,",
        "class 1d11: 1..10 fighter, 11 [[odd]] mage // odd 1d1: 1 ",
    ),
    (
        "a.perchance",
        "title = Pets\n// note\npet\n\tcat^3\n\t[size] eel // rare\n\nsize\n\tbig",
        "pet 1d4: 1..3 cat, 4 [[size]] eel // size 1d1: 1 big",
    ),
    (
        "a.json",
        r#"{"name":"Loot","formula":"1d4","results":[{"type":0,"text":"<p>Coin &amp; [[/r 1d6]] gems</p>","weight":9,"range":[1,3]},
            {"type":"document","name":"Rare","documentUuid":"RollTable.abc","description":"","range":[4,4]}]}"#,
        "Loot 1d4: 1..3 Coin & [[1d6]] gems, 4 [[Rare]]",
    ),
];

#[test]
fn every_form_is_read_and_comes_back_from_markdown_the_same() {
    let mut wrong = Vec::new();
    for (file, source, wanted) in FORMS {
        let read = in_short(&report(file, source, "list", &[]));
        wrong.extend((read != *wanted).then(|| format!("{source:?} is read as {read}")));
        let written = on(file, source, "export", &[]).out;
        let again = in_short(&report("b.md", &written, "list", &[]));
        wrong.extend((again != read.replace("Page#^", "")).then(|| format!("{written:?} is read back as {again}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_built_in_pack_is_written_out_whole() {
    let folder = tempfile::tempdir().unwrap();
    for pack in ["underworld", "gobbos", "night-floors"] {
        done(folder.path(), &format!("table export {pack} -o copy.md"));
        let [own, copy] = [pack, "copy.md"]
            .map(|source| serde_json::from_str(&done(folder.path(), &format!("table list {source} --json"))).unwrap());
        assert!(in_short(&own) == in_short(&copy), "{pack}");
        done(folder.path(), &format!("table check {pack}"));
    }
    refused(folder.path(), "table export copy.md -o copy.md", "write over the source");
}

#[test]
fn a_table_saved_another_way_is_the_same_table() {
    let clean = "d6,Result\n1-3,\"rain, heavy\"\n4,hail\n5-6,wind\n";
    let wide: Vec<u8> = format!("\u{feff}{}", clean.replace(',', "\t").replace("\t heavy", ", heavy"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace(',', ";").replace("; ", ", "),
        format!("sep=,\n{clean}"),
        format!("My weather,\n,\n{}", clean.replace('\n', "\n,\n\n")),
        clean.replace("d6,Result", "D6,RESULT"),
        clean.replacen('"', "“", 1).replace('"', "”"),
        clean.replace("1-3,", "1\u{a0}–\u{a0}3, ").replace(", heavy", ",\u{a0}heavy"),
        clean.lines().map(|line| format!(",{line},,\n")).collect(),
    ];
    for bytes in saved.iter().map(String::as_bytes).chain([clean.as_bytes(), &wide]) {
        let read = in_short(&report("Sky.csv", bytes, "list", &[]));
        assert_eq!(read, "Sky 1d6: 1..3 rain, heavy, 4 hail, 5..6 wind", "{}", String::from_utf8_lossy(bytes));
    }
    assert!(on("Sky.csv", "d2,Result\n1,\"rain\n2,hail", "list", &[]).err.contains("line 2: a quote is opened"));
}

#[test]
fn a_workbook_has_a_table_on_each_sheet() {
    let read = report("book.xlsx", include_bytes!("../fixtures/two-sheets.xlsx"), "list", &[]);
    assert_eq!(in_short(&read), "Weather 1d4: 1..2 sun, 3 rain, 4 fog // Pets 1d2: 1 cat, 2 eel");
    assert!(on("book.xlsx", "not a workbook", "list", &[]).err.contains("cannot be read as a spreadsheet"));
}

#[test]
fn totals_find_their_rows() {
    for (rows, options, wanted, note) in [
        ("d100|R\n-|-\n01-99|low\n00|top", "--total 100", "top", ""),
        ("d4|R\n-|-\n-2 - -1|below\n0|nought\n1-4|above", "--total -2", "below", ""),
        ("d4|R\n-|-\n-2 - -1|below\n0|nought\n1-4|above", "--total 0", "nought", ""),
        ("d2+depth|R\n-|-\n1|first\n2|last", "--depth 7", "last", "past the end of T, so its last row"),
        ("Past the end: roll 1d1.\n\nd2+depth|R\n-|-\n1|first\n2|last", "--depth 7", "first", "rolled again on 1d1"),
        ("d6|R\n-|-\n1|a\n5-6|b", "--total 4", "b", "no row of T covers 4"),
        ("d6|R\n-|-\n1-3|a\n3-6|b", "--total 3", "a", "both have 3"),
        ("1d6x10|R\n-|-\n10-30|a\n40|forty\n50-60|c", "--rolled t=4", "forty", ""),
        ("d66|R\n-|-\n11-34|a\n35|this\n36-66|c", "--rolled t=35", "this", ""),
        (
            "R|\n-|-\n[[U]] and [[Page#U|it]], [[1d1]] [[V|vole]]|\n\n## U\nR|\n-|-\nowl|",
            "--seed 1",
            "owl and owl, 1 vole",
            "no table \"V\"",
        ),
        (
            "d3|R\n-|-\n1|a\n2|b\n3|Roll twice on this table",
            "--rolled t=3 --rolled t=1 --rolled t=3 --rolled t=2",
            "a; b",
            "rolled again",
        ),
        ("d2|R\n-|-\n1|a\n2|Gold, and roll again", "--rolled t=2 --rolled t=1", "Gold, and roll again; a", ""),
        (
            "R|\n-|-\n2d1 Gobbos with a sword (d8), 1d1 x 10 gp; take 1d6 damage|",
            "--seed 1",
            "2 Gobbos with a sword (d8), 10 gp; take 1d6 damage",
            "",
        ),
    ] {
        let rolled = report(
            "a.md",
            format!("## T\n{rows}"),
            "roll",
            &[&["T"][..], &options.split(' ').collect::<Vec<_>>()].concat(),
        );
        assert_eq!(rolled["text"], wanted, "{rows}");
        assert!(
            list(&rolled, "warnings").is_empty() == note.is_empty()
                && rolled["warnings"].to_string().replace("\\\"", "\"").contains(note),
            "{rows}: {rolled}"
        );
    }
}

#[test]
fn the_check_names_every_flaw_with_its_line() {
    for (rows, wanted) in [
        ("d6|R\n-|-\n1-3|a\n3-6|b", &["overlap line 5 (T): its roll of 3 is also on line 4"][..]),
        ("d2|R\n-|-\n1|a\n2|b\n3|c\n4|d", &["unreachable line 6", "unreachable line 7"]),
        ("d6|R\n-|-\n3-5|a\n6|[[Gone]]", &["gap line 4 (T): no row covers 1-2", "missing line 5"]),
        ("d6|R\n-|-\n1-5|a\nsix|b", &["unread line 5 (T): \"six\" is not a roll", "gap line 4 (T): no row covers 6"]),
        (
            "d1|R\n-|-\n1|[[U]]\n\n## U\nd1|R\n-|-\n1|[[T]]",
            &["loop line 2 (T): it never stops calling, in a loop: T → U → T", "loop line 7"],
        ),
        ("d1|R|Effect\n-|-|-\n1|a|encountr", &["effect line 4"]),
        ("d66|R\n-|-\n11-26|a\n31-66|b", &[]),
        ("d2|R\n-|-\n1|[[T]]\n2|end", &[]),
    ] {
        let source = format!("## T\n{rows}");
        let checked = report("a.md", &source, "check", &[]);
        let faults: Vec<String> = list(&checked, "faults")
            .iter()
            .map(|flaw| format!("{} {}", text(flaw, "code"), &text(flaw, "message")[6..]))
            .collect();
        assert!(
            faults.len() == wanted.len() && faults.iter().zip(wanted).all(|(fault, start)| fault.starts_with(start)),
            "{faults:?}"
        );
        assert_eq!(on("a.md", &source, "check", &[]).code, i32::from(!wanted.is_empty()));
    }
    let long = "## T (d20+depth)\n1-10. a\n11-25. b";
    assert!(on("a.md", long, "check", &[]).out.contains("runs out from depth 6"));
}

#[test]
fn the_odds_of_each_row_are_exact() {
    let fractions = |source: &str, depth| {
        let odds = report("a.md", source, "odds", &["--depth", depth]);
        list(&odds, "rows").iter().map(|row| text(row, "fraction").to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(fractions("2-6. a\n7. b\n8-12. c", "0"), "15/36 6/36 15/36");
    assert_eq!(fractions("## T (d12)\n1-12. a\n13-20. b", "0"), "12/12 0/12");
    assert_eq!(fractions("## T (d4+depth)\n1-2. a\n3-4. b", "1"), "1/4 3/4");
    assert_eq!(fractions("## T (d4+depth)\nPast the end: roll d4.\n1-2. a\n3-4. b", "1"), "6/16 10/16");
}

#[test]
fn rows_may_have_their_own_chance_be_unique_or_all_come_up() {
    let hoards = report(
        "a.md",
        "## Hoard\n| Find | Chance |\n|-|-|\n| gold | 50% |\n| gems | 10% |",
        "roll",
        &["--times", "4000", "--seed", "1"],
    );
    let both = list(&hoards, "results").iter().filter(|result| result["text"] == "gold; gems").count();
    assert!((160..240).contains(&both), "{both} in 4,000");

    let three = "## Heirs (unique)\n1. Ann\n2. Bob\n3. Cy";
    let drawn = report("a.md", three, "roll", &["--times", "3"]);
    let mut names: Vec<&str> = list(&drawn, "results").iter().map(|result| text(result, "text")).collect();
    names.sort_unstable();
    assert!(names == ["Ann", "Bob", "Cy"] && on("a.md", three, "roll", &["--times", "4"]).err.contains("only 3 rows"));

    let foundry =
        r#"{"name":"T","formula":"1d2","results":[{"text":"A box of","range":[1,2]},{"text":"tea","range":[2,2]}]}"#;
    assert_eq!(report("a.json", foundry, "roll", &["--total", "2"])["text"], "A box of tea");

    let depths = "## Foes, depth 1\n1. rat\n2. rat\n\n## Level 3 foes\n1. wyrm\n2. wyrm";
    let deep = report("a.md", depths, "roll", &["foes", "--depth", "9"]);
    assert!(deep["text"] == "wyrm" && deep["warnings"][0].as_str().unwrap().contains("the deepest is used"));
}

#[test]
fn foundry_gets_the_same_odds() {
    let exported =
        on("a.md", "## T (d6+depth)\n1-5. a <b>\n6. [[T]]", "export", &["--format", "foundry", "--depth", "2"]).out;
    let table: Value = serde_json::from_str(&exported).unwrap();
    assert_eq!((&table["formula"], &table["_stats"]["coreVersion"]), (&json!("1d6+2"), &json!("12.331")));
    assert_eq!(
        table["results"][0],
        json!({ "type": "text", "text": "a &lt;b&gt;", "description": "a &lt;b&gt;", "range": [1, 5], "weight": 5, "drawn": false })
    );
    assert_eq!(in_short(&report("a.json", exported, "list", &[])), "T 1d6+2: 1..5 a <b>, 6..8 [[T]]");
}

#[test]
fn input_past_a_limit_is_refused() {
    let rows: String = (1..=100_002).map(|key| format!("{key}. x\n")).collect();
    let chain: String = (0..40).map(|at| format!(";t{at}\n1,[t{}]\n", at + 1)).collect();
    let doubling: String = (0..25).map(|at| format!(";t{at}\n1,[t{next}][t{next}]\n", next = at + 1)).collect();
    for (source, command, cause) in [
        (rows, "list", "100,000 rows"),
        (format!("d2|R\n-|-\n1|{}", "x".repeat(20_001)), "list", "20,000 letters"),
        (format!("d2|R\n-|-\n1{}", "|x".repeat(201)), "list", "200 columns"),
        ("x".repeat(20_000_001), "list", "20 MB"),
        (chain, "roll", "30 deep"),
        (doubling, "roll", "1000 calls"),
        (";t0\n99,[t0][t0]\n1,end".into(), "roll", "calling itself"),
    ] {
        let run = on("a.txt", source, command, if command == "roll" { &["t0", "--seed", "1"] } else { &[] });
        assert!(run.code == 1 && run.err.contains(cause), "{cause}: {}", run.err);
    }
    assert_eq!(run(tempfile::tempdir().unwrap().path(), "table roll gobbos exits --times 10001").code, 2);
}

/// What tables are made of, and what has broken their readers.
const PIECES: &[&str] = &[
    "\n",
    "\n",
    "\n",
    "\n\n",
    "|",
    "|",
    "\t",
    ",",
    ";",
    " ",
    "-",
    "–",
    "---",
    "1",
    "2",
    "3",
    "1.",
    "2.",
    "00",
    "0",
    "6+",
    "11",
    "66",
    "4294967295",
    "d6",
    "2d6",
    "d20+depth",
    "d66",
    "%",
    "50%",
    "# ",
    "## ",
    "Events",
    "Locations",
    "Exits",
    "Weight",
    "Effect",
    "Chance",
    "Depth",
    "[[",
    "]]",
    "[",
    "]",
    "^",
    "**",
    "`",
    "\\",
    "\"",
    "(",
    ")",
    "roll twice",
    "Past the end: roll ",
    " or less",
    "<",
    "é",
    "洞",
    "İ",
    "\u{a0}",
    "x",
    "Table",
    "- ",
    "way to ",
    "encounter",
    "dice:",
];

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn no_text_makes_a_reader_panic(
        form in prop::sample::select(FORMS), ending in prop::sample::select(&["md", "txt", "csv", "perchance", "json"][..]),
        edits in prop::collection::vec((any::<u16>(), 0..4_usize, prop::sample::select(PIECES)), 1..14),
    ) {
        let mut source = form.1.to_owned();
        for (at, cut, piece) in edits {
            let start = source.floor_char_boundary(usize::from(at) % (source.len() + 1));
            source.replace_range(start..source.floor_char_boundary(start + cut), piece);
        }
        for file in [form.0.to_owned(), format!("Events.{ending}")] {
            let Ok(pack) = Pack::new("fuzz", [(file, source.clone())]) else { continue };
            let name = form.2.split(' ').next().unwrap();
            for (crawl, role) in [(Crawl::depthcrawl("1"), "use-events"), (Crawl::pointcrawl("1"), "use-room-contents")] {
                if let Ok(mut dungeon) = crawl.clone().pack(pack.clone()).set(role, name).generate().or_else(|_| crawl.pack(pack.clone()).generate()) {
                    let _ = dungeon.act("deeper").or_else(|_| dungeon.act("go A"));
                    prop_assert!(dungeon.to_markdown().is_ok());
                }
            }
        }
    }

    #[test]
    fn no_text_makes_the_dice_panic(pieces in prop::collection::vec(prop::sample::select(&["d", "1", "6", "66", "%", "00", "999999", "k", "l", "+", "-", "x", "(", ")", ",000", " ", "depth"][..]), 1..10)) {
        if let Ok(dice) = pieces.concat().parse::<Dice>() {
            prop_assert_eq!(&dice.to_string().parse::<Dice>().unwrap().roll(&mut Stream::new("1", ""), 3), &dice.roll(&mut Stream::new("1", ""), 3));
        }
    }
}

#[test]
fn a_plain_list_of_66_rows_is_no_d66() {
    let rows: String = (1..=66).map(|key| format!("{key}. Thing {key}\n")).collect();
    assert_eq!(report("a.md", format!("## Things\n\n{rows}"), "check", &[])["faults"], json!([]));
}

#[test]
fn a_heading_may_have_any_amount_of_dice() {
    for count in 1..14 {
        let heading = format!("## Hoard {}10+2d6\n\n1. a\n2. b\n", "1d6+".repeat(count));
        assert_eq!(on("a.md", heading, "list", &[]).code, 0);
    }
}

#[test]
fn a_called_list_with_no_die_rolls_again_when_a_row_says_to() {
    let source = "## Find\n\n- You find [[Loot]]\n- You see [[Loot]]\n\n## Loot\n\n- gold\n- silk\n- Roll twice\n";
    let run = on("a.md", source, "roll", &["Find", "--times", "30", "--seed", "1"]);
    assert!(
        run.out.contains("gold") && !run.out.contains("find Roll twice") && !run.out.contains("see Roll twice"),
        "{}",
        run.out
    );
}

#[test]
fn no_file_of_a_source_folder_is_written_over_and_a_row_is_inert_in_foundry() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("pack")).unwrap();
    std::fs::write(folder.path().join("pack/a.md"), "Prose.\n\n## Sky\n\n1. sun @UUID[x]\n2. rain\n").unwrap();
    refused(folder.path(), "table export pack -o pack/a.md", "over the source");
    assert!(done(folder.path(), "table export pack Sky --format foundry").contains("@UUID\u{2060}[x]"));
}
