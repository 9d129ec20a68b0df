//! The packs that come with the program. It holds their text; but the site's two modules would each
//! have a copy, so there they hold only its path, and are handed the text.

#[cfg(not(all(feature = "site", target_family = "wasm")))]
macro_rules! source {
    ($path:expr) => {
        include_str!(concat!("../../packs/", $path))
    };
}

#[cfg(all(feature = "site", target_family = "wasm"))]
macro_rules! source {
    ($path:expr) => {
        $path
    };
}

macro_rules! files {
    ($pack:literal: $($file:literal),* $(,)?) => {
        ($pack, &[$(($file, source!(concat!($pack, "/", $file)))),*])
    };
    ($pack:literal) => {
        ($pack, &[(concat!($pack, ".md"), source!(concat!($pack, ".md")))])
    };
}

macro_rules! theme {
    ($pack:literal) => {
        files!(
            $pack: "theme.md", "cast.md", "factions.md", "plots.md", "stories.md", "things.md",
            "rooms.md", "heights.md"
        )
    };
}

/// Each pack, with each of its files' name and source.
pub const BUILT_IN: &[(&str, &[(&str, &str)])] = &[
    files!("underworld":
        "pack.md",
        "stocking.md",
        "bestiary.md",
        "doings.md",
        "treasure.md",
        "magic.md",
        "names.md",
        "levels.md",
        "dressing.md",
        "rooms-warren.md",
        "rooms-cells.md",
        "rooms-halls.md",
        "rooms-temple.md",
        "rooms-crypts.md",
        "rooms-labyrinth.md",
        "rooms-rotunda.md",
        "rooms-caverns.md",
        "rooms-hidden.md",
        "rooms-special.md",
        "rooms-tricks.md",
        "tricks.md",

        "plan.md",
        "days.md",
        "stories.md",
        "plots.md",
        "factions-upper.md",
        "factions-middle.md",
        "factions-lower.md",
        "factions-deepest.md",
        "factions-any.md",
        "dealings.md",
        "monsters.md",
        "prizes.md",
        "locks.md",
        "works.md",
        "pairs.md",
        "oddments.md",
        "heights.md",
    ),
    theme!("drowned-mine"),
    theme!("bone-abbey"),
    theme!("star-well"),
    theme!("buried-garden"),
    theme!("dread-ministry"),
    files!("1974"),
    files!("1981"),
    files!("cairn": "rules.md", "magic.md"),
    files!("5e": "rules.md", "magic.md"),
    files!("gobbos"),
    files!("wilds"),
    files!("sky"),
    files!("sea"),
    files!("plain-pointcrawl"),
    files!("cellarage"),
    files!("night-floors"),
    files!("plain-depthcrawl"),
];

/// Each file's text, by its path in `packs`.
#[cfg(feature = "site")]
pub static HANDED_OVER: std::sync::OnceLock<std::collections::BTreeMap<String, String>> =
    std::sync::OnceLock::new();

pub fn text_of(source: &'static str) -> &'static str {
    #[cfg(feature = "site")]
    if let Some(text) = HANDED_OVER.get().and_then(|texts| texts.get(source)) {
        return text;
    }
    source
}
