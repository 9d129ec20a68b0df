//! Tables that are too large, or are nonsense: each is refused, and none is a panic.

use proptest::prelude::*;
use undercroft::{Crawl, Dice, Pack, Stream};

use crate::support::{cases, run};
use crate::table_forms::FORMS;
use crate::tables::on;

#[test]
fn input_past_a_limit_is_refused() {
    let rows: String = (1..=100_002).map(|key| format!("{key}. x\n")).collect();
    let chain: String = (0..40).map(|at| format!(";t{at}\n1,[t{}]\n", at + 1)).collect();
    let doubling: String =
        (0..25).map(|at| format!(";t{at}\n1,[t{next}][t{next}]\n", next = at + 1)).collect();
    for (source, command, cause) in [
        (rows, "list", "100,000 rows"),
        (format!("d2|R\n-|-\n1|{}", "x".repeat(20_001)), "list", "20,000 letters"),
        (format!("d2|R\n-|-\n1{}", "|x".repeat(201)), "list", "200 columns"),
        ("x".repeat(20_000_001), "list", "20 MB"),
        (chain, "roll", "30 deep"),
        (doubling, "roll", "1000 calls"),
        (";t0\n99,[t0][t0]\n1,end".into(), "roll", "calling itself"),
    ] {
        let run = on(
            "a.txt",
            source,
            command,
            if command == "roll" { &["t0", "--seed", "1"] } else { &[] },
        );
        assert!(run.code == 1 && run.err.contains(cause), "{cause}: {}", run.err);
    }
    assert_eq!(
        run(tempfile::tempdir().unwrap().path(), "table roll gobbos exits --times 10001").code,
        2
    );
}

#[test]
fn a_heading_may_have_any_amount_of_dice() {
    for count in 1..14 {
        let heading = format!("## Hoard {}10+2d6\n\n1. a\n2. b\n", "1d6+".repeat(count));
        assert_eq!(on("a.md", heading, "list", &[]).code, 0);
    }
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
