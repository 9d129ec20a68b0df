//! Keeps the published schema true to the model, from which it is made.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use crate::dungeon::Model;
use crate::geometry::{Length, Point};

impl JsonSchema for Length {
    fn schema_name() -> Cow<'static, str> {
        "Length".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "In squares of ten feet.",
            "type": "number",
            "minimum": -10_000,
            "maximum": 10_000
        })
    }
}

impl JsonSchema for Point {
    fn schema_name() -> Cow<'static, str> {
        "Point".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <[Length; 2]>::json_schema(generator)
    }
}

#[test]
fn the_published_schema_is_the_models() {
    let mut schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Model>();
    schema.insert("title".into(), "An Undercroft dungeon".into());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/dungeon.schema.json");
    let text = super::pretty(&schema);
    if std::env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        std::fs::write(path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(text.lines()),
        "write it afresh with INSTA_UPDATE=always"
    );
}
