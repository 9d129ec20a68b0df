//! Changing a roll of the last action, in the app.

use serde_json::{Value, json};

use crate::served::App;
use crate::support::{done, list, text};

#[test]
fn a_correction_keeps_the_other_rolls_and_is_one_step() {
    let folder = tempfile::tempdir().unwrap();
    done(folder.path(), "new underworld d --sample --levels 1 --seed 1");
    done(folder.path(), "do d go A");
    done(folder.path(), "do d rest wanderer=6 surprise=3 surprise=4 distance=7");
    let app = App::serve(folder.path());
    let state = || done(folder.path(), "export d --format json");
    let rolls = || {
        let all: Value = serde_json::from_str(&state()).unwrap();
        assert_eq!(list(&all, "log").len(), 2);
        list(&all["log"][1], "rolls").to_vec()
    };
    let correct = |given: &[[&str; 2]]| {
        let seen = app.look("d", &json!({}));
        app.post(
            "/d/d/view",
            &json!({ "version": seen["version"], "press": "correction", "given": given }),
        )
    };
    let first = state();
    let mut expected = rolls();
    let position = |name: &str| rolls().iter().rposition(|roll| roll["name"] == name).unwrap();

    let asked = app.post("/d/d/rolls", &json!({ "press": "correction", "given": [] }));
    assert_eq!(asked["rolls"][position("distance")]["shown"], 7);
    assert!(text(&correct(&[["reaction", "13"]])["refused"], "error").contains("cannot show 13"));
    assert_eq!(state(), first);

    correct(&[["reaction", "12"]]);
    let second = state();
    correct(&[["surprise", ""], ["surprise", "5"]]);
    let third = state();
    expected[position("reaction")]["total"] = json!(12);
    expected[position("reaction")]["given"] = json!(true);
    expected[position("surprise")]["total"] = json!(5);
    assert_eq!(rolls(), expected);

    for (step, state_then) in
        [("undo", &second), ("undo", &first), ("redo", &second), ("redo", &third)]
    {
        done(folder.path(), &format!("{step} d"));
        assert!(state() == *state_then, "{step}");
    }
}
