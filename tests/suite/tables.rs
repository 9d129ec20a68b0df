//! Tables once they are read: their rolls, their odds, their check and their export.

use serde_json::{Value, json};

use crate::support::{Run, done, list, refused, run_words, text};

/// Runs `table COMMAND FILE MORE...` on a file with this text.
pub fn on(file: &str, source: impl AsRef<[u8]>, command: &str, more: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(file), source).unwrap();
    run_words(folder.path(), &[&["table", command, file], more].concat())
}

pub fn report(file: &str, source: impl AsRef<[u8]>, command: &str, more: &[&str]) -> Value {
    let run = on(file, source, command, &[more, &["--json"]].concat());
    serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err))
}

#[test]
fn totals_find_their_rows() {
    for (rows, options, wanted, note) in [
        ("d100|R\n-|-\n01-99|low\n00|top", "--total 100", "top", ""),
        ("d4|R\n-|-\n-2 - -1|below\n0|nought\n1-4|above", "--total -2", "below", ""),
        ("d4|R\n-|-\n-2 - -1|below\n0|nought\n1-4|above", "--total 0", "nought", ""),
        (
            "d2+depth|R\n-|-\n1|first\n2|last",
            "--depth 7",
            "last",
            "past the end of T, so its last row",
        ),
        (
            "Past the end: roll 1d1.\n\nd2+depth|R\n-|-\n1|first\n2|last",
            "--depth 7",
            "first",
            "rolled again on 1d1",
        ),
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
        (
            "d2|R\n-|-\n1|a\n2|Gold, and roll again",
            "--rolled t=2 --rolled t=1",
            "Gold, and roll again; a",
            "",
        ),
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
        (
            "d6|R\n-|-\n1-5|a\nsix|b",
            &["unread line 5 (T): \"six\" is not a roll", "gap line 4 (T): no row covers 6"],
        ),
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
            faults.len() == wanted.len()
                && faults.iter().zip(wanted).all(|(fault, start)| fault.starts_with(start)),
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
        list(&odds, "rows")
            .iter()
            .map(|row| text(row, "fraction").to_owned())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(fractions("2-6. a\n7. b\n8-12. c", "0"), "15/36 6/36 15/36");
    assert_eq!(fractions("## T (d12)\n1-12. a\n13-20. b", "0"), "12/12 0/12");
    assert_eq!(fractions("## T (d4+depth)\n1-2. a\n3-4. b", "1"), "1/4 3/4");
    assert_eq!(
        fractions("## T (d4+depth)\nPast the end: roll d4.\n1-2. a\n3-4. b", "1"),
        "6/16 10/16"
    );
}

#[test]
fn rows_may_have_their_own_chance_be_unique_or_all_come_up() {
    let hoards = report(
        "a.md",
        "## Hoard\n| Find | Chance |\n|-|-|\n| gold | 50% |\n| gems | 10% |",
        "roll",
        &["--times", "4000", "--seed", "1"],
    );
    let both =
        list(&hoards, "results").iter().filter(|result| result["text"] == "gold; gems").count();
    assert!((160..240).contains(&both), "{both} in 4,000");

    let three = "## Heirs (unique)\n1. Ann\n2. Bob\n3. Cy";
    let drawn = report("a.md", three, "roll", &["--times", "3"]);
    let mut names: Vec<&str> =
        list(&drawn, "results").iter().map(|result| text(result, "text")).collect();
    names.sort_unstable();
    assert!(
        names == ["Ann", "Bob", "Cy"]
            && on("a.md", three, "roll", &["--times", "4"]).err.contains("only 3 rows")
    );

    let foundry = r#"{"name":"T","formula":"1d2","results":[{"text":"A box of","range":[1,2]},{"text":"tea","range":[2,2]}]}"#;
    assert_eq!(report("a.json", foundry, "roll", &["--total", "2"])["text"], "A box of tea");

    let depths = "## Foes, depth 1\n1. rat\n2. rat\n\n## Level 3 foes\n1. wyrm\n2. wyrm";
    let deep = report("a.md", depths, "roll", &["foes", "--depth", "9"]);
    assert!(
        deep["text"] == "wyrm"
            && deep["warnings"][0].as_str().unwrap().contains("the deepest is used")
    );
}

#[test]
fn foundry_gets_the_same_odds() {
    let exported = on(
        "a.md",
        "## T (d6+depth)\n1-5. a <b>\n6. [[T]]",
        "export",
        &["--format", "foundry", "--depth", "2"],
    )
    .out;
    let table: Value = serde_json::from_str(&exported).unwrap();
    assert_eq!(
        (&table["formula"], &table["_stats"]["coreVersion"]),
        (&json!("1d6+2"), &json!("12.331"))
    );
    assert_eq!(
        table["results"][0],
        json!({ "type": "text", "text": "a &lt;b&gt;", "description": "a &lt;b&gt;", "range": [1, 5], "weight": 5, "drawn": false })
    );
    assert_eq!(
        in_short(&report("a.json", exported, "list", &[])),
        "T 1d6+2: 1..5 a <b>, 6..8 [[T]]"
    );
}

#[test]
fn a_called_list_with_no_die_rolls_again_when_a_row_says_to() {
    let source = "## Find\n\n- You find [[Loot]]\n- You see [[Loot]]\n\n## Loot\n\n- gold\n- silk\n- Roll twice\n";
    let run = on("a.md", source, "roll", &["Find", "--times", "30", "--seed", "1"]);
    assert!(
        run.out.contains("gold")
            && !run.out.contains("find Roll twice")
            && !run.out.contains("see Roll twice"),
        "{}",
        run.out
    );
}

#[test]
fn no_file_of_a_source_folder_is_written_over_and_a_row_is_inert_in_foundry() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("pack")).unwrap();
    std::fs::write(
        folder.path().join("pack/a.md"),
        "Prose.\n\n## Sky\n\n1. sun @UUID[x]\n2. rain\n",
    )
    .unwrap();
    refused(folder.path(), "table export pack -o pack/a.md", "over the source");
    assert!(
        done(folder.path(), "table export pack Sky --format foundry").contains("@UUID\u{2060}[x]")
    );
}

/// Each table as "Name die: key text, key text".
pub fn in_short(tables: &Value) -> String {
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
