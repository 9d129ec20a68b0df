//! Galleries, pits and tunnels: in the key, in play, on the party's map and on a tabletop.

use serde_json::Value;
use undercroft::{Dungeon, Underworld};

use crate::support::{
    self, entry_text, exported, exported_for_players, find, list, play, quietly, text,
};

/// A level whose centre is a bridge over a pit, and the tunnel under that.
fn with_a_bridge() -> (Dungeon, Value) {
    let found = (0..40).find_map(|seed| {
        let recipe = Underworld::new(&seed.to_string()).levels(1).set("plan", "off");
        let dungeon = recipe.set("tricks", "none").generate().unwrap();
        let all = support::json(&dungeon);
        let tunnel = list(&all, "ways").iter().find(|way| way["kind"] == "tunnel")?.clone();
        Some((dungeon, tunnel))
    });
    found.unwrap()
}

fn with_role<'a>(all: &'a Value, role: &str) -> &'a Value {
    list(all, "places").iter().find(|place| place["role"] == role).unwrap()
}

#[test]
fn a_rail_is_seen_over_and_cannot_be_crossed() {
    let (mut dungeon, tunnel) = with_a_bridge();
    let all = support::json(&dungeon);
    let bridge = with_role(&all, "bridge");
    let pit = find(&all, "places", &tunnel["from"]);
    assert_eq!([&bridge["height"], &pit["height"]], [0, -20]);
    let told = entry_text(&dungeon, text(bridge, "id"));
    assert!(told.contains(&format!("Looks down 20 ft to room {}", text(pit, "key"))), "{told}");
    assert!(entry_text(&dungeon, text(pit, "id")).contains("steps up to"));

    play(&mut dungeon, &format!("put @{}", text(bridge, "id")));
    let ways = support::ways_from_here(&dungeon);
    assert!(ways.iter().all(|way| way["to"] != pit["id"] && way["from"] != pit["id"]));
    let seen = support::json(&dungeon);
    assert!(list(&seen, "sketches").iter().any(|sketch| sketch["source"] == pit["id"]));
    assert!(exported_for_players(&dungeon).contains("\"rail\""));
}

#[test]
fn a_tunnel_under_a_bridge_is_mapped_on_the_same_sheet() {
    let (mut dungeon, tunnel) = with_a_bridge();
    play(&mut dungeon, &format!("put @{}", text(&tunnel, "from")));
    let sheets = list(&support::json(&dungeon), "sheets").len();
    quietly(&mut dungeon, &format!("go {}", text(&tunnel, "id")));
    assert_eq!(support::here(&dungeon)["id"], tunnel["to"]);
    assert_eq!(list(&support::json(&dungeon), "sheets").len(), sheets);
}

#[test]
fn a_tabletops_rail_stops_movement_and_not_sight() {
    let (dungeon, _) = with_a_bridge();
    let all = support::json(&dungeon);
    let outline = with_role(&all, "bridge")["outline"][0].as_array().unwrap();
    let mean = |axis: usize| {
        outline.iter().map(|at| at[axis].as_f64().unwrap()).sum::<f64>() / outline.len() as f64
    };
    let files = dungeon.export(&undercroft::Export::new("uvtt")).unwrap();
    let (_, file) = files.files().find(|(name, _)| name.ends_with("vtt")).unwrap();
    let file: Value = serde_json::from_slice(file).unwrap();
    let fineness = file["resolution"]["map_size"]["x"].as_f64().unwrap() / 43.0;
    let gap = |at: &Value| {
        let [x, y] = ["x", "y"].map(|axis| at[axis].as_f64().unwrap() / fineness - 1.0);
        ((x - mean(0)) * (x - mean(0)) + (y - mean(1)) * (y - mean(1))).sqrt()
    };
    let corners = list(&file, "line_of_sight").iter().flat_map(|line| line.as_array().unwrap());
    assert!(corners.map(gap).all(|squares| squares > 4.0));
    let foundry = exported(&dungeon, "foundry").replace([' ', '\n'], "");
    assert!(foundry.contains("\"door\":0,\"ds\":0,\"light\":0,\"move\":20,\"sight\":0"));
}
