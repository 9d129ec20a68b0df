use std::collections::BTreeMap;

use proptest::prelude::*;
use undercroft::{Dice, Stream};

use crate::support::seeded;

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

#[test]
fn every_notation_is_read() {
    for (text, tidy, low, high, mean) in [
        ("d20", "1d20", 1, 20, 10.5),
        ("D20", "1d20", 1, 20, 10.5),
        ("2d6+1", "2d6+1", 3, 13, 8.0),
        ("1d4 − 1", "1d4-1", 0, 3, 1.5),
        ("1d6x10", "1d6×10", 10, 60, 35.0),
        ("1d6 × 1,000", "1d6×1000", 1000, 6000, 3500.0),
        ("1d6 * 1,000", "1d6×1000", 1000, 6000, 3500.0),
        ("d%", "1d100", 1, 100, 50.5),
        ("d66", "d66", 11, 66, 38.5),
        ("4d6kh3", "4d6kh3", 3, 18, 15869.0 / 1296.0),
        ("4d6dl1", "4d6kh3", 3, 18, 15869.0 / 1296.0),
        ("4d6d1", "4d6kh3", 3, 18, 15869.0 / 1296.0),
        ("2d20dh1", "2d20kl1", 1, 20, 7.175),
        ("1d2!", "1d2!", 1, 12, 1.5 * 63.0 / 32.0),
        ("2d20kl1", "2d20kl1", 1, 20, 7.175),
        ("d20+depth", "1d20+depth", 4, 23, 13.5),
        ("d20+ Depth", "1d20+depth", 4, 23, 13.5),
        ("2W6", "2d6", 2, 12, 7.0),
        ("(1d3+5)*6", "(1d3+5)×6", 36, 48, 42.0),
        ("[1d4+1] x 2", "(1d4+1)×2", 4, 10, 7.0),
        ("10-(1d4-1)", "10-(1d4-1)", 7, 10, 8.5),
        ("1+2*3", "1+2×3", 7, 7, 7.0),
        ("\u{a0}d20+d6-1 ", "1d20+1d6-1", 1, 25, 13.0),
    ] {
        let odds = dice(text).odds(3).unwrap();
        let totals: Vec<i64> = odds.chances().map(|(total, _)| total).collect();
        assert_eq!(
            (dice(text).to_string().as_str(), totals[0], totals[totals.len() - 1]),
            (tidy, low, high),
            "{text}"
        );
        assert!((odds.mean() - mean).abs() < 1e-9, "{text}: {}", odds.mean());
    }
}

#[test]
fn bad_dice_name_their_cause() {
    let deep = "(".repeat(190);
    let long = "1+".repeat(200);
    for (text, cause) in [
        ("", "no dice"),
        ("goblin", "not a dice expression"),
        ("2d6+", "from \"+\" on"),
        ("1d6 x 1,00", "from \",00\" on"),
        ("d0", "a die has from 1"),
        ("0d6", "at least one die"),
        ("3d6kh4", "4 of 3 dice"),
        ("99999999999999999999d6", "dice is the most"),
        ("9999999999*9999999999*0", "totals stop at"),
        (&deep, "not a dice expression"),
        (&long, "200 characters"),
    ] {
        let error = text.parse::<Dice>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(dice("10000d1000000").odds(0).unwrap_err().to_string().contains("too many throws"));
}

#[test]
fn totals_follow_from_the_faces() {
    let mut stream = Stream::new("faces", "test");
    for _ in 0..50 {
        let roll = dice("d66").roll(&mut stream, 0);
        assert_eq!(roll.total(), i64::from(roll.faces()[0] * 10 + roll.faces()[1]));
        let roll = dice("1d6x10").roll(&mut stream, 0);
        assert_eq!(roll.total(), i64::from(roll.faces()[0] * 10));
        let roll = dice("4d6kh3").roll(&mut stream, 0);
        assert_eq!(
            roll.total(),
            i64::from(roll.faces().iter().sum::<u32>() - roll.faces().iter().min().unwrap())
        );
    }
}

#[test]
fn streams_are_fixed_by_seed_and_purpose() {
    let faces =
        |seed, purpose| dice("8d100").roll(&mut Stream::new(seed, purpose), 0).faces().to_vec();
    assert_eq!(faces("42", "roll"), [78, 3, 78, 78, 86, 31, 50, 90]);
    assert_ne!(faces("42", "roll"), faces("42", "stock"));
    assert_ne!(faces("ab", "c"), faces("a", "bc"));
}

#[test]
fn huge_counts_stay_exact() {
    assert_eq!(dice("2d6").odds(0).unwrap().fraction(7), "6/36");
    let odds = dice("500d6").odds(0).unwrap();
    assert!(odds.fraction(501).starts_with("500/"));
    assert!((odds.chances().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
    assert!((odds.mean() - 1750.0).abs() < 1e-6);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn odds_match_a_count_of_every_throw(count in 1..5_u32, sides in 1..7_u32, keep in 1..5_u32, highest: bool) {
        let keep = keep.min(count);
        let throws = sides.pow(count);
        let mut counted: BTreeMap<i64, u32> = BTreeMap::new();
        for throw in 0..throws {
            let mut faces: Vec<u32> = (0..count).map(|die| throw / sides.pow(die) % sides + 1).collect();
            faces.sort_by_key(|face| if highest { sides - face } else { *face });
            *counted.entry(faces.iter().take(keep as usize).sum::<u32>().into()).or_default() += 1;
        }
        let odds = dice(&format!("{count}d{sides}k{}{keep}", if highest { 'h' } else { 'l' })).odds(0).unwrap();
        prop_assert_eq!(odds.chances().count(), counted.len());
        for (total, ways) in counted {
            prop_assert_eq!(odds.fraction(total), format!("{ways}/{throws}"));
        }
    }

    #[test]
    fn what_is_read_can_be_written_and_rolled(text in r"(-?\(?([0-9]?d[0-9%](kh1)?|[0-9]{1,2}|depth)\)?[-+x ]?){1,3}") {
        if let Ok(read) = text.parse::<Dice>() {
            let odds = read.odds(2).unwrap();
            let again = dice(&read.to_string()).odds(2).unwrap();
            prop_assert!(odds.chances().eq(again.chances()));
            let total = read.roll(&mut Stream::new(&text, "test"), 2).total();
            prop_assert!(odds.chances().any(|(possible, _)| possible == total));
        }
    }
}
