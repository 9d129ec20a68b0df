//! Tables as referees write and save them: each form is read, and comes back the same.

use serde_json::json;

use crate::support::{done, refused};
use crate::tables::{in_short, on, report};

pub const FORMS: &[(&str, &str, &str)] = &[
    (
        "a.md",
        "## Finds\n| d6 | Find |\n|-|-|\n| 1--3 | nail |\n| 4--6 | boot |",
        "Finds 1d6: 1..3 nail, 4..6 boot",
    ),
    (
        "a.txt",
        "Signs (d4)\n1 - Steps\n2 - A draught\n3-4 - Chalk",
        "Signs 1d4: 1 Steps, 2 A draught, 3..4 Chalk",
    ),
    ("a.txt", "Pickles (d3)\n1. Egg\n2) Onion\n3. Walnut", "Pickles 1d3: 1 Egg, 2 Onion, 3 Walnut"),
    (
        "a.md",
        "<table><tr><th colspan=\"2\">Wells</th></tr>\n<tr><th>d2</th><th>Find</th></tr>\n\
         <tr><td>1</td><td><b>eel</b></td></tr><tr><td>2</td><td>salt &amp; tar</td></tr></table>",
        "Wells 1d2: 1 eel, 2 salt & tar",
    ),
    (
        "a.html",
        "<html><head><script>1<2</script></head><body><h2>Wells (d2)</h2><ol><li>eel<li>tar</ol>",
        "Wells 1d2: 1 eel, 2 tar",
    ),
    (
        "a.md",
        "## Wells\n\n+----+------+\n| d2 | Find |\n+====+======+\n| 1  | eel  |\n+----+------+\n\
         | 2  | tar  |\n+----+------+\n",
        "Wells 1d2: 1 eel, 2 tar",
    ),
    (
        "a.md",
        "Roll 2d4 on each of these tables.\n\n## Hats\n2-4. felt\n5-7. fur\n\n## Boots\n2-4. red\n5-7. tan",
        "Hats 2d4: 2..4 felt, 5..7 fur // Boots 2d4: 2..4 red, 5..7 tan",
    ),
    (
        "a.md",
        "## Wells (d2)\n1. eel\n2. tar\n\n```mermaid\nflowchart TD\n1 --> 2\n2 --> 3\n3 --> 4\n```",
        "Wells 1d2: 1 eel, 2 tar",
    ),
    (
        "a.md",
        "## Sky\nd4 | Result\n--- | ---\n1-3 | sun\n4 | rain \\| hail",
        "Sky 1d4: 1..3 sun, 4 rain | hail",
    ),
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
    (
        "a.md",
        "## Exits\n| 2d6 | 2-6 | 7-12 |\n|-|-|-|\n| Doors | 1 | 2 |",
        "Exits 2d6: 2..6 1, 7..12 2",
    ),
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
    (
        "a.md",
        "## Loot\n| Weight | Loot |\n|-|-|\n| 5 | coin |\n| 1 | gem |",
        "Loot 1d6: 1..5 coin, 6 gem",
    ),
    (
        "a.md",
        "## Smells (d3)\n- tar\n- hay\n- salt\n\nMore prose.",
        "Smells 1d3: 1 tar, 2 hay, 3 salt",
    ),
    ("a.md", "## Sky\n1. sun\n1. rain\n1. fog", "Sky 1d3: 1 sun, 2 rain, 3 fog"),
    (
        "a.md",
        "## Hurt\n```\n4: fine\n2-3: dazed\n1 or lower: dead\n```",
        "Hurt 1d4: 4 fine, 2..3 dazed, ..1 dead",
    ),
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
    (
        "a.txt",
        "2d6\tReaction\n< 6\tcross\n6, 7\twary\n8 or more\tglad",
        "Reaction 2d6: ..5 cross, 6..7 wary, 8.. glad",
    ),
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
    (
        "a.txt",
        "Beasts\nThey come in 1d4 rounds.\n01-99 Rat\n   00 Elk",
        "Beasts 1d100: 1..99 Rat, 100 Elk",
    ),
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
    (
        "Foes.csv",
        "Min,Max,Beast,Number\n1,3,rats,2d6\n4,4,bear,",
        "Foes 1d4: 1..3 2d6 rats, 4 bear",
    ),
    (
        "a.txt",
        ";way\n1,go [up|down]",
        "way 1d1: 1 go [[way, choice 1]] // way, choice 1 1d2: 1 up, 2 down",
    ),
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
        wrong.extend(
            (again != read.replace("Page#^", ""))
                .then(|| format!("{written:?} is read back as {again}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_built_in_pack_is_written_out_whole() {
    let folder = tempfile::tempdir().unwrap();
    for pack in ["underworld", "gobbos", "night-floors"] {
        done(folder.path(), &format!("table export {pack} -o copy.md"));
        let [own, copy] = [pack, "copy.md"].map(|source| {
            serde_json::from_str(&done(folder.path(), &format!("table list {source} --json")))
                .unwrap()
        });
        assert!(in_short(&own) == in_short(&copy), "{pack}");
        done(folder.path(), &format!("table check {pack}"));
    }
    refused(folder.path(), "table export copy.md -o copy.md", "write over the source");
}

#[test]
fn a_table_saved_another_way_is_the_same_table() {
    let clean = "d6,Result\n1-3,\"rain, heavy\"\n4,hail\n5-6,wind\n";
    let wide: Vec<u8> =
        format!("\u{feff}{}", clean.replace(',', "\t").replace("\t heavy", ", heavy"))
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
        assert_eq!(
            read,
            "Sky 1d6: 1..3 rain, heavy, 4 hail, 5..6 wind",
            "{}",
            String::from_utf8_lossy(bytes)
        );
    }
    assert!(
        on("Sky.csv", "d2,Result\n1,\"rain\n2,hail", "list", &[])
            .err
            .contains("line 2: a quote is opened")
    );
}

#[test]
fn a_workbook_has_a_table_on_each_sheet() {
    let read = report("book.xlsx", include_bytes!("../fixtures/two-sheets.xlsx"), "list", &[]);
    assert_eq!(in_short(&read), "Weather 1d4: 1..2 sun, 3 rain, 4 fog // Pets 1d2: 1 cat, 2 eel");
    assert!(
        on("book.xlsx", "not a workbook", "list", &[])
            .err
            .contains("cannot be read as a spreadsheet")
    );
}

#[test]
fn a_plain_list_of_66_rows_is_no_d66() {
    let rows: String = (1..=66).map(|key| format!("{key}. Thing {key}\n")).collect();
    assert_eq!(report("a.md", format!("## Things\n\n{rows}"), "check", &[])["faults"], json!([]));
}
